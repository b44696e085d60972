//! Recognises the instructions that only move or widen parameters and results.
//!
//! Types decide, not opcodes alone: `mov.b64 {a, b}, x` is convention when `x` is a vector of two
//! floats, and is the call itself when `x` is a double.

use super::{
    classes::Classes,
    layout::{Leaf, leaves},
};
use crate::call::Call;
use ptx_explorer_ptx::{
    Instruction, InstructionName, Opcode, Operand, ScalarType, StateSpace, Statement,
};
use std::collections::HashMap;

/// Bytes of a parameter or of the result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub offset: usize,
    pub size: usize,
}

#[derive(Default)]
pub struct Bindings<'a> {
    /// Registers that hold an operand, with its position.
    pub operands: HashMap<&'a str, (usize, Place)>,
    pub results: HashMap<&'a str, Place>,
    /// A constant or an operand's register that is returned as it is.
    pub passed: Option<&'a str>,
    pub kept: Vec<&'a Statement<'a>>,
}

struct Finder<'a, 'b> {
    found: Bindings<'a>,
    operand_leaves: Vec<Vec<Leaf>>,
    result_leaves: Vec<Leaf>,
    parameters: &'b [usize],
    classes: &'b Classes<'b>,
    moves_are_convention: bool,
}

impl<'a> Bindings<'a> {
    /// `parameters` gives the operand's position for each parameter of the function.
    pub fn find(
        code: &[&'a Statement<'a>],
        call: &Call<'_>,
        parameters: &[usize],
        classes: &Classes<'_>,
        moves_are_convention: bool,
    ) -> Self {
        let mut finder = Finder {
            found: Self::default(),
            operand_leaves: call.operands.iter().map(|(ty, _)| leaves(ty)).collect(),
            result_leaves: leaves(&call.result),
            parameters,
            classes,
            moves_are_convention,
        };
        let mut kept = code.to_vec();
        kept.retain(|line| line.instruction().and_then(|one| finder.incoming(one)).is_none());
        kept.reverse();
        kept.retain(|line| line.instruction().and_then(|one| finder.outgoing(one)).is_none());
        kept.reverse();
        Self { kept, ..finder.found }
    }
}

/// For `ld.param` or `st.param`, as `opcode` says: the bytes of each element that it moves.
fn parameter_access(name: InstructionName<'_>, opcode: Opcode) -> Option<usize> {
    let space = StateSpace::parse(name.modifiers().next()?)?;
    let bytes = name.types().last()?.bits() as usize / 8;
    (name.opcode == opcode && space.is_param()).then_some(bytes)
}

/// The widths of `cvt.u64.u32`: (64, 32). `None` for any conversion that rounds or saturates.
fn integer_conversion(name: InstructionName<'_>) -> Option<(usize, usize)> {
    let bits = |word| Some(ScalarType::parse(word).filter(|ty| ty.is_integer())?.bits() as usize);
    let [to, from] = name.modifiers().collect::<Vec<_>>()[..] else { return None };
    Some((bits(to)?, bits(from)?))
}

/// Whether `and` with this number keeps exactly the low `bits`.
fn is_mask(number: &str, bits: usize) -> bool {
    bits < 32 && number.parse() == Ok((1u32 << bits) - 1)
}

/// The symbol and the offset of `[symbol+offset]`.
fn address<'a>(operand: &Operand<'a>) -> Option<(&'a str, usize)> {
    let Operand::Address(inner) = operand else { return None };
    match &inner[..] {
        [Operand::Symbol(symbol)] => Some((symbol, 0)),
        [Operand::Sum(symbol, offset)] => Some((symbol, offset.parse().ok()?)),
        _ => None,
    }
}

/// The equal parts of `whole`, if each of them starts a lane or a field.
fn lanes(whole: Place, count: usize, leaves: &[Leaf]) -> Option<Vec<Place>> {
    let size = whole.size.checked_div(count)?;
    let parts = (0..count).map(|index| Place { offset: whole.offset + index * size, size });
    parts.map(|part| leaves.iter().any(|leaf| leaf.offset == part.offset).then_some(part)).collect()
}

fn leaf_bits(leaves: &[Leaf], place: Place) -> Option<usize> {
    let leaf = leaves.iter().find(|leaf| leaf.offset == place.offset)?;
    Some(leaf.bits.min(place.size * 8))
}

