//! The table of what to write.

use super::{
    coverage,
    parts::{advice, code, name, runs},
    places::Places,
};
use ptx_explorer_catalog::{
    browse::releases_in_words,
    document::{Block, Cell, Document, Language, outline, paragraph, prose},
    versions::{ATTRIBUTE, Advice, AttributeUse, Spell, Spelt, Universal},
};
use ptx_explorer_measured::ReleaseId;

fn universal(one: &Universal, llvm: ReleaseId) -> Vec<Block> {
    let caveats = [
        (&one.not_surveyed, "it was not surveyed."),
        (
            &one.as_text_only,
            "it needs auto-upgrade, which a module that is built in memory does not get.",
        ),
        (
            &one.other_ptx,
            "it does not become the same instructions as that release's own spelling, but such as:",
        ),
    ];
    let caveats = caveats.into_iter().filter(|(releases, _)| !releases.is_empty());
    let caveats = caveats.map(|(releases, caveat)| {
        paragraph(&format!("On {} {caveat}", releases_in_words(releases)))
    });
    advice(&one.advice, llvm)
        .into_iter()
        .chain(caveats)
        .chain(code(Language::Ptx, &one.other_ptx_example))
        .collect()
}

/// The releases and what to write on them; then, if that is not the same on all, what is.
pub(super) fn spelling_rows(spelt: &Spelt) -> Vec<[Cell; 2]> {
    // The PTX is shown only where there is no IR, and so should not keep rows apart.
    let shown = |one: &Advice| Advice {
        ptx: if one.ir.is_empty() { one.ptx.clone() } else { Vec::new() },
        ..one.clone()
    };
    let runs = runs(
        spelt
            .releases
            .iter()
            .map(|one| (one.llvm, one.write.iter().map(shown).collect::<Vec<_>>())),
    );
    let is_uniform = runs.len() == 1;
    let row = |(releases, llvm, all): (Cell, _, Vec<Advice>)| {
        [releases, all.iter().flat_map(|one| advice(one, llvm)).collect()]
    };
    let mut rows: Vec<_> = runs.into_iter().map(row).collect();
    if let (false, Some(first)) = (is_uniform, spelt.releases.first()) {
        let all: Cell =
            spelt.everywhere.iter().flat_map(|one| universal(one, first.llvm)).collect();
        let none = || vec![paragraph("No one spelling works on all of them.")];
        rows.push([vec![paragraph("All of them")], if all.is_empty() { none() } else { all }]);
    }
    rows
}

pub fn document(spell: &Spell) -> Document {
    document_with(spell, false)
}

/// With `is_whole`, it has every place of every name.
pub fn document_with(spell: &Spell, is_whole: bool) -> Document {
    let places = Places::new(&spell.uses, is_whole);
    let mut blocks = Vec::new();
    if !spell.unknown.is_empty() {
        blocks.push(paragraph(&format!(
            "No release has or upgrades `{}`.",
            spell.unknown.join("`, `")
        )));
    }
    blocks.extend(spell.unknown.iter().flat_map(|name| places.of(name)));
    blocks.extend(coverage::unread(&spell.unread));
    for AttributeUse { name, works_on } in &spell.attributes {
        blocks.push(paragraph(&match &works_on[..] {
            [] => format!("`{name}` was seen to take effect on none of these releases."),
            some => format!("`{name}` takes effect on LLVM {}.", releases_in_words(some)),
        }));
        blocks.extend(places.of(&format!("{ATTRIBUTE}{name}")));
    }
    let newest = spell.releases.last().copied().unwrap_or_default();
    let rows = spell.names.iter().flat_map(|spelt| {
        let mut title = vec![Block::Paragraph(vec![name(&spelt.name, newest)])];
        title.extend(
            (!spelt.overloads.is_empty())
                .then(|| paragraph(&format!("with `{}`", spelt.overloads.join(".")))),
        );
        title.extend(
            spelt
                .proposed
                .iter()
                .map(|old| Block::Paragraph(prose(&format!("`{old}` was only ever proposed.")))),
        );
        title.extend(places.of(&spelt.name));
        let titles = [title].into_iter().chain(std::iter::repeat(Vec::new()));
        titles.zip(spelling_rows(spelt)).map(|(title, [releases, write])| [title, releases, write])
    });
    match spell.names.is_empty() {
        true if blocks.is_empty() => {
            blocks.push(paragraph("Name some intrinsics, or paste any source that uses them."))
        }
        true => {}
        false => blocks.push(outline(["For", "On", "Write"], rows)),
    }
    Document(blocks)
}
