//! The operands of an instruction.

use crate::token::{Token, TokenKind, comma_separated, text_of, tokens};

/// Operands that are nested deeper than this are kept as text.
const MAX_NESTING: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operand<'a> {
    /// A name with `%`.
    Register(&'a str),
    Number(&'a str),
    /// A name without `%`: a variable, a label, a function, `_`, or a register declared so.
    Symbol(&'a str),
    /// `!p`
    Not(&'a str),
    /// `a+4`, and `a-4` as the sum of `a` and `-4`.
    Sum(&'a str, &'a str),
    /// `a - b`
    Difference(&'a str, &'a str),
    /// `d|p`
    Pair(Box<[Operand<'a>; 2]>),
    /// `[a]`, `[a+4]`, `[map, {x, y}]`
    Address(Vec<Operand<'a>>),
    /// `{a, b}`
    Vector(Vec<Operand<'a>>),
    /// `(a, b)`, the results or the arguments of a call.
    List(Vec<Operand<'a>>),
    /// Anything else, which may be an [`Expression`](crate::Expression).
    Unknown(&'a str),
}

impl<'a> Operand<'a> {
    pub(crate) fn parse_all(source: &'a str, tokens: &[Token<'a>], nesting: usize) -> Vec<Self> {
        comma_separated(tokens).map(|piece| Self::parse(source, piece, nesting)).collect()
    }

    fn parse(source: &'a str, tokens: &[Token<'a>], nesting: usize) -> Self {
        let unknown = Self::Unknown(text_of(source, tokens));
        match tokens {
            [one] if one.kind == TokenKind::Register => Self::Register(one.text),
            [one] if one.kind == TokenKind::Number => Self::Number(one.text),
            [one] if one.kind == TokenKind::Word => Self::Symbol(one.text),
            [not, predicate] if not.text == "!" => Self::Not(predicate.text),
            [a, b]
                if a.kind != TokenKind::Punctuation
                    && b.text.len() > 1
                    && b.text.starts_with('-') =>
            {
                Self::Sum(a.text, b.text)
            }
            [a, plus, b] if plus.text == "+" => Self::Sum(a.text, b.text),
            [a, minus, b] if minus.text == "-" => Self::Difference(a.text, b.text),
            _ if nesting == MAX_NESTING => unknown,
            [address @ .., last] if last.text == ".unified" => {
                Self::parse(source, address, nesting + 1)
            }
            [first @ .., bar, second] if bar.text == "|" && second.is_name() => {
                let side = |tokens| Self::parse(source, tokens, nesting + 1);
                Self::Pair(Box::new([side(first), side(std::slice::from_ref(second))]))
            }
            [open, inner @ .., close] => {
                let enclose = match (open.text, close.text) {
                    ("[", "]") => Self::Address,
                    ("{", "}") => Self::Vector,
                    ("(", ")") if !inner.iter().any(|token| token.text == ")") => Self::List,
                    _ => return unknown,
                };
                enclose(Self::parse_all(source, inner, nesting + 1))
            }
            _ => unknown,
        }
    }

    /// The text of a register, a number or a symbol.
    pub fn word(&self) -> Option<&'a str> {
        match self {
            Self::Register(word) | Self::Number(word) | Self::Symbol(word) => Some(word),
            _ => None,
        }
    }

    /// Every register, number and symbol in it, in order.
    pub fn words(&self) -> Vec<&'a str> {
        let of_all = |parts: &[Self]| parts.iter().flat_map(Self::words).collect();
        match self {
            Self::Register(word) | Self::Number(word) | Self::Symbol(word) | Self::Not(word) => {
                vec![word]
            }
            Self::Sum(a, b) | Self::Difference(a, b) => vec![a, b],
            Self::Pair(parts) => of_all(&parts[..]),
            Self::Address(parts) | Self::Vector(parts) | Self::List(parts) => of_all(parts),
            Self::Unknown(text) => {
                let all = tokens(text);
                let words = all.filter(|token| token.is_name() || token.kind == TokenKind::Number);
                words.map(|token| token.text).collect()
            }
        }
    }

    /// Those of a vector, or else itself.
    pub fn elements(&self) -> &[Self] {
        match self {
            Self::Vector(elements) => elements,
            one => std::slice::from_ref(one),
        }
    }
}
