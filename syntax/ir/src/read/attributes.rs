//! Attributes and other qualifying words. A word is taken for one where nothing else can stand, so
//! those of a release that is yet to come are read too.

use super::{Reader, Result};
use crate::{
    ErrorKind, TokenKind, keyword, opcode,
    tree::{Attribute, Spelt},
};

impl<'a> Reader<'a> {
    /// A word that takes no argument, whatever follows it.
    pub(super) fn bare_word(&mut self) -> Attribute<'a> {
        let text = self.bump();
        Attribute { name: text, argument: None, text }
    }

    pub(super) fn attribute(&mut self) -> Result<Attribute<'a>> {
        let (start, is_string) = (self.here(), self.token.kind == TokenKind::String);
        let name = self.bump();
        let argument = match (name, self.token.text) {
            (_, "=") if is_string => {
                self.expect("=").and_then(|()| self.string("a string")).map(Some)?
            }
            _ if is_string || name.starts_with('#') => None,
            (_, "(") => Some(self.bracketed()?),
            ("align" | "alignstack" | "cc", _) => {
                self.eat("=");
                Some(self.expect_kind(TokenKind::Integer, "a number")?)
            }
            ("section" | "partition" | "gc" | "code_model", _) => Some(self.string("a string")?),
            ("personality" | "prefix" | "prologue" | "catch" | "filter", _) => {
                let from = self.here();
                self.operand()?;
                Some(self.since(from))
            }
            _ => None,
        };
        Ok(Attribute { name, argument, text: self.since(start) })
    }

    /// As long as `goes_on` holds at a word, a string or a group.
    pub(super) fn attributes(
        &mut self,
        all: &mut Vec<Attribute<'a>>,
        goes_on: impl Fn(&Self) -> bool,
    ) -> Result<()> {
        while match self.token.kind {
            TokenKind::Word | TokenKind::String => goes_on(self),
            TokenKind::Hash => !self.token.text.starts_with("#dbg"),
            _ => false,
        } {
            all.push(self.attribute()?);
        }
        Ok(())
    }

    /// Those that end a call, a global or a function's head.
    pub(super) fn final_attributes(&mut self, all: &mut Vec<Attribute<'a>>) -> Result<()> {
        self.attributes(all, |reader| {
            let word = reader.token.text;
            // A word that starts a line and has operands is a misspelt instruction.
            let has_operands = || {
                let mut rest = Reader {
                    errors: Vec::new(),
                    pointees: Vec::new(),
                    lexer: reader.lexer.clone(),
                    ..*reader
                };
                rest.bump();
                !rest.token.starts_line
                    && rest.starts_type()
                    && !rest.at("{")
                    && word != "personality"
            };
            !(opcode::starts_instruction(word)
                || reader.starts_entity()
                || word == "to"
                || reader.token.starts_line && has_operands())
        })
    }

    /// The words before a type, and the type.
    pub(super) fn qualified_type(&mut self, words: &mut Vec<Attribute<'a>>) -> Result<Spelt<'a>> {
        let before = words.len();
        self.attributes(words, |reader| !reader.starts_type() && !reader.starts_entity())?;
        match words[before..].last() {
            Some(last) if !self.starts_type() => {
                let message = format!("expected a type, and `{}` is not one", last.name);
                Err(self.error(ErrorKind::Syntax, last.text, message))
            }
            _ => self.ty(),
        }
    }

    pub(super) fn flags(&mut self, flags: &mut Vec<Attribute<'a>>) -> Result<()> {
        while self.token.kind == TokenKind::Word && keyword::is_flag(self.token.text) {
            flags.push(if self.at("inrange") { self.attribute()? } else { self.bare_word() });
        }
        Ok(())
    }
}
