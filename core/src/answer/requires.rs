//! Puts the targets on which a variant lowers into words.

use super::Question;
use ptx_explorer_registry::{Cells, Run, Targets};

fn sms(run: &Run, targets: &Targets) -> Vec<String> {
    let all: Vec<_> =
        targets.sms.iter().map(|support| support.sm).filter(|&sm| run.has_sm(sm)).collect();
    match (&all[..], run.last_sm) {
        _ if all.len() == targets.sms.len() => vec!["any sm".into()],
        // A run that ends the list with an `a` or an `f` does not promise later sms.
        ([first, ..], None) if first.kind == ptx_explorer_ptx::SmKind::Plain => {
            vec![format!("{first}+")]
        }
        ([first, _, .., last], _) => vec![format!("{first} to {last}")],
        (few, _) => few.iter().map(ToString::to_string).collect(),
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

impl Question<'_> {
    pub(super) fn requires(&self) -> String {
        if self.variant().is_none() {
            return "unknown".into();
        }
        let targets = &self.release.targets;
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for run in Cells::new(targets, |cell| self.form_on(Some(cell)).is_some()).runs() {
            let versions = versions(run);
            match groups.iter_mut().find(|(other, _)| *other == versions) {
                Some((_, group)) => group.extend(sms(run, targets)),
                None => groups.push((versions, sms(run, targets))),
            }
        }
        let phrases: Vec<_> =
            groups.iter().map(|(versions, sms)| sms.join(", ") + versions).collect();
        if phrases.is_empty() { "no target".into() } else { phrases.join("; or ") }
    }
}
