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
        // A `q` register has two.
        let words_of = |scalars: &[(usize, u32)]| match scalars.iter().map(|it| it.1).sum::<u32>() {
            1..=64 => Ok(1),
            128 if scalars.len() == 2 => Ok(2),
            _ => Err(unknown()),
        };
        let (mut rest, mut results, mut registers) = (current.to, Vec::new(), Vec::new());
        for ty in types {
            let own = rest.split_off(..self.scalars(ty)?.len()).ok_or_else(unknown)?;
            let scalars = self.sized(own, ty)?;
            registers.push(self.code.registers(words_of(&scalars)?));
            results.push(scalars);
        }
        let mut spellings: Vec<_> =
            (0..outputs.len() + inputs.len()).map(operand_register).collect();
        for (constraint, operand) in inputs.iter().zip(&current.it.operands) {
            let value = self.value(operand)?;
            let scalars = self.sized(&value, &operand.ty.ty)?;
            let mut words =
                if words_of(&scalars)? == 1 { vec![self.packed(&scalars)] } else { value };
            if let Ok(tied) = constraint.parse::<usize>() {
                let output = registers[..outputs.len()].get(tied).ok_or_else(unknown)?;
                for (&to, &from) in output.iter().zip(&words) {
                    self.code.push(Op::Move { to, from });
                }
                words.clone_from(output);
            } else if let Some(number) =
                operand.integer().filter(|_| matches!(*constraint, "n" | "i"))
            {
                spellings[registers.len()] = number.to_string();
            }
            self.code.predicates.extend(
                (*constraint == "b" && !self.code.is_constant(words[0])).then_some(words[0]),
            );
            registers.push(words);
        }
        let text = as_ptx(asm.template, &spellings).ok_or_else(unknown)?;
        let bound: HashMap<_, _> = registers
            .iter()
            .enumerate()
            .map(|(at, words)| (operand_register(at), words.clone()))
            .collect();
        let statements = statements(&text);
        self.hold_to_target(&statements)?;
        ptx::assemble(self.code, &statements, bound, &self.symbols.addresses);
        for (scalars, words) in results.iter().zip(registers) {
            let words: Vec<_> = words.into_iter().map(|word| (word, 64)).collect();
            self.code.repack(scalars, &words);
        }
        Ok(())
    }
}
