//! Tells a list of names, in which any word is meant as one, from source.

use super::pieces::{self, is_in_name};
use crate::versions::vocabulary::Vocabulary;
use ptx_explorer_measured::{PREFIX, is_construct};

const COMMENTS: [&str; 7] = ["#", "//", "/*", ";", "--", " - ", "<!--"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// Or a comment.
    Blank,
    /// Its first so many bytes are names, of which one at least is known.
    Names(usize),
    /// One word that is no known name, in its first so many bytes.
    Word(usize),
    Other,
}

fn is_apart(c: char) -> bool {
    c.is_whitespace() || ",\"'`[]|".contains(c)
}

/// `a ## b` in a macro, and `attributes #0` in IR, only look like comments.
fn is_code(comment: &str) -> bool {
    let after = comment.strip_prefix('#');
    after.is_some_and(|rest| rest.starts_with(|c: char| c == '#' || c.is_ascii_digit()))
}

fn is_plain(item: &str) -> bool {
    item.chars().all(|c| is_in_name(c) || "*@:-".contains(c))
        && item.contains(char::is_alphabetic)
        && !item.ends_with(['.', '_', ':'])
}

fn is_known(vocabulary: &Vocabulary<'_>, item: &str) -> bool {
    let word = item.rsplit("::").next().unwrap_or_default();
    let has_marks = word.contains(PREFIX) || word.contains("nvvm_") || is_construct(word);
    let is_pattern = word.contains('*') && !word.starts_with('*');
    has_marks
        || is_pattern
        || word == "atomicrmw"
        || vocabulary.name(word).is_some()
        || vocabulary.foreign(word).is_some()
        || vocabulary.attributes.contains(word)
}

fn line(vocabulary: &Vocabulary<'_>, text: &str) -> LineKind {
    let unindented = text.trim_start();
    let bullet = unindented.split_once(' ').filter(|(mark, _)| {
        ["-", "*", "+"].contains(mark) || mark.trim_end_matches(['.', ')']).parse::<u32>().is_ok()
    });
    let content = bullet.map_or(unindented, |(_, content)| content);
    let comment = COMMENTS.iter().filter_map(|mark| content.find(mark)).min();
    let (code, comment) = content.split_at(comment.unwrap_or(content.len()));
    let items: Vec<_> = code.split(is_apart).filter(|item| !item.is_empty()).collect();
    let Some(first) = items.first() else { return LineKind::Blank };
    let start = text.len() - content.len();
    let is_whole = items.iter().all(|item| is_plain(item)) && !is_code(comment);
    let known = || items.iter().filter(|item| is_known(vocabulary, item)).count();
    if is_whole && (is_known(vocabulary, first) || 2 * known() >= items.len()) {
        return LineKind::Names(start + code.len());
    }
    if is_whole && items.len() == 1 {
        return LineKind::Word(start + code.len());
    }
    // `barrier0: in the epilogue`
    match code.split_once(": ").or(code.split_once(" (")) {
        Some((head, _)) if is_plain(head) && is_known(vocabulary, head) => {
            LineKind::Names(start + head.len())
        }
        _ => LineKind::Other,
    }
}

/// Each line of `text`, if no more of them are something else than are names.
pub fn lines(vocabulary: &Vocabulary<'_>, text: &str) -> Option<Vec<LineKind>> {
    let all: Vec<_> = pieces::lines(text).map(|one| line(vocabulary, one)).collect();
    let names = all.iter().filter(|one| matches!(one, LineKind::Names(_))).count();
    (all.iter().filter(|&&one| one == LineKind::Other).count() <= names).then_some(all)
}
