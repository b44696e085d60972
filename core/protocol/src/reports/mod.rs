//! The answers across releases as documents, and the one that a link to the page asks for.

mod coverage;
pub mod diff;
pub mod history;
mod parts;
pub mod spell;

use crate::link::{Link, View};
use ptx_explorer_catalog::versions::{DiffFilter, Error, Setting, Timeline, Unread};
use ptx_explorer_catalog::{
    document::{Document, paragraph},
    name_index::State,
};
use ptx_explorer_measured::ReleaseId;

pub struct Report {
    pub document: Document,
    /// What the same command prints with `--json`.
    pub json: String,
    /// The two releases that it is about, with the link's gaps filled.
    pub range: [ReleaseId; 2],
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default()
}

/// For a link that has been settled.
pub fn report(timeline: &Timeline<'_>, link: &Link) -> Result<Report, Error> {
    let llvm = link.llvm.unwrap_or_default();
    let release = timeline.get(llvm)?;
    let shipped = || timeline.shipped().map(|release| release.id);
    let neighbours = match timeline.before(release) {
        Some(before) => [before.id, llvm],
        None => [llvm, shipped().nth(1).unwrap_or(llvm)],
    };
    let or = |[from, to]: [ReleaseId; 2]| [link.from.unwrap_or(from), link.to.unwrap_or(to)];
    let unread = link.unread.iter().map(|&line| Unread { line, ..Unread::default() }).collect();
    match link.view {
        View::Diff => {
            let range @ [from, to] = or(neighbours);
            let names =
                Some(&link.names[..]).filter(|names| !names.is_empty() || !link.unread.is_empty());
            let mut diff =
                timeline.diff(from, to, DiffFilter { family: link.within.as_deref(), names })?;
            diff.unread = unread;
            Ok(Report { document: diff::document(&diff), json: json(&diff), range })
        }
        View::Spell => {
            let range @ [from, to] =
                or([shipped().next().unwrap_or(llvm), shipped().next_back().unwrap_or(llvm)]);
            let mut spell = timeline.spell(&link.names, from, to)?;
            spell.unread = unread;
            Ok(Report { document: spell::document(&spell), json: json(&spell), range })
        }
        View::Explore | View::Workbench | View::Lab => {
            let (name, setting) = (
                link.name.as_deref().unwrap_or_default(),
                Setting { sm: link.sm, pick: link.pick() },
            );
            let history = match timeline.history(name, &setting) {
                Err(Error::UnknownName(_)) => {
                    let document = Document(vec![paragraph(
                        "No other release has it either, and none upgrades it.",
                    )]);
                    return Ok(Report { document, json: "[]".into(), range: or(neighbours) });
                }
                history => history?,
            };
            // The change that is nearest to the chosen release.
            let events = history
                .entries
                .iter()
                .filter(|entry| !matches!(entry.state, State::Absent | State::Present));
            let distance = |id| {
                timeline
                    .position(id)
                    .ok()
                    .zip(timeline.position(llvm).ok())
                    .map(|(a, b)| (a.abs_diff(b), a > b))
            };
            let nearest = events.min_by_key(|entry| distance(entry.llvm));
            let range = or(nearest
                .and_then(|entry| Some([entry.since?, entry.llvm]))
                .unwrap_or(neighbours));
            let mut document =
                if link.history { Document::default() } else { history::absence(&history, llvm) };
            if link.history {
                document
                    .0
                    .extend(history::side_by_side(&timeline.between(name, range, &setting)?).0);
                document.0.extend(history::document(&history).0);
            }
            Ok(Report { document, json: json(&history.entries), range })
        }
    }
}
