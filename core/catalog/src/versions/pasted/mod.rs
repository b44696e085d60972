//! Picks the names of intrinsics, constructs and targets out of a list, or out of any source text.

mod lists;
mod macros;
mod meaning;
mod pieces;
mod targets;

use super::{
    Timeline,
    uses::{Place, Uses},
};
use indexmap::IndexSet;
use lists::LineKind;
use macros::Macros;
use meaning::{Meaning, Word};
use pieces::{QUOTES, is_in_identifier, is_in_name, lines, nearby, pieces, split_while};
use ptx_explorer_measured::PREFIX;
use ptx_explorer_source::without_mark;
use serde::Serialize;
use std::collections::HashMap;
use targets::{Targets, is_target};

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
    pub uses: Uses,
}

/// A place that has or makes a name or a target, and does not tell which.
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

/// Reads one text.
struct Reader<'r, 'a, 't> {
    timeline: &'r Timeline<'a>,
    file: Option<&'t str>,
    text: &'t str,
    macros: Macros<'t>,
    meanings: HashMap<Word<'t>, Option<Meaning>>,
    /// Those of the present line.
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
            self.unread.push(Unread { file: self.file.map(Into::into), line, text: Some(quote) });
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
            if !can_be_name(word) || is_target(word) || rest.starts_with(r#""="false""#) {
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

/// Gathers what any number of texts name.
pub struct Reading<'r, 'a> {
    timeline: &'r Timeline<'a>,
    names: IndexSet<String>,
    unread: Vec<Unread>,
    uses: Uses,
    targets: Targets,
}

impl<'r, 'a> Reading<'r, 'a> {
    pub fn new(timeline: &'r Timeline<'a>) -> Self {
        let (names, unread, uses, targets) = Default::default();
        Self { timeline, names, unread, uses, targets }
    }

    /// For a text that the user chose, which may be a list. Tells whether it names anything.
    pub fn add(&mut self, file: Option<&str>, text: &str) -> bool {
        let text = without_mark(text);
        self.read(file, text, lists::lines(self.timeline.vocabulary(), text))
    }

    /// For a file of a folder, where a word on a line of its own is not meant as a name.
    pub fn add_source(&mut self, file: &str, text: &str) -> bool {
        self.read(Some(file), without_mark(text), None)
    }

    fn read(&mut self, file: Option<&str>, text: &str, list: Option<Vec<LineKind>>) -> bool {
        let (timeline, macros) = (self.timeline, Macros::new(text));
        let (meanings, names, unread) = Default::default();
        let mut reader = Reader { timeline, file, text, macros, meanings, names, unread };
        let has_annotations = text.contains("nvvm.annotations");
        // Where a name stands in a list that has no name itself is of no use to anyone.
        let has_places = file.is_some() || list.is_none();
        let (mut start, mut has_names, mentions) = (0, false, self.targets.mentions());
        for (line, number) in lines(text).zip(1..) {
            let place = || Place { file: file.map(Into::into), line: number };
            let kind = list.as_ref().map(|list| list[number - 1]);
            let listed = match kind {
                Some(LineKind::Names(end) | LineKind::Word(end)) => end,
                _ => 0,
            };
            let before = self.targets.mentions();
            let open = self.targets.line(timeline, line, place);
            let has_meaning =
                reader.line(number, start, line, listed) || self.targets.mentions() > before;
            let other = (!has_meaning && kind == Some(LineKind::Other)).then_some(line);
            open.or(other).into_iter().for_each(|quote| reader.leave_unread(number, quote));
            reader.names.extend(construct_in_line(line, has_annotations).map(str::to_owned));
            for name in reader.names.drain(..) {
                if has_places {
                    self.uses.names.entry(name.clone()).or_default().insert(place());
                }
                self.names.insert(name);
                has_names = true;
            }
            start += line.len();
        }
        self.targets.end_file();
        self.unread.append(&mut reader.unread);
        has_names || self.targets.mentions() > mentions
    }

    pub fn finish(mut self) -> Found {
        // A file may have been given twice.
        self.unread.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self.unread.dedup();
        let uses = Uses { targets: self.targets.finish(), ..self.uses };
        Found { names: self.names.into_iter().collect(), unread: self.unread, uses }
    }
}

impl Timeline<'_> {
    pub fn read(&self, text: &str) -> Found {
        let mut reading = Reading::new(self);
        reading.add(None, text);
        reading.finish()
    }

    pub fn names_in(&self, text: &str) -> Vec<String> {
        self.read(text).names
    }
}
