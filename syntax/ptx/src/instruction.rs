//! An instruction: its guard, its name and its operands.

use crate::{InstructionName, Operand, Token, TokenKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instruction<'a> {
    pub guard: Option<Guard<'a>>,
    pub name: InstructionName<'a>,
    pub operands: Vec<Operand<'a>>,
}

/// `@p` or `@!p`
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guard<'a> {
    pub predicate: &'a str,
    pub is_negated: bool,
}

impl<'a> Instruction<'a> {
    /// Takes the guard and the name from `tokens`, and leaves the operands.
    pub(crate) fn parse_start(
        tokens: &mut impl Iterator<Item = Token<'a>>,
    ) -> Option<(Option<Guard<'a>>, InstructionName<'a>)> {
        let (mut guard, mut token) = (None, tokens.next()?);
        if token.text == "@" {
            let first = tokens.next()?;
            let is_negated = first.text == "!";
            let predicate = if is_negated { tokens.next()? } else { first };
            guard = Some(Guard { predicate: predicate.text, is_negated });
            token = tokens.next()?;
        }
        (token.kind == TokenKind::Word).then(|| (guard, InstructionName::new(token.text)))
    }

    /// `tokens` are those of `source`, without the semicolon.
    pub(crate) fn parse(source: &'a str, tokens: &[Token<'a>]) -> Option<Self> {
        let mut rest = tokens.iter();
        let (guard, name) = Self::parse_start(&mut rest.by_ref().copied())?;
        Some(Self { guard, name, operands: Operand::parse_all(source, rest.as_slice(), 0) })
    }
}
