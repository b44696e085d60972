//! The pieces that more than one report has.

use crate::link::Link;
use ptx_explorer_catalog::{
    browse::releases_in_words,
    document::{Block, Cell, Language, Span, Text, Tone, paragraph, prose},
    names,
    versions::{Advice, Change, Ending, Fate, How, Upgraded, constants_in},
};
use ptx_explorer_measured::ReleaseId;

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn tagged(tone: Tone, tag: &str, rest: Text) -> Text {
    [Span::Tag(tone, tag.into()), Span::Plain(" ".into())].into_iter().chain(rest).collect()
}

fn link_to(name: &str, llvm: ReleaseId) -> Link {
    Link { name: Some(names::short(name).into()), llvm: Some(llvm), ..Link::default() }
}

/// A name that opens in Explore.
pub fn name(name: &str, llvm: ReleaseId) -> Span {
    Span::Name { text: name.into(), fragment: link_to(name, llvm).to_string() }
}

pub fn code(language: Language, lines: &[String]) -> Option<Block> {
    (!lines.is_empty()).then(|| Block::Code(language, lines.to_vec()))
}

/// Neighbours with equal values as one, each with its releases in words.
pub fn runs<T: PartialEq>(
    items: impl IntoIterator<Item = (ReleaseId, T)>,
) -> Vec<(Cell, ReleaseId, T)> {
    let mut runs: Vec<(Vec<ReleaseId>, T)> = Vec::new();
    for (llvm, value) in items {
        match runs.last_mut().filter(|(_, last)| *last == value) {
            Some((releases, _)) => releases.push(llvm),
            None => runs.push((vec![llvm], value)),
        }
    }
    let run = |(releases, value): (Vec<ReleaseId>, T)| {
        let heading = paragraph(&format!("LLVM {}", releases_in_words(&releases)));
        (vec![heading], releases[releases.len() - 1], value)
    };
    runs.into_iter().map(run).collect()
}

pub fn advice(advice: &Advice, llvm: ReleaseId) -> Vec<Block> {
    let (tone, tag) = match advice.how {
        How::Call => (Tone::Good, "the call"),
        How::OtherIntrinsic => (Tone::Warn, "another intrinsic"),
        How::PlainIr => (Tone::Warn, "plain IR"),
        How::InlineAsm => (Tone::Bad, "inline asm only"),
        How::Unsupported => (Tone::Bad, "does not work"),
        How::Nothing => (Tone::Bad, "nothing"),
        How::Unknown => (Tone::Plain, "unknown"),
    };
    let open = advice.name.iter().map(|name| {
        let link = Link { args: constants_in(&advice.ir, name), ..link_to(name, llvm) };
        Span::Link { text: "Open".into(), fragment: link.to_string() }
    });
    let mut note = prose(advice.note.as_deref().unwrap_or_default());
    note.extend(open);
    let heading = tagged(tone, tag, note);
    let text = code(Language::Ir, &advice.ir).or_else(|| code(Language::Ptx, &advice.ptx));
    [Block::Paragraph(heading)].into_iter().chain(text).collect()
}

fn ending(ending: &Ending) -> Text {
    match ending {
        Ending::Lowers { .. } => tagged(Tone::Good, "lowers", Vec::new()),
        Ending::External => tagged(
            Tone::Bad,
            "external call",
            prose("No error until the PTX is assembled or loaded."),
        ),
        Ending::Error { message } => tagged(Tone::Bad, "error", vec![Span::Plain(message.clone())]),
    }
}

/// What becomes of the call where LLVM reads the module, and where it is built in memory.
pub fn fate(fate: &Fate) -> [Cell; 2] {
    let upgrade = match fate.upgrade {
        Upgraded::Intrinsic | Upgraded::PlainIr => "Auto-upgrade makes this of it:",
        Upgraded::Unneeded => "It needs no upgrade.",
        Upgraded::Error | Upgraded::Nothing => "",
    };
    let gap = if matches!(fate.read, Ending::Lowers { .. }) { "" } else { " " };
    let read = Block::Paragraph([ending(&fate.read), prose(&format!("{gap}{upgrade}"))].concat());
    let built =
        fate.built.as_ref().map_or_else(|| tagged(Tone::Plain, "unknown", Vec::new()), ending);
    [
        [read].into_iter().chain(code(Language::Ir, &fate.becomes)).collect(),
        vec![Block::Paragraph(built)],
    ]
}

pub fn change_heading(change: &Change) -> Text {
    let tone = if change.breaks { Tone::Bad } else { Tone::Plain };
    tagged(tone, change.kind.title(), prose(&change.summary))
}

/// What was and what is, for the example of a change to `name`.
pub fn change_example(change: &Change, name: &str, [from, to]: [ReleaseId; 2]) -> Vec<Block> {
    let mut words = change
        .example
        .as_ref()
        .map(|example| prose(&format!("For {example}.")))
        .unwrap_or_default();
    words.extend(change.showing.as_ref().map(|(sm, pick)| {
        let (args, overloads, short_ptr) =
            (pick.args.clone(), pick.overloads.clone(), pick.short_ptr);
        let link = Link {
            sm: Some(*sm),
            args,
            overloads,
            short_ptr,
            history: true,
            from: Some(from),
            to: Some(to),
            ..link_to(name, to)
        };
        Span::Link { text: "Side by side".into(), fragment: link.to_string() }
    }));
    let mut blocks: Vec<Block> =
        (!words.is_empty()).then_some(Block::Paragraph(words)).into_iter().collect();
    for (llvm, lines) in [(from, &change.before), (to, &change.after)] {
        match (change.has_ptx(), &lines[..]) {
            (true, []) => blocks.push(paragraph(&format!("On {llvm}: no instruction"))),
            (true, _) => blocks.extend([
                paragraph(&format!("On {llvm}:")),
                Block::Code(Language::Ptx, lines.clone()),
            ]),
            (false, lines) => {
                blocks.extend(lines.iter().map(|line| paragraph(&format!("On {llvm}: {line}"))))
            }
        }
    }
    blocks
}
