//! The targets of a compiler's source that a release does not take, and what to write for them.

use super::uses::{NamedTarget, Pairing, Place};
use ptx_explorer_measured::{Release, SmSupport};
use ptx_explorer_ptx::{PtxVersion, Sm, SmKind};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct LostTarget {
    #[serde(flatten)]
    pub target: NamedTarget,
    /// The source does not say that the sm and the version go together.
    pub guess: bool,
    /// The first release took it.
    pub breaks: bool,
    pub summary: String,
    pub remedy: String,
    pub places: BTreeSet<Place>,
}

/// Whether the first release took it, what the second does, and the remedy.
type Verdict = (bool, String, String);

/// As `-mattr` has it.
fn feature(ptx: PtxVersion) -> String {
    format!("`+ptx{}`", ptx.0)
}

fn of_sm(sm: Sm, from: &Release, to: &Release) -> Option<Verdict> {
    let known = || to.targets.sms.iter().map(|support| support.sm);
    if known().any(|one| one == sm) {
        return None;
    }
    // Only PTX for a plain sm runs on later cards.
    let older = known().rfind(|one| one.number <= sm.number && one.kind == SmKind::Plain);
    let remedy = match older {
        Some(older) => format!("Write `{older}`, and do without what only {sm} has."),
        None => format!("Write `{}` or a later sm.", known().next()?),
    };
    Some((from.targets.sm(sm).is_some(), format!("LLVM {} does not know {sm}.", to.id), remedy))
}

fn of_version(ptx: PtxVersion, from: &Release, to: &Release) -> Option<Verdict> {
    let known = &to.targets.versions;
    let nearest = *known.iter().find(|&&one| one >= ptx).or(known.last())?;
    let summary = format!("LLVM {} does not know PTX {ptx}.", to.id);
    let remedy = format!("Write {}, the nearest that it knows.", feature(nearest));
    (nearest != ptx).then(|| (from.targets.versions.contains(&ptx), summary, remedy))
}

fn of_pair(sm: Sm, ptx: PtxVersion, from: &Release, to: &Release) -> Option<Verdict> {
    let support = to.targets.sm(sm).filter(|support| support.writes(ptx).is_none())?;
    let nearest = *support.takes.iter().find(|&&one| one > ptx).or(support.takes.last())?;
    let written = from.targets.sm(sm).and_then(|support| support.writes(ptx));
    let before = match written {
        Some(written) if written != ptx => {
            format!(" LLVM {} wrote PTX {written} instead.", from.id)
        }
        _ => String::new(),
    };
    let summary = format!("LLVM {} refuses PTX {ptx} on {sm}.{before}", to.id);
    let later = if nearest > ptx { " or later" } else { "" };
    Some((written.is_some(), summary, format!("Write {}{later} for {sm}.", feature(nearest))))
}

fn on_any_sm(ptx: PtxVersion, from: &Release, to: &Release) -> Option<Verdict> {
    let is_lost = |support: &&SmSupport| {
        support.writes(ptx).is_none()
            && from.targets.sm(support.sm).is_some_and(|old| old.writes(ptx).is_some())
    };
    let lost: Vec<_> = to.targets.sms.iter().filter(is_lost).collect();
    let sms: Vec<_> = lost.iter().map(|support| support.sm.to_string()).collect();
    let first = lost.first()?;
    let summary = format!("LLVM {} refuses PTX {ptx} on {}.", to.id, sms.join(", "));
    let remedy = format!(
        "Choose the version by the sm, such as {} for {}, or leave it to LLVM.",
        feature(*first.takes.first()?),
        first.sm
    );
    Some((true, summary, remedy))
}

/// What breaks for certain comes first. A guess is listed only if it breaks.
pub fn lost(
    named: &BTreeMap<NamedTarget, BTreeSet<Place>>,
    from: &Release,
    to: &Release,
) -> Vec<LostTarget> {
    let judge = |(&target, places): (&NamedTarget, &BTreeSet<Place>)| {
        let (breaks, summary, remedy) = match (target.sm, target.ptx) {
            (Some(sm), None) => of_sm(sm, from, to),
            (None, Some(ptx)) if target.pairing == Pairing::Alone => of_version(ptx, from, to),
            // A version that the release does not know is told once, by itself.
            (_, Some(ptx)) if !to.targets.versions.contains(&ptx) => None,
            (Some(sm), Some(ptx)) => of_pair(sm, ptx, from, to),
            (None, Some(ptx)) => on_any_sm(ptx, from, to),
            (None, None) => None,
        }?;
        let (guess, places) = (target.pairing.is_guess(), places.clone());
        (breaks || !guess).then_some(LostTarget { target, guess, breaks, summary, remedy, places })
    };
    let mut all: Vec<_> = named.iter().filter_map(judge).collect();
    all.sort_by_key(|one| (!one.breaks, one.guess));
    all
}
