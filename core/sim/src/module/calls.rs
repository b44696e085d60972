//! `call`: finds the callee and its signature, and passes the arguments and the results.

use super::{
    contents::variables,
    driver,
    link::Linked,
    parameters::{self, packed, unpack, word_count},
};
use crate::{
    address::Space,
    limits::PASSED_BYTES,
    program::{Action, Reg, Stack},
    ptx::{Assembler, Binding},
    stop::{Result, Stop},
    words::counted,
};
use ptx_explorer_ptx::{Declaration, Initial, Instruction, Operand, Signature};
use std::collections::HashMap;

/// Enough for any type among the variable arguments of a call.
const VARIADIC_ALIGNMENT: u64 = 16;

/// What a function's statements have declared for its calls.
#[derive(Default)]
pub struct Declared<'a> {
    /// By the label of a `.callprototype` or a `.calltargets`.
    pub signatures: HashMap<&'a str, Signature<'a>>,
    /// The size of each `.param` that is in local memory, by the register with its address.
    pub sizes: HashMap<Reg, u64>,
}

/// The bytes of a parameter or a result. `None` for the array that takes variable arguments.
pub fn size(formal: &Declaration<'_>) -> Result<Option<u64>> {
    match &variables(formal)?[..] {
        [one] if one.storage.bytes > Some(PASSED_BYTES) => {
            Err(Stop::limit(format!("`{}` is too large for a parameter", one.name)))
        }
        [one] => Ok(one.storage.bytes),
        _ => Err(Stop::malformed("a parameter has one name")),
    }
}

fn require_count(callee: &str, what: &str, wanted: usize, given: usize) -> Result {
    let has = counted(wanted as u64, what);
    match wanted == given {
        true => Ok(()),
        false => Err(Stop::malformed(format!("`{callee}` has {has}, and this call has {given}"))),
    }
}

fn require_size(operand: &Operand<'_>, formal: &Declaration<'_>, bytes: u64) -> Result {
    let Some(wanted) = size(formal)?.filter(|&wanted| word_count(wanted) != word_count(bytes))
    else {
        return Ok(());
    };
    let (name, has) = (operand.word().unwrap_or("the value"), counted(bytes, "byte"));
    Err(Stop::malformed(format!("`{name}` has {has}, and the function takes {wanted} there")))
}

impl<'a> Declared<'a> {
    /// The words of a register or a `.param`, with its size. `None` for any other variable.
    pub fn read(&self, assembler: &mut Assembler<'_>, binding: Binding) -> Option<(Vec<Reg>, u64)> {
        let bytes = self.size_of(&binding)?;
        let words = match binding {
            Binding::Parameter { words, .. } => words,
            Binding::Register { words, ty } => packed(assembler.code, words, ty.bits()),
            Binding::Variable { address, .. } => {
                let words = assembler.code.registers(word_count(bytes));
                parameters::transfer(assembler.code, true, address, &words, bytes);
                words
            }
        };
        Some((words, bytes))
    }

    /// The inverse of [`Self::read`].
    pub fn write(&self, assembler: &mut Assembler<'_>, binding: &Binding, from: &[Reg]) {
        match *binding {
            Binding::Parameter { ref words, .. } => assembler.code.copy(words, from),
            Binding::Register { ref words, ty } => unpack(assembler.code, words, ty.bits(), from),
            Binding::Variable { address, .. } => {
                let bytes = self.size_of(binding).unwrap_or(0);
                parameters::transfer(assembler.code, false, address, from, bytes);
            }
        }
    }

    fn size_of(&self, binding: &Binding) -> Option<u64> {
        match binding {
            Binding::Parameter { bytes, .. } => Some(*bytes),
            Binding::Register { words, ty } => {
                Some(words.len() as u64 * u64::from(ty.bits().min(64).div_ceil(8)))
            }
            Binding::Variable { address, space, .. } => {
                self.sizes.get(address).copied().filter(|_| *space == Space::Local)
            }
        }
    }

    fn argument(
        &self,
        assembler: &mut Assembler<'_>,
        operand: &Operand<'_>,
        formal: &Declaration<'_>,
    ) -> Result<(Vec<Reg>, u64)> {
        let binding = operand.word().and_then(|name| assembler.find(name));
        let (words, bytes) = match binding.and_then(|binding| self.read(assembler, binding)) {
            Some(passed) => passed,
            None => {
                let (parts, bits) = (
                    assembler.registers(operand, formal.ty)?,
                    formal.ty.map_or(64, |ty| ty.bits()),
                );
                let bytes = parts.len() as u64 * u64::from(bits.min(64).div_ceil(8));
                (packed(assembler.code, parts, bits), bytes)
            }
        };
        require_size(operand, formal, bytes).map(|()| (words, bytes))
    }

