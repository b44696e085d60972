//! What an operand is to its instruction, and a value for it with which the instruction runs.

use super::{
    fragments,
    lowered::{Lowered, position_of},
    subject,
    tensor_maps::is_gathered,
};
use llvm_ir_parser::Type;
use ptx_explorer_ptx::{Effect, Opcode, Operand};

const MATRIX_MOVES: &[Opcode] = &[Opcode::Ldmatrix, Opcode::Stmatrix, Opcode::Movmatrix];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Global,
    Shared,
    Barrier,
    Map,
}

/// What an operand is to the PTX.
pub fn role(
    subject::Operand { position, ty, .. }: subject::Operand<'_>,
    ptx: &Lowered<'_>,
) -> Role {
    let Type::Ptr(space) = ty else { return Role::Value };
    let is_own = |operand: &Operand<'_>| position_of(operand) == Some(position);
    let mut addresses = ptx.operands().filter_map(|operand| match operand {
        Operand::Address(parts) => Some(&parts[..]),
        _ => None,
    });
    let is_map = addresses.clone().any(|parts| matches!(parts, [map, _coordinates] if is_own(map)));
    if is_map || ptx.has("tensormap") {
        Role::Map
    } else if ptx.has("mbarrier") && matches!(addresses.next_back(), Some([last]) if is_own(last)) {
        Role::Barrier
    } else if matches!(space, 3 | 7)
        || ptx.has_opcode(MATRIX_MOVES)
        || ptx.has_family("st.bulk")
        || ptx.has_opcode(&[Opcode::Mapa, Opcode::Getctarank])
    {
        Role::Shared
    } else {
        Role::Global
    }
}

pub fn default_value(operand: subject::Operand<'_>, role: Role, ptx: &Lowered<'_>) -> String {
    let subject::Operand { position, name, ty } = operand;
    let is = |opcode| ptx.has_opcode(&[opcode]);
    let is_copy = is(Opcode::Cp);
    // Where other instructions come first, the call's operands are theirs.
    let first = ptx.names().next();
    let is_barrier = first.is_some_and(|name| matches!(name.opcode, Opcode::Bar | Opcode::Barrier));
    // It stands in braces, or in an address beside its map.
    let is_coordinate = ptx.operands().any(|operand| {
        let list = match operand {
            Operand::Address(parts) => parts.get(1),
            other => Some(other),
        };
        let Some(Operand::Vector(all)) = list else { return false };
        all.iter().any(|it| position_of(it) == Some(position))
    });
    let (last, before_last) = (ptx.position_from_end(0), ptx.position_from_end(1));
    let is_clamp = is(Opcode::Shfl) && (before_last, last) == (Some(position), Some(0));
    match name {
        _ if role != Role::Value && ptx.has_opcode(MATRIX_MOVES) => "lane*16",
        _ if role != Role::Value => "0",
        _ if name.contains("mask") && is_copy => "1",
        _ if name.contains("mask") && ptx.has("sync") && last == Some(position) => "0xffffffff",
        _ if is_coordinate && is_gathered(ptx) => {
            let coordinates = ptx.operands().filter_map(|operand| match operand {
                Operand::Address(parts) => parts.get(1),
                _ => None,
            });
            let at = coordinates
                .flat_map(Operand::elements)
                .position(|it| position_of(it) == Some(position));
            ["0", "5", "2", "7", "3"][at.unwrap_or(0) % 5]
        }
        _ if is_copy && (is_coordinate || name.contains("hint")) => "0",
        _ if ptx.has_family("cp.async") && !ptx.has("bulk") => "4",
        _ if is_copy || ptx.has_family("st.bulk") => "64",
        _ if ptx.has("expect_tx") || ptx.has("complete_tx") => "64",
        _ if ptx.has("test_wait") || ptx.has("try_wait") => "0",
        _ if is(Opcode::Mapa) || name.contains("hint") => "0",
        _ if ptx.has("mbarrier") => "1",
        _ if *ty == Type::Int(1) => "1, 0, 0",
        _ if is_barrier && position == 0 => "0",
        _ if is_barrier => "32",
        _ if is_clamp && ptx.has("up") => "0",
        _ if is_clamp => "31",
        _ if is(Opcode::Shfl) && position > 1 => "1",
        _ if is(Opcode::Match) => "1, 2, 3",
        _ if is(Opcode::Wmma) && !ptx.has("mma") && last == Some(position) => {
            return fragments::stride(ptx);
        }
        _ if ptx.has("mma") => return fragments::factor(operand, ptx),
        _ if ptx.has_opcode(&[Opcode::Wmma, Opcode::Wgmma]) => "1",
        _ if first.is_some_and(|name| name.has_effect(Effect::Convergent)) => "lane",
        _ if ty.scalar().is_float() => ["1.5", "2.25", "-0.5"][position % 3],
        _ => ["7", "3", "2"][position % 3],
    }
    .into()
}
