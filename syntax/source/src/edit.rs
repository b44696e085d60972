//! Changes to a text that leave the rest of it as it was.

use crate::Span;
use serde::{Deserialize, Serialize};

/// Offsets are in bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind('\n').map_or(0, |newline| newline + 1)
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
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { start: span.start, end: span.end, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self { start: at, end: at, text: text.into() }
    }

    /// With the blanks after it, or else one before it, and with its line if nothing else is there.
    /// Two words stay apart.
    pub fn remove(source: &str, span: Span) -> Self {
        let after = &source[span.end..];
        let rest = after.trim_start_matches([' ', '\t']);
        let ending = ["\r\n", "\n"].into_iter().find(|ending| rest.starts_with(ending));
        let before = source[..span.start].trim_end_matches([' ', '\t']);
        let (start, end) = match ending {
            Some(ending) if before.is_empty() || before.ends_with('\n') => {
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
    pub fn remove_item(source: &str, span: Span) -> Self {
        let (before, after) = (source[..span.start].trim_end(), source[span.end..].trim_start());
        let (start, end) = match (before.strip_suffix(','), after.strip_prefix(',')) {
            (Some(before), _) => (before.len(), span.end),
            (None, Some(after)) => (span.start, source.len() - after.trim_start().len()),
            (None, None) => (span.start, span.end),
        };
        Self { start, end, text: String::new() }
    }

    /// Whole lines at the end of the text.
    pub fn append(source: &str, lines: &[String]) -> Self {
        let newline = newline(source);
        let open = if source.ends_with('\n') { "" } else { newline };
        Self::insert(source.len(), format!("{open}{}{newline}", lines.join(newline)))
    }
}

/// `edits` are in the order of the text. What two of them both cover goes once.
pub fn apply_edits(source: &str, edits: &[Edit]) -> String {
    let (mut text, mut done) = (String::with_capacity(source.len()), 0);
    for edit in edits {
        text += &source[done..edit.start.max(done)];
        text += &edit.text;
        done = edit.end.max(done);
    }
    text + &source[done..]
}
