//! Binds the operands of inline asm to registers.

use super::{
    body::{Body, Current},
    measured,
};
use crate::{
    program::Op,
    ptx,
    stop::{Result, Stop},
};
use llvm_ir_parser::{Type, tree::InlineAsm, unescape};
use ptx_explorer_grammar::{Binding, judge, shipped};
use ptx_explorer_ptx::{
    Statement,
    asm::{Reference, expand, operand_register},
    statements,
};
use std::collections::HashMap;

/// The template as PTX, with `operands` for `$0`, `$1` and so on.
fn as_ptx(template: &str, operands: &[String]) -> Option<String> {
    expand(&String::from_utf8_lossy(&unescape(template)), |reference, text| match reference {
        Reference::Operand(number) => operands.get(number).cloned(),
        Reference::Dollar => Some("$".into()),
        // Labels are local to one statement here, so one number serves.
        Reference::UniqueId => Some("0".into()),
        Reference::Dialect => Some(text.into()),
        Reference::Malformed if text == "$" => Some(text.into()),
        Reference::Special | Reference::Malformed => None,
    })
}

impl<'a> Body<'_, 'a> {
    /// Refuses the instructions and special registers that the target lacks.
    fn hold_to_target(&mut self, statements: &[Statement<'_>]) -> Result {
        let (target, grammar) = (self.job.target, shipped());
        let cell = target.cell().ok_or_else(|| measured::not_lowered(target, "inline asm"))?;
        for statement in statements.iter().filter(|_| grammar.judges(cell)) {
            let requires = judge(grammar, statement, &|_| Binding::Unknown, Some(cell)).requires;
            if let Some(lacked) = requires.iter().find(|one| !one.on.contains(cell)) {
                return Err(measured::not_assembled(target, &format!("`{}`", lacked.of)));
            }
        }
        Ok(())
    }

    pub fn asm(&mut self, current: &Current<'_, 'a>, asm: &InlineAsm<'a>) -> Result {
        let unknown = || {
            Stop::unsupported(format!("inline asm with the constraints \"{}\"", asm.constraints))
        };
        let constraints = asm
            .constraints
            .split(',')
            .map(str::trim)
            .filter(|one| !one.is_empty() && !one.starts_with('~'));
        let (outputs, inputs): (Vec<_>, Vec<_>) = constraints.partition(|one| one.starts_with('='));
        let types = match self.module.resolve(current.ty) {
            Type::Struct(fields) => &fields[..],
            Type::Void => &[],
            one => std::slice::from_ref(one),
        };
        if asm.constraints.contains('*')
            || outputs.len() != types.len()
            || inputs.len() != current.it.operands.len()
        {
            return Err(unknown());
        }
        let fits = |scalars: &[(usize, u32)]| {
            (1..=64).contains(&scalars.iter().map(|(_, bits)| bits).sum::<u32>())
        };
        let mut registers = self.code.registers(outputs.len());
        let mut spellings: Vec<_> =
            (0..outputs.len() + inputs.len()).map(operand_register).collect();
        for (constraint, operand) in inputs.iter().zip(&current.it.operands) {
            let value = self.value(operand)?;
            let scalars = Some(self.sized(&value, &operand.ty.ty)?)
                .filter(|scalars| fits(scalars))
                .ok_or_else(unknown)?;
            let mut register = self.packed(&scalars);
            if let Ok(tied) = constraint.parse::<usize>() {
                let to = *registers[..outputs.len()].get(tied).ok_or_else(unknown)?;
                self.code.push(Op::Move { to, from: std::mem::replace(&mut register, to) });
            } else if let Some(number) =
                operand.integer().filter(|_| matches!(*constraint, "n" | "i"))
            {
                spellings[registers.len()] = number.to_string();
            }
            self.code.predicates.extend(
                (*constraint == "b" && !self.code.is_constant(register)).then_some(register),
            );
            registers.push(register);
        }
        let text = as_ptx(asm.template, &spellings).ok_or_else(unknown)?;
        let bound: HashMap<_, _> = registers
            .iter()
            .enumerate()
            .map(|(at, &register)| (operand_register(at), register))
            .collect();
        let statements = statements(&text);
        self.hold_to_target(&statements)?;
        ptx::assemble(self.code, &statements, bound, &self.symbols.addresses);
        let mut rest = current.to;
        for (ty, word) in types.iter().zip(registers) {
            let own = rest.split_off(..self.scalars(ty)?.len()).ok_or_else(unknown)?;
            let scalars = Some(self.sized(own, ty)?).filter(|scalars| fits(scalars));
            self.code.repack(&scalars.ok_or_else(unknown)?, &[(word, 64)]);
        }
        Ok(())
    }
}
