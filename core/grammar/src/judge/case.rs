//! One instruction before the judge.

use super::{fit::fit, seen::Names};
use ptx_explorer_measured::{
    Cell,
    grammar::{Entry, Form, OperandRule, Usual},
};
use ptx_explorer_ptx::{Instruction, Opcode, Operand};

pub struct Case<'g, 'n, 'a> {
    pub names: Names<'g, 'n>,
    pub instruction: &'n Instruction<'a>,
    /// The text of each operand.
    pub texts: Vec<&'a str>,
    pub statement: &'a str,
    pub cell: Option<Cell>,
}

/// How badly another name would do with the same operands. The best is the least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unfitness {
    pub is_unfit: bool,
    /// The target lacks it.
    pub is_elsewhere: bool,
    pub odd_widths: usize,
}

impl<'a> Case<'_, '_, 'a> {
    pub fn name(&self) -> &'a str {
        self.instruction.name.text
    }

    /// The operands of a call are held against its callee, and not against the grammar.
    pub fn fits(&self, form: &Form<'_>) -> bool {
        let given = &self.instruction.operands;
        // What ptxas makes of a texture with its own sampler depends on the mode of texturing.
        let has_sampler = matches!(self.instruction.name.opcode, Opcode::Tex | Opcode::Tld4)
            && matches!(given.get(1), Some(Operand::Address(parts)) if parts.len() == 3);
        self.instruction.name.opcode == Opcode::Call
            || has_sampler && form.operands.len() == given.len()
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

    /// How many registers are not as wide as the form's usual ones.
    fn odd_widths(&self, form: &Form<'_>) -> usize {
        let is_odd = |(rule, operand): &(&&OperandRule, &Operand<'_>)| {
            let (OperandRule::Scalar { usual: Usual::Of(usual), .. }
            | OperandRule::Vector { usual: Usual::Of(usual), .. }) = rule
            else {
                return false;
            };
            let first =
                operand.elements().first().and_then(|first| self.names.see(first).kind()?.bits());
            first.is_some() && first != usual.bits()
        };
        form.operands.iter().zip(&self.instruction.operands).filter(is_odd).count()
    }

    pub fn unfitness(&self, entry: &Entry, pick: &[u8]) -> Unfitness {
        let of_form = |form: &Form<'_>| Unfitness {
            is_unfit: !self.fits(form),
            is_elsewhere: !self.is_on_target(form),
            odd_widths: self.odd_widths(form),
        };
        entry
            .forms_of(pick)
            .iter()
            .map(of_form)
            .min()
            .unwrap_or(Unfitness { is_unfit: true, ..Unfitness::default() })
    }
}
