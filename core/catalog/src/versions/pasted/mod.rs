//! Picks the names of intrinsics and constructs out of a list, or out of any source text.

mod lists;
mod macros;
mod meaning;
mod pieces;

use super::Timeline;
use indexmap::IndexSet;
use lists::LineKind;
use macros::Macros;
use meaning::{Meaning, Word};
use pieces::{QUOTES, is_in_identifier, is_in_name, lines, nearby, pieces, split_while};
use ptx_explorer_measured::PREFIX;
use ptx_explorer_source::without_mark;
use serde::Serialize;
use std::collections::HashMap;

/// No name is near this long, so a longer word is not looked up.
const LONGEST_WORD: usize = 200;
/// How much is quoted of what could not be read.
const LONGEST_QUOTE: usize = 60;

/// A program may go on to finish a word that starts so, or has `nvvm` in it.
const BEGINNINGS: [&str; 2] = ["llvm.", "__"];
/// The word after one of these tells which construct it is.
const OPCODES: [&str; 4] = ["atomicrmw", "load", "store", "fence"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Found {
    /// Each once, in the order of the text, without `llvm.nvvm.`. One may have overload suffixes,
    /// have `*` for any text, or be in no release.
    pub names: Vec<String>,
    pub unread: Vec<Unread>,
}

/// A place that has or makes a name, and does not tell which.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Unread {
    pub file: Option<String>,
    /// From 1.
    pub line: usize,
    /// A link does not hold it.
    pub text: Option<String>,
}

/// What a line of IR says with more than a word.
fn construct_in_line(line: &str, has_annotations: bool) -> Option<&'static str> {
    let size = line.split_once("alloca ").and_then(|(_, rest)| rest.split(", ").nth(1));
    if size.is_some_and(|size| size.starts_with('i') && size.contains(" %")) {
        Some("ir.alloca.dynamic")
    } else {
        (has_annotations && line.contains("\"kernel\"")).then_some("kernel.entry")
    }
}

fn can_be_name(word: &str) -> bool {
    word.len() <= LONGEST_WORD && word.contains(|c: char| c == '_' || c.is_alphabetic())
}

/// The word after an opcode, and the rest.
fn operation(rest: &str) -> (&str, &str) {
    let rest = rest.trim_start_matches([' ', '\t']);
    split_while(rest.strip_prefix("volatile ").unwrap_or(rest), is_in_identifier)
}

struct Reader<'r, 'a, 't> {
    timeline: &'r Timeline<'a>,
    text: &'t str,
    macros: Macros<'t>,
    meanings: HashMap<Word<'t>, Option<Meaning>>,
    names: IndexSet<String>,
    unread: Vec<Unread>,
}

impl<'t> Reader<'_, '_, 't> {
    /// The word that `text` starts with. Only an attribute has hyphens, and only a pattern stars.
    fn word(&self, text: &'t str, is_listed: bool) -> &'t str {
        let word = split_while(text, is_in_name).0;
        let hyphenated = split_while(nearby(text), |c| is_in_name(c) || c == '-').0;
        if hyphenated.contains("-fp-math") || self.timeline.attribute_named(hyphenated).is_some() {
            hyphenated
        } else if is_listed || word.contains(PREFIX) {
            split_while(text, |c| is_in_name(c) || c == '*').0
        } else {
            word
        }
    }

    fn leave_unread(&mut self, line: usize, text: &str) {
        if self.unread.last().is_none_or(|last| last.line != line) {
            let quote = text[..text.floor_char_boundary(LONGEST_QUOTE)].trim().replace('`', "'");
            self.unread.push(Unread { file: None, line, text: Some(quote) });
        }
    }

    /// What a word of source that ends at offset `end` comes to, with what is joined to it.
    fn spellings(&self, word: &'t str, end: usize) -> Vec<String> {
        if word.contains("nvvm") || BEGINNINGS.iter().any(|start| word.starts_with(start)) {
            self.macros.spellings(end - 1, &pieces(word, nearby(&self.text[end..])))
        } else {
            vec![word.into()]
        }
    }

    /// Tells whether the word, which `quote` starts with, has a meaning.
    fn take(&mut self, word: Word<'t>, line: usize, quote: &str) -> bool {
        let timeline = self.timeline;
        match self.meanings.entry(word).or_insert_with_key(|word| timeline.meaning(word)) {
            Some(Meaning::Names(names)) => self.names.extend(names.iter().cloned()),
            Some(Meaning::Unread) => self.leave_unread(line, quote),
            None => return false,
        }
        true
    }

    /// Reads the line of this number, which is at offset `start` and is a list for its first
    /// `listed` bytes. Tells whether anything in it has a meaning.
    fn line(&mut self, number: usize, start: usize, line: &'t str, listed: usize) -> bool {
        let (mut rest, mut namespace, mut has_meaning) = (line, "", false);
        let trimmed = line.trim();
        while let Some(skipped) = rest.find(|c| is_in_name(c) || c == '*' && listed > 0) {
            let at = line.len() - rest.len() + skipped;
            let is_listed = at < listed;
            let word = self.word(&line[at..], is_listed);
            let (scope, end) = (std::mem::take(&mut namespace), at + word.len().max(1));
            rest = &line[end..];
            if rest.starts_with("::") {
                namespace = word;
                continue;
            }
            if !can_be_name(word) || rest.starts_with(r#""="false""#) {
                continue;
            }
            let is_alone =
                word == trimmed || line[..at].ends_with(QUOTES) && rest.starts_with(QUOTES);
            let (next, after) = if OPCODES.contains(&word) { operation(rest) } else { ("", rest) };
            let spellings = if is_listed {
                rest = after;
                vec![word.into()]
            } else {
                self.spellings(word, start + end)
            };
            for text in spellings {
                let word = Word { text, scope, next, is_listed, is_alone };
                has_meaning |= self.take(word, number, &line[at..]);
            }
        }
        has_meaning
    }
}

impl Timeline<'_> {
    pub fn read(&self, text: &str) -> Found {
        let text = without_mark(text);
        let (list, has_annotations) =
            (lists::lines(self.vocabulary(), text), text.contains("nvvm.annotations"));
        let (meanings, names, unread) = Default::default();
        let mut reader =
            Reader { timeline: self, text, macros: Macros::new(text), meanings, names, unread };
        let mut start = 0;
        for (at, line) in lines(text).enumerate() {
            let kind = list.as_ref().map(|list| list[at]);
            let listed = match kind {
                Some(LineKind::Names(end) | LineKind::Word(end)) => end,
                _ => 0,
            };
            if !reader.line(at + 1, start, line, listed) && kind == Some(LineKind::Other) {
                reader.leave_unread(at + 1, line);
            }
            reader.names.extend(construct_in_line(line, has_annotations).map(str::to_owned));
            start += line.len();
        }
        Found { names: reader.names.into_iter().collect(), unread: reader.unread }
    }

    pub fn names_in(&self, text: &str) -> Vec<String> {
        self.read(text).names
    }
}
