//! The tensor that a TMA instruction is given, and the box that it copies.

use super::{
    asm::{WORD, word},
    builder::Builder,
    lowered::{Lowered, position_of},
    subject::Subject,
};
use llvm_ir_parser::{Opcode, Statement, Typed};
use ptx_explorer_launch::tensor_map::{GATHERED_ROWS, Mode, Swizzle, TensorMap};
use ptx_explorer_ptx::Operand;

/// The largest halo for which the tile of a wide load has room.
const HALO: i64 = 4;

pub fn is_gathered(ptx: &Lowered<'_>) -> bool {
    ptx.has("gather4") || ptx.has("scatter4")
}

/// Its rows have 16 words, of which a box takes 8.
pub fn tensor_map(buffer: &str, ptx: &Lowered<'_>) -> TensorMap {
    let rank = (1..=5).find(|rank| ptx.has(&format!("{rank}d"))).unwrap_or(1);
    let sides =
        |first: u64, second: u64, rest: u64| [first, second, rest, rest, rest][..rank].to_vec();
    let map =
        TensorMap { buffer: Some(buffer.into()), dims: sides(16, 2, 2), ..TensorMap::default() };
    match ptx.names().last().map(Mode::of).unwrap_or_default() {
        _ if is_gathered(ptx) => TensorMap { dims: vec![16, 16], box_dims: vec![8, 1], ..map },
        Mode::Tile => TensorMap { box_dims: sides(if rank == 1 { 16 } else { 8 }, 2, 1), ..map },
        mode => TensorMap {
            mode,
            lower: vec![0; mode.corners(rank)],
            upper: vec![0; mode.corners(rank)],
            channels: 8,
            pixels: 2,
            swizzle: if mode.is_wide() { Swizzle::B64 } else { Swizzle::None },
            ..map
        },
    }
}

/// The shared memory of a box that needs more than any other pointer gets.
pub fn tile_words(ptx: &Lowered<'_>) -> Option<u64> {
    let map = Some(tensor_map("", ptx)).filter(|map| map.mode == Mode::Im2colW128)?;
    Some(map.loaded_rows(&[HALO]) * map.row_pitch() / 4)
}

/// What a load counts on its barrier.
pub fn box_bytes(builder: &mut Builder<'_>, subject: &Subject<'_>) -> Typed {
    let (ptx, map) = (&subject.ptx, tensor_map("", &subject.ptx));
    let boxes = if is_gathered(ptx) { GATHERED_ROWS as u64 } else { 1 };
    let bytes = word(boxes * map.transaction_bytes());
    let halo = ptx.operands().find_map(|operand| match operand {
        Operand::Vector(offsets) if map.mode.is_wide() => position_of(offsets.first()?),
        _ => None,
    });
    let Some(halo) = halo else { return bytes };
    let each = word((map.loaded_rows(&[1]) - map.rows()) * map.row_bytes());
    let halo = Statement::cast(Opcode::ZExt, &subject.value(halo), &WORD);
    let halo = builder.define("halo.pixels", &WORD, halo);
    let more =
        builder.define("halo.bytes", &WORD, Statement::binary(Opcode::Mul, &halo, &each.value));
    builder.define("box.bytes", &WORD, Statement::binary(Opcode::Add, &more, &bytes.value))
}
