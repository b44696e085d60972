//! The answers across releases as documents, and the one that a link to the page asks for.

mod coverage;
pub mod diff;
pub mod history;
pub mod instruction;
mod parts;
mod places;
pub mod review;
pub mod spell;
pub mod targets;

use crate::link::{Link, View};
use ptx_explorer_catalog::versions::{Error, Setting, Timeline};
use ptx_explorer_catalog::{
    document::{Block, Document, Span, paragraph},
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

/// `markdown`, and under it the link to `fragment` on `page`.
pub fn with_link(markdown: &str, page: &str, fragment: &str) -> String {
    let open = Span::Link { text: "Open in PTX Explorer".into(), fragment: fragment.into() };
    let link = Document(vec![Block::Paragraph(vec![open])]).markdown(Some(page));
    format!("{markdown}\n{}", link.trim_start())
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
    let found = || link.found().map_err(|_| Error::UnreadableUses);
    match link.view {
        View::Diff => {
            let range = range_or(link, neighbours);
            let diff = timeline.review(range, link.within.as_deref(), found()?.as_ref())?;
            Ok(Report { document: diff::document(&diff), json: json(&diff), range })
        }
        View::Spell => {
            let all = [shipped().next().unwrap_or(llvm), shipped().next_back().unwrap_or(llvm)];
            let range = range_or(link, all);
            let spell = timeline.spell_found(&found()?.unwrap_or_default(), &[], range)?;
            Ok(Report { document: spell::document(&spell), json: json(&spell), range })
        }
        View::Targets => {
            let diff = targets::of_link(link)?;
            Ok(Report {
                document: targets::document(&diff, false),
                json: json(&diff),
                range: neighbours,
            })
        }
        View::Explore if link.instruction().is_some() => {
            let makers = instruction::makers(&instruction::question(timeline, link)?, timeline);
            let document = Document(instruction::made_by(&makers));
            Ok(Report { document, json: json(&makers), range: neighbours })
        }
        View::Explore | View::Workbench | View::Lab => of_name(timeline, link, neighbours),
    }
}

fn range_or(link: &Link, [from, to]: [ReleaseId; 2]) -> [ReleaseId; 2] {
    [link.from.unwrap_or(from), link.to.unwrap_or(to)]
}

/// The history of the link's name, or what to write where its release lacks it.
fn of_name(
    timeline: &Timeline<'_>,
    link: &Link,
    neighbours: [ReleaseId; 2],
) -> Result<Report, Error> {
    let (llvm, name) = (link.llvm.unwrap_or_default(), link.name.as_deref().unwrap_or_default());
    let setting = Setting { sm: link.sm, pick: link.pick() };
    let history = match timeline.history(name, &setting) {
        Err(Error::UnknownName(_)) => {
            let text = paragraph("No other release has it either, and none upgrades it.");
            let range = range_or(link, neighbours);
            return Ok(Report { document: Document(vec![text]), json: "[]".into(), range });
        }
        history => history?,
    };
    // Of two changes that are as near to the link's release, the earlier is shown.
    let distance = |other| {
        let (other, own) = (timeline.position(other).ok()?, timeline.position(llvm).ok()?);
        Some((other.abs_diff(own), other > own))
    };
    let entries = history.entries.iter();
    let changes = entries.filter(|entry| !matches!(entry.state, State::Absent | State::Present));
    let nearest = changes.min_by_key(|entry| distance(entry.llvm));
    let nearest = nearest.and_then(|entry| Some([entry.since?, entry.llvm]));
    let range = range_or(link, nearest.unwrap_or(neighbours));
    let document = if link.history {
        let mut document = history::side_by_side(&timeline.between(name, range, &setting)?);
        document.0.extend(history::document(&history).0);
        document
    } else {
        history::absence(&history, llvm)
    };
    Ok(Report { document, json: json(&history.entries), range })
}
