//! Gives PTX to ptxas and nvdisasm, whether LLVM made it or the user wrote it.

use crate::{
    diagnostics::of_ptxas,
    failure::{Failure, Kind, Result},
};
use ptx_explorer_install::Store;
use ptx_explorer_lowering::{InspectRequest, Inspection, Listing, Pane, Resources};
use ptx_explorer_ptx::{Module, Sm};
use ptx_explorer_source::Severity;
use ptx_explorer_toolchain::{Assembled, Depth, Ptxas};

const UNLINKED: [&str; 2] = ["Unresolved extern", "Cannot take address of function"];
/// How ptxas refuses `-c` itself, as for a very old version of PTX.
const NO_OBJECT: &str = "'Compile only(-c)' requires";

/// The PTX that ptxas is given, and what is known of it.
pub struct Assembly<'a> {
    pub ptx: &'a str,
    /// ptxas knows its target, so a refusal is a fault of the module.
    pub is_judged: bool,
    /// The shell commands that make the SASS, from the arguments of ptxas.
    pub command: &'a dyn Fn(&str) -> String,
}

pub fn ptxas(store: &Store) -> Result<Ptxas> {
    let message = "ptxas is not installed; `ptx-explorer toolchain install ptxas` gets it";
    store.ptxas().map(Ptxas).ok_or_else(|| Failure::new(Kind::NotInstalled, message))
}

/// As a whole program, unless that would drop code or fail for what is left to be linked.
fn assemble(ptxas: &Ptxas, ptx: &str, sm: Sm) -> Result<(Assembled, Depth)> {
    let whole = ptxas.assemble(ptx, sm, Depth::Program, false)?;
    let is_unlinked =
        whole.errors.iter().any(|error| UNLINKED.iter().any(|words| error.text.contains(words)));
    let functions = Module::parse(ptx).functions;
    let has_kernel = functions.iter().any(|one| one.is_kernel);
    let exports = functions.iter().any(|one| !one.is_kernel && one.linkage == Some(".visible"));
    if is_unlinked || whole.errors.is_empty() && (!has_kernel || exports) {
        let object = ptxas.assemble(ptx, sm, Depth::Object, false)?;
        if !object.errors.iter().any(|error| error.text.contains(NO_OBJECT)) {
            return Ok((object, Depth::Object));
        }
    }
    Ok((whole, Depth::Program))
}

impl Assembly<'_> {
    /// Adds the verdict, the resources and the SASS. `origins` gives the module's line for each
    /// line of the PTX.
    pub fn add_to(
        &self,
        inspection: &mut Inspection,
        ptxas: &Ptxas,
        request: &InspectRequest,
        origins: impl FnOnce() -> Vec<Option<u32>>,
    ) -> Result<()> {
        let (ptx, sm) = (self.ptx, inspection.sm.renamed());
        let (assembled, depth) = assemble(ptxas, ptx, sm)?;
        let is_taken = assembled.errors.is_empty();
        inspection.assembles = (is_taken || self.is_judged).then_some(is_taken);
        let said: Vec<_> = assembled
            .errors
            .iter()
            .map(|one| (one, Severity::Error))
            .chain(assembled.warnings.iter().map(|one| (one, Severity::Warning)))
            .collect();
        let origins =
            if said.iter().any(|(one, _)| one.line.is_some()) { origins() } else { Vec::new() };
        let is_ptx = inspection.is_ptx;
        let said =
            said.into_iter().map(|(one, severity)| of_ptxas(one, severity, &origins, is_ptx));
        inspection.diagnostics.extend(said);
        inspection.resources = Resources::all_in(&assembled.log);
        if !request.sass || !is_taken {
            return Ok(());
        }
        // nvdisasm takes half a second to start.
        let (plain, marked) = std::thread::scope(|scope| {
            let marked = request
                .links
                .then(|| scope.spawn(|| ptxas.assemble(ptx, sm, depth, true)?.disassemble()));
            (assembled.disassemble(), marked.and_then(|thread| thread.join().ok()?.ok()))
        });
        let listing = Listing::new(&plain?);
        let origins =
            marked.map(|marked| listing.origins_from(&Listing::new(&marked))).unwrap_or_default();
        let command = (self.command)(&assembled.arguments);
        inspection.sass = Some(Pane { text: listing.text, command, origins });
        inspection.encodings = listing.encodings;
        Ok(())
    }
}
