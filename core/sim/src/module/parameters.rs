//! The `.param` space. A call passes each parameter as 64-bit words, and a `.param` stays in such
//! registers unless its address is taken. A kernel's are in the parameter bank.

use crate::{
    address::Space,
    bits::{little_endian, mask, signed},
    code::CodeBuilder,
    program::{Op, Reg},
    ptx::{self, Assembler, Binding, Semantics, named_address},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{
    Function, Instruction, InstructionName, Opcode, Operand, ScalarType, StateSpace, TypeKind,
};
use std::collections::HashSet;

const WORD_BYTES: u64 = 8;

/// A `ld.param` or a `st.param` of `[name + offset]`.
struct Access<'i, 'a> {
    loads: bool,
    name: &'a str,
    offset: u64,
    ty: ScalarType,
    lanes: usize,
    values: &'i Operand<'a>,
}

/// The names in a function that stand for more than a parameter's value.
pub fn addressed<'a>(function: &Function<'a>) -> HashSet<&'a str> {
    let others = function
        .instructions()
        .filter(|it| it.name.opcode != Opcode::Call && Access::of(it).is_none());
    others.flat_map(|it| &it.operands).flat_map(Operand::words).collect()
}

pub fn word_count(bytes: u64) -> usize {
    bytes.div_ceil(WORD_BYTES) as usize
}

/// The words of a register that is passed, whose parts have `bits` each.
pub fn packed(code: &mut CodeBuilder, parts: Vec<Reg>, bits: u32) -> Vec<Reg> {
    if parts.len() == 1 || bits >= 64 {
        return parts;
    }
    let words = code.registers((parts.len() * bits as usize).div_ceil(64));
    code.repack(&sized(&words, 64), &sized(&parts, bits));
    words
}

/// The inverse of [`packed`].
pub fn unpack(code: &mut CodeBuilder, parts: &[Reg], bits: u32, words: &[Reg]) {
    code.repack(&sized(parts, bits.min(64)), &sized(words, 64));
}

fn sized(registers: &[Reg], bits: u32) -> Vec<(Reg, u32)> {
    registers.iter().map(|&register| (register, bits)).collect()
}

/// Loads or stores the words of a parameter that is at `pointer` in local memory.
pub fn transfer(code: &mut CodeBuilder, loads: bool, pointer: Reg, words: &[Reg], bytes: u64) {
    let offsets = (0..bytes).step_by(WORD_BYTES as usize);
    let part =
        |(&word, at): (&Reg, u64)| (word, at as usize, (bytes - at).min(WORD_BYTES) as usize);
    let address = ptx::generic(code, pointer, Space::Local);
    ptx::transfer(
        code,
        loads,
        address,
        words.iter().zip(offsets).map(part).collect(),
        1,
        Semantics::Weak,
    );
}

impl<'i, 'a> Access<'i, 'a> {
    fn of(instruction: &'i Instruction<'a>) -> Option<Self> {
        let (loads, address, values) = match (instruction.name.opcode, &instruction.operands[..]) {
            (Opcode::Ld, [values, address]) => (true, address, values),
            (Opcode::St, [address, values]) => (false, address, values),
            _ => return None,
        };
        instruction.name.spaces().find(|space| space.is_param())?;
        let (name, offset) = named_address(address)?;
        let ty = instruction.name.types().next().filter(|ty| ty.bits() >= 8)?;
        Some(Self {
            loads,
            name,
            offset,
            ty,
            lanes: instruction.name.vector_length().unwrap_or(1),
            values,
        })
    }

    /// Of each register that it loads or stores.
    fn bits(&self) -> u32 {
        self.ty.bits().min(64)
    }

