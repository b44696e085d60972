//! Operands: names, constants, constant expressions and inline asm.

use super::{Reader, Result};
use crate::{
    ErrorKind, Opcode, TokenKind, Type,
    tree::{InlineAsm, Instruction, Name, Operand, Spelt, Term},
};

fn is_keyword(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer")
}

fn starts_value(word: &str) -> bool {
    is_keyword(word)
        || matches!(word, "c" | "splat" | "asm" | "blockaddress" | "ptrauth")
        || matches!(word, "dso_local_equivalent" | "no_cfi")
        || Opcode::of_word(word).is_some()
}

impl<'a> Reader<'a> {
    pub(super) fn operand(&mut self) -> Result<Operand<'a>> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// An operand with attributes between its type and its value.
    pub(super) fn argument(&mut self) -> Result<Operand<'a>> {
        let (ty, mut attributes) = (self.ty()?, Vec::new());
        if ty.ty != Type::Metadata {
            self.attributes(&mut attributes, |reader| !starts_value(reader.token.text))?;
        }
        Ok(Operand { attributes, ..self.value(ty)? })
    }

    /// A type that the text implies and does not spell.
    pub(super) fn implied(&self, ty: Type) -> Spelt<'a> {
        Spelt { ty, text: &self.token.text[..0] }
    }

    pub(super) fn value(&mut self, ty: Spelt<'a>) -> Result<Operand<'a>> {
        let start = self.here();
        let simple = match self.token.kind {
            _ if ty.ty == Type::Metadata => None,
            // That is the next instruction's result, and this line lacks its last operand.
            TokenKind::Local if self.token.starts_line && self.peek().text == "=" => {
                return Err(self.expected("a value"));
            }
            TokenKind::Local => Some(Term::Local(Name(self.token.text))),
            TokenKind::Global => Some(Term::Global(Name(self.token.text))),
            TokenKind::Integer => Some(Term::Integer),
            TokenKind::Float => Some(Term::Float),
            _ => is_keyword(self.token.text).then_some(Term::Keyword),
        };
        let value = match simple {
            Some(value) => {
                self.bump();
                value
            }
            None => self.nested(|reader| reader.compound(&ty.ty))?,
        };
        Ok(Operand { ty, attributes: Vec::new(), value, text: self.since(start) })
    }

    fn compound(&mut self, ty: &Type) -> Result<Term<'a>> {
        let word = self.token.text;
        let is_expression = || self.peek().text == "(" || self.peek().kind == TokenKind::Word;
        if *ty == Type::Metadata && word != "null" {
            return Ok(Term::Metadata(Box::new(self.metadata()?)));
        } else if let Some(op) = Opcode::of_word(word)
            && !self.token.starts_line
            && is_expression()
        {
            return Ok(Term::Expression(Box::new(self.expression(op)?)));
        } else if !matches!(word, "[" | "{" | "<")
            && (!starts_value(word) || is_keyword(word) || Opcode::of_word(word).is_some())
        {
            return Err(self.expected("a value"));
        }
        Ok(match self.bump() {
            "c" => Term::Bytes(self.string("a string")?),
            "[" => self.members("]")?,
            "{" => self.members("}")?,
            "<" if !matches!(ty, Type::Vector(..)) && self.eat("{") => {
                let members = self.members("}")?;
                self.expect(">").map(|()| members)?
            }
            "<" => self.members(">")?,
            "splat" => {
                self.expect("(")?;
                let member = self.operand()?;
                self.expect(")").map(|()| Term::Splat(Box::new(member)))?
            }
            "asm" => Term::Asm(Box::new(self.inline_asm()?)),
            _ if self.at("(") => self.bracketed().map(|_| Term::Other)?,
            _ => self.expect_kind(TokenKind::Global, "a function").map(|_| Term::Other)?,
        })
    }

    fn members(&mut self, close: &str) -> Result<Term<'a>> {
        let mut members = Vec::new();
        self.list(close, |reader| reader.operand().map(|member| members.push(member)))?;
        Ok(Term::Aggregate(members))
    }

    fn inline_asm(&mut self) -> Result<InlineAsm<'a>> {
        let mut flags = Vec::new();
        for flag in ["sideeffect", "alignstack", "inteldialect", "unwind"] {
            if self.at(flag) {
                flags.push(self.bump());
            }
        }
        let template = self.string("`sideeffect` or the asm's text")?;
        self.expect(",")?;
        Ok(InlineAsm { flags, template, constraints: self.string("the asm's constraints")? })
    }

    fn expression(&mut self, op: Opcode) -> Result<Instruction<'a>> {
        let start = self.here();
        let mut it = Instruction { op, opcode: self.bump(), ..Instruction::default() };
        self.flags(&mut it.flags)?;
        if op.is_comparison() {
            self.predicate(&mut it)?;
        }
        self.expect("(")?;
        if it.op == Opcode::GetElementPtr {
            it.ty = Some(self.ty()?);
            self.expect(",")?;
        }
        self.list(")", |reader| {
            let attributes = Vec::from_iter(reader.at("inrange").then(|| reader.bare_word()));
            it.operands.push(Operand { attributes, ..reader.operand()? });
            if op.is_cast() {
                reader.expect("to")?;
                it.ty = Some(reader.ty()?);
            }
            Ok(())
        })?;
        let is_computed = op.is_binary()
            || op.is_comparison()
            || op.is_cast()
            || matches!(op, Opcode::FNeg | Opcode::Select)
            || matches!(op, Opcode::ExtractElement | Opcode::InsertElement | Opcode::ShuffleVector);
        let wanted = match op.operand_count() {
            _ if op == Opcode::GetElementPtr => it.operands.len().max(1),
            Some(count) if is_computed => count,
            _ => {
                let message = format!("`{op}` is an instruction, and no constant expression");
                return Err(self.error(ErrorKind::Syntax, it.opcode, message));
            }
        };
        if it.operands.len() != wanted {
            let message = format!("`{}` takes {wanted} operands here", it.opcode);
            return Err(self.error(ErrorKind::Syntax, self.since(start), message));
        }
        Ok(Instruction { core: self.since(start), text: self.since(start), ..it })
    }
}
