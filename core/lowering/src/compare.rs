//! Compares two lowerings, whatever the numbers of their registers and labels.

use crate::{align::operations, inspection::Inspection, sass::instruction};
use ptx_explorer_ptx::code_tokens;
use serde::{Deserialize, Serialize};
use similar::{DiffTag, group_diff_ops};
use std::collections::HashMap;

const CONTEXT_LINES: usize = 3;

/// Lines that say nothing about the code, or that two targets always differ in.
const IGNORED: [&str; 7] = [".reg", ".loc", ".file", ".version", ".target", "$L__tmp", "$L__func_"];

pub(super) enum Numbering {
    Erased,
    /// In the order in which they first stand in their function.
    Counted(HashMap<String, usize>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// For each side, whether it has PTX.
    pub lowered: [bool; 2],
    /// `None` where a side has no PTX.
    pub same_ptx: Option<bool>,
    /// Of the instructions' encodings. `None` where a side has no SASS.
    pub same_sass: Option<bool>,
    pub instructions: [usize; 2],
    pub hunks: Vec<Vec<DiffLine>>,
    /// Of the instructions, without their addresses.
    pub sass_hunks: Vec<Vec<DiffLine>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    pub mark: Mark,
    /// In its side's text, from 1.
    pub line: usize,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Same,
    Removed,
    Added,
}

/// The part before the number, for a register or a label that LLVM numbers.
pub(super) fn numbered_stem(word: &str) -> Option<&str> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_register = ["%r", "%rs", "%rd", "%rq", "%f", "%fd", "%p", "%h", "%hh"].contains(&stem);
    (stem.len() < word.len() && (is_register || stem.contains("L__BB") || stem.starts_with("LBB")))
        .then_some(stem)
}

/// `None` for a line that does not count.
pub(super) fn canonical(line: &str, numbering: &mut Numbering) -> Option<String> {
    let mut words = code_tokens(line).peekable();
    let first = words.peek()?.text;
    (first == ".local" || !IGNORED.iter().any(|start| first.starts_with(start))).then_some(())?;
    let mut text = String::new();
    for word in words.map(|token| token.text) {
        match (numbered_stem(word), &mut *numbering) {
            (Some(_), Numbering::Erased) => text += "%",
            (Some(_), Numbering::Counted(seen)) => {
                let next = seen.len();
                text += &format!("%{}", seen.entry(word.into()).or_insert(next));
            }
            (None, Numbering::Counted(seen)) if word == ".entry" || word == ".func" => {
                seen.clear();
                text += word;
            }
            (None, _) => text += word,
        }
        text.push(' ');
    }
    Some(text)
}

/// Each line that counts with its number, and the key of each.
type Keyed<'a> = (Vec<(usize, &'a str)>, Vec<String>);

fn keyed(ptx: &str, mut numbering: Numbering) -> Keyed<'_> {
    let code =
        ptx.lines().zip(1..).take_while(|(line, _)| !line.trim_start().starts_with(".section"));
    code.filter_map(|(line, number)| Some(((number, line), canonical(line, &mut numbering)?)))
        .unzip()
}

fn ptx_hunks(old: &str, new: &str) -> Vec<Vec<DiffLine>> {
    let [erased_old, erased_new] = [old, new].map(|ptx| keyed(ptx, Numbering::Erased));
    // One more register would shift every later number, so numbers count only if nothing else differs.
    hunks(match erased_old.1 == erased_new.1 {
        true => [old, new].map(|ptx| keyed(ptx, Numbering::Counted(HashMap::new()))),
        false => [erased_old, erased_new],
    })
}

fn sass_hunks(old: &str, new: &str) -> Vec<Vec<DiffLine>> {
    hunks([old, new].map(|sass| {
        let lines = sass.lines().zip(1..);
        lines.filter_map(|(line, number)| Some(((number, line.trim()), instruction(line)?))).unzip()
    }))
}

fn hunks([(old_lines, old_keys), (new_lines, new_keys)]: [Keyed<'_>; 2]) -> Vec<Vec<DiffLine>> {
    let marked = |mark, lines: &[(usize, &str)]| -> Vec<_> {
        lines
            .iter()
            .map(|&(line, text)| DiffLine { mark, line, text: text.trim_end().into() })
            .collect()
    };
    let lines = |operation: similar::DiffOp| match operation.as_tag_tuple() {
        (DiffTag::Equal, _, new) => marked(Mark::Same, &new_lines[new]),
        (_, old, new) => {
            [marked(Mark::Removed, &old_lines[old]), marked(Mark::Added, &new_lines[new])].concat()
        }
    };
    let groups = group_diff_ops(operations(&old_keys, &new_keys), CONTEXT_LINES);
    groups.into_iter().map(|group| group.into_iter().flat_map(lines).collect()).collect()
}

pub fn compare(old: &Inspection, new: &Inspection) -> Comparison {
    let hunks =
        old.ptx.as_ref().zip(new.ptx.as_ref()).map(|(old, new)| ptx_hunks(&old.text, &new.text));
    let sass = old.sass.as_ref().zip(new.sass.as_ref());
    Comparison {
        lowered: [old, new].map(|side| side.ptx.is_some()),
        same_ptx: hunks.as_ref().map(Vec::is_empty),
        same_sass: sass.map(|_| old.encodings == new.encodings),
        instructions: [old, new].map(|side| side.encodings.len()),
        hunks: hunks.unwrap_or_default(),
        sass_hunks: sass.map(|(old, new)| sass_hunks(&old.text, &new.text)).unwrap_or_default(),
    }
}

fn unified(hunks: &[Vec<DiffLine>]) -> String {
    let line = |one: &DiffLine| format!("{}{}\n", [" ", "-", "+"][one.mark as usize], one.text);
    let hunk = |hunk: &Vec<DiffLine>| {
        let first = hunk.first().map_or(0, |one| one.line);
        format!("@@ line {first} @@\n{}", hunk.iter().map(line).collect::<String>())
    };
    hunks.iter().map(hunk).collect()
}

impl Comparison {
    /// Of the PTX, as a unified diff without its file header.
    pub fn diff(&self) -> String {
        unified(&self.hunks)
    }

    /// Likewise.
    pub fn sass_diff(&self) -> String {
        unified(&self.sass_hunks)
    }

    pub fn summary(&self) -> String {
        let ptx = match self.same_ptx {
            Some(true) => "The PTX is the same, but for the numbers of registers and labels.",
            Some(false) => "The PTX differs.",
            None if self.lowered[1] => return "The baseline did not lower.".into(),
            None if self.lowered[0] => {
                return "The baseline lowered, and the other side did not.".into();
            }
            None => return "Neither side lowered.".into(),
        };
        let [old, new] = self.instructions;
        match self.same_sass {
            Some(true) => format!("{ptx} The SASS is identical: {new} instructions."),
            Some(false) => format!("{ptx} The SASS differs: {old} instructions against {new}."),
            None => format!("{ptx} The SASS was not compared."),
        }
    }
}
