//! Holds the registers of inline asm against the places where its instructions have them.

use super::constraints::{Constraints, width};
use crate::{context::Context, finding::Finding};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::{
    Instruction, Opcode, Operand, OperandType, Role, StateSpace, TypeKind, asm::operand_number,
};
use ptx_explorer_source::Code;

/// An operand of the asm that a constraint puts in a register.
struct Bound<'a> {
    number: usize,
    letter: &'a str,
    bits: u64,
}

impl<'a> Bound<'a> {
    fn of(register: &str, constraints: &Constraints<'a>) -> Option<Self> {
        let number = operand_number(register)?;
        let letter = *constraints.letters.get(number)?;
        Some(Self { number, letter, bits: width(letter)? })
    }

    /// Those that are a whole operand of `instruction`, each with its position.
    fn all(instruction: &Instruction<'_>, constraints: &Constraints<'a>) -> Vec<(usize, Self)> {
        let bound = |(at, operand): (usize, &Operand<'_>)| {
            Some((at, Self::of(operand.word()?, constraints)?))
        };
        instruction.operands.iter().enumerate().filter_map(bound).collect()
    }
}

/// A register where the instruction takes a constant.
fn constant_fault(instruction: &Instruction<'_>, bound: &[(usize, Bound<'_>)]) -> Option<String> {
    let (_, Bound { number, letter, .. }) =
        bound.iter().find(|(at, _)| instruction.role(*at) == Role::Constant)?;
    let name = instruction.name;
    Some(format!(
        "`{name}` takes a constant for `${number}`, so its constraint is `n`, not `{letter}`"
    ))
}

/// Another kind of register where a predicate must stand.
fn predicate_fault(
    instruction: &Instruction<'_>,
    bound: &[(usize, Bound<'_>)],
    constraints: &Constraints<'_>,
) -> Option<String> {
    let guard = instruction.guard.and_then(|guard| Bound::of(guard.predicate, constraints));
    let operands = bound
        .iter()
        .filter(|(at, _)| instruction.operand_type(*at) == Some(OperandType::Predicate));
    let mut predicates = guard.iter().chain(operands.map(|(_, one)| one));
    let Bound { number, letter, .. } = predicates.find(|one| one.letter != "b")?;
    Some(format!("`${number}` stands for a predicate, so its constraint is `b`, not `{letter}`"))
}

/// A short address of global memory, or a vector of the wrong length.
fn access_fault(instruction: &Instruction<'_>, constraints: &Constraints<'_>) -> Option<String> {
    let name = instruction.name;
    if !matches!(name.opcode, Opcode::Ld | Opcode::St | Opcode::Atom | Opcode::Red)
        || name.has("async")
    {
        return None;
    }
    instruction.operands.iter().find_map(|operand| match operand {
        Operand::Address(inner) if name.spaces().any(|space| space == StateSpace::Global) => {
            let Bound { number, letter, bits } = Bound::of(inner.first()?.word()?, constraints)?;
            (bits < 64).then(|| format!(
                "an address in global memory has 64 bits, and `${number}` has the constraint `{letter}`"
            ))
        }
        Operand::Vector(given) => {
            let lanes = name.vector_length().filter(|&lanes| lanes != given.len())?;
            Some(format!("`{name}` takes {lanes} registers in its braces, not {}", given.len()))
        }
        _ => None,
    })
}

/// A register that is not as wide as the instruction's type says.
fn width_fault(
    cx: &Context<'_, '_>,
    instruction: &Instruction<'_>,
    bound: &[(usize, Bound<'_>)],
) -> Option<String> {
    let name = instruction.name;
    if name.types().any(|ty| matches!(ty.kind(), TypeKind::Predicate | TypeKind::ReducedFloat)) {
        return None;
    }
    let is_named = |one: &Operand<'_>| matches!(one, Operand::Register(name) if operand_number(name).is_none());
    let moves_named = name.opcode == Opcode::Mov && instruction.operands.iter().any(is_named);
    let has_typed_registers = || {
        let feature = cx.setup.release.feature(FeatureName::FloatRegisterInIntegerArithmetic);
        feature.is_some_and(|one| one.rejection.is_some())
    };
    for &(at, Bound { number, letter, bits }) in bound {
        let (ty, may_be_wider) = match instruction.operand_type(at) {
            _ if moves_named && at > 0 => continue,
            Some(OperandType::Exactly(ty)) => (ty, false),
            Some(OperandType::AtLeast(ty)) => (ty, true),
            _ => continue,
        };
        let needs = u64::from(ty.bits());
        if bits < needs || bits > needs && !may_be_wider {
            return Some(format!(
                "`{name}` takes {needs} bits for `${number}`, and its constraint `{letter}` is a register of {bits}"
            ));
        }
        if matches!(letter, "f" | "d") && ty.is_integer() && has_typed_registers() {
            return Some(format!(
                "`{name}` takes an integer for `${number}`, and its constraint `{letter}` is a float register"
            ));
        }
    }
    None
}

pub fn fault(
    cx: &Context<'_, '_>,
    instruction: &Instruction<'_>,
    constraints: &Constraints<'_>,
) -> Option<Finding> {
    let bound = Bound::all(instruction, constraints);
    if let Some(message) = constant_fault(instruction, &bound) {
        return Some(Finding::late_error(Code::NotConstant, message));
    }
    let message = predicate_fault(instruction, &bound, constraints)
        .or_else(|| access_fault(instruction, constraints))
        .or_else(|| width_fault(cx, instruction, &bound))?;
    Some(Finding::late_error(Code::AsmConstraint, message))
}
