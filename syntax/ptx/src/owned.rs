//! A statement that outlives its source, as those of the registry do.

use crate::{
    Instruction, InstructionName, Statement, StatementKind,
    token::{Token, TokenKind, code_tokens, on_one_line, tokens},
};
use std::fmt;

/// The text of one statement, on one line, with single spaces and no comments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct OwnedStatement(String);

impl OwnedStatement {
    /// `text` is one statement or directive, spaced in any way.
    pub fn new(text: &str) -> Self {
        Self(on_one_line(text))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        tokens(&self.0)
    }

    pub fn parse(&self) -> Statement<'_> {
        Statement::parse(&self.0)
    }

    pub fn instruction(&self) -> Option<Instruction<'_>> {
        match self.parse().kind {
            StatementKind::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    /// That of [`Self::instruction`], without the cost of reading the operands.
    pub fn instruction_name(&self) -> Option<InstructionName<'_>> {
        let (_, name) = Instruction::parse_start(&mut code_tokens(&self.0))?;
        (!self.0.ends_with(':') || !self.parse().is_label()).then_some(name)
    }

    /// The same statement with each register for which `rename` has an answer replaced.
    pub fn with_registers(&self, mut rename: impl FnMut(&str) -> Option<String>) -> Self {
        let mut text = String::with_capacity(self.0.len());
        for token in self.tokens() {
            let renamed = (token.kind == TokenKind::Register).then(|| rename(token.text));
            text.push_str(renamed.flatten().as_deref().unwrap_or(token.text));
        }
        Self(text)
    }
}

/// For text that is on one line already.
impl From<String> for OwnedStatement {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for OwnedStatement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
