//! Texts that the slots of a name fill, such as `Adds two {type}[sat?, saturating]{+round ftz}.`

use super::pattern::Binding;

/// The field that `{slot}` stands for.
pub const TEXT: &str = "text";
/// The field that every word has: its spelling in the name.
pub const KEY: &str = "key";

pub enum Piece<'a> {
    Literal(&'a str),
    /// `{slot}` or `{slot.field}`; nothing where the slot is empty.
    Field {
        slot: &'a str,
        field: &'a str,
    },
    /// `{+a b c}`: the texts of the slots that are filled, as ", A, B and C".
    Clauses(Vec<&'a str>),
    /// `[slot?then|otherwise]` or `[slot=key?then|otherwise]`.
    Choice {
        slot: &'a str,
        key: Option<&'a str>,
        then: Template<'a>,
        otherwise: Template<'a>,
    },
}

#[derive(Default)]
pub struct Template<'a>(pub Vec<Piece<'a>>);

impl<'a> Template<'a> {
    pub fn parse(mut source: &'a str) -> Result<Self, String> {
        let template = sequence(&mut source)?;
        match source.chars().next() {
            Some(stray) => Err(format!("stray `{stray}`")),
            None => Ok(template),
        }
    }

    pub fn fill(&self, bindings: &[Binding]) -> String {
        let mut text = String::new();
        self.write(bindings, &mut text);
        text
    }

    fn write(&self, bindings: &[Binding], out: &mut String) {
        for piece in &self.0 {
            match piece {
                Piece::Literal(text) => out.push_str(text),
                Piece::Field { slot, field } => {
                    out.push_str(value(bindings, slot, field).unwrap_or(""))
                }
                Piece::Clauses(slots) => {
                    let texts = slots.iter().filter_map(|slot| value(bindings, slot, TEXT));
                    let clauses: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
                    for (index, clause) in clauses.iter().enumerate() {
                        let ends_a_list = index > 0 && index + 1 == clauses.len();
                        out.push_str(if ends_a_list { " and " } else { ", " });
                        out.push_str(clause);
                    }
                }
                Piece::Choice { slot, key, then, otherwise } => {
                    let found = value(bindings, slot, KEY);
                    let holds = if key.is_some() { found == *key } else { found.is_some() };
                    if holds { then } else { otherwise }.write(bindings, out);
                }
            }
        }
    }
}

fn value<'a>(bindings: &[Binding<'a>], slot: &str, field: &str) -> Option<&'a str> {
    let binding = bindings.iter().find(|binding| binding.slot == slot)?;
    if field == KEY {
        return Some(binding.key);
    }
    binding.fields?.get(field).map(String::as_str)
}

/// Reads pieces up to the end, or to a `|`, `]` or `}` that is not theirs.
fn sequence<'a>(source: &mut &'a str) -> Result<Template<'a>, String> {
    let mut pieces = Vec::new();
    loop {
        let end = source.find(['{', '}', '[', '|', ']']).unwrap_or(source.len());
        let (literal, rest) = source.split_at(end);
        pieces.push(Piece::Literal(literal));
        *source = rest;
        if eat(source, '{') {
            pieces.push(field(source)?);
        } else if eat(source, '[') {
            pieces.push(choice(source)?);
        } else {
            return Ok(Template(pieces));
        }
    }
}

fn field<'a>(source: &mut &'a str) -> Result<Piece<'a>, String> {
    let (inside, rest) = source.split_once('}').ok_or("`{` is not closed")?;
    *source = rest;
    if let Some(slots) = inside.strip_prefix('+') {
        return Ok(Piece::Clauses(slots.split(' ').collect()));
    }
    let (slot, field) = inside.split_once('.').unwrap_or((inside, TEXT));
    Ok(Piece::Field { slot, field })
}

fn choice<'a>(source: &mut &'a str) -> Result<Piece<'a>, String> {
    let (test, rest) = source.split_once('?').ok_or("`[` has no `?`")?;
    *source = rest;
    let (slot, key) = test.split_once('=').map_or((test, None), |(slot, key)| (slot, Some(key)));
    let then = sequence(source)?;
    let otherwise = if eat(source, '|') { sequence(source)? } else { Template::default() };
    if !eat(source, ']') {
        return Err("`[` is not closed".into());
    }
    Ok(Piece::Choice { slot, key, then, otherwise })
}

fn eat(source: &mut &str, expected: char) -> bool {
    source.strip_prefix(expected).map(|rest| *source = rest).is_some()
}
