//! What the tensor-map designer shows of a map and one box of it.

use crate::export;
use ptx_explorer_launch::{
    Launch,
    tensor_map::{CHUNK, Interleave, Mode, Swizzle, TensorMap, Verdict},
};
use std::collections::BTreeSet;

/// The elements of a box that are listed.
const SHOWN_CELLS: usize = 16_384;
const BANKS: u64 = 32;

pub struct Design {
    pub verdict: Verdict,
    /// Only for a map that the driver takes.
    pub layout: Option<Layout>,
}

pub struct Layout {
    /// Why a load or a store cannot start at this corner.
    pub corner_problems: Vec<String>,
    /// What a load counts on its barrier.
    pub expected_bytes: u64,
    pub shared_bytes: u64,
    pub alignment: u64,
    pub row_pitch: u64,
    /// Of one cell.
    pub unit_bytes: u64,
    pub cells: Vec<Cell>,
    pub total_cells: u64,
    pub conflicts: Vec<Conflicts>,
    /// The driver call, in C.
    pub encode: String,
    /// A kernel that loads the box and copies it out.
    pub kernel: String,
    pub launch: Launch,
}

/// An element of the box.
pub struct Cell {
    pub at: Vec<i64>,
    /// Its byte in a tile that is aligned to the swizzle's pattern.
    pub shared: u64,
    pub bank: u64,
    pub inside: bool,
}

/// How many times over a read takes its least possible time: 1 is free of conflicts.
#[derive(Debug, PartialEq, Eq)]
pub struct Conflicts {
    pub swizzle: Swizzle,
    /// The driver takes the map with this swizzle.
    pub allowed: bool,
    /// 32 lanes read neighbouring elements of a row.
    pub row: usize,
    /// 32 lanes read one element of each row.
    pub column: usize,
    /// 8 lanes read 16 bytes of each row, as `ldmatrix` does.
    pub matrix: usize,
}

fn ways(addresses: impl Iterator<Item = u64>, size: u64) -> usize {
    let words: BTreeSet<_> =
        addresses.flat_map(|address| address / 4..(address + size).div_ceil(4)).collect();
    let busiest =
        (0..BANKS).map(|bank| words.iter().filter(|&word| word % BANKS == bank).count()).max();
    busiest.unwrap_or(0).div_ceil(words.len().div_ceil(BANKS as usize).max(1))
}

fn conflicts(map: &TensorMap, swizzle: Swizzle) -> Conflicts {
    let map = TensorMap { swizzle, ..map.clone() };
    let (size, pitch, rows) = (map.element.bytes(), map.row_pitch(), map.rows());
    let read =
        |count: u64, step: u64, size| ways((0..count).map(|lane| swizzle.apply(lane * step)), size);
    Conflicts {
        swizzle,
        allowed: map.problems().is_empty(),
        row: read((map.row_bytes() / size).min(32), size, size),
        column: read(rows.min(32), pitch, size),
        matrix: read(rows.min(8), pitch, CHUNK),
    }
}

fn layout(map: &TensorMap, corner: &[i64], offsets: &[i64]) -> Layout {
    let (unit, mut corner_problems) = (map.unit_bytes(), Vec::new());
    let is_aligned = corner[0] * unit as i64 % CHUNK as i64 == 0;
    if !is_aligned {
        let multiple = CHUNK / unit;
        corner_problems.push(format!("A box starts on a 16-byte boundary: make the first coordinate a multiple of {multiple}. The card faults otherwise."));
    }
    if corner.iter().any(|&coordinate| coordinate < 0) {
        corner_problems.push(
            "A load may start here, but a store may not: it takes no negative coordinate.".into(),
        );
    }
    let is_known = map.mode == Mode::Tile || map.interleave == Interleave::None;
    if !is_known {
        corner_problems.push(
            "How im2col lays out an interleaved tensor has not been recorded, so it is not shown."
                .into(),
        );
    }
    let is_shown = is_aligned && is_known && map.transaction_bytes() <= 1 << 20;
    let chunks = if is_shown { map.chunks(corner, offsets) } else { Vec::new() };
    // An interleaved element may be two chunks.
    let starts = chunks.iter().filter(|chunk| chunk.shared.is_multiple_of(unit));
    let cells = starts.flat_map(|chunk| {
        (0..CHUNK).step_by(unit as usize).map(move |byte| {
            let mut at = chunk.coordinates[..map.rank()].to_vec();
            let shared = map.swizzle.apply(chunk.shared) + byte;
            at[0] += (byte / unit) as i64;
            Cell { at, shared, bank: shared / 4 % BANKS, inside: byte < chunk.inside }
        })
    });
    let (kernel, launch) = export::kernel(map, corner, offsets);
    Layout {
        corner_problems,
        expected_bytes: map.transaction_bytes(),
        shared_bytes: map.shared_bytes(),
        alignment: map.swizzle.period(),
        row_pitch: map.row_pitch(),
        unit_bytes: unit,
        cells: cells.take(SHOWN_CELLS).collect(),
        total_cells: map.transaction_bytes() / unit,
        conflicts: Swizzle::ALL.map(|swizzle| conflicts(map, swizzle)).into(),
        encode: export::encode_call(map),
        kernel,
        launch,
    }
}

/// Coordinates and im2col offsets that are not given are zero.
pub fn design(map: &TensorMap, corner: &[i32], offsets: &[u16]) -> Design {
    let verdict = map.verdict();
    let corner: Vec<_> =
        (0..map.rank()).map(|at| corner.get(at).map_or(0, |&one| one.into())).collect();
    let spatial = if map.mode == Mode::Im2col { map.rank().saturating_sub(2) } else { 0 };
    let kept = (1 << map.corner_bits().unwrap_or(16)) - 1;
    let offsets: Vec<_> =
        (0..spatial).map(|at| offsets.get(at).map_or(0, |&one| i64::from(one) & kept)).collect();
    Design { layout: verdict.valid.then(|| layout(map, &corner, &offsets)), verdict }
}
