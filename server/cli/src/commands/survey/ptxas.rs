//! `survey --ptxas`

use super::{
    output::{Bar, difference_lines},
    subject::installed_ptxas,
};
use crate::{args::Global, output::Outcome};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    releases,
};
use ptx_explorer_measured::grammar::GrammarStage;
use ptx_explorer_ptx_survey::{Difference, Error, Survey};
use ptx_explorer_toolchain::Ptxas;
use serde_json::json;
use std::{collections::BTreeSet, path::Path};

/// The name of each instruction that some intrinsic becomes on some shipped release.
fn emitted() -> Result<BTreeSet<String>> {
    let intrinsics = releases::shipped_releases()?.into_iter().flat_map(|release| release.nvvm());
    let forms =
        intrinsics.flat_map(|one| &one.lowering.variants).flat_map(|variant| &variant.forms);
    let lines = forms.flat_map(|form| &form.ptx.0);
    Ok(lines.filter_map(|line| Some(line.parse().instruction()?.name.text.to_owned())).collect())
}

fn with_survey<T>(
    global: Global,
    folder: &Path,
    work: impl FnOnce(Survey<'_>) -> std::result::Result<T, Error>,
) -> Result<T> {
    let (ptxas, bar) = (Ptxas(installed_ptxas(&global.store()?)?), Bar::new("ptxas".into()));
    let progress = &|stage: GrammarStage, done, total| bar.show(stage.name(), done, total);
    work(Survey { ptxas: &ptxas, folder, emitted: emitted()?, progress }).map_err(Failure::machine)
}

pub fn measure(global: Global, folder: &Path, redo: Option<GrammarStage>) -> Result<Outcome> {
    let stages = with_survey(global, folder, |survey| survey.complete(redo))?;
    global.print(&json!({ "measured": stages }), || match stages[..] {
        [] => format!("{} is complete; --redo measures a stage again.\n", folder.display()),
        _ => format!("Measured ptxas into {}.\n", folder.display()),
    })?;
    Ok(Outcome::Fine)
}

/// A sample is of instructions, so it has only their stages.
pub fn check(global: Global, folder: &Path, sample: Option<(usize, u64)>) -> Result<Outcome> {
    let is_due = |&stage: &GrammarStage| sample.is_none() || stage >= GrammarStage::Forms;
    let stages: Vec<_> = GrammarStage::ALL.into_iter().filter(is_due).collect();
    let differences = with_survey(global, folder, |survey| survey.check(&stages, sample))?;
    global.print(&json!({ "stages": stages, "differences": differences }), || {
        let lines = |Difference { stage, recorded, measured }: &Difference| {
            difference_lines(&stage.file_name(), recorded, measured)
        };
        let verdict = if differences.is_empty() { "the same as" } else { "different from" };
        let stages = stages.iter().map(|stage| stage.name()).collect::<Vec<_>>().join(", ");
        let lines: String = differences.iter().map(lines).collect();
        format!("{lines}ptxas is {verdict} {}.\nMeasured again: {stages}.\n", folder.display())
    })?;
    Ok(Outcome::fine_if(differences.is_empty()))
}
