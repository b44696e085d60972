//! A name's history, two of its releases side by side, and what to do where it is absent.

use super::{
    parts::{advice, change_example, change_heading, code, fate, runs, tagged},
    spell::spelling_rows,
};
use ptx_explorer_catalog::{
    browse::releases_in_words,
    document::{Block, Cell, Document, Language, Tone, outline, paragraph, prose, table},
    name_index::State,
    versions::{Change, Entry, Fate, History, How, Sample},
};
use ptx_explorer_measured::{ReleaseId, full_name};

const FATES: [&str; 2] = ["As text or bitcode", "Built in memory"];

/// The IR, the PTX, what it requires, and its attributes.
fn facets(sample: &Sample) -> [Cell; 4] {
    let target = sample.sm.map(|sm| paragraph(&format!("On {sm}:")));
    let notes = sample.notes.iter().map(|note| paragraph(note));
    let attributes = (!sample.attributes.is_empty())
        .then(|| paragraph(&format!("`{}`", sample.attributes.join("` `"))));
    [
        code(Language::Ir, &sample.ir).into_iter().collect(),
        target.into_iter().chain(code(Language::Ptx, &sample.ptx)).chain(notes).collect(),
        vec![paragraph(&sample.requires)],
        attributes.into_iter().collect(),
    ]
}

fn instead(entry: &Entry) -> Cell {
    entry.instead.iter().flat_map(|one| advice(one, entry.llvm)).collect()
}

fn whereabouts(history: &History) -> Block {
    let name = full_name(&history.name);
    let present: Vec<_> =
        history.entries.iter().filter(|entry| entry.present).map(|entry| entry.llvm).collect();
    let landed: Vec<_> = history
        .spelt
        .iter()
        .filter(|one| one.proposed.is_some())
        .map(|one| one.name.as_str())
        .collect();
    paragraph(&match (&present[..], &landed[..]) {
        ([], []) => format!(
            "`{name}` is an intrinsic of none of these releases. Only auto-upgrade knows it."
        ),
        ([], _) => {
            format!("`{name}` was only ever proposed. It landed as `{}`.", landed.join("`, `"))
        }
        _ => format!("`{name}` is in LLVM {}.", releases_in_words(&present)),
    })
}

fn events(history: &History) -> Block {
    let describe = |entry: &Entry| -> Cell {
        let (tone, word) = match entry.state {
            State::Absent => (Tone::Plain, "absent"),
            State::Present => {
                (Tone::Plain, if entry.since.is_some() { "unchanged" } else { "present" })
            }
            State::Added => (Tone::Good, "added"),
            State::Changed => (Tone::Warn, "changed"),
            State::Removed => (Tone::Bad, "removed"),
        };
        let since = entry
            .since
            .filter(|_| entry.llvm.shipped().is_none())
            .map(|since| format!("from LLVM {since}"));
        let state = Block::Paragraph(tagged(tone, word, prose(&since.unwrap_or_default())));
        let change = |change: &Change| {
            let body = change_example(
                change,
                &history.name,
                [entry.since.unwrap_or_default(), entry.llvm],
            );
            let brief = change
                .example
                .as_ref()
                .map(|example| prose(&format!("For {example}.")))
                .unwrap_or_default();
            let open = change.before.len() + change.after.len() <= 4 && entry.changes.len() <= 6;
            match body.is_empty() {
                true => Block::Paragraph(change_heading(change)),
                false => Block::Details { summary: change_heading(change), brief, body, open },
            }
        };
        [state].into_iter().chain(entry.changes.iter().map(change)).collect()
    };
    let runs = runs(history.entries.iter().map(|entry| (entry.llvm, describe(entry))));
    outline(
        ["Release", "What changed"],
        runs.into_iter().map(|(releases, _, cell)| [releases, cell]),
    )
}

