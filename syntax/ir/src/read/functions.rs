//! Functions: their heads, and their bodies with recovery at each instruction.

use super::{Reader, Result};
use crate::{
    ErrorKind, TokenKind, opcode,
    tree::{Block, Function, Instruction, Name, Parameter},
};

impl<'a> Reader<'a> {
    /// Sets `name` as soon as it is known, for the caller to use if the rest fails.
    pub(super) fn function(&mut self, name: &mut Option<Name<'a>>) -> Result<Function<'a>> {
        let start = self.here();
        let is_definition = self.bump() == "define";
        let (mut prefix, mut attributes, mut attachments) = (Vec::new(), Vec::new(), Vec::new());
        while !is_definition && self.starts_attachment() {
            attachments.push(self.attachment()?);
        }
        let result = self.qualified_type(&mut prefix)?;
        let name = *name.insert(Name(self.expect_kind(TokenKind::Global, "a name such as `@f`")?));
        let (mut parameters, mut variadic) = (Vec::new(), false);
        self.expect("(")?;
        self.list(")", |reader| {
            variadic = reader.ellipsis()?;
            if variadic { Ok(()) } else { reader.parameter().map(|one| parameters.push(one)) }
        })?;
        let head = self.since(start);
        self.final_attributes(&mut attributes)?;
        while is_definition && self.starts_attachment() {
            attachments.push(self.attachment()?);
        }
        let blocks = if is_definition { self.body()? } else { Vec::new() };
        let text = self.since(start);
        Ok(Function {
            name,
            prefix,
            result,
            parameters,
            variadic,
            attributes,
            attachments,
            blocks,
            head,
            text,
        })
    }

    fn parameter(&mut self) -> Result<Parameter<'a>> {
        let (start, mut attributes) = (self.here(), Vec::new());
        let ty = self.ty()?;
        self.attributes(&mut attributes, |reader| {
            !reader.starts_type() && !reader.starts_entity()
        })?;
        let name = self.eat_kind(TokenKind::Local).map(Name);
        Ok(Parameter { ty, attributes, name, text: self.since(start) })
    }

    fn starts_statement(&self) -> bool {
        match self.token.kind {
            TokenKind::Local => self.peek().text == "=",
            TokenKind::Word => opcode::starts_instruction(self.token.text) || self.starts_entity(),
            TokenKind::Label | TokenKind::Hash => true,
            _ => self.at("}") || self.starts_entity(),
        }
    }

    /// One that cannot be read still defines its result, so that its uses are no further errors.
    fn statement(&mut self) -> Instruction<'a> {
        let (start, mut it) = (self.here(), Instruction::default());
        it.result = self.eat_kind(TokenKind::Local).map(Name);
        let named = if it.result.is_some() { self.expect("=") } else { Ok(()) };
        if let Err(error) = named.and_then(|()| self.instruction(&mut it)) {
            self.report(*error);
            self.recover(start, Self::starts_statement);
            it = Instruction { result: it.result, core: self.since(start), ..Default::default() };
        }
        Instruction { text: self.since(start), ..it }
    }

    fn body(&mut self) -> Result<Vec<Block<'a>>> {
        let start = self.here();
        self.expect("{")?;
        let (mut blocks, mut is_open) = (Vec::<Block<'a>>::new(), false);
        while !self.eat("}") {
            if self.token.text.starts_with("uselistorder") {
                self.use_list_order()?;
            } else if self.is_at_end()
                || self.token.kind != TokenKind::Local && self.starts_entity()
            {
                self.report(*self.expected("`}` to end the function"));
                break;
            } else if let Some(label) = self.eat_kind(TokenKind::Label) {
                blocks.push(Block { label: Some(Name(label)), instructions: Vec::new() });
                is_open = true;
            } else {
                let instruction = self.statement();
                blocks.extend((!is_open).then(Block::default));
                is_open = !instruction.is_terminator();
                if let Some(block) = blocks.last_mut() {
                    block.instructions.push(instruction);
                }
            }
        }
        if blocks.is_empty() {
            let message = "a function's body needs at least one block".into();
            return Err(self.error(ErrorKind::Flow, self.since(start), message));
        }
        blocks.iter_mut().for_each(|block| block.instructions.shrink_to_fit());
        Ok(blocks)
    }

    pub(super) fn use_list_order(&mut self) -> Result<()> {
        if self.bump() == "uselistorder" {
            self.operand()?;
        } else {
            self.expect_kind(TokenKind::Global, "a function")?;
            self.expect(",").and_then(|()| self.expect_kind(TokenKind::Local, "a block"))?;
        }
        self.expect(",").and_then(|()| self.expect("{"))?;
        self.list("}", |reader| reader.number::<u32>("an index").map(drop))
    }
}
