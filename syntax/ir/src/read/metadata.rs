//! Metadata: references, strings, tuples and the nodes of debug information.

use super::{Reader, Result};
use crate::{
    TokenKind,
    tree::{Attachment, Field, Metadata, Name, Node},
};

impl<'a> Reader<'a> {
    /// Whether the token is `!dbg` or its kin, and not the start of a definition.
    pub(super) fn starts_attachment(&self) -> bool {
        self.token.kind == TokenKind::Metadata && self.peek().text != "="
    }

    pub(super) fn attachment(&mut self) -> Result<Attachment<'a>> {
        let start = self.here();
        if Name(self.token.text).number().is_some() {
            return Err(self.unexpected("a kind of metadata, such as `!dbg`"));
        }
        let kind = self.bump();
        let is_tuple = self.at("!") && self.peek().text == "{";
        if self.token.kind != TokenKind::Metadata && !is_tuple {
            return Err(self.expected("a metadata node"));
        }
        Ok(Attachment { kind, value: self.metadata()?, text: self.since(start) })
    }

    pub(super) fn metadata(&mut self) -> Result<Metadata<'a>> {
        let name = Name(self.token.text);
        Ok(match self.token.kind {
            TokenKind::Metadata if name.number().is_some() => {
                Metadata::Reference(Name(self.bump()))
            }
            _ if self.at("!") && self.peek().kind == TokenKind::String => {
                self.bump();
                Metadata::String(self.string("a string")?)
            }
            kind if kind == TokenKind::Metadata || self.at("!") => {
                Metadata::Node(Box::new(self.nested(Self::node)?))
            }
            _ if self.at("null") => Metadata::Literal(self.bump()),
            _ if self.starts_type() && !self.at("metadata") => {
                Metadata::Value(Box::new(self.operand()?))
            }
            _ => return Err(self.expected("metadata")),
        })
    }

    pub(super) fn node(&mut self) -> Result<Node<'a>> {
        let distinct = self.eat("distinct");
        let is_named = Name(self.token.text).number().is_none();
        let kind = is_named.then(|| self.eat_kind(TokenKind::Metadata)).flatten();
        match kind {
            Some(_) => self.expect("(")?,
            None if self.eat("!") => self.expect("{")?,
            None => return Err(self.expected("`!{` or a node such as `!DILocation(`")),
        }
        let mut fields = Vec::new();
        self.list(if kind.is_some() { ")" } else { "}" }, |reader| {
            let start = reader.here();
            let name = kind.and_then(|_| reader.eat_kind(TokenKind::Label));
            let value = if kind.is_some() { reader.field_value()? } else { reader.metadata()? };
            let name = name.map(|name| &name[..name.len() - 1]);
            fields.push(Field { name, value, text: reader.since(start) });
            Ok(())
        })?;
        Ok(Node { distinct, kind, fields })
    }

    fn field_value(&mut self) -> Result<Metadata<'a>> {
        let start = self.here();
        let is_literal = |reader: &Self| match reader.token.kind {
            TokenKind::Integer | TokenKind::String => true,
            TokenKind::Word => !reader.starts_type(),
            _ => false,
        };
        if self.at("{") {
            self.bracketed()?;
        } else if is_literal(self) {
            self.bump();
            while self.eat("|") {
                is_literal(self).then(|| self.bump()).ok_or_else(|| self.expected("a flag"))?;
            }
        } else {
            return self.metadata();
        }
        Ok(Metadata::Literal(self.since(start)))
    }
}
