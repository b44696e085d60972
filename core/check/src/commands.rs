//! `check`, and `fix`, which checks and repairs in turn.

use crate::{
    Releases, Report, SafeFix, Settings, edit,
    examine::run,
    finding::Finding,
    fragment::{self, Fragment},
    limits::FIX_ROUNDS,
    ptx,
};
use ptx_explorer_catalog::target::TargetError;
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::{apply_edits, split_mark};
use serde::Serialize;
use std::{collections::BTreeSet, convert::Infallible};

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

impl Fixed {
    /// Applies what `examine` offers until it offers no more. `report` is asked of the result.
    fn after_rounds<E>(
        mut ir: String,
        guesses: bool,
        examine: impl Fn(&str) -> Result<Vec<Finding>, E>,
        report: impl FnOnce(&mut String) -> Result<Report, E>,
    ) -> Result<Self, E> {
        let (mut applied, mut kinds) = (Vec::new(), BTreeSet::new());
        for _ in 0..FIX_ROUNDS {
            let findings = examine(&ir)?;
            let repairs = findings.iter().filter_map(|one| one.repair.as_ref());
            let (edits, taken) =
                edit::compatible(&ir, repairs.filter(|repair| repair.kind.is_some() || guesses));
            if edits.is_empty() {
                break;
            }
            ir = apply_edits(&ir, &edits);
            applied.extend(taken.iter().map(|repair| repair.title.clone()));
            kinds.extend(taken.iter().filter_map(|repair| repair.kind));
        }
        Ok(Self { report: report(&mut ir)?, ir, applied, kinds })
    }
}

/// [`check`] for PTX, which needs no release. `llvm` is only named in the report's targets.
pub fn check_ptx(source: &str, llvm: ReleaseId, settings: Settings) -> Report {
    let examined = ptx::examine(source, llvm, settings);
    let lowest = examined.lowest();
    Report {
        lowest,
        is_ptx: true,
        ..Report::of_findings(source, examined.findings, examined.target)
    }
}

/// [`fix`] for PTX.
pub fn fix_ptx(source: &str, llvm: ReleaseId, settings: Settings, guesses: bool) -> Fixed {
    let examine = |text: &str| Ok::<_, Infallible>(ptx::examine(text, llvm, settings).findings);
    let report = |text: &mut String| Ok(check_ptx(text, llvm, settings));
    let Ok(fixed) = Fixed::after_rounds(source.into(), guesses, examine, report);
    fixed
}

/// Of IR or of PTX. `release` is that of `settings.llvm`. Fails only for a registry that lists no
/// targets.
pub fn check<'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &Releases<'r>,
) -> Result<Report, TargetError> {
    if reads_as_ptx(source) {
        return Ok(check_ptx(source, release.id, settings));
    }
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
    if reads_as_ptx(source) {
        return Ok(fix_ptx(source, release.id, settings, guesses));
    }
    let (mark, source) = split_mark(source);
    let fragment = Fragment::of(source);
    let examine = |ir: &str| Ok(run(ir, release, settings, releases)?.0.findings);
    let report = |ir: &mut String| {
        ir.insert_str(0, mark);
        check(ir, release, settings, releases)
    };
    let whole = fragment.as_ref().map_or(source, Fragment::module);
    let mut fixed = Fixed::after_rounds(whole.into(), guesses, examine, report)?;
    if fragment.is_some() {
        fixed.applied.insert(0, fragment::COMPLETE.to_owned());
        fixed.kinds.insert(SafeFix::Fragment);
    }
    Ok(fixed)
}