    /// Where a result goes.
    fn destination(
        &self,
        assembler: &mut Assembler<'_>,
        operand: &Operand<'_>,
        formal: &Declaration<'_>,
    ) -> Result<Binding> {
        let binding = match (operand.word().and_then(|name| assembler.find(name)), formal.ty) {
            (Some(binding), _) => binding,
            (None, Some(ty)) => {
                Binding::Register { words: assembler.registers(operand, None)?, ty }
            }
            (None, None) => return Err(Stop::malformed("a result of this function has no type")),
        };
        if let Binding::Register { words, .. } = &binding {
            assembler.require_writable(words)?;
        }
        let misplaced = || Stop::malformed("a result goes to a register or a `.param`");
        require_size(operand, formal, self.size_of(&binding).ok_or_else(misplaced)?)
            .map(|()| binding)
    }

    /// That of an indirect call, from a prototype, a list of targets or a table of functions.
    fn signature<'s>(
        &'s self,
        linked: &'s Linked<'_, 'a>,
        name: &str,
    ) -> Option<&'s Signature<'a>> {
        self.signatures.get(name).or_else(|| match linked.first_initial(name)? {
            Initial::Address { name, .. } => Some(linked.function(name)?.0),
            Initial::Constant(_) => None,
        })
    }

    pub fn call(
        &self,
        assembler: &mut Assembler<'_>,
        linked: &Linked<'_, 'a>,
        call: &Instruction<'_>,
    ) -> Result {
        let mut rest = &call.operands[..];
        let (outputs, callee, inputs) = (list(&mut rest), rest.split_off_first(), list(&mut rest));
        let callee = callee
            .and_then(Operand::word)
            .ok_or_else(|| Stop::malformed("this call names no function"))?;
        let (signature, is_defined) = match rest {
            [] => match linked.function(callee) {
                Some((_, Some(function))) if function.is_kernel => {
                    return Err(Stop::malformed(format!(
                        "`{callee}` is a kernel, and cannot be called"
                    )));
                }
                Some((signature, definition)) => (signature, definition.is_some()),
                None => return Err(Stop::malformed(format!("no function `{callee}` is declared"))),
            },
            [prototype] => {
                let missing = || {
                    Stop::malformed("an indirect call ends with a prototype or a list of targets")
                };
                (
                    prototype
                        .word()
                        .and_then(|name| self.signature(linked, name))
                        .ok_or_else(missing)?,
                    true,
                )
            }
            _ => return Err(Stop::malformed("the arguments of a call stand in parentheses")),
        };
        let is_variadic = signature.parameters.last().map(size).transpose()? == Some(None);
        let fixed = signature.parameters.len() - usize::from(is_variadic);
        require_count(
            callee,
            "parameter",
            fixed + usize::from(is_variadic && inputs.len() > fixed),
            inputs.len(),
        )?;
        require_count(callee, "result", signature.results.len(), outputs.len())?;

        let passed = inputs
            .iter()
            .zip(&signature.parameters)
            .map(|(it, formal)| self.argument(assembler, it, formal));
        let mut passed = passed.collect::<Result<Vec<_>>>()?;
        let extra = is_variadic.then(|| passed.split_off(fixed).pop().unwrap_or_default());
        let mut arguments: Vec<_> = passed.into_iter().flat_map(|(words, _)| words).collect();
        let stack_top = extra.map(|(words, bytes)| {
            let (top, pointer) = push(assembler, &words, bytes);
            arguments.push(pointer);
            top
        });

        let mut destinations = Vec::new();
        for (operand, formal) in outputs.iter().zip(&signature.results) {
            let binding = self.destination(assembler, operand, formal)?;
            destinations.push((word_count(self.size_of(&binding).unwrap_or(0)), binding));
        }
        let results = assembler.code.registers(destinations.iter().map(|(count, _)| count).sum());
        if is_defined {
            let target = assembler.register(callee)?;
            assembler.code.act(Action::Call, &[vec![target], arguments].concat(), &results);
        } else {
            driver::call(assembler.code, callee, &arguments, &results)?;
        }
        let mut start = 0;
        for (count, binding) in destinations {
            self.write(assembler, &binding, &results[start..start + count]);
            start += count;
        }
        if let Some(top) = stack_top {
            assembler.code.act(Action::Stack(Stack::Restore), &[top], &[]);
        }
        Ok(())
    }
}

/// Takes the results or the arguments off the front of a call's operands, if they stand there.
fn list<'i, 'a>(operands: &mut &'i [Operand<'a>]) -> &'i [Operand<'a>] {
    let [Operand::List(items), rest @ ..] = *operands else { return &[] };
    *operands = rest;
    items
}

/// Puts variable arguments on the stack. Gives where it ended before, and where they are.
fn push(assembler: &mut Assembler<'_>, words: &[Reg], bytes: u64) -> (Reg, Reg) {
    let code = &mut *assembler.code;
    let (top, size) = (code.produce(Action::Stack(Stack::Save), &[]), code.constant(bytes));
    let pointer = code.allocate(size, VARIADIC_ALIGNMENT);
    parameters::transfer(code, false, pointer, words, bytes);
    (top, pointer)
}
