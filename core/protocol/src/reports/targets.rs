//! What one sm or PTX version has that another lacks.

use super::parts::counted;
use crate::link::{Field, Link};
use ptx_explorer_catalog::{
    document::{Block, Cell, Document, Span, Text, outline, paragraph, prose},
    instruction::{Gain, Gained, NewForms, Side, TargetDiff},
    target::PtxChoice,
    versions::Error,
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_ptx::{Sm, SmKind};
use ptx_explorer_written as written;

/// What a link that names no targets compares.
pub const USUAL: [Side; 2] =
    [Side::Sm(Sm::new(90, SmKind::Architecture)), Side::Sm(Sm::new(100, SmKind::Architecture))];

/// Of more new modifiers, or new forms, of one instruction only the number is given.
const LISTED: [usize; 2] = [24, 6];

pub fn compare(sides: [Side; 2], family: Option<&str>) -> Result<TargetDiff, Error> {
    let is_unknown = |id: &&str| written::instruction_families().iter().all(|one| one.id != *id);
    if let Some(id) = family.filter(is_unknown) {
        return Err(Error::UnknownFamily(id.into()));
    }
    TargetDiff::new(shipped(), sides, family).map_err(|error| Error::Target(error.to_string()))
}

pub(super) fn of_link(link: &Link) -> Result<TargetDiff, Error> {
    let side = |field, usual| {
        let side = link.fields.get(field).map_or(Ok(usual), str::parse::<Side>);
        side.map_err(|error| Error::Target(error.to_string()))
    };
    let sides = [side(Field::FromTarget, USUAL[0])?, side(Field::ToTarget, USUAL[1])?];
    compare(sides, link.within.as_deref())
}

/// Opens `opcode` on the side that has it.
fn opening(text: &str, opcode: &str, side: Side) -> Span {
    let mut link = Link::to_instruction(opcode);
    match side {
        Side::Sm(sm) => link.sm = Some(sm),
        Side::Ptx(ptx) => link.ptx = Some(PtxChoice::Version(ptx)),
    }
    Span::Name { text: text.into(), fragment: link.to_string() }
}

fn joined(spans: impl IntoIterator<Item = Span>) -> Text {
    let with_comma = |span| [Span::Plain(", ".into()), span];
    spans.into_iter().flat_map(with_comma).skip(1).collect()
}

fn extension(
    Gained { instruction, modifiers, forms }: &Gained,
    side: Side,
    is_whole: bool,
) -> [Cell; 2] {
    let listed = |all: &[NewForms], most: usize| -> Vec<Span> {
        let most = if is_whole { all.len() } else { most };
        let more =
            (all.len() > most).then(|| Span::Plain(format!("and {} more", all.len() - most)));
        let spans = all.iter().take(most).map(|one| opening(&one.what, &one.example, side));
        spans.chain(more).collect()
    };
    let modifiers = Some(joined(listed(modifiers, LISTED[0]))).filter(|text| !text.is_empty());
    let forms = listed(forms, LISTED[1]).into_iter().map(|span| vec![span]);
    let name = vec![opening(instruction, instruction, side)];
    [
        vec![Block::Paragraph(name)],
        modifiers.into_iter().chain(forms).map(Block::Paragraph).collect(),
    ]
}

fn gain(gain: &Gain, [lacks, has]: [Side; 2], is_whole: bool) -> Vec<Block> {
    let (own, other) = (has.in_words(), lacks.in_words());
    let mut blocks = vec![Block::Heading(format!("What {own} has and {other} lacks"))];
    let mut list = |noun: &str, spans: Vec<Span>| {
        if !spans.is_empty() {
            let count = prose(&format!("{}: ", counted(spans.len(), noun)));
            blocks.push(Block::Paragraph([count, joined(spans)].concat()));
        }
    };
    list("sm", gain.sms.iter().map(|sm| Span::Plain(sm.to_string())).collect());
    list("instruction", gain.instructions.iter().map(|name| opening(name, name, has)).collect());
    list("special register", gain.special_registers.iter().cloned().map(Span::Code).collect());
    if !gain.extended.is_empty() {
        let count = counted(gain.extended.len(), "instruction");
        blocks.push(paragraph(&format!("Modifiers and forms of {count} that both have:")));
        let rows = gain.extended.iter().map(|one| extension(one, has, is_whole));
        blocks.push(outline(["Instruction", &format!("Only on {own}")], rows));
    }
    if *gain == Gain::default() {
        blocks.push(paragraph("Nothing."));
    }
    blocks
}

/// With `is_whole`, no list is abridged.
pub fn document(diff: &TargetDiff, is_whole: bool) -> Document {
    let basis = match diff.from {
        Side::Sm(_) => "each sm with the newest PTX version",
        Side::Ptx(_) => "each PTX version on every sm that takes it",
    };
    let basis = paragraph(&format!("As ptxas {} takes them, {basis}.", diff.surveyed));
    let (added, removed) = (
        gain(&diff.added, [diff.from, diff.to], is_whole),
        gain(&diff.removed, [diff.to, diff.from], is_whole),
    );
    Document([vec![basis], added, removed].concat())
}
