//! What an operand is to its instruction, and a value for it with which the instruction runs.

use super::lowered::{Lowered, position_of};
use llvm_ir_parser::Type;
use ptx_explorer_launch::{
    Element,
    tensor_map::{Mode, TensorMap},
};
use ptx_explorer_ptx::{Effect, Opcode, Operand};

/// The bytes of the box of [`tensor_map`].
pub const BOX_BYTES: u64 = 64;
const MATRIX_MOVES: &[Opcode] = &[Opcode::Ldmatrix, Opcode::Stmatrix, Opcode::Movmatrix];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Global,
    Shared,
    Barrier,
    Map,
}

/// The type of a buffer's elements, and how many of them make one value.
pub fn elements(ty: &Type) -> Result<(Element, u64), String> {
    let element = match ty.scalar() {
        Type::Int(1 | 8) => Element::U8,
        Type::Int(16) => Element::I16,
        Type::Int(32) => Element::I32,
        Type::Int(64) | Type::Ptr(_) => Element::I64,
        Type::Half => Element::F16,
        Type::BFloat => Element::Bf16,
        Type::Float => Element::F32,
        Type::Double => Element::F64,
        _ => return Err(format!("a value of type `{ty}` cannot be given")),
    };
    Ok((element, if let Type::Vector(lanes, _) = ty { (*lanes).into() } else { 1 }))
}

/// What an operand is to the PTX.
pub fn role(ty: &Type, position: usize, ptx: &Lowered<'_>) -> Role {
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
        || ptx.has_opcode(&[Opcode::Mapa, Opcode::Getctarank])
    {
        Role::Shared
    } else {
        Role::Global
    }
}

/// That of a matrix with no gaps.
fn wmma_stride(ptx: &Lowered<'_>) -> &'static str {
    let (m, n) = match () {
        () if ptx.has("m32n8k16") => ("32", "8"),
        () if ptx.has("m8n32k16") => ("8", "32"),
        () => ("16", "16"),
    };
    match ptx.has("row") {
        true if ptx.has("a") => "16",
        true => n,
        false if ptx.has("b") => "16",
        false => m,
    }
}

pub fn default_value(
    name: &str,
    ty: &Type,
    role: Role,
    position: usize,
    ptx: &Lowered<'_>,
) -> String {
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
        _ if is(Opcode::Wmma) && !ptx.has("mma") && last == Some(position) => wmma_stride(ptx),
        _ if ptx.has_opcode(&[Opcode::Mma, Opcode::Wmma, Opcode::Wgmma]) => "1",
        _ if first.is_some_and(|name| name.has_effect(Effect::Convergent)) => "lane",
        _ if ty.scalar().is_float() => ["1.5", "2.25", "-0.5"][position % 3],
        _ => ["7", "3", "2"][position % 3],
    }
    .into()
}

pub fn tensor_map(buffer: &str, ptx: &Lowered<'_>) -> TensorMap {
    let rank = (1..=5).find(|rank| ptx.has(&format!("{rank}d"))).unwrap_or(1);
    let sides =
        |first: u64, second: u64, rest: u64| [first, second, rest, rest, rest][..rank].to_vec();
    let map =
        TensorMap { buffer: Some(buffer.into()), dims: sides(16, 2, 2), ..TensorMap::default() };
    match ptx.has("im2col") || ptx.has("im2col_no_offs") {
        true => TensorMap {
            mode: Mode::Im2col,
            lower: vec![0; rank - 2],
            upper: vec![0; rank - 2],
            channels: 8,
            pixels: 2,
            ..map
        },
        false => TensorMap { box_dims: sides(if rank == 1 { 16 } else { 8 }, 2, 1), ..map },
    }
}
