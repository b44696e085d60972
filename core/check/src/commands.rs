//! `check`, and `fix`, which checks and repairs in turn.

use crate::{
    Releases, Report, SafeFix, Settings, edit,
    examine::run,
    fragment::{self, Fragment},
    limits::FIX_ROUNDS,
};
use ptx_explorer_catalog::target::TargetError;
use ptx_explorer_measured::Release;
use ptx_explorer_source::{apply_edits, split_mark};
use serde::Serialize;
use std::collections::BTreeSet;

/// A module after `--fix`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fixed {
    pub ir: String,
    /// The title of each fix that was applied.
    pub applied: Vec<String>,
    /// The kinds of those that are no guesses.
    #[serde(skip)]
    pub kinds: BTreeSet<SafeFix>,
    /// What is left, at its places in `ir`.
    #[serde(flatten)]
    pub report: Report,
}

/// `release` is that of `settings.llvm`. Fails only for a registry that lists no targets.
pub fn check<'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
) -> Result<Report, TargetError> {
    let (mark, source) = split_mark(source);
    let (examination, setup) = run(source, release, settings, releases)?;
    let mut report = Report::new(source, examination, &setup);
    for edit in report.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
        edit.start += mark.len();
        edit.end += mark.len();
    }
    Ok(report)
}

/// Applies the fixes that keep the meaning, or all with `guesses`, until none is left. The rest of
/// the text stays as it is.
pub fn fix<'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
    guesses: bool,
) -> Result<Fixed, TargetError> {
    let (mark, source) = split_mark(source);
    let (mut ir, mut applied, mut kinds) = (source.to_owned(), Vec::new(), BTreeSet::new());
    if let Some(fragment) = Fragment::of(source) {
        fragment.module().clone_into(&mut ir);
        applied.push(fragment::COMPLETE.to_owned());
        kinds.insert(SafeFix::Fragment);
    }
    for _ in 0..FIX_ROUNDS {
        let (examination, _) = run(&ir, release, settings, releases)?;
        let repairs = examination.findings.iter().filter_map(|one| one.repair.as_ref());
        let (edits, taken) =
            edit::compatible(&ir, repairs.filter(|repair| repair.kind.is_some() || guesses));
        if edits.is_empty() {
            break;
        }
        ir = apply_edits(&ir, &edits);
        applied.extend(taken.iter().map(|repair| repair.title.clone()));
        kinds.extend(taken.iter().filter_map(|repair| repair.kind));
    }
    ir.insert_str(0, mark);
    Ok(Fixed { report: check(&ir, release, settings, releases)?, ir, applied, kinds })
}
