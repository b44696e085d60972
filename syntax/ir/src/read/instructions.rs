//! Instructions and debug records.

use super::{Reader, Result};
use crate::{
    AtomicOrdering, IntPredicate, Opcode, TokenKind, Type, keyword,
    opcode::FLOAT_PREDICATES,
    tree::{Attribute, Instruction},
};

impl<'a> Reader<'a> {
    /// Fills `it` from its opcode on.
    pub(super) fn instruction(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        let start = self.here();
        if self.token.text.starts_with("#dbg_") {
            it.opcode = self.bump();
            it.op = Opcode::from_name(it.opcode).unwrap_or(Opcode::DbgOther);
            self.expect("(")?;
            self.list(")", |reader| reader.push_value(it, Type::Metadata))?;
            it.core = self.since(start);
            return Ok(());
        }
        if keyword::is_tail_marker(self.token.text) {
            it.flags.push(self.bare_word());
            if !self.at("call") {
                return Err(self.expected("`call`"));
            }
        }
        it.op = Opcode::of_word(self.token.text).ok_or_else(|| match it.result {
            Some(_) => self.expected("an instruction"),
            None => self.unexpected("an instruction"),
        })?;
        it.opcode = self.bump();
        self.flags(&mut it.flags)?;
        match it.op.operand_count() {
            _ if it.op.is_binary() => self.pair(it)?,
            _ if it.op.is_comparison() => self.predicate(it).and_then(|()| self.pair(it))?,
            _ if it.op.is_cast() => {
                self.push_operands(it, 1)?;
                self.expect("to")?;
                it.ty = Some(self.ty()?);
            }
            _ if it.op.is_funclet() => self.recover(start, |_| true),
            Some(count) => {
                if it.op == Opcode::AtomicRmw {
                    self.operation(it)?;
                }
                self.push_operands(it, count)?;
                self.orderings(it)?;
            }
            None => self.special(it)?,
        }
        it.core = self.since(start);
        while self.eat(",") {
            if self.token.kind == TokenKind::Metadata {
                it.attachments.push(self.attachment()?);
                continue;
            }
            self.continuation(it)?;
            it.core = self.since(start);
        }
        Ok(())
    }

    /// What some instructions take any number of, after a comma.
    fn continuation(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        match it.op {
            _ if !it.attachments.is_empty() => {
                return Err(self.expected("more metadata, which comes last"));
            }
            op if (op == Opcode::Alloca || op.is_access())
                && matches!(self.token.text, "align" | "addrspace") =>
            {
                it.clauses.push(self.attribute()?);
            }
            Opcode::GetElementPtr => self.push_operands(it, 1)?,
            Opcode::Alloca if it.operands.is_empty() && it.clauses.is_empty() => {
                self.push_operands(it, 1)?;
            }
            Opcode::ExtractValue | Opcode::InsertValue => it.indices.push(self.number("an index")?),
            Opcode::Phi => self.edge(it)?,
            _ => return Err(self.expected("metadata such as `!dbg` after this comma")),
        }
        Ok(())
    }

    fn push_operands(&mut self, it: &mut Instruction<'a>, count: usize) -> Result<()> {
        it.operands.reserve_exact(if it.operands.is_empty() { count } else { 0 });
        for at in 0..count {
            if at > 0 {
                self.expect(",")?;
            }
            it.operands.push(self.operand()?);
        }
        Ok(())
    }

    fn push_value(&mut self, it: &mut Instruction<'a>, ty: Type) -> Result<()> {
        self.value(self.implied(ty)).map(|value| it.operands.push(value))
    }

    /// Two values after one type.
    fn pair(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        let first = self.operand()?;
        self.expect(",")?;
        let second = self.value(first.ty.clone())?;
        it.operands = vec![first, second];
        Ok(())
    }

