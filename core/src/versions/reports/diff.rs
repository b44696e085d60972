//! A diff by kind of change and by family, with what breaks a caller first.

use super::{
    coverage,
    parts::{advice, change_example, change_heading, code, counted, fate, name, tagged},
};
use crate::{
    document::{
        Block, Cell, Document, Language, Span, Text, Tone, outline, paragraph, prose, table,
    },
    names,
    versions::{
        Diff, Kind, Upgraded,
        attributes::{AttributeChange, Effect},
        diff::Group,
    },
};
use ptx_explorer_registry::ReleaseId;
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

impl Diff {
    fn is_small(&self) -> bool {
        self.added.len() + self.removed.len() + self.changed.len() + self.constructs.len()
            <= MOST_NAMES_OPEN
    }

    fn replacement_row(&self, old: &String) -> [Cell; 4] {
        let replaced = self.replacements.get(old);
        let write = replaced.iter().flat_map(|one| &one.write).flat_map(|one| advice(one, self.to));
        let unknown =
            || [(); 2].map(|()| vec![Block::Paragraph(tagged(Tone::Plain, "unknown", Vec::new()))]);
        let old_call = replaced.and_then(|one| one.old_call.as_ref());
        let [mut read, built] = old_call.map_or_else(unknown, fate);
        let mut advised = replaced.iter().flat_map(|one| &one.write);
        if read.len() > 1 && advised.any(|one| code(Language::Ir, &one.ir).as_ref() == read.get(1))
        {
            read = vec![Block::Paragraph(tagged(Tone::Good, "upgraded", Vec::new()))];
        }
        [vec![Block::Paragraph(vec![name(old, self.from)])], write.collect(), read, built]
    }

