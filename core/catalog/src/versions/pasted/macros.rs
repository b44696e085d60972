//! Fills the gaps of a name in a C macro with the arguments that the macro is called with.

use super::pieces::{Piece, bracketed, is_in_identifier, is_in_name, nearby, split_while};
use std::{collections::HashMap, ops::Range};

/// A macro whose length times its calls is more keeps its gaps, so that the work stays linear.
const MOST_EXPANDED_BYTES: usize = 1 << 20;

struct Definition<'t> {
    name: &'t str,
    parameters: Vec<&'t str>,
    /// From its name to its end.
    range: Range<usize>,
}

pub struct Macros<'t> {
    /// In the order of the text.
    definitions: Vec<Definition<'t>>,
    /// The arguments of each call. `None` is one that is no plain word.
    calls: HashMap<&'t str, Vec<Vec<Option<&'t str>>>>,
}

/// What stands in the brackets at the start of `text`.
fn arguments(text: &str) -> Option<Vec<&str>> {
    let (inner, _) = bracketed(nearby(text)).filter(|_| text.starts_with('('))?;
    let mut depth = 0;
    let all = inner.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == ',' && depth == 0
    });
    Some(
        all.map(|one| one.trim_matches(|c: char| c.is_whitespace() || "\"\\".contains(c)))
            .collect(),
    )
}

fn definitions(text: &str) -> Vec<Definition<'_>> {
    let (mut all, mut end) = (Vec::<Definition<'_>>::new(), 0);
    let mut is_continued = false;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let directive = line.trim_start_matches([' ', '\t']).strip_prefix('#');
        let head = directive.and_then(|rest| rest.trim_start().strip_prefix("define"));
        match (all.last_mut().filter(|_| is_continued), head) {
            (Some(last), _) => last.range.end = end,
            (None, Some(head)) => {
                let start = end - head.trim_start().len();
                let (name, rest) = split_while(&text[start..], is_in_identifier);
                let parameters = arguments(rest).unwrap_or_default();
                all.push(Definition { name, parameters, range: start..end });
            }
            (None, None) => continue,
        }
        is_continued = line.trim_end().ends_with('\\');
    }
    all
}

/// With `*` for each gap. `value` tells what an identifier is, or that it is no parameter.
fn spelt<'t>(pieces: &[Piece<'t>], value: impl Fn(&'t str) -> Option<&'t str>) -> String {
    let mut name = String::new();
    for &piece in pieces {
        let text = match piece {
            Piece::Text(text) => text,
            Piece::Gap(expression) => value(expression).unwrap_or("*"),
            Piece::Pasted(word) => value(word).unwrap_or(word),
        };
        if text != "*" || !name.ends_with('*') {
            name += text;
        }
    }
    name
}

impl<'t> Macros<'t> {
    pub fn new(text: &'t str) -> Self {
        let definitions = definitions(text);
        let mut calls: HashMap<_, _> =
            definitions.iter().map(|one| (one.name, Vec::new())).collect();
        let macros = Self { definitions, calls: HashMap::new() };
        for (at, _) in text.match_indices('(') {
            let before = text[..at].trim_end_matches(' ');
            let start = before.trim_end_matches(is_in_identifier).len();
            let Some(all) = calls.get_mut(&before[start..]) else { continue };
            let outer = macros.around(at);
            if outer.is_some_and(|outer| outer.range.start == start) {
                continue;
            }
            let is_plain = |word: &&str| {
                word.chars().all(is_in_name)
                    && outer.is_none_or(|outer| !outer.parameters.contains(word))
            };
            let given = arguments(&text[at..]).unwrap_or_default().into_iter();
            all.push(given.map(|word| Some(word).filter(is_plain)).collect());
        }
        Self { calls, ..macros }
    }

    fn around(&self, at: usize) -> Option<&Definition<'t>> {
        let next = self.definitions.partition_point(|one| one.range.end <= at);
        self.definitions.get(next).filter(|one| one.range.contains(&at))
    }

    /// The names and patterns that the pieces at offset `at` come to.
    pub fn spellings(&self, at: usize, pieces: &[Piece<'t>]) -> Vec<String> {
        let Some(Definition { name, parameters, range }) = self.around(at) else {
            return vec![spelt(pieces, |word| (!word.starts_with('_')).then_some("*"))];
        };
        let with = |arguments: &[Option<&'t str>]| {
            spelt(pieces, |word| match parameters.iter().position(|one| *one == word) {
                Some(position) => Some(arguments.get(position).copied().flatten().unwrap_or("*")),
                None => (word == "__VA_ARGS__").then_some("*"),
            })
        };
        let calls = &self.calls[name];
        let is_fixed = pieces.iter().all(|piece| matches!(piece, Piece::Text(_)));
        if is_fixed
            || calls.is_empty()
            || calls.len().saturating_mul(range.len()) > MOST_EXPANDED_BYTES
        {
            return vec![with(&[])];
        }
        calls.iter().map(|arguments| with(arguments)).collect()
    }
}