    fn one_of(&mut self, words: &[&str], what: &str) -> Result<Attribute<'a>> {
        match words.contains(&self.token.text) {
            true => Ok(self.bare_word()),
            false => Err(self.expected(&format!("{what} ({})", words.join(", ")))),
        }
    }

    pub(super) fn predicate(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        let known = if it.op == Opcode::ICmp { IntPredicate::NAMES } else { FLOAT_PREDICATES };
        self.one_of(known, "a predicate").map(|word| it.flags.push(word))
    }

    fn operation(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        if self.token.kind != TokenKind::Word || self.starts_type() {
            return Err(self.expected("an operation such as `add`"));
        }
        it.flags.push(self.bare_word());
        Ok(())
    }

    fn orderings(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        let count = match it.op {
            Opcode::CmpXchg => 2,
            Opcode::Fence | Opcode::AtomicRmw => 1,
            _ => usize::from(it.word("atomic").is_some()),
        };
        if count > 0 && self.at("syncscope") {
            it.attributes.push(self.attribute()?);
        }
        for _ in 0..count {
            it.attributes.push(self.one_of(AtomicOrdering::NAMES, "an ordering")?);
        }
        Ok(())
    }

    fn edge(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        self.expect("[")?;
        let ty = it.ty.clone().unwrap_or_else(|| self.implied(Type::Void));
        it.operands.push(self.value(ty)?);
        self.expect(",")?;
        self.push_value(it, Type::Label)?;
        self.expect("]")
    }

    fn labels(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        self.expect("[")?;
        self.list("]", |reader| reader.push_operands(it, 1))
    }

    fn special(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        use Opcode::{Alloca, GetElementPtr, LandingPad, Load, Phi};
        if matches!(it.op, Alloca | Load | GetElementPtr | Phi | LandingPad) {
            it.ty = Some(self.ty()?);
        }
        match it.op {
            op if op.is_call() => self.call(it),
            Opcode::Ret => match self.ty()? {
                ty if ty.ty == Type::Void => Ok(()),
                ty => self.value(ty).map(|value| it.operands = vec![value]),
            },
            Opcode::Br => self.push_operands(it, if self.at("label") { 1 } else { 3 }),
            Opcode::Switch => {
                self.push_operands(it, 2)?;
                self.expect("[")?;
                while !self.eat("]") {
                    self.push_operands(it, 2)?;
                }
                Ok(())
            }
            Opcode::IndirectBr => {
                self.push_operands(it, 1)?;
                self.expect(",").and_then(|()| self.labels(it))
            }
            Load | GetElementPtr => {
                if !self.eat(",") {
                    return Err(self.expected("`,` and a pointer after the element's type"));
                }
                self.push_operands(it, 1).and_then(|()| self.orderings(it))
            }
            Phi if self.at("[") => self.edge(it),
            Opcode::ExtractValue | Opcode::InsertValue => {
                self.push_operands(it, 1 + usize::from(it.op == Opcode::InsertValue))?;
                self.expect(",").and_then(|()| self.continuation(it))
            }
            Opcode::VaArg => {
                self.push_operands(it, 1)?;
                self.expect(",").and_then(|()| self.ty()).map(|ty| it.ty = Some(ty))
            }
            LandingPad => self.attributes(&mut it.attributes, |reader| {
                matches!(reader.token.text, "cleanup" | "catch" | "filter")
            }),
            _ => Ok(()),
        }
    }

    /// What is between the brackets of `[ "tag"(i32 1), … ]`.
    fn bundles(&mut self) -> Result<&'a str> {
        self.expect("[")?;
        let (start, mut inside) = (self.here(), None);
        self.list("]", |reader| {
            reader.string("a bundle's tag")?;
            reader.expect("(")?;
            reader.list(")", |reader| reader.operand().map(drop))?;
            inside = Some(reader.since(start));
            Ok(())
        })?;
        inside.ok_or_else(|| self.expected("a bundle between the brackets"))
    }

    fn call(&mut self, it: &mut Instruction<'a>) -> Result<()> {
        it.ty = Some(self.qualified_type(&mut it.flags)?);
        let space = crate::tree::address_space(&it.flags);
        it.callee = Some(Box::new(self.value(self.implied(Type::Ptr(space)))?));
        self.expect("(")?;
        let forwards = it.word("musttail").is_some();
        self.list(")", |reader| match forwards && reader.ellipsis()? {
            true => Ok(()),
            false => reader.argument().map(|argument| it.operands.push(argument)),
        })?;
        self.final_attributes(&mut it.attributes)?;
        if self.at("[") {
            let (start, name) = (self.here(), self.token.text);
            let argument = Some(self.bundles()?);
            it.attributes.push(Attribute { name, argument, text: self.since(start) });
        }
        if it.op != Opcode::Call {
            self.expect("to").and_then(|()| self.push_operands(it, 1))?;
        }
        match it.op {
            Opcode::Invoke => self.expect("unwind").and_then(|()| self.push_operands(it, 1)),
            Opcode::CallBr => self.labels(it),
            _ => Ok(()),
        }
    }
}