    fn replacement_table<'a>(&self, all: impl IntoIterator<Item = &'a String>) -> Block {
        let write = format!("On {}, write", self.to);
        table(
            ["Name", &write, "The old call as text", "Built in memory"],
            all.into_iter().map(|old| self.replacement_row(old)),
        )
    }

    fn removals(&self, (tone, tag): (Tone, &str), all: &[String]) -> Vec<Block> {
        let row = |(family, members): (&Family, Vec<&String>)| Block::Details {
            summary: tagged(tone, tag, prose(&format!("{} ({})", title(family), members.len()))),
            brief: listed(members.iter().copied(), self.from, usize::MAX),
            open: all.len() <= 100,
            body: vec![self.replacement_table(members)],
        };
        by_family(all).into_iter().map(row).collect()
    }

    fn addition_rows(&self) -> Vec<Block> {
        let row = |&new: &&String| {
            let sample = self.additions.get(new)?;
            let ptx = code(Language::Ptx, &sample.ptx)
                .or_else(|| sample.notes.first().map(|note| paragraph(note)));
            let about =
                code(Language::Ir, std::slice::from_ref(&sample.signature)).into_iter().chain(ptx);
            Some([
                vec![Block::Paragraph(vec![name(new, self.to)]), paragraph(&sample.requires)],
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
                self.to,
                if self.added.len() > MOST_ADDED_IN_FULL { MOST_IN_BRIEF } else { usize::MAX },
            ),
            body: vec![outline(["Name", "Signature and PTX"], members.iter().filter_map(row))],
            open: self.is_small(),
        };
        by_family(&self.added).into_iter().map(family).collect()
    }

    fn group_row(&self, group: &Group) -> Option<Block> {
        let first = self
            .changed
            .iter()
            .chain(&self.constructs)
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
            [change_heading(change), prose(&format!(" ({} in {place})", group.names.len()))]
                .concat();
        let mut body = change_example(change, &first.name, [self.from, self.to]);
        if !body.is_empty() {
            body.insert(
                0,
                Block::Paragraph(vec![
                    Span::Plain("In ".into()),
                    name(&first.name, self.to),
                    Span::Plain(":".into()),
                ]),
            );
        }
        if group.kind <= Kind::Type {
            body.push(self.replacement_table([&first.name]));
        }
        let row = |(family, members): (&Family, Vec<&String>)| {
            [
                vec![paragraph(&title(family))],
                vec![Block::Paragraph(listed(members.into_iter(), self.to, usize::MAX))],
            ]
        };
        body.push(outline(["Family", "Names"], families.into_iter().map(row)));
        let most = if group.breaks { usize::MAX } else { MOST_IN_BRIEF };
        let example = change
            .example
            .as_ref()
            .filter(|_| group.breaks)
            .map(|example| prose(&format!("; the first for {example}")));
        let example = example.unwrap_or_default();
        let open = self.is_small() && self.groups.len() <= MOST_NAMES_OPEN;
        Some(Block::Details {
            summary,
            brief: [listed(group.names.iter(), self.to, most), example].concat(),
            body,
            open,
        })
    }

    fn attribute_rows(&self, breaks: bool) -> Vec<Block> {
        let words = |effect| match effect {
            Effect::Works => "takes effect",
            Effect::Ignored => "is ignored in silence",
            Effect::Refused => "is a syntax error",
        };
        let row = |AttributeChange { name, before, after, .. }: &AttributeChange| {
            let (before, after, Self { from, to, .. }) = (words(*before), words(*after), self);
            let said = prose(&format!("`{name}` {before} on {from}, and {after} on {to}."));
            Block::Paragraph(tagged(
                if breaks { Tone::Bad } else { Tone::Plain },
                "attribute",
                said,
            ))
        };
        self.attributes.iter().filter(|one| one.breaks == breaks).map(row).collect()
    }

    /// A count of none is given only where all that was asked about was understood.
    fn verdict(&self, breaking: usize, has_unknown: bool) -> String {
        let covers_nothing = self.covers.names.as_ref().is_some_and(Vec::is_empty);
        match (breaking, has_unknown || covers_nothing || !self.unread.is_empty()) {
            (0, true) => "Whether a caller breaks is not known.".into(),
            (_, true) => format!("At least {breaking} can break a caller."),
            (_, false) => format!("In all, {breaking} can break a caller."),
        }
    }

    pub fn document(&self) -> Document {
        let Self { from, to, added, removed, changed, constructs, .. } = self;
        let is_valid = |name: &String| {
            self.replacements
                .get(name)
                .and_then(|one| one.old_call.as_ref())
                .is_some_and(|fate| fate.upgrade == Upgraded::Unneeded)
        };
        let (still_valid, lost): (Vec<_>, Vec<_>) = removed.iter().cloned().partition(is_valid);
        let breaking = changed.iter().chain(constructs).filter(|one| one.breaks).count()
            + lost.len()
            + self.no_longer_upgraded.len()
            + self.attributes.iter().filter(|one| one.breaks).count();
        let (elsewhere, unknown): (Vec<_>, Vec<_>) =
            self.in_neither.iter().cloned().partition(|name| self.replacements.contains_key(name));
        let mut blocks = vec![paragraph(&format!(
            "From LLVM {from} to {to}: {} added, {} removed, {} changed. Plain IR and kernel \
             properties: {} changed. {}",
            added.len(),
            removed.len(),
            changed.len(),
            constructs.len() + self.attributes.len(),
            self.verdict(breaking, !unknown.is_empty())
        ))];
        blocks.extend(self.covers.blocks());
        blocks.extend(coverage::unread(&self.unread));
        blocks.extend(self.notes.iter().map(|note| paragraph(note)));
        if !unknown.is_empty() {
            blocks.push(paragraph(&format!(
                "No release has or upgrades `{}`.",
                unknown.join("`, `")
            )));
        }
        let rows = |breaks: bool, is_construct: bool| -> Vec<Block> {
            let is_wanted = |group: &&Group| {
                group.breaks == breaks
                    && (breaks
                        || ptx_explorer_registry::is_construct(&group.names[0]) == is_construct)
            };
            self.groups.iter().filter(is_wanted).filter_map(|group| self.group_row(group)).collect()
        };
        let breaking = [
            self.attribute_rows(true),
            rows(true, false),
            self.removals((Tone::Bad, "removed"), &lost),
            self.removals((Tone::Bad, "no longer upgraded"), &self.no_longer_upgraded),
        ];
        let sections = [
            ("Can break a caller", breaking.concat()),
            ("In neither release", self.removals((Tone::Warn, "absent"), &elsewhere)),
            ("Added", self.addition_rows()),
            (
                "Plain IR and kernel properties",
                [self.attribute_rows(false), rows(false, true)].concat(),
            ),
            (
                "Other changes",
                [self.removals((Tone::Plain, "now an overload"), &still_valid), rows(false, false)]
                    .concat(),
            ),
        ];
        for (heading, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            blocks.push(Block::Heading(heading.into()));
            blocks.extend(rows);
        }
        Document(blocks)
    }
}
