//! The Workbench's fields as a request to lower, and back. `app/views/src/workbench/request.ts` reads
//! them likewise.

use super::{Link, View};
use ptx_explorer_lowering::{HIGHEST_LEVEL, LowerRequest, Options};

/// The level of a link that names none, whatever the commands' default may become.
const UNNAMED_LEVEL: u8 = 2;

/// Each is a field, without its `w.`, and a flag of the command line.
pub(super) fn switches(request: &mut LowerRequest) -> [(&'static str, &mut bool); 6] {
    let Options { optimise, ftz, fast_math, strip_debug, libdevice, .. } = &mut request.options;
    [
        ("in-memory", &mut request.in_memory),
        ("optimise", optimise),
        ("ftz", ftz),
        ("fast-math", fast_math),
        ("strip-debug", strip_debug),
        ("libdevice", libdevice),
    ]
}

impl Link {
    pub fn of_module(mut request: LowerRequest) -> Self {
        let LowerRequest { llvm, sm, ptx, short_ptr, options, .. } = request;
        let mut link = Self { view: View::Workbench, llvm, sm, ptx, short_ptr, ..Self::default() };
        for (name, _) in switches(&mut request).into_iter().filter(|(_, is_on)| **is_on) {
            link.set_field(&format!("w.{name}"), Some("1".into()));
        }
        link.set_field(
            "w.opt",
            (options.opt_level != UNNAMED_LEVEL).then(|| options.opt_level.to_string()),
        );
        link.set_field("w.fma", options.fma.map(|fma| u8::from(fma).to_string()));
        link.set_field("w.ir", Some(request.ir));
        link
    }

    pub fn module(&self) -> LowerRequest {
        let Self { llvm, sm, ptx, short_ptr, .. } = *self;
        let ir = self.field("w.ir").unwrap_or_default().into();
        let mut request = LowerRequest { ir, llvm, sm, ptx, short_ptr, ..LowerRequest::default() };
        for (name, is_on) in switches(&mut request) {
            *is_on = self.field(&format!("w.{name}")) == Some("1");
        }
        let level = self.field("w.opt").and_then(|level| level.parse().ok());
        request.options.opt_level =
            level.filter(|&level| level <= HIGHEST_LEVEL).unwrap_or(UNNAMED_LEVEL);
        request.options.fma = self.field("w.fma").map(|fma| fma == "1");
        request
    }

    /// What the module is compared with.
    pub fn baseline(&self) -> Option<LowerRequest> {
        let ir = self.field("w.base-ir").or(self.field("w.ir")).unwrap_or_default().into();
        Some(LowerRequest { ir, ..Self::parse(self.field("w.base")?).0.module() })
    }
}
