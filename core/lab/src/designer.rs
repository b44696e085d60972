//! What the tensor-map designer shows of a map and one box of it.

use crate::export;
use ptx_explorer_launch::{
    Launch,
    tensor_map::{CHUNK, Interleave, Mode, Swizzle, TensorMap, Verdict},
};
use ptx_explorer_ptx::{Sm, SmKind};
use std::collections::BTreeSet;

/// The elements of a box that are listed.
const SHOWN_CELLS: usize = 16_384;
const BANKS: u64 = 32;
/// The values of a packed type come in groups of so many.
const GROUP: u64 = 16;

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
    /// The values in one cell: 16 of a packed type, and otherwise 1.
    pub cell_elements: u64,
    /// By how much the first coordinate of a corner can change.
    pub corner_multiple: u64,
    pub cells: Vec<Cell>,
    pub total_cells: u64,
    pub conflicts: Vec<Conflicts>,
    /// The driver call, in C.
    pub encode: String,
    /// A kernel that loads the box and copies it out.
    pub kernel: String,
    pub launch: Launch,
    /// The target on which the kernel runs, if the default one lacks this map.
    pub sm: Option<Sm>,
}

/// An element of the box, or a group of packed ones.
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
    let (size, pitch, rows) = (map.element.element().bytes() as u64, map.row_pitch(), map.rows());
    let read =
        |count: u64, step: u64, size| ways((0..count).map(|lane| swizzle.apply(lane * step)), size);
    Conflicts {
        swizzle,
        allowed: map.problems().is_empty(),
        row: read((map.row_bytes() / size).min(32), size, size),
        column: read(rows.min(32), pitch, size),
        matrix: ways((0..rows.min(8)).map(|row| swizzle.apply(row * pitch) & !(CHUNK - 1)), CHUNK),
    }
}

fn layout(map: &TensorMap, corner: &[i64], offsets: &[i64]) -> Layout {
    let (multiple, mut corner_problems) = (map.corner_multiple(), Vec::new());
    let is_aligned = corner[0] % multiple as i64 == 0;
    if !is_aligned {
        let bytes = (multiple * map.unit_bits() / 8).max(CHUNK);
        corner_problems.push(format!("A box starts on a {bytes}-byte boundary: make the first coordinate a multiple of {multiple}. The card faults otherwise."));
    }
    if corner.iter().any(|&coordinate| coordinate < 0) {
        corner_problems.push(
            "A load may start here, but a store may not: it takes no negative coordinate.".into(),
        );
    }
    let is_plain = map.mode == Mode::Tile && !map.element.is_packed();
    let is_known = is_plain || map.interleave == Interleave::None;
    if !is_known {
        corner_problems.push(
            "How im2col or a packed type lays out an interleaved tensor has not been recorded, so it is not shown."
                .into(),
        );
    }
    let halo_problem = map.halo_problem(offsets);
    corner_problems.extend(halo_problem.iter().map(|it| format!("The card faults: {it}.")));
    let rows = if halo_problem.is_some() { map.rows() } else { map.loaded_rows(offsets) };
    let expected_bytes = map.transaction_bytes() / map.rows() * rows;
    let cell_elements = if map.element.is_packed() && is_known { GROUP } else { 1 };
    let unit = map.interleave.bytes().unwrap_or(cell_elements * map.element.shared_bits() / 8);
    let is_shown = is_aligned && is_known && halo_problem.is_none() && expected_bytes <= 1 << 20;
    let chunks = if is_shown { map.chunks(corner, offsets) } else { Vec::new() };
    // An interleaved element may be two chunks.
    let starts = chunks.iter().filter(|chunk| chunk.shared.is_multiple_of(unit));
    let cells = starts.flat_map(|chunk| {
        (0..CHUNK).step_by(unit as usize).map(move |byte| {
            let mut at = chunk.coordinates[..map.rank()].to_vec();
            let shared = map.swizzle.apply(chunk.shared + byte);
            at[0] += (byte / unit * cell_elements) as i64;
            Cell { at, shared, bank: shared / 4 % BANKS, inside: byte < chunk.inside }
        })
    });
    let shared_bytes = rows * map.row_pitch();
    let (kernel, launch) = export::kernel(map, corner, offsets, [expected_bytes, shared_bytes]);
    Layout {
        corner_problems,
        expected_bytes,
        shared_bytes,
        alignment: map.swizzle.period(),
        row_pitch: map.row_pitch(),
        unit_bytes: unit,
        cell_elements,
        corner_multiple: multiple,
        cells: cells.take(SHOWN_CELLS).collect(),
        total_cells: rows * map.row_bytes() / unit,
        conflicts: Swizzle::ALL.map(|swizzle| conflicts(map, swizzle)).into(),
        encode: export::encode_call(map),
        kernel,
        launch,
        sm: map.blackwell_field().map(|_| Sm::new(100, SmKind::Architecture)),
    }
}

/// Coordinates and im2col offsets that are not given are zero.
pub fn design(map: &TensorMap, corner: &[i32], offsets: &[u16]) -> Design {
    let verdict = map.verdict();
    let corner: Vec<_> =
        (0..map.rank()).map(|at| corner.get(at).map_or(0, |&one| one.into())).collect();
    let spatial = map.mode.offsets(map.rank());
    let kept = (1 << map.corner_bits().unwrap_or(16)) - 1;
    let offsets: Vec<_> =
        (0..spatial).map(|at| offsets.get(at).map_or(0, |&one| i64::from(one) & kept)).collect();
    Design { layout: verdict.valid.then(|| layout(map, &corner, &offsets)), verdict }
}
