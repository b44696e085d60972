//! Reads the operands that are more than a word: constant expressions, and names with offsets.

use crate::{Constant, Token, TokenKind, code_tokens};

/// Of parentheses, conditions and unary operators together.
const MAX_NESTING: usize = 64;

/// The binary operators, from those that bind most loosely.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Expression<'a> {
    Constant(Constant),
    /// `a` or `a + 2 * 4`, where `a` is a register or a variable.
    Offset {
        name: &'a str,
        offset: u64,
    },
    /// `a[3]` or `a[i + 3]`, which count in elements.
    Element {
        array: &'a str,
        register: Option<&'a str>,
        index: u64,
    },
}

/// The tokens that are still to be read.
struct Reader<'t, 'a> {
    rest: &'t [Token<'a>],
    /// The minus sign of the first, a number, was taken as a subtraction.
    took_sign: bool,
}

impl Reader<'_, '_> {
    fn take(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.split_first().filter(|(first, _)| first.text == text)?.1;
        Some(())
    }

    /// The next binary operator, with its precedence. Each of its characters is a token.
    fn operator(&self) -> Option<(&'static str, usize)> {
        let first = self.rest.first()?;
        let is_sign = first.kind == TokenKind::Number && first.text.starts_with('-');
        let one = if is_sign { "-" } else { first.text };
        let second = self.rest.get(1).map_or("", |token| token.text);
        let all = PRECEDENCE.iter().zip(0..);
        all.flat_map(|(operators, level)| operators.iter().map(move |&it| (it, level)))
            .filter(|(it, _)| *it == one || it.strip_prefix(one) == Some(second))
            .max_by_key(|(it, _)| it.len())
    }

    fn unary(&mut self, nesting: usize) -> Option<Constant> {
        let (first, rest) = self.rest.split_first().filter(|_| nesting < MAX_NESTING)?;
        self.rest = rest;
        match (first.text, rest) {
            ("+" | "-" | "!" | "~", _) => self.unary(nesting + 1)?.unary(first.text),
            ("(", [ty, close, rest @ ..])
                if ty.kind == TokenKind::Directive && close.text == ")" =>
            {
                self.rest = rest;
                self.unary(nesting + 1)?.unary(ty.text)
            }
            ("(", _) => self.conditional(nesting + 1).filter(|_| self.take(")").is_some()),
            (text, _) => Constant::parse(&text[usize::from(std::mem::take(&mut self.took_sign))..]),
        }
    }

    /// `value` and the operators after it that have at least the precedence `loosest`.
    fn binary(&mut self, mut value: Constant, loosest: usize, nesting: usize) -> Option<Constant> {
        while let Some((operator, level)) = self.operator().filter(|(_, it)| *it >= loosest) {
            self.took_sign = self.rest[0].kind == TokenKind::Number;
            if !self.took_sign {
                self.rest = &self.rest[operator.len()..];
            }
            let right = self.unary(nesting)?;
            value = value.binary(operator, self.binary(right, level + 1, nesting)?)?;
        }
        Some(value)
    }

    fn conditional(&mut self, nesting: usize) -> Option<Constant> {
        let first = self.unary(nesting)?;
        let value = self.binary(first, 0, nesting)?;
        if self.take("?").is_none() {
            return Some(value);
        }
        let yes = self.conditional(nesting + 1)?;
        self.take(":")?;
        value.choose(yes, self.conditional(nesting + 1)?)
    }
}

/// The value of an expression that is all of `tokens`.
pub(crate) fn constant(tokens: &[Token<'_>]) -> Option<Constant> {
    let mut reader = Reader { rest: tokens, took_sign: false };
    reader.conditional(0).filter(|_| reader.rest.is_empty())
}

/// What follows a name: nothing, or an integer that is added or subtracted.
pub(crate) fn offset(tokens: &[Token<'_>]) -> Option<u64> {
    match tokens {
        [] => Some(0),
        [plus, rest @ ..] if plus.text == "+" => constant(rest)?.integer(),
        [minus, ..] if minus.text.starts_with('-') => constant(tokens)?.integer(),
        _ => None,
    }
}

pub(crate) fn is_variable(token: &Token<'_>) -> bool {
    token.is_name() && token.text != "WARP_SZ"
}

impl<'a> Expression<'a> {
    /// `None` if the text is none of these, or has no value.
    pub fn parse(text: &'a str) -> Option<Self> {
        let tokens: Vec<_> = code_tokens(text).collect();
        match &tokens[..] {
            [array, open, inner @ .., close]
                if array.is_name() && (open.text, close.text) == ("[", "]") =>
            {
                let (register, index) = match inner {
                    [name, rest @ ..] if is_variable(name) => (Some(name.text), offset(rest)?),
                    _ => (None, constant(inner)?.integer()?),
                };
                Some(Self::Element { array: array.text, register, index })
            }
            [name, rest @ ..] if is_variable(name) => {
                Some(Self::Offset { name: name.text, offset: offset(rest)? })
            }
            all => constant(all).map(Self::Constant),
        }
    }
}