fn old_calls(history: &History) -> Vec<Block> {
    let mut calls: Vec<Option<&String>> = history
        .entries
        .iter()
        .flat_map(|entry| &entry.upgrades)
        .map(|one| one.call.as_ref())
        .collect();
    calls.sort();
    calls.dedup();
    let of_call = |call: Option<&String>| {
        let fates = history.entries.iter().filter_map(|entry| {
            Some((entry.llvm, fate(entry.upgrades.iter().find(|one| one.call.as_ref() == call)?)))
        });
        let rows =
            runs(fates).into_iter().map(|(releases, _, [read, built])| [releases, read, built]);
        let title = call.map_or(paragraph("Where the name is not known yet:"), |call| {
            Block::Code(Language::Ir, vec![call.clone()])
        });
        [title, table(["Release", FATES[0], FATES[1]], rows)]
    };
    calls.into_iter().flat_map(of_call).collect()
}

pub fn document(history: &History) -> Document {
    let mut blocks = vec![Block::Heading("History".into()), whereabouts(history), events(history)];
    for rows in history.spelt.iter().map(spelling_rows).filter(|rows| rows.len() > 1) {
        blocks.extend([Block::Heading("What to write".into()), outline(["On", "Write"], rows)]);
    }
    let old_calls = old_calls(history);
    blocks.extend(
        (!old_calls.is_empty())
            .then(|| Block::Heading("Where the call is not the release's own".into())),
    );
    Document([blocks, old_calls].concat())
}

/// For the two entries of [`ptx_explorer_catalog::versions::Timeline::between`].
pub fn side_by_side(history: &History) -> Document {
    let [from, to] = &history.entries[..] else { return Document::default() };
    let column = |entry: &Entry| match &entry.sample {
        Some(sample) => facets(sample),
        None => {
            let is_unknown = entry.instead.iter().all(|one| one.how == How::Unknown);
            let absence = (!is_unknown).then(|| paragraph("It has no such name."));
            let ptx = entry
                .instead
                .iter()
                .find(|one| !one.ir.is_empty())
                .and_then(|one| code(Language::Ptx, &one.ptx));
            [
                absence.into_iter().chain(instead(entry)).collect(),
                ptx.into_iter().collect(),
                Vec::new(),
                Vec::new(),
            ]
        }
    };
    let titles = ["IR", "PTX", "LLVM requires", "Attributes"].map(|title| vec![paragraph(title)]);
    let rows =
        titles.into_iter().zip(column(from)).zip(column(to)).map(|((title, a), b)| [title, a, b]);
    let rows = rows.filter(|[_, a, b]| !a.is_empty() || !b.is_empty());
    let head = [from, to].map(|entry| format!("LLVM {}", entry.llvm));
    let mut blocks = vec![table(["", &head[0], &head[1]], rows)];
    let change = |change: &Change| {
        let example =
            change.example.iter().flat_map(|example| prose(&format!(", as for {example}")));
        Block::Paragraph(change_heading(change).into_iter().chain(example).collect())
    };
    blocks.extend(to.changes.iter().map(change));
    blocks.extend(
        (to.state == State::Present)
            .then(|| paragraph("Nothing differs, on the targets that both know.")),
    );
    Document(blocks)
}

/// For a release that lacks the name.
pub fn absence(history: &History, llvm: ReleaseId) -> Document {
    let mut blocks = vec![whereabouts(history)];
    if let Some(entry) = history.entries.iter().find(|entry| entry.llvm == llvm) {
        blocks.push(Block::Heading(format!("On LLVM {llvm}, write")));
        blocks.extend(instead(entry));
        let row = |one: &Fate| {
            let [read, built] = fate(one);
            [
                vec![Block::Code(
                    Language::Ir,
                    vec![
                        one.call
                            .clone()
                            .unwrap_or_else(|| format!("@{}", full_name(&history.name))),
                    ],
                )],
                read,
                built,
            ]
        };
        if !entry.upgrades.is_empty() {
            blocks.push(Block::Heading(format!("If LLVM {llvm} is given it anyway")));
            blocks.push(table(["The call", FATES[0], FATES[1]], entry.upgrades.iter().map(row)));
        }
    }
    Document(blocks)
}