    /// Each register with its offset, if all lie within so many bytes and are aligned.
    fn parts(&self, assembler: &mut Assembler<'_>, bytes: u64) -> Result<Vec<(Reg, u64)>> {
        let (registers, name) = (assembler.registers(self.values, Some(self.ty))?, self.name);
        if registers.len() != self.lanes.saturating_mul(self.ty.bits().div_ceil(64) as usize) {
            return Err(Stop::malformed(
                "the operand has another number of elements than the type",
            ));
        }
        if self.loads {
            assembler.require_writable(&registers)?;
        }
        let (size, offset) = (u64::from(self.bits() / 8), self.offset);
        if offset >= bytes || !offset.is_multiple_of(size) {
            let (offset, what) =
                (offset.cast_signed(), if offset < bytes { "misaligned in" } else { "outside" });
            return Err(Stop::malformed(format!(
                "byte {offset} is {what} `{name}`, which has {bytes} bytes"
            )));
        }
        // LLVM rounds a vector of three up to four, which may end past the parameter.
        let offsets = (offset..bytes).step_by(size as usize);
        Ok(registers.into_iter().zip(offsets).collect())
    }

    /// What a load makes of the low bits of a word.
    fn extension(&self) -> impl Fn(u64) -> u64 + use<> {
        let (bits, is_signed) = (self.bits(), self.ty.kind() == TypeKind::Signed);
        move |value| {
            if is_signed { signed(value, bits).cast_unsigned() } else { value & mask(bits) }
        }
    }

    fn in_registers(&self, assembler: &mut Assembler<'_>, words: &[Reg], bytes: u64) -> Result {
        for (register, offset) in self.parts(assembler, bytes)? {
            let (word, shift) = (words[(offset / WORD_BYTES) as usize], offset % WORD_BYTES * 8);
            let (code, field) = (&mut *assembler.code, mask(self.bits()) << shift);
            let fills_word =
                shift == 0 && u64::from(self.bits() / 8) >= (bytes - offset).min(WORD_BYTES);
            match self.loads {
                true if self.bits() == 64 => code.push(Op::Move { to: register, from: word }),
                true => {
                    let extend = self.extension();
                    code.pure(register, [word], move |[word]| extend(word >> shift));
                }
                false if fills_word => code.push(Op::Move { to: word, from: register }),
                false => code.pure(word, [word, register], move |[old, new]| {
                    old & !field | new << shift & field
                }),
            }
        }
        Ok(())
    }

    /// A kernel's argument is known before the run.
    fn of_argument(&self, assembler: &mut Assembler<'_>, argument: &[u8]) -> Result {
        if !self.loads {
            return Err(Stop::malformed(format!(
                "`{}` is a kernel's parameter, and cannot be written",
                self.name
            )));
        }
        for (to, offset) in self.parts(assembler, argument.len() as u64)? {
            let rest = &argument[offset as usize..];
            let value =
                self.extension()(little_endian(&rest[..rest.len().min(WORD_BYTES as usize)]));
            let from = assembler.code.constant(value);
            assembler.code.push(Op::Move { to, from });
        }
        Ok(())
    }
}

/// Emits an instruction that names the `.param` space.
///
/// `argument` gives the bytes at an address in the parameter bank. `has_local` tells whether the
/// function has a parameter in local memory, which a register may then point to.
pub fn instruction<'b>(
    assembler: &mut Assembler<'_>,
    instruction: &Instruction<'_>,
    argument: impl Fn(Reg) -> Option<&'b [u8]>,
    has_local: bool,
) -> Result {
    let mut is_local = has_local && !instruction.name.has("param::entry");
    if let Some(access) = Access::of(instruction) {
        match assembler.find(access.name) {
            Some(Binding::Parameter { words, bytes }) => {
                return access.in_registers(assembler, &words, bytes);
            }
            Some(Binding::Variable { space: Space::Local, .. }) => is_local = true,
            Some(Binding::Variable { address, .. }) => {
                if let Some(bytes) = argument(address) {
                    return access.of_argument(assembler, bytes);
                }
            }
            _ => {}
        }
    }
    let respelt = |part| match StateSpace::parse(part) {
        Some(space) if space.is_param() && is_local => "local",
        _ => part,
    };
    let text = instruction.name.parts().map(respelt).collect::<Vec<_>>().join(".");
    assembler.instruction(&Instruction { name: InstructionName::new(&text), ..instruction.clone() })
}
