//! The parts of a diff that are about a compiler's source: remedies, targets and uses.

use super::{
    parts::{advice, name, tagged},
    places::Places,
};
use ptx_explorer_catalog::{
    document::{Block, Cell, Span, Tone, outline, paragraph, prose, table},
    versions::{ATTRIBUTE, Diff, Found, LostTarget, NameUse, Pairing},
};
use ptx_explorer_measured::full_name;
use std::collections::BTreeSet;

pub(super) fn remedy(diff: &Diff, name: &str) -> Cell {
    diff.remedies.get(name).into_iter().flatten().flat_map(|one| advice(one, diff.to)).collect()
}

pub(super) fn remedy_table<'n>(
    diff: &Diff,
    places: &Places<'_>,
    names: impl IntoIterator<Item = &'n String>,
) -> Block {
    let row = |one: &'n String| {
        let title =
            one.strip_prefix(ATTRIBUTE).map_or(name(one, diff.to), |own| Span::Code(own.into()));
        (&**one, [vec![Block::Paragraph(vec![title])], remedy(diff, one)])
    };
    places.table(["Name", &format!("On {}, write", diff.to)], names.into_iter().map(row))
}

fn target_row(one: &LostTarget, places: &Places<'_>) -> [Cell; 4] {
    let ptx = one.target.ptx.map(|ptx| format!("`+ptx{}`", ptx.0));
    let halves: Vec<_> = ptx.into_iter().chain(one.target.sm.map(|sm| format!("`{sm}`"))).collect();
    let doubt = match one.target.pairing {
        Pairing::Alone | Pairing::Line => None,
        Pairing::File => Some("One file has both, and does not say that they go together."),
        Pairing::OtherFile => Some("They stand in different files, and may never meet."),
        Pairing::AnySm => Some("The source does not say which sm it goes with."),
    };
    let doubt = doubt.map(|doubt| Block::Paragraph(tagged(Tone::Warn, "guess", prose(doubt))));
    [
        vec![paragraph(&halves.join(" with "))],
        [paragraph(&one.summary)].into_iter().chain(doubt).collect(),
        vec![paragraph(&one.remedy)],
        places.listed(one.places.iter()),
    ]
}

/// Those that the first release took, or those that it did not take either.
pub(super) fn target_rows(diff: &Diff, places: &Places<'_>, breaks: bool) -> Vec<Block> {
    let lost = diff.targets.iter().filter(|one| one.breaks == breaks);
    let rows: Vec<_> = lost.map(|one| target_row(one, places)).collect();
    let (tone, how) =
        if breaks { (Tone::Bad, "no longer takes") } else { (Tone::Warn, "does not take") };
    let title = format!("Targets that LLVM {} {how} ({})", diff.to, rows.len());
    Vec::from_iter((!rows.is_empty()).then(|| Block::Details {
        summary: tagged(tone, "target", prose(&title)),
        brief: Vec::new(),
        body: vec![table(["Target", "What happens", "Remedy", "Used at"], rows)],
        open: true,
    }))
}

/// The names of which a diff says anything.
fn told(diff: &Diff) -> BTreeSet<String> {
    let changed = diff.changed.iter().chain(&diff.constructs).map(|one| &one.name);
    let listed = [&diff.added, &diff.removed, &diff.in_neither].into_iter().flatten();
    let attributes = diff.attributes.iter().map(|one| format!("{ATTRIBUTE}{}", one.name));
    changed.chain(listed).cloned().chain(attributes).collect()
}

/// The places that stand beside no remedy: of what changed harmlessly or is unknown, and in a whole
/// report of all the rest.
pub(super) fn other_uses(diff: &Diff, places: &Places<'_>) -> Vec<Block> {
    let told = told(diff);
    let is_mended =
        |name: &str| diff.remedies.contains_key(name) || diff.replacements.contains_key(name);
    let is_wanted = |one: &&NameUse| {
        let names = || one.stands_for.iter();
        (places.is_whole || names().any(|name| told.contains(name)))
            && !names().any(|name| is_mended(name.as_str()))
    };
    let row = |one: &NameUse| {
        [
            vec![Block::Paragraph(vec![Span::Code(one.name.clone())])],
            places.listed(one.places.iter()),
        ]
    };
    let rows: Vec<_> = diff.uses.iter().filter(is_wanted).map(row).collect();
    Vec::from_iter((!rows.is_empty()).then(|| outline(["Name", "Used at"], rows)))
}

/// Drops the places that the diff does not show, so that its link is no longer than it must be.
pub fn keep_shown(found: &mut Found, diff: &Diff) {
    let told = told(diff);
    let shown =
        diff.uses.iter().filter(|one| one.stands_for.iter().any(|name| told.contains(name)));
    let shown: BTreeSet<_> = shown.map(|one| &one.name).collect();
    found.uses.names.retain(|name, _| shown.contains(&full_name(name)));
    let lost: BTreeSet<_> = diff.targets.iter().map(|one| one.target).collect();
    for (_, places) in found.uses.targets.iter_mut().filter(|(one, _)| !lost.contains(one)) {
        places.clear();
    }
}
