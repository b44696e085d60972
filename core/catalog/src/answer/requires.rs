//! Puts the targets on which a variant lowers into words.

use super::Question;
use ptx_explorer_measured::{Cell, Cells, Run, Targets};
use ptx_explorer_ptx::SmKind;

/// An open run also covers newer sms that take none of its versions, which must not be named.
fn sms(run: &Run, targets: &Targets) -> Vec<String> {
    let covered =
        targets.sms.iter().filter(|support| support.cells().any(|cell| run.contains(cell)));
    let all: Vec<_> = covered.map(|support| support.sm).collect();
    let to_the_end = all.last() == targets.sms.last().map(|newest| &newest.sm);
    match &all[..] {
        _ if all.len() == targets.sms.len() => vec!["any sm".into()],
        // A run that starts with an `a` or an `f` promises no later sm.
        [first, ..] if to_the_end && first.kind == SmKind::Plain => vec![format!("{first}+")],
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(ToString::to_string).collect(),
    }
}

fn versions(run: &Run) -> String {
    match (run.first_ptx, run.last_ptx) {
        (None, None) => String::new(),
        (Some(first), None) => format!(", PTX {first}+"),
        (None, Some(last)) => format!(", PTX up to {last}"),
        (Some(first), Some(last)) if first == last => format!(", PTX {first}"),
        (Some(first), Some(last)) => format!(", PTX {first} to {last}"),
    }
}

/// The targets for which `member` holds.
pub fn targets_in_words(targets: &Targets, member: impl Fn(Cell) -> bool) -> String {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for run in Cells::new(targets, member).runs() {
        let versions = versions(run);
        match groups.iter_mut().find(|(other, _)| *other == versions) {
            Some((_, group)) => group.extend(sms(run, targets)),
            None => groups.push((versions, sms(run, targets))),
        }
    }
    let phrases: Vec<_> = groups.iter().map(|(versions, sms)| sms.join(", ") + versions).collect();
    if phrases.is_empty() { "no target".into() } else { phrases.join("; or ") }
}

impl Question<'_> {
    pub(super) fn requires(&self) -> String {
        match self.variant() {
            Some(_) => {
                targets_in_words(&self.release.targets, |cell| self.form_on(Some(cell)).is_some())
            }
            None => "unknown".into(),
        }
    }
}
