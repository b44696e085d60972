//! Whether a release takes a target, and what to say where something needs another.

use super::{Releases, Settings, context::Setup, finding::Finding};
use ptx_explorer_catalog::{
    answer::targets_in_words,
    target::{DEFAULT_SM, PtxChoice, Target, TargetError, default_ptx},
};
use ptx_explorer_measured::{Cell, Release, Stage};
use ptx_explorer_source::Code;

/// LLVM's reason, to follow a sentence. What follows "Cannot select" is a dump of its graph.
pub fn reason(refusal: Option<&str>) -> String {
    match refusal.and_then(|text| text.lines().next()) {
        Some(text) if text.starts_with("Cannot select") => {
            ": it aborts with \"Cannot select\"".into()
        }
        // The function that LLVM names is the survey's.
        Some(text) => {
            let cause = text
                .split_once("): ")
                .filter(|one| one.0.contains("in function"))
                .map_or(text, |one| one.1);
            format!(": {}", cause.trim_end_matches('.'))
        }
        None => String::new(),
    }
}

/// The targets on which something works.
pub struct Support {
    cells: Vec<Cell>,
    words: String,
}

impl Support {
    pub fn new(release: &Release, works: impl Fn(Cell) -> bool) -> Self {
        let cells = release.targets.cells().filter(|&cell| works(cell)).collect();
        Self { cells, words: targets_in_words(&release.targets, works) }
    }

    /// For something that does not work on the setup's target. `fault` starts the sentence.
    pub fn finding(&self, setup: &Setup<'_, '_>, fault: &str) -> Option<Finding> {
        let here = setup.cell?;
        let nearest = self.cells.iter().min_by_key(|cell| {
            let (sm, ptx) = (cell.sm, cell.ptx);
            let distance = (sm.number < here.sm.number, sm.number.abs_diff(here.sm.number));
            (sm != here.sm, distance, sm.kind != here.sm.kind, ptx.0.abs_diff(here.ptx.0))
        })?;
        let code = match nearest.sm.number.cmp(&here.sm.number) {
            _ if nearest.sm == here.sm => Code::PtxVersion,
            std::cmp::Ordering::Equal => Code::SmSuffix,
            std::cmp::Ordering::Greater => Code::SmTooOld,
            std::cmp::Ordering::Less => Code::SmTooNew,
        };
        let usual = if setup.target.ptx == PtxChoice::Default { " (LLVM's default)" } else { "" };
        let message = format!(
            "{fault} for {} with PTX {}{usual}: it needs {}",
            here.sm, here.ptx, self.words
        );
        let finding = Finding::late_error(code, message);
        let Cell { sm, ptx } = *nearest;
        let is_known = setup.release.targets.sm(sm).is_some_and(|one| one.takes.contains(&ptx));
        let help = match is_known {
            true => format!("The nearest target that has it is {sm} with PTX {ptx}."),
            false => format!("{} does not know {sm} with PTX {ptx}.", setup.llvm()),
        };
        let target = is_known.then(|| Target::at(setup.release, *nearest));
        Some(Finding { target, ..finding.help(help) })
    }
}

fn unknown(error: &TargetError, releases: &Releases<'_>) -> Option<Finding> {
    let (llvm, what, those, known) = match error {
        TargetError::UnknownSm { llvm, sm, known } => {
            (llvm, sm.to_string(), releases.those(|other| other.targets.sm(*sm).is_some()), known)
        }
        TargetError::UnknownPtx { llvm, ptx, known } => {
            let those = releases.those(|other| other.targets.versions.contains(ptx));
            (llvm, format!("PTX {ptx}"), those, known)
        }
        TargetError::NoTargets(_) => return None,
    };
    let those = those.map_or("no release knows it".into(), |those| format!("it is in {those}"));
    let message = format!("LLVM {llvm} does not know {what}; {those}");
    Some(Finding::error(Code::UnknownTarget, message).help(format!("LLVM {llvm} knows {known}.")))
}

/// What the registry cannot say of this release or this target.
fn blind_spots(release: &Release, cell: Option<Cell>) -> Option<Finding> {
    let llvm = release.id;
    let message = match (&release.assembler, cell) {
        _ if release.borrowed => {
            format!("LLVM {llvm} has no registry: it is judged as {} is", release.version)
        }
        _ if !release.has(Stage::Features) => {
            format!("the survey of LLVM {llvm} is incomplete: some faults go unseen")
        }
        _ if release.operations.is_empty() => {
            format!(
                "the survey of LLVM {llvm} has no operations: plain IR is judged as on the nearest release"
            )
        }
        (Some(assembler), Some(cell)) if !assembler.judges.contains(cell) => format!(
            "ptxas {} does not know {} with PTX {}, so only LLVM's faults are reported",
            assembler.version, cell.sm, cell.ptx
        ),
        _ => return None,
    };
    Some(Finding::note(Code::NotMeasured, message))
}

pub fn resolve<'s, 'r>(
    release: &'r Release,
    settings: Settings,
    releases: &'s Releases<'r>,
) -> Result<(Setup<'s, 'r>, Vec<Finding>), TargetError> {
    let mut findings = Vec::new();
    let (target, cell) = match Target::resolve(release, settings.sm, settings.ptx) {
        Ok(target) => (target, target.cell()),
        Err(error) => {
            findings.push(unknown(&error, releases).ok_or(error)?);
            let usual = default_ptx(release).map_or(PtxChoice::Default, PtxChoice::Version);
            let (sm, ptx) = (settings.sm.unwrap_or(DEFAULT_SM), settings.ptx.unwrap_or(usual));
            (Target::nearest(release, sm, ptx)?, None)
        }
    };
    if let Some(caveat) = target.caveat(release).filter(|_| findings.is_empty()) {
        let new = if cell.is_some() { Finding::warning } else { Finding::error };
        let oldest = release.targets.sm(target.sm).and_then(|support| support.cells().next());
        let finding = new(Code::TargetPair, caveat.trim_end_matches('.').to_owned());
        findings.push(Finding { target: oldest.map(|cell| Target::at(release, cell)), ..finding });
    }
    findings.extend(blind_spots(release, cell));
    let Settings { short_ptr, in_memory, .. } = settings;
    let (is_fragment, is_trial) = (false, false);
    Ok((
        Setup { releases, release, target, cell, short_ptr, in_memory, is_fragment, is_trial },
        findings,
    ))
}