impl<'a> Finder<'a, '_> {
    /// One of LLVM's own registers, as opposed to a special one or one of a `{ }` block.
    fn register(&self, operand: &Operand<'a>) -> Option<&'a str> {
        match operand {
            Operand::Register(name) => self.classes.width(name).map(|_| *name),
            _ => None,
        }
    }

    fn operand(&self, operand: &Operand<'a>) -> Option<(usize, Place)> {
        self.found.operands.get(self.register(operand)?).copied()
    }

    fn bind_operand(&mut self, to: &Operand<'a>, position: usize, place: Place) {
        if let Some(register) = self.register(to) {
            self.found.operands.insert(register, (position, place));
        }
    }

    /// Binds the destination if the instruction only brings an operand into a register.
    fn incoming(&mut self, instruction: &Instruction<'a>) -> Option<()> {
        let Instruction { guard: None, name, ref operands } = *instruction else { return None };
        let [to, from, rest @ ..] = &operands[..] else { return None };
        if let Some(size) = parameter_access(name, Opcode::Ld) {
            let (symbol, start) = address(from)?;
            let index: usize = symbol.rsplit_once("_param_")?.1.parse().ok()?;
            let position = *self.parameters.get(index)?;
            for (lane, to) in to.elements().iter().enumerate() {
                self.bind_operand(to, position, Place { offset: start + lane * size, size });
            }
            return Some(());
        }
        let (position, mut place) = self.operand(from.elements().first()?)?;
        let leaves = &self.operand_leaves[position];
        match (name.opcode, to, from) {
            (Opcode::Mov, Operand::Vector(parts), _) => {
                for (to, part) in parts.iter().zip(lanes(place, parts.len(), leaves)?) {
                    self.bind_operand(to, position, part);
                }
                return Some(());
            }
            (Opcode::Mov, _, Operand::Vector(parts)) => {
                place.size *= parts.len();
                let mut pairs = parts.iter().zip(lanes(place, parts.len(), leaves)?);
                pairs
                    .all(|(from, part)| self.operand(from) == Some((position, part)))
                    .then_some(())?;
            }
            _ => {
                let bits = leaf_bits(leaves, place)?;
                let convention = match (name.opcode, rest) {
                    (Opcode::Mov, []) => self.moves_are_convention,
                    (Opcode::Cvt, []) => integer_conversion(name)?.0 >= bits.max(place.size * 8),
                    (Opcode::And, [Operand::Number(mask)]) => is_mask(mask, bits),
                    (Opcode::Setp, [Operand::Number(number)]) => {
                        bits == 1
                            && matches!(
                                (name.modifiers().next()?, *number),
                                ("eq", "1") | ("ne", "0")
                            )
                    }
                    _ => false,
                };
                convention.then_some(())?;
            }
        }
        self.register(to)?;
        self.bind_operand(to, position, place);
        Some(())
    }

    fn bind_result(&mut self, from: &Operand<'a>, place: Place) {
        match from {
            Operand::Register(name) if !self.found.operands.contains_key(name) => {
                self.found.results.insert(name, place);
            }
            Operand::Register(text) | Operand::Number(text) => self.found.passed = Some(text),
            _ => {}
        }
    }

    /// Binds the source if the instruction only takes a result towards the return value.
    fn outgoing(&mut self, instruction: &Instruction<'a>) -> Option<()> {
        let Instruction { guard: None, name, ref operands } = *instruction else { return None };
        let [to, from, rest @ ..] = &operands[..] else { return None };
        if let Some(size) = parameter_access(name, Opcode::St) {
            let (_, start) = address(to).filter(|(symbol, _)| *symbol == "func_retval0")?;
            for (lane, from) in from.elements().iter().enumerate() {
                self.bind_result(from, Place { offset: start + lane * size, size });
            }
            return Some(());
        }
        let mut place = *self.found.results.get(self.register(to.elements().first()?)?)?;
        let bits = leaf_bits(&self.result_leaves, place)?;
        let source = match (name.opcode, from, rest) {
            (Opcode::Mov, Operand::Vector(parts), []) => {
                for (from, part) in
                    parts.iter().zip(lanes(place, parts.len(), &self.result_leaves)?)
                {
                    self.bind_result(from, part);
                }
                return Some(());
            }
            (Opcode::Mov, _, []) if to.elements().len() > 1 => {
                place.size *= to.elements().len();
                lanes(place, to.elements().len(), &self.result_leaves)?;
                from
            }
            (Opcode::Mov, _, []) if self.moves_are_convention => from,
            (Opcode::Cvt, _, [])
                if integer_conversion(name)
                    .is_some_and(|(to, from)| to >= from && from >= bits) =>
            {
                from
            }
            (Opcode::And, _, [Operand::Number(mask)]) if is_mask(mask, bits) => from,
            (Opcode::Selp, Operand::Number("1" | "-1"), [Operand::Number("0"), flag])
                if bits == 1 =>
            {
                flag
            }
            _ => return None,
        };
        self.register(source)?;
        self.bind_result(source, place);
        Some(())
    }
}
