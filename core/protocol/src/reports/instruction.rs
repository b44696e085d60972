//! One form of a PTX instruction, and the intrinsics that make it on each release.

use super::parts::runs;
use crate::link::Link;
use ptx_explorer_catalog::{
    asm::Style,
    document::{Block, Document, Language, Span, Text, Tone, outline, paragraph, prose},
    instruction::{
        InstructionAnswer, InstructionQuestion, InstructionSass, Maker, Makers, SassRow, opcodes_of,
    },
    names,
    target::Target,
    versions::{Error, Timeline},
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_measured::{ReleaseId, Template};

/// Of more intrinsics that become the same instruction, only the number is given.
const LISTED: usize = 8;

pub(super) fn question(
    timeline: &Timeline<'_>,
    link: &Link,
) -> Result<InstructionQuestion<'static>, Error> {
    let release = timeline.get(link.llvm.unwrap_or_default())?;
    let target = Target::resolve(release, link.sm, link.ptx);
    let target = target.map_err(|error| Error::Target(error.to_string()))?;
    let name = link.name.as_deref().unwrap_or_default();
    InstructionQuestion::new(shipped(), name, &link.args, target)
        .ok_or_else(|| Error::UnknownInstruction(name.into()))
}

/// Newest first.
pub fn makers(question: &InstructionQuestion<'_>, timeline: &Timeline<'_>) -> Vec<Makers> {
    timeline.releases().iter().rev().map(|release| question.makers(release)).collect()
}

fn maker(Maker { name, pick, .. }: &Maker, llvm: ReleaseId) -> Span {
    let link = Link {
        name: Some(names::short(name).into()),
        llvm: Some(llvm),
        args: pick.args.clone(),
        overloads: pick.overloads.clone(),
        short_ptr: pick.short_ptr,
        ..Link::default()
    };
    Span::Name { text: name.clone(), fragment: link.to_string() }
}

/// A table of releases, in which those that agree are one row.
pub(super) fn made_by(all: &[Makers]) -> Vec<Block> {
    let named = |makers: &[Maker]| -> Vec<(String, String)> {
        makers.iter().map(|one| (one.name.clone(), one.instruction.clone())).collect()
    };
    let releases = all.iter().rev().map(|one| (one.llvm, [named(&one.exact), named(&one.nearest)]));
    let row = |(releases, newest, _)| {
        let Makers { exact, nearest, .. } = all.iter().find(|one| one.llvm == newest)?;
        let mut lines: Vec<Text> =
            exact.iter().take(LISTED).map(|one| vec![maker(one, newest)]).collect();
        if exact.len() > LISTED {
            lines.push(prose(&format!("and {} more", exact.len() - LISTED)));
        }
        if exact.is_empty() {
            let others = if nearest.is_empty() { "" } else { " These make the nearest forms:" };
            lines.push(vec![Span::Tag(Tone::Warn, "none".into()), Span::Plain(others.into())]);
        }
        for one in nearest {
            let made = prose(&format!(" makes `{}`", one.instruction));
            lines.push([vec![maker(one, newest)], made].concat());
        }
        Some([releases, lines.into_iter().map(Block::Paragraph).collect()])
    };
    let rows: Vec<_> = runs(releases).into_iter().rev().filter_map(row).collect();
    vec![outline(["Release", "Made by"], rows)]
}

fn sass(sass: &InstructionSass) -> impl Iterator<Item = Block> {
    let row = |row: &SassRow| paragraph(&format!("{}: {}", row.sms_in_words(), row.in_words()));
    sass.caveat().map(|caveat| paragraph(&caveat)).into_iter().chain(sass.sass.iter().map(row))
}

/// The SASS of each instruction that an intrinsic becomes.
pub fn sass_of_call(template: &Template) -> Vec<Block> {
    let mut blocks = Vec::new();
    for opcode in opcodes_of(template) {
        blocks.push(paragraph(&format!("The SASS of `{opcode}`:")));
        blocks.extend(sass(&InstructionSass::new(shipped(), &opcode)));
    }
    blocks
}

fn code(language: Language, text: &str) -> Block {
    Block::Code(language, text.trim_end().lines().map(str::to_owned).collect())
}

pub fn document(answer: &InstructionAnswer, makers: &[Makers]) -> Document {
    let heading = |title: &str| Block::Heading(title.into());
    let mut blocks = vec![
        paragraph(&answer.description),
        code(Language::Ptx, &answer.ptx),
        paragraph(&format!("{}. It requires {}.", answer.verdict(), answer.requires)),
    ];
    if !answer.operands.is_empty() {
        blocks.push(heading("Operands"));
        blocks.extend(answer.operands_help.as_deref().map(paragraph));
    }
    for (at, operand) in answer.operands.iter().enumerate() {
        let (text, role, takes) = (&operand.text, &operand.role, &operand.takes);
        blocks.push(paragraph(&format!("{at}: `{text}`, {role}. It may be {takes}.")));
    }
    for other in answer.forms.iter().filter(|form| !form.chosen) {
        let (form, operands) = (&other.form, &other.operands);
        let operands =
            if operands.is_empty() { "no operands".into() } else { format!("`{operands}`") };
        let elsewhere = if other.on_target { "" } else { ", on other targets" };
        blocks.push(paragraph(&format!("With `form={form}` it takes {operands}{elsewhere}.")));
    }
    blocks.push(heading("SASS"));
    blocks.extend(sass(&answer.sass));
    blocks.push(heading("Intrinsics"));
    blocks.extend(made_by(makers));
    blocks.push(heading("Inline asm"));
    blocks.extend(answer.notes.iter().map(|note| paragraph(note)));
    if let Some(asm) = &answer.asm {
        blocks.push(paragraph(&format!("For LLVM {}:", answer.target.llvm)));
        blocks.push(code(Language::Ir, &asm.ir));
        blocks.extend([paragraph("For CUDA C++:"), code(Language::Cuda, &asm.cuda)]);
    }
    Document(blocks)
}

/// Of the instruction that a settled link has open.
pub fn answer(timeline: &Timeline<'_>, link: &Link) -> Result<InstructionAnswer, Error> {
    let major = timeline.get(link.llvm.unwrap_or_default())?.major();
    Ok(question(timeline, link)?.answer(&Style::new(major)))
}

pub(crate) fn whole(timeline: &Timeline<'_>, link: &Link) -> Result<Document, Error> {
    Ok(document(&answer(timeline, link)?, &makers(&question(timeline, link)?, timeline)))
}
