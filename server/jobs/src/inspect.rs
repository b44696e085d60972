//! Takes one module through `opt`, `llc`, ptxas and nvdisasm, and links the lines of each.

use super::{
    Lowerer,
    assemble::{Assembly, ptxas},
    diagnostics::of_debug_build,
    given,
    lower::Input,
};
use crate::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_check::Completed;
use ptx_explorer_lowering::{
    Commands, InspectRequest, Inspection, LowerRequest, Pane, for_assembler, ir_origins, lit_test,
    ptx_origins, with_line_numbers,
};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::without_mark;

impl Lowerer {
    fn add_machine_code(
        &self,
        request: &InspectRequest,
        commands: &Commands<'_>,
        inspection: &mut Inspection,
        origins: impl FnOnce() -> Vec<Option<u32>>,
    ) -> Result<()> {
        let Some(Pane { text: shown, .. }) = inspection.ptx.clone() else { return Ok(()) };
        let (assembler, sm) = (&releases::release(Some(inspection.llvm))?.assembler, inspection.sm);
        let is_judged = assembler
            .as_ref()
            .zip(inspection.ptx_version)
            .is_none_or(|(one, ptx)| one.judges.contains(Cell { sm, ptx }));
        let assembly = Assembly {
            ptx: &for_assembler(&shown, commands.input),
            is_judged,
            command: &|arguments| commands.sass(&shown, arguments),
        };
        assembly.add_to(inspection, &ptxas(self.store())?, request, origins)?;
        inspection.diagnostics.extend(of_debug_build(commands.input));
        Ok(())
    }

    pub fn inspect(&self, request: &InspectRequest) -> Result<Inspection> {
        if reads_as_ptx(&request.module.ir) {
            return given::inspect(self.store(), request);
        }
        let source = Completed::new(&request.module.ir);
        let module = &LowerRequest { ir: source.module.clone(), ..request.module.clone() };
        let input = self.input(module)?;
        let lowered = self.lower_input(module, &input)?;
        let is_prepared = input.ir != without_mark(&request.module.ir);
        let commands = self.commands(module, &input.ir, is_prepared)?;

        let marked_module = &LowerRequest {
            ir: with_line_numbers(&module.ir),
            options: ptx_explorer_lowering::Options { strip_debug: false, ..module.options },
            ..module.clone()
        };
        let marked = std::cell::LazyCell::new(|| self.input(marked_module).ok());
        let in_source = |origins: Vec<Option<u32>>| {
            origins.into_iter().map(|line| source.line(line?)).collect::<Vec<_>>()
        };
        let of_ptx = |shown: &str| {
            let ptx =
                marked.as_ref().and_then(|input| self.lower_input(marked_module, input).ok()?.ptx);
            ptx.map(|ptx| in_source(ptx_origins(shown, &ptx))).unwrap_or_default()
        };
        let of_ir = |shown: &str| {
            let ir = marked
                .as_ref()
                .and_then(|input: &Input| self.optimise_input(marked_module, input).ok()?.ptx);
            ir.map(|ir| in_source(ir_origins(shown, &ir))).unwrap_or_default()
        };
        let pane = |text: String, command, origins: &dyn Fn(&str) -> Vec<Option<u32>>| Pane {
            origins: if request.links { origins(&text) } else { Vec::new() },
            text,
            command,
        };
        let optimised = request
            .ir
            .then(|| self.optimise_input(module, &input))
            .transpose()?
            .and_then(|one| one.ptx);
        let mut inspection = Inspection {
            llvm: commands.target.llvm,
            version: lowered.llvm,
            is_ptx: false,
            compiler: None,
            sm: lowered.sm,
            ptx_version: lowered.ptx_version,
            input: is_prepared.then(|| input.ir.clone()),
            ir: optimised.map(|text| pane(text, commands.ir(), &of_ir)),
            ptx: lowered.ptx.map(|text| pane(text, commands.ptx(), &of_ptx)),
            sass: None,
            assembles: None,
            encodings: Vec::new(),
            resources: Vec::new(),
            diagnostics: lowered.diagnostics,
        };
        inspection
            .diagnostics
            .iter_mut()
            .for_each(|one| one.line = one.line.and_then(|line| source.line(line)));
        if let Some(Pane { text, origins, .. }) =
            inspection.ptx.clone().filter(|_| request.ptxas || request.sass)
        {
            self.add_machine_code(request, &commands, &mut inspection, || {
                if request.links { origins } else { of_ptx(&text) }
            })?;
        }
        Ok(inspection)
    }

    /// In the response, the test stands in place of the PTX.
    pub fn lit(&self, request: &LowerRequest) -> Result<ptx_explorer_protocol::api::LowerResponse> {
        if request.in_memory {
            return Err(Failure::usage(
                "a lit test is read by `llc`, so it cannot be built in memory",
            ));
        }
        let module = &LowerRequest {
            ir: Completed::new(&request.ir).module,
            short_ptr: false,
            ..request.clone()
        };
        let input = self.input(module)?;
        let mut lowered = self.lower_input(module, &input)?;
        let short =
            self.lower_input(&LowerRequest { short_ptr: true, ..module.clone() }, &input)?.ptx;
        let commands = self.commands(module, &input.ir, false)?;
        lowered.ptx = lowered.ptx.map(|ptx| lit_test(&commands, &ptx, short.as_deref()));
        Ok(lowered)
    }

    fn commands<'a>(
        &self,
        module: &LowerRequest,
        input: &'a str,
        is_prepared: bool,
    ) -> Result<Commands<'a>> {
        let entry = releases::entry(module.llvm)?;
        let (target, major) =
            (entry.lowering_target(module.sm, module.ptx)?, entry.measured()?.major());
        Ok(Commands {
            target,
            major,
            short_ptr: module.short_ptr,
            options: module.options,
            input,
            is_prepared,
        })
    }
}
