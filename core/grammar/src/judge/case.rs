//! One instruction before the judge.

use super::{fit::fit, seen::Names};
use ptx_explorer_measured::{
    Cell,
    grammar::{Entry, Form},
};
use ptx_explorer_ptx::{Instruction, Opcode};

pub struct Case<'g, 'n, 'a> {
    pub names: Names<'g, 'n>,
    pub instruction: &'n Instruction<'a>,
    /// The text of each operand.
    pub texts: Vec<&'a str>,
    pub statement: &'a str,
    pub cell: Option<Cell>,
}

impl<'a> Case<'_, '_, 'a> {
    pub fn name(&self) -> &'a str {
        self.instruction.name.text
    }

    /// The operands of a call are held against its callee, and not against the grammar.
    pub fn fits(&self, form: &Form<'_>) -> bool {
        let given = &self.instruction.operands;
        self.instruction.name.opcode == Opcode::Call
            || form.operands.len() == given.len()
                && form
                    .operands
                    .iter()
                    .zip(given)
                    .all(|(rule, one)| fit(self.names, rule, one).is_ok())
    }

    pub fn is_on_target(&self, form: &Form<'_>) -> bool {
        self.cell.is_none_or(|cell| form.on.contains(cell))
    }

    /// Orders other names by how well they would do here: least if the operands fit on the target.
    pub fn unfitness(&self, entry: &Entry, pick: &[u8]) -> (bool, bool) {
        let forms = entry.forms_of(pick);
        forms
            .iter()
            .map(|form| (!self.fits(form), !self.is_on_target(form)))
            .min()
            .unwrap_or((true, true))
    }
}
