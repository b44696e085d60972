//! Changes to a text that leave the rest of it as it was.

use super::finding::Repair;
use llvm_ir_parser::Span;
use serde::Serialize;
use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

/// Offsets are in bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

fn line_start(source: &str, at: usize) -> usize {
    let mark = if source.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    source[..at].rfind('\n').map_or(mark.min(at), |newline| newline + 1)
}

/// The line ending that `source` uses.
pub fn newline(source: &str) -> &'static str {
    let first = source.split_inclusive('\n').next().unwrap_or_default();
    if first.ends_with("\r\n") { "\r\n" } else { "\n" }
}

/// What goes between two lines that take the place of the one at `at`.
pub fn line_break(source: &str, at: usize) -> String {
    let before = &source[line_start(source, at)..at];
    format!("{}{}", newline(source), &before[..before.len() - before.trim_start().len()])
}

impl Edit {
    pub(crate) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { start: span.start, end: span.end, text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { start: at, end: at, text: text.into() }
    }

    /// With the blanks after it, or else one before it, and with its line if nothing else is there.
    /// Two words stay apart.
    pub(crate) fn remove(source: &str, span: Span) -> Self {
        let after = &source[span.end..];
        let rest = after.trim_start_matches([' ', '\t']);
        let ending = ["\r\n", "\n"].into_iter().find(|ending| rest.starts_with(ending));
        let before = source[..span.start].trim_end_matches([' ', '\t']);
        let (start, end) = match ending {
            Some(ending) if before.is_empty() || before.ends_with(['\n', '\u{feff}']) => {
                (before.len(), source.len() - rest.len() + ending.len())
            }
            None if rest.len() < after.len() => (span.start, source.len() - rest.len()),
            _ => (before.len(), span.end),
        };
        let is_in_word = |c: char| c.is_alphanumeric() || "_.$-".contains(c);
        let joins = source[..start].ends_with(is_in_word) && source[end..].starts_with(is_in_word);
        Self { start, end, text: if joins { " ".into() } else { String::new() } }
    }

    /// One item of a list, with a comma next to it.
    pub(crate) fn remove_item(source: &str, span: Span) -> Self {
        let (before, after) = (source[..span.start].trim_end(), source[span.end..].trim_start());
        let (start, end) = match (before.strip_suffix(','), after.strip_prefix(',')) {
            (Some(before), _) => (before.len(), span.end),
            (None, Some(after)) => (span.start, source.len() - after.trim_start().len()),
            (None, None) => (span.start, span.end),
        };
        Self { start, end, text: String::new() }
    }

    /// Whole lines at the end of the text.
    pub(crate) fn append(source: &str, lines: &[String]) -> Self {
        let newline = newline(source);
        let open = if source.ends_with('\n') { "" } else { newline };
        Self::insert(source.len(), format!("{open}{}{newline}", lines.join(newline)))
    }
}

impl Repair {
    /// In the order of the text, with the declarations for which `is_wanted` holds.
    pub fn placed(&self, source: &str, mut is_wanted: impl FnMut(&str) -> bool) -> Vec<Edit> {
        let lines: Vec<_> =
            self.declarations.iter().filter(|one| is_wanted(one)).cloned().collect();
        let mut edits = self.edits.clone();
        edits.extend((!lines.is_empty()).then(|| match self.declare_at {
            Some(at) => Edit::insert(at, lines.join(newline(source)) + newline(source)),
            None => Edit::append(source, &lines),
        }));
        edits.sort_by_key(|edit| (edit.start, edit.end));
        edits
    }
}

/// The edits of as many of `repairs` as do not touch each other, and those repairs.
pub fn compatible<'f>(
    source: &str,
    repairs: impl Iterator<Item = &'f Rc<Repair>>,
) -> (Vec<Edit>, Vec<&'f Repair>) {
    let (mut taken, mut chosen) = (BTreeMap::<(usize, usize, usize), Edit>::new(), Vec::new());
    let (mut seen, mut declared, mut appends) = (HashSet::new(), HashSet::new(), false);
    for repair in repairs.filter(|repair| seen.insert(Rc::as_ptr(repair))) {
        let collides = |edit: &Edit| {
            let mut earlier = taken.range(..(edit.end, 0, 0)).map(|(_, other)| other);
            earlier.next_back().is_some_and(|other| other.end > edit.start)
        };
        // Each numbers its new metadata from the same start.
        let adds_lines = repair.edits.iter().any(|edit| edit.start == source.len());
        if repair.edits.iter().any(collides) || adds_lines && appends {
            continue;
        }
        appends |= adds_lines;
        for edit in repair.placed(source, |line| declared.insert(line.to_owned())) {
            taken.insert((edit.start, edit.end, taken.len()), edit);
        }
        chosen.push(&**repair);
    }
    (taken.into_values().collect(), chosen)
}

/// `edits` are in the order of the text. What two of them both cover goes once.
pub fn apply(source: &str, edits: &[Edit]) -> String {
    let (mut text, mut done) = (String::with_capacity(source.len()), 0);
    for edit in edits {
        text += &source[done..edit.start.max(done)];
        text += &edit.text;
        done = edit.end.max(done);
    }
    text + &source[done..]
}

/// Finds the line and the column of an offset.
pub struct Lines<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        let later = source.match_indices('\n').map(|(at, _)| at + 1);
        let first = source.len() - source.trim_start_matches('\u{feff}').len();
        Self { source, starts: std::iter::once(first).chain(later).collect() }
    }

    /// From 1.
    pub fn line(&self, at: usize) -> u32 {
        self.starts.partition_point(|&start| start <= at).max(1) as u32
    }

    /// Both from 1. A column counts characters.
    pub fn position(&self, at: usize) -> (u32, u32) {
        let line = self.line(at);
        let before = self.source.get(self.starts[line as usize - 1]..at).unwrap_or_default();
        (line, before.chars().count() as u32 + 1)
    }

    /// Without its ending.
    pub fn text(&self, line: u32) -> &'a str {
        let start = (line as usize).checked_sub(1).and_then(|at| self.starts.get(at));
        start.and_then(|&start| self.source[start..].lines().next()).unwrap_or_default()
    }
}
