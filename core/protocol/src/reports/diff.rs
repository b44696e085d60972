//! A diff by kind of change and by family, with what breaks a caller first.

use super::{
    coverage,
    parts::{advice, change_example, change_heading, code, counted, fate, name, tagged},
    places::Places,
    review::{other_uses, remedy_table, target_rows},
};
use ptx_explorer_catalog::{
    document::{Block, Cell, Document, Language, Span, Text, Tone, outline, paragraph, prose},
    names,
    versions::{ATTRIBUTE, AttributeChange, Diff, Effect, Group, Kind},
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_written::{self as written, Family};

/// A diff of no more names than this has nothing closed.
const MOST_NAMES_OPEN: usize = 12;
/// More names than this would not fit into a pull request.
const MOST_ADDED_IN_FULL: usize = 300;
/// How many names a closed row of changes gives, and how many families a row's summary does.
const MOST_IN_BRIEF: usize = 4;

fn title(family: &Family) -> String {
    let group = family.group();
    group.map_or(family.title.clone(), |group| format!("{}: {}", group.title, family.title))
}

/// In the order of the tree.
fn by_family(all: &[String]) -> Vec<(&'static Family, Vec<&String>)> {
    let families: Vec<_> = all.iter().map(|name| written::family(names::short(name))).collect();
    let members = |family: &'static Family| {
        let members: Vec<_> = all
            .iter()
            .zip(&families)
            .filter(|(_, own)| own.id == family.id)
            .map(|(name, _)| name)
            .collect();
        (!members.is_empty()).then_some((family, members))
    };
    written::families().iter().filter_map(members).collect()
}

fn listed<'a>(
    all: impl ExactSizeIterator<Item = &'a String>,
    llvm: ReleaseId,
    most: usize,
) -> Text {
    let more = all.len().checked_sub(most).filter(|&more| more > 0);
    let spans = all.take(most).flat_map(|one| [Span::Plain(", ".into()), name(one, llvm)]).skip(1);
    spans.chain(more.map(|more| Span::Plain(format!(" and {more} more")))).collect()
}

fn is_small(diff: &Diff) -> bool {
    diff.added.len() + diff.removed.len() + diff.changed.len() + diff.constructs.len()
        <= MOST_NAMES_OPEN
}

fn replacement_row(diff: &Diff, old: &String) -> [Cell; 4] {
    let replaced = diff.replacements.get(old);
    let write = replaced.iter().flat_map(|one| &one.write).flat_map(|one| advice(one, diff.to));
    let unknown =
        || [(); 2].map(|()| vec![Block::Paragraph(tagged(Tone::Plain, "unknown", Vec::new()))]);
    let old_call = replaced.and_then(|one| one.old_call.as_ref());
    let [mut read, built] = old_call.map_or_else(unknown, fate);
    let mut advised = replaced.iter().flat_map(|one| &one.write);
    if read.len() > 1 && advised.any(|one| code(Language::Ir, &one.ir).as_ref() == read.get(1)) {
        read = vec![Block::Paragraph(tagged(Tone::Good, "upgraded", Vec::new()))];
    }
    [vec![Block::Paragraph(vec![name(old, diff.from)])], write.collect(), read, built]
}

fn replacement_table<'a>(
    diff: &Diff,
    places: &Places<'_>,
    all: impl IntoIterator<Item = &'a String>,
) -> Block {
    let write = format!("On {}, write", diff.to);
    places.table(
        ["Name", &write, "The old call as text", "Built in memory"],
        all.into_iter().map(|old| (&**old, replacement_row(diff, old))),
    )
}

fn removals(
    diff: &Diff,
    places: &Places<'_>,
    (tone, tag): (Tone, &str),
    all: &[String],
) -> Vec<Block> {
    let row = |(family, members): (&Family, Vec<&String>)| Block::Details {
        summary: tagged(tone, tag, prose(&format!("{} ({})", title(family), members.len()))),
        brief: listed(members.iter().copied(), diff.from, usize::MAX),
        open: all.len() <= 100 || diff.covers.names.is_some(),
        body: vec![replacement_table(diff, places, members)],
    };
    by_family(all).into_iter().map(row).collect()
}

