//! The Workbench's fields as a request to lower, and back.

use super::{Link, View, key::Field};
use crate::compile::reads_as_cuda;
use ptx_explorer_lowering::{HIGHEST_LEVEL, LowerRequest, Options};

/// The level of a link that names none, whatever the commands' default may become.
const UNNAMED_LEVEL: u8 = 2;

/// Each with its field and its flag on the command line.
pub(super) fn switches(request: &mut LowerRequest) -> [(Field, &'static str, &mut bool); 6] {
    let Options { optimise, ftz, fast_math, strip_debug, libdevice, .. } = &mut request.options;
    [
        (Field::InMemory, "in-memory", &mut request.in_memory),
        (Field::Optimise, "optimise", optimise),
        (Field::Ftz, "ftz", ftz),
        (Field::FastMath, "fast-math", fast_math),
        (Field::StripDebug, "strip-debug", strip_debug),
        (Field::Libdevice, "libdevice", libdevice),
    ]
}

/// Without the settings that the page hides for its language. CUDA C++ has only an sm.
pub fn as_on_the_page(request: LowerRequest) -> LowerRequest {
    if !reads_as_cuda(&request.ir) {
        return request.on_own_target();
    }
    let LowerRequest { ir, llvm, sm, .. } = request;
    LowerRequest { ir, llvm, sm, ..LowerRequest::default() }
}

impl Link {
    pub fn of_module(mut request: LowerRequest) -> Self {
        let LowerRequest { llvm, sm, ptx, short_ptr, options, .. } = request;
        let mut link = Self { view: View::Workbench, llvm, sm, ptx, short_ptr, ..Self::default() };
        for (field, _, is_on) in switches(&mut request) {
            link.fields.switch(field, *is_on);
        }
        link.fields.set(
            Field::OptLevel,
            (options.opt_level != UNNAMED_LEVEL).then(|| options.opt_level.to_string()),
        );
        link.fields.set(Field::Fma, options.fma.map(|fma| u8::from(fma).to_string()));
        link.fields.set(Field::Ir, Some(request.ir));
        link
    }

    pub fn module(&self) -> LowerRequest {
        let Self { llvm, sm, ptx, short_ptr, .. } = *self;
        let ir = self.fields.get(Field::Ir).unwrap_or_default().into();
        let mut request = LowerRequest { ir, llvm, sm, ptx, short_ptr, ..LowerRequest::default() };
        for (field, _, is_on) in switches(&mut request) {
            *is_on = self.fields.is_on(field);
        }
        let level = self.fields.get(Field::OptLevel).and_then(|level| level.parse().ok());
        request.options.opt_level =
            level.filter(|&level| level <= HIGHEST_LEVEL).unwrap_or(UNNAMED_LEVEL);
        request.options.fma = self.fields.get(Field::Fma).map(|fma| fma == "1");
        request
    }

    /// Keeps the module and its settings, for whatever comes next to be compared with.
    pub fn pin_baseline(&mut self, ir: &str) {
        let mut settings = Self::of_module(LowerRequest { ir: String::new(), ..self.module() });
        settings.view = View::default();
        settings.fields.set(Field::Ir, None);
        let settings = settings.plain().split_once('&').map(|(_version, rest)| rest.to_owned());
        self.fields.set(Field::Baseline, Some(settings.unwrap_or_default()));
        self.fields.set(Field::BaselineIr, Some(ir.into()));
    }

    /// What the module is compared with.
    pub fn baseline(&self) -> Option<LowerRequest> {
        let ir = self
            .fields
            .get(Field::BaselineIr)
            .or(self.fields.get(Field::Ir))
            .unwrap_or_default()
            .into();
        Some(LowerRequest { ir, ..Self::parse(self.fields.get(Field::Baseline)?).0.module() })
    }
}
