//! Patterns over intrinsic names, such as `add.{round}[.ftz].{type:float}`.

use super::schema::{Texts, Vocabularies, Vocabulary};

/// The vocabulary that gives `[.ftz]` and its like their text.
const FLAGS: &str = "flag";

/// A slot, and the word that fills it.
#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub slot: &'a str,
    pub key: &'a str,
    pub fields: Option<&'a Texts>,
}

enum Piece<'a> {
    Literal(&'a str),
    Slot(&'a str, &'a Vocabulary),
    Flag(Binding<'a>),
    /// The next so many pieces may be left out together.
    Optional(usize),
}

pub struct Pattern<'a>(Vec<Piece<'a>>);

impl<'a> Pattern<'a> {
    pub fn parse(source: &'a str, words: &'a Vocabularies) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = source;
        while let Some((before, after)) = rest.split_once('[') {
            let (inside, after) = after.split_once(']').ok_or("`[` is not closed")?;
            pieces.extend(sequence(before, words)?);
            let mut optional = sequence(inside, words)?;
            if !inside.contains('{') {
                optional.push(Piece::Flag(flag(inside, words)));
            }
            pieces.push(Piece::Optional(optional.len()));
            pieces.extend(optional);
            rest = after;
        }
        pieces.extend(sequence(rest, words)?);
        Ok(Self(pieces))
    }

    /// The slots of `name`, if the pattern matches all of it.
    pub fn bind(&self, name: &str) -> Option<Vec<Binding<'a>>> {
        let mut bindings = Vec::new();
        matches(&self.0, name, &mut bindings).then_some(bindings)
    }

    /// What a matching name can have before its first dot.
    pub fn heads(&self) -> Vec<String> {
        let mut heads = Vec::new();
        collect_heads(&self.0, String::new(), &mut heads);
        heads
    }

    /// Every word that can fill each slot.
    #[allow(dead_code, reason = "only the build script checks the data")]
    pub fn possible_bindings(&self) -> Vec<Binding<'a>> {
        let of_piece = |piece: &Piece<'a>| match *piece {
            Piece::Slot(slot, vocabulary) => candidates(slot, vocabulary).collect(),
            Piece::Flag(binding) => vec![binding],
            Piece::Literal(_) | Piece::Optional(_) => Vec::new(),
        };
        self.0.iter().flat_map(of_piece).collect()
    }
}

fn sequence<'a>(source: &'a str, words: &'a Vocabularies) -> Result<Vec<Piece<'a>>, String> {
    let literal = |text: &'a str| match text.chars().find(|&c| "[]{}".contains(c)) {
        Some(stray) => Err(format!("stray `{stray}`")),
        None => Ok(Piece::Literal(text)),
    };
    let mut pieces = Vec::new();
    let mut rest = source;
    while let Some((before, after)) = rest.split_once('{') {
        let (inside, after) = after.split_once('}').ok_or("`{` is not closed")?;
        let (slot, name) = inside.split_once(':').unwrap_or((inside, inside));
        let vocabulary = words.get(name).ok_or_else(|| format!("no words are called `{name}`"))?;
        pieces.extend([literal(before)?, Piece::Slot(slot, vocabulary)]);
        rest = after;
    }
    pieces.push(literal(rest)?);
    Ok(pieces)
}

/// `[.xorsign.abs]` fills the slot `xorsign` with the word `xorsign.abs`.
fn flag<'a>(spelling: &'a str, words: &'a Vocabularies) -> Binding<'a> {
    let key = spelling.trim_matches('.');
    let slot = key.split('.').next().unwrap_or(key);
    let fields = words.get(FLAGS).and_then(|flags| flags.get(key));
    Binding { slot, key, fields }
}

fn candidates<'a>(slot: &'a str, vocabulary: &'a Vocabulary) -> impl Iterator<Item = Binding<'a>> {
    vocabulary.iter().map(move |(key, fields)| Binding { slot, key, fields: Some(fields) })
}

/// Leaves `bindings` as it found them when there is no match.
fn matches<'a>(pieces: &[Piece<'a>], name: &str, bindings: &mut Vec<Binding<'a>>) -> bool {
    let Some((piece, rest)) = pieces.split_first() else {
        return name.is_empty();
    };
    let mut with = |binding, name| {
        bindings.push(binding);
        let matched = matches(rest, name, bindings);
        if !matched {
            bindings.pop();
        }
        matched
    };
    match *piece {
        Piece::Literal(text) => {
            name.strip_prefix(text).is_some_and(|name| matches(rest, name, bindings))
        }
        Piece::Slot(slot, vocabulary) => candidates(slot, vocabulary)
            .any(|word| name.strip_prefix(word.key).is_some_and(|name| with(word, name))),
        Piece::Flag(binding) => with(binding, name),
        Piece::Optional(count) => {
            matches(rest, name, bindings) || matches(&rest[count..], name, bindings)
        }
    }
}

fn collect_heads(pieces: &[Piece], start: String, heads: &mut Vec<String>) {
    let mut add = |head: &str| {
        if !heads.iter().any(|known| known == head) {
            heads.push(head.to_owned());
        }
    };
    if let Some((head, _)) = start.split_once('.') {
        return add(head);
    }
    match pieces {
        [] => add(&start),
        [Piece::Literal(text), rest @ ..] => collect_heads(rest, start + text, heads),
        [Piece::Slot(_, vocabulary), rest @ ..] => {
            for key in vocabulary.keys() {
                collect_heads(rest, start.clone() + key, heads);
            }
        }
        [Piece::Flag(_), rest @ ..] => collect_heads(rest, start, heads),
        [Piece::Optional(count), rest @ ..] => {
            collect_heads(rest, start.clone(), heads);
            collect_heads(&rest[*count..], start, heads);
        }
    }
}
