//! Holds the registers of inline asm against the places where its instructions have them.

use super::{Constraints, constraints::width, text::operand_number};
use crate::{context::Cx, finding::Finding};
use ptx_explorer_ptx::{Instruction, Operand};
use ptx_explorer_source::Code;
use ptx_explorer_written::Trait;

/// The bits of a type such as `s32` or `bf16x2`.
fn bits(ty: &str) -> Option<u64> {
    let (scalar, lanes) = ty
        .split_once('x')
        .map_or(Some((ty, 1)), |(scalar, lanes)| Some((scalar, lanes.parse().ok()?)))?;
    let digits =
        ["bf", "b", "f", "s", "u"].into_iter().find_map(|kind| scalar.strip_prefix(kind))?;
    digits.parse::<u64>().ok()?.checked_mul(lanes)
}

/// A register that is not as wide as the instruction's type says.
fn width_fault(
    cx: &Cx<'_, '_>,
    instruction: &Instruction<'_>,
    constraints: &Constraints<'_>,
) -> Option<Finding> {
    let Instruction { opcode, operands, .. } = instruction;
    let types: Vec<&str> = opcode.split('.').skip(1).filter(|part| bits(part).is_some()).collect();
    let mnemonic = opcode.split('.').next()?;
    let is_special = operands
        .iter()
        .any(|one| matches!(one, Operand::Register(name) if operand_number(name).is_none()));
    // For each operand, its type and whether a wider register will do.
    let wanted = |at: usize| match (mnemonic, &types[..], at) {
        (_, [ty], _) if Trait::Uniform.of(opcode) => Some((*ty, false)),
        ("mov", [ty], _) if !is_special || at == 0 => Some((*ty, false)),
        ("activemask" | "shfl" | "mul" | "selp" | "popc", [ty], 0)
            if !opcode.contains("wide") && mnemonic != "popc" =>
        {
            Some((*ty, false))
        }
        ("ld", [ty], 0) | ("st", [ty], 1) | ("cvt", [ty, _], 0) | ("cvt", [_, ty], 1) => {
            Some((*ty, true))
        }
        _ => None,
    };
    operands.iter().enumerate().find_map(|(at, operand)| {
        let Operand::Register(register) = operand else { return None };
        let (number, (ty, may_be_wider)) = (operand_number(register)?, wanted(at)?);
        let letter = constraints.letters.get(number)?;
        let (has, needs) = (width(letter)?, bits(ty)?);
        let has_typed_registers = || {
            cx.setup.release.feature("float register in integer arithmetic").is_some_and(|one| one.rejection.is_some())
        };
        let message = if has < needs || has > needs && !may_be_wider {
            format!("`{opcode}` takes {needs} bits for `${number}`, and its constraint `{letter}` is a register of {has}")
        } else if ["f", "d"].contains(letter) && ty.starts_with(['s', 'u']) && has_typed_registers() {
            format!("`{opcode}` takes an integer for `${number}`, and its constraint `{letter}` is a float register")
        } else {
            return None;
        };
        Some(Finding::late_error(Code::AsmConstraint, message))
    })
}

/// A predicate, a constant, an address or a vector of the wrong kind.
fn kind_fault(instruction: &Instruction<'_>, constraints: &Constraints<'_>) -> Option<Finding> {
    let Instruction { guard, opcode, operands } = instruction;
    let parts: Vec<_> = opcode.split('.').collect();
    let letter = |register: &str| {
        let number = operand_number(register)?;
        Some((number, *constraints.letters.get(number).filter(|letter| width(letter).is_some())?))
    };
    let set = match (parts[0], operands.first()) {
        ("setp", Some(Operand::Register(first))) => Some(*first),
        _ => None,
    };
    let mut predicates = guard.map(|guard| guard.0).into_iter().chain(set).filter_map(letter);
    let is_access = ["ld", "st", "atom", "red"].contains(&parts[0]) && !opcode.contains("async");
    let lanes = parts.iter().find_map(|part| part.strip_prefix('v')?.parse::<usize>().ok());
    let of_access = |operand: &Operand<'_>| match operand {
        Operand::Address(inner) if parts.contains(&"global") => {
            let [Operand::Register(base), ..] = &inner[..] else { return None };
            let (number, letter) = letter(base).filter(|one| width(one.1) < Some(64))?;
            Some(format!(
                "an address in global memory has 64 bits, and `${number}` has the constraint `{letter}`"
            ))
        }
        Operand::Vector(given) if lanes? != given.len() => Some(format!(
            "`{opcode}` takes {} registers in its braces, not {}",
            lanes?,
            given.len()
        )),
        _ => None,
    };
    let constant = match operands.as_slice() {
        [Operand::Register(only)] if parts.contains(&"wait_group") || parts[0] == "setmaxnreg" => {
            letter(only)
        }
        [_, _, Operand::Register(size), ..]
            if matches!(parts[..], ["cp", "async", "ca" | "cg", ..]) =>
        {
            letter(size)
        }
        _ => None,
    };
    if let Some((number, letter)) = constant {
        let message = format!(
            "`{opcode}` takes a constant for `${number}`, so its constraint is `n`, not `{letter}`"
        );
        return Some(Finding::late_error(Code::NotConstant, message));
    }
    let message = predicates
        .find(|one| one.1 != "b")
        .map(|(number, letter)| {
            format!("`${number}` stands for a predicate, so its constraint is `b`, not `{letter}`")
        })
        .or_else(|| operands.iter().filter(|_| is_access).find_map(of_access))?;
    Some(Finding::late_error(Code::AsmConstraint, message))
}

pub fn fault(
    cx: &Cx<'_, '_>,
    instruction: &Instruction<'_>,
    constraints: &Constraints<'_>,
) -> Option<Finding> {
    kind_fault(instruction, constraints).or_else(|| width_fault(cx, instruction, constraints))
}
