//! What to say where something does not work on the target, and where it would.

use crate::{
    finding::Finding,
    setup::{Examination, Setup},
};
use ptx_explorer_catalog::{
    answer::targets_in_words,
    target::{PtxChoice, Target},
};
use ptx_explorer_measured::{Cell, Feature, FeatureName, Release, Targets};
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
        Self::among(&release.targets, works)
    }

    pub fn among(targets: &Targets, works: impl Fn(Cell) -> bool) -> Self {
        let cells = targets.cells().filter(|&cell| works(cell)).collect();
        Self { cells, words: targets_in_words(targets, works) }
    }

    /// The error for something that does not work `here`, and the nearest target where it does.
    /// `fault` starts the sentence, and `aside` follows the PTX version.
    pub fn shortfall(&self, here: Cell, fault: &str, aside: &str) -> Option<(Finding, Cell)> {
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
        let message = format!(
            "{fault} for {} with PTX {}{aside}: it needs {}",
            here.sm, here.ptx, self.words
        );
        let Cell { sm, ptx } = *nearest;
        let help = format!("The nearest target that has it is {sm} with PTX {ptx}.");
        Some((Finding::late_error(code, message).help(help), *nearest))
    }

    /// For something that does not work on the setup's target. `fault` starts the sentence.
    pub fn finding(&self, setup: &Setup<'_, '_>, fault: &str) -> Option<Finding> {
        let usual = if setup.target.ptx == PtxChoice::Default { " (LLVM's default)" } else { "" };
        let (finding, nearest @ Cell { sm, ptx }) = self.shortfall(setup.cell?, fault, usual)?;
        Some(match setup.release.targets.sm(sm).is_some_and(|one| one.takes.contains(&ptx)) {
            true => Finding { target: Some(Target::at(setup.release, nearest)), ..finding },
            false => finding.help(format!("{} does not know {sm} with PTX {ptx}.", setup.llvm())),
        })
    }
}

impl Setup<'_, '_> {
    /// Holds a measured feature against the target. `what` names the thing in the module.
    pub fn feature(
        &self,
        name: FeatureName<'_>,
        what: &str,
        found: &mut Examination,
    ) -> Option<Finding> {
        let Feature { lowers, refusal, rejection, rejected, .. } = self.release.feature(name)?;
        let (lowers, llvm) = (lowers.as_ref()?, self.llvm());
        let is_rejected = |cell| rejected.as_ref().is_some_and(|on| on.contains(cell));
        let works = |cell| lowers.contains(cell) && !is_rejected(cell);
        found.require(self.release, |cell| works(cell) && rejection.is_none());
        let is_here = self.cell.is_none_or(|cell| lowers.contains(cell));
        let finding = match rejection {
            _ if lowers.is_empty() => {
                let reason = reason(refusal.as_deref());
                Finding::late_error(Code::NoLowering, format!("{llvm} cannot lower {what}{reason}"))
            }
            _ if !is_here => {
                return Support::new(self.release, works)
                    .finding(self, &format!("{llvm} cannot lower {what}"));
            }
            _ if self.cell.is_some_and(is_rejected) => {
                let fault = format!("ptxas rejects what {llvm} makes of {what}");
                let finding = Support::new(self.release, works).finding(self, &fault)?;
                return Some(Finding { code: Code::PtxasRejects, ..finding });
            }
            Some(reason) => Finding::late_error(
                Code::PtxasRejects,
                format!("{llvm} lowers {what} to PTX that ptxas rejects: {reason}"),
            ),
            None => return None,
        };
        let works = |other: &Release| {
            other.feature(name).is_some_and(|one| {
                one.rejection.is_none() && one.lowers.as_ref().is_some_and(|on| !on.is_empty())
            })
        };
        Some(finding.help(self.releases.those(works).map(|those| format!("It works on {those}."))))
    }
}
