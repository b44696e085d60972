//! What a report is about, and what it could not read.

use super::parts::counted;
use ptx_explorer_catalog::{
    document::{Block, Span, Text, paragraph, prose},
    versions::{Coverage, Place, Unread},
};

/// A longer list is abridged, and can be opened.
const MOST_SHOWN: usize = 12;

fn joined(items: &[Text]) -> Text {
    items.join(&Span::Plain(", ".into()))
}

/// `lead`, and then the items.
fn enumeration(lead: &str, items: &[Text]) -> Block {
    match items.len().checked_sub(MOST_SHOWN) {
        Some(more @ 1..) => Block::Details {
            summary: prose(lead),
            brief: [joined(&items[..MOST_SHOWN]), prose(&format!(" and {more} more"))].concat(),
            body: vec![Block::Paragraph(joined(items))],
            open: false,
        },
        _ => Block::Paragraph([prose(&format!("{lead}: ")), joined(items), prose(".")].concat()),
    }
}

fn names(lead: &str, all: &[String]) -> Block {
    enumeration(lead, &all.iter().map(|name| vec![Span::Code(name.clone())]).collect::<Vec<_>>())
}

pub(super) fn covered(coverage: &Coverage) -> Vec<Block> {
    let family =
        coverage.family.as_ref().map(|id| format!(" in the family `{id}`")).unwrap_or_default();
    let mut blocks = vec![match coverage.names.as_deref() {
        None if coverage.family.is_none() => paragraph(
            "This covers every NVVM intrinsic, and the plain IR, kernel properties and \
                 attributes that were surveyed.",
        ),
        None => paragraph(&format!("This covers only the names{family}.")),
        Some([]) => paragraph(&format!("This covers nothing: no known name{family} was given.")),
        Some(all) => {
            names(&format!("This covers only {}{family}", counted(all.len(), "name")), all)
        }
    }];
    if !coverage.in_other_families.is_empty() {
        let count = counted(coverage.in_other_families.len(), "name");
        blocks.push(names(
            &format!("It leaves out {count} of other families"),
            &coverage.in_other_families,
        ));
    }
    blocks
}

pub fn unread(all: &[Unread]) -> Option<Block> {
    let place = |Unread { file, line, text }: &Unread| {
        let place = Place { file: file.clone(), line: *line }.to_string();
        let quote =
            text.iter().flat_map(|text| [Span::Plain(" ".into()), Span::Code(text.clone())]);
        [Span::Plain(place)].into_iter().chain(quote).collect()
    };
    let lead = format!(
        "It could not read which names or targets are meant on {}",
        counted(all.len(), "line")
    );
    (!all.is_empty()).then(|| enumeration(&lead, &all.iter().map(place).collect::<Vec<_>>()))
}