fn addition_rows(diff: &Diff) -> Vec<Block> {
    let row = |&new: &&String| {
        let sample = diff.additions.get(new)?;
        let ptx = code(Language::Ptx, &sample.ptx)
            .or_else(|| sample.notes.first().map(|note| paragraph(note)));
        let about =
            code(Language::Ir, std::slice::from_ref(&sample.signature)).into_iter().chain(ptx);
        Some([
            vec![Block::Paragraph(vec![name(new, diff.to)]), paragraph(&sample.requires)],
            about.collect(),
        ])
    };
    let family = |(family, members): (&Family, Vec<&String>)| Block::Details {
        summary: tagged(
            Tone::Good,
            "added",
            prose(&format!("{} ({})", title(family), members.len())),
        ),
        brief: listed(
            members.iter().copied(),
            diff.to,
            if diff.added.len() > MOST_ADDED_IN_FULL { MOST_IN_BRIEF } else { usize::MAX },
        ),
        body: vec![outline(["Name", "Signature and PTX"], members.iter().filter_map(row))],
        open: is_small(diff),
    };
    by_family(&diff.added).into_iter().map(family).collect()
}

fn group_row(diff: &Diff, places: &Places<'_>, group: &Group) -> Option<Block> {
    let first = diff
        .changed
        .iter()
        .chain(&diff.constructs)
        .find(|one| Some(&one.name) == group.names.first())?;
    let change = first
        .changes
        .iter()
        .find(|one| (one.breaks, &one.summary) == (group.breaks, &group.summary))?;
    let families = by_family(&group.names);
    let groups = families.iter().filter_map(|(family, _)| family.group());
    let mut groups: Vec<&str> = groups.map(|group| group.title.as_str()).collect();
    groups.dedup();
    let place = if groups.len() > MOST_IN_BRIEF {
        counted(groups.len(), "group")
    } else {
        groups.join(", ")
    };
    let summary =
        [change_heading(change), prose(&format!(" ({} in {place})", group.names.len()))].concat();
    let mut body = change_example(change, &first.name, [diff.from, diff.to]);
    if !body.is_empty() {
        body.insert(
            0,
            Block::Paragraph(vec![
                Span::Plain("In ".into()),
                name(&first.name, diff.to),
                Span::Plain(":".into()),
            ]),
        );
    }
    // Whoever gave the names has to mend each of them.
    let is_to_mend = group.breaks && diff.covers.names.is_some();
    let mended = &group.names[..if is_to_mend { group.names.len() } else { 1 }];
    if group.kind <= Kind::Type {
        body.push(replacement_table(diff, places, mended));
    } else if group.breaks {
        body.push(remedy_table(diff, places, mended));
    }
    let row = |(family, members): (&Family, Vec<&String>)| {
        [
            vec![paragraph(&title(family))],
            vec![Block::Paragraph(listed(members.into_iter(), diff.to, usize::MAX))],
        ]
    };
    if !is_to_mend {
        body.push(outline(["Family", "Names"], families.into_iter().map(row)));
    }
    let most = if group.breaks { usize::MAX } else { MOST_IN_BRIEF };
    let example = change
        .example
        .as_ref()
        .filter(|_| group.breaks)
        .map(|example| prose(&format!("; the first for {example}")));
    let example = example.unwrap_or_default();
    let open = is_to_mend || is_small(diff) && diff.groups.len() <= MOST_NAMES_OPEN;
    Some(Block::Details {
        summary,
        brief: [listed(group.names.iter(), diff.to, most), example].concat(),
        body,
        open,
    })
}

