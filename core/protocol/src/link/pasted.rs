//! Finds the link in a text that was pasted.

use super::Link;
use ptx_explorer_source::without_mark;

/// What a link may stand between.
const PAIRS: [(char, char); 6] =
    [('(', ')'), ('[', ']'), ('<', '>'), ('"', '"'), ('\'', '\''), ('`', '`')];

fn joined(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace())
}

/// Where the fields start.
fn start(text: &str) -> Option<usize> {
    let has_version = |&at: &usize| joined(&text[at..]).take(2).eq(['v', '=']);
    let after_marks = || text.rmatch_indices('#').map(|(at, _)| at + 1);
    after_marks().find(has_version).or_else(|| after_marks().next()).or(Some(0).filter(has_version))
}

/// Whether the link, whose fields come after `before`, stands inside this pair.
fn is_inside(before: &str, (open, close): (char, char)) -> bool {
    if open != close {
        return before.matches(open).count() > before.matches(close).count();
    }
    // An apostrophe in the sentence opens nothing, so a quote has to touch the address.
    let address = before.rsplit_once("://").map_or(before, |(scheme, _)| scheme);
    address
        .rsplit(char::is_whitespace)
        .next()
        .is_some_and(|word| word.matches(open).count() % 2 == 1)
}

/// Where the pair closes. A browser leaves brackets and apostrophes in a value as they are, so one
/// that closes what the value opened, or has another field right behind it, is part of the link.
fn end(fields: &str, (open, close): (char, char)) -> Option<usize> {
    let (mut start, mut depth) = (0, 0_usize);
    for word in fields.split_inclusive(char::is_whitespace) {
        let last_field = word.rfind('=').and_then(|at| word[..at].rfind('&')).unwrap_or(0);
        for (at, c) in word.char_indices() {
            match c {
                '&' => depth = 0,
                _ if c == close && depth == 0 && at >= last_field => return Some(start + at),
                _ if c == close => depth = depth.saturating_sub(1),
                _ if c == open => depth += 1,
                _ => {}
            }
        }
        start += word.len();
    }
    None
}

impl Link {
    /// Reads a link as it was pasted: with any host or none, in brackets, quotes or Markdown, or
    /// wrapped over several lines.
    pub fn fragment_in(text: &str) -> Option<String> {
        let text = without_mark(text);
        let (before, fields) = text.split_at(start(text)?);
        let around = PAIRS.into_iter().filter(|&pair| is_inside(before, pair));
        let end = around.filter_map(|pair| end(fields, pair)).min().unwrap_or(fields.len());
        Some(format!("#{}", joined(&fields[..end]).collect::<String>().replace("&amp;", "&")))
    }
}
