//! The target that a module names in its triple and its attributes, which the back end ignores.

use crate::{
    context::Context,
    finding::Finding,
    settings::{Hint, ptx_in_features},
};
use ptx_explorer_catalog::{
    call::TRIPLE,
    target::{PtxChoice, Target},
};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::Sm;
use ptx_explorer_source::Code;

pub fn check(cx: &mut Context<'_, '_>) {
    let (module, target) = (cx.module, cx.setup.target);
    if let Some(triple) = module.property("triple").filter(|one| !one.starts_with("nvptx")) {
        let message = format!("this module is for `{triple}`; it is judged as `{TRIPLE}`");
        cx.report(Finding::warning(Code::TargetDiffers, message).at(cx.span(triple)));
    }
    if let Some(triple) = module.property("triple").filter(|one| one.starts_with("nvptx-"))
        && let Some(finding) =
            cx.feature(FeatureName::TripleNvptx, "a module with 32-bit addresses")
    {
        cx.report(finding.at(cx.span(triple)).help(format!("Write `{TRIPLE}`.")));
    }
    let named = module.defined_functions().find_map(|function| {
        let string = |name| module.expand(&function.attributes).find(|one| one.name == name);
        let cpu = string("\"target-cpu\"")?;
        let ptx = string("\"target-features\"").and_then(|one| ptx_in_features(one.argument?));
        Some((cpu, cpu.argument?.parse::<Sm>().ok()?, ptx))
    });
    let Some((attribute, sm, ptx)) = named else { return };
    let short_ptr = module.property("datalayout").is_some_and(|layout| layout.contains("p3:32"));
    cx.found.hint =
        Some(Hint { sm, ptx: ptx.map(PtxChoice::Version), short_ptr, is_run_line: false });
    let Some(cell) = cx.setup.cell else { return };
    if sm != cell.sm || ptx.is_some_and(|ptx| ptx != cell.ptx) {
        let with = ptx.map(|ptx| format!(" with PTX {ptx}")).unwrap_or_default();
        let message = format!(
            "the functions name {sm}{with}, which the back end ignores: they are judged for {} with PTX {}",
            cell.sm, cell.ptx
        );
        let ptx = ptx.map(PtxChoice::Version).or(Some(target.ptx));
        let target = Target::resolve(cx.setup.release, Some(sm), ptx).ok();
        let finding = Finding::note(Code::TargetDiffers, message).at(cx.span(attribute.text));
        cx.report(Finding { target, ..finding });
    }
}