fn attribute_rows(diff: &Diff, places: &Places<'_>, breaks: bool) -> Vec<Block> {
    let words = |effect| match effect {
        Effect::Works => "takes effect",
        Effect::Ignored => "is ignored in silence",
        Effect::Refused => "is a syntax error",
    };
    let row = |AttributeChange { name, before, after, .. }: &AttributeChange| {
        let (before, after, Diff { from, to, .. }) = (words(*before), words(*after), diff);
        let said = prose(&format!("`{name}` {before} on {from}, and {after} on {to}."));
        let said = tagged(if breaks { Tone::Bad } else { Tone::Plain }, "attribute", said);
        let remedy = breaks.then(|| remedy_table(diff, places, [&format!("{ATTRIBUTE}{name}")]));
        [Block::Paragraph(said)].into_iter().chain(remedy)
    };
    diff.attributes.iter().filter(|one| one.breaks == breaks).flat_map(row).collect()
}

/// A count of none is given only where all that was asked about was understood.
fn verdict(diff: &Diff, has_unknown: bool) -> String {
    let (breaking, has_guess) = (diff.breaking, diff.targets.iter().any(|one| one.guess));
    let covers_nothing = diff.covers.names.as_ref().is_some_and(Vec::is_empty);
    match (breaking, has_unknown || has_guess || covers_nothing || !diff.unread.is_empty()) {
        (0, true) => "Whether a caller breaks is not known.".into(),
        (_, true) => format!("At least {breaking} can break a caller."),
        (_, false) => format!("In all, {breaking} can break a caller."),
    }
}

pub fn document(diff: &Diff) -> Document {
    document_with(diff, false)
}

/// With `is_whole`, it has every place of every name.
pub fn document_with(diff: &Diff, is_whole: bool) -> Document {
    let places = &Places::new(&diff.uses, is_whole);
    let Diff { from, to, added, removed, changed, constructs, .. } = diff;
    let (still_valid, lost): (Vec<_>, Vec<_>) =
        removed.iter().cloned().partition(|name| diff.is_still_valid(name));
    let (elsewhere, unknown): (Vec<_>, Vec<_>) =
        diff.in_neither.iter().cloned().partition(|name| diff.replacements.contains_key(name));
    let mut blocks = vec![paragraph(&format!(
        "From LLVM {from} to {to}: {} added, {} removed, {} changed. Plain IR and kernel \
             properties: {} changed. {}",
        added.len(),
        removed.len(),
        changed.len(),
        constructs.len() + diff.attributes.len(),
        verdict(diff, !unknown.is_empty())
    ))];
    blocks.extend(coverage::covered(&diff.covers));
    blocks.extend(coverage::unread(&diff.unread));
    blocks.extend(diff.notes.iter().map(|note| paragraph(note)));
    if !unknown.is_empty() {
        blocks.push(paragraph(&format!("No release has or upgrades `{}`.", unknown.join("`, `"))));
    }
    let rows = |breaks: bool, is_construct: bool| -> Vec<Block> {
        let is_wanted = |group: &&Group| {
            group.breaks == breaks
                && (breaks || ptx_explorer_measured::is_construct(&group.names[0]) == is_construct)
        };
        diff.groups
            .iter()
            .filter(is_wanted)
            .filter_map(|group| group_row(diff, places, group))
            .collect()
    };
    let breaking = [
        target_rows(diff, places, true),
        attribute_rows(diff, places, true),
        rows(true, false),
        removals(diff, places, (Tone::Bad, "removed"), &lost),
        removals(diff, places, (Tone::Bad, "no longer upgraded"), &diff.no_longer_upgraded),
    ];
    let sections = [
        ("Can break a caller", breaking.concat()),
        (
            "In neither release",
            [
                target_rows(diff, places, false),
                removals(diff, places, (Tone::Warn, "absent"), &elsewhere),
            ]
            .concat(),
        ),
        ("Added", addition_rows(diff)),
        (
            "Plain IR and kernel properties",
            [attribute_rows(diff, places, false), rows(false, true)].concat(),
        ),
        (
            "Other changes",
            [
                removals(diff, places, (Tone::Plain, "now an overload"), &still_valid),
                rows(false, false),
            ]
            .concat(),
        ),
        ("Other uses", other_uses(diff, places)),
    ];
    for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        blocks.push(Block::Heading(heading.into()));
        blocks.extend(rows);
    }
    Document(blocks)
}
