//! One call of inline asm.

use crate::flow::Site;
use llvm_ir_parser::tree::InlineAsm;
use ptx_explorer_ptx::Statement;

pub struct Asm<'b, 'a> {
    pub site: Site<'b, 'a>,
    pub spelt: &'a InlineAsm<'a>,
    /// Its text, with a register for each operand.
    pub lines: &'b [Statement<'b>],
}

impl Asm<'_, '_> {
    pub fn registers(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(Statement::registers)
    }
}
