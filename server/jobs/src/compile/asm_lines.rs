//! The compiler places a whole `asm` statement at its last operand. Where the statement has several
//! lines, this gives each instruction the line that it is written on.

use super::files::File;
use crate::limits::ASM_LINES;
use std::ops::RangeInclusive;

const KEYWORDS: [&str; 3] = ["asm", "__asm", "__asm__"];

/// What is left of one `asm` statement, as its lines of PTX go by.
#[derive(Clone)]
pub struct AsmStatement<'f> {
    file: &'f File,
    lines: RangeInclusive<u32>,
    /// Where the last instruction was found.
    at: u32,
    /// The PTX so far ends in the middle of an instruction, where no `.loc` may stand.
    is_within: bool,
}

/// A line and a column.
pub type Point = (u32, u32);

fn column_of(line: &str, at: usize) -> u32 {
    line[..at].chars().count() as u32 + 1
}

/// Where `word` stands in `line` with no more of a name on either side.
fn find_word(line: &str, word: &str) -> Option<usize> {
    let is_more = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    line.match_indices(word).map(|(at, _)| at).find(|&at| {
        let before = line[..at].trim_end_matches("\\n").trim_end_matches("\\t");
        (before.len() < at || !before.ends_with(is_more))
            && !line[at + word.len()..].starts_with(is_more)
    })
}

impl<'f> AsmStatement<'f> {
    /// The statement that `line` is in, and the place of its keyword. `None` if it has one line, or
    /// if a macro made it.
    pub fn round(file: &'f File, line: u32) -> Option<(Self, Point)> {
        let code = |line| file.line(line).map(|text| text.split("//").next().unwrap_or_default());
        let keyword = |line| {
            let text = code(line)?;
            Some((line, text, KEYWORDS.iter().find_map(|word| find_word(text, word))?))
        };
        let (first, text, at) = (line.saturating_sub(ASM_LINES)..=line).rev().find_map(keyword)?;
        let (mut opened, mut closed) = (0, 0);
        let last = (first..first.saturating_add(ASM_LINES)).find(|&line| {
            let part = if line == first { &text[at..] } else { code(line).unwrap_or_default() };
            opened += part.matches('(').count();
            closed += part.matches(')').count();
            opened > 0 && closed >= opened
        })?;
        let statement = Self { file, lines: first..=last, at: first, is_within: false };
        (first < last && line <= last).then(|| (statement, (first, column_of(text, at))))
    }

    /// The place of the instruction that the next line of PTX starts with.
    pub fn place_of(&mut self, ptx: &str) -> Option<Point> {
        let code = ptx.split("//").next().unwrap_or_default().trim();
        let is_within = self.is_within;
        self.is_within =
            if code.is_empty() { is_within } else { !code.ends_with([';', '{', '}', ':']) };
        let opcode =
            code.split([' ', '\t', ';']).find(|word| !word.is_empty() && !word.starts_with('@'));
        let opcode = opcode.filter(|word| {
            !is_within && word.starts_with(|c: char| c.is_ascii_lowercase()) && !word.contains(',')
        })?;
        let (line, text, at) = (self.at..=*self.lines.end()).find_map(|line| {
            let text = self.file.line(line)?;
            Some((line, text, find_word(text, opcode)?))
        })?;
        // The next instruction is on a later line, unless this one has more than one.
        self.at = line + u32::from(text[at..].split('"').next()?.matches(';').count() < 2);
        Some((line, column_of(text, at)))
    }
}
