//! The forms of `tcgen05` that no compiler's kernel at hand uses. Each test lays its operands out by
//! formulas of its own, not by the simulator's tables.

use crate::{run, values};
use ptx_explorer_launch::Element;
use serde_json::json;

const COLUMNS: usize = 96;
const TILE: usize = 32 << 10;
/// Where B starts in the tile, and how far apart the chunks of a row are.
const B: usize = 16 << 10;
const CHUNKS_APART: usize = 4096;

/// One block's memories. The tile is for descriptors with no swizzle.
#[derive(Clone)]
struct Block {
    tile: Vec<u8>,
    cells: Vec<[u32; COLUMNS]>,
}

impl Block {
    fn new() -> Self {
        Self { tile: vec![0; TILE], cells: vec![[0; COLUMNS]; 128] }
    }

    /// With each cell holding its lane and its column.
    fn numbered() -> Self {
        let row = |lane: usize| std::array::from_fn(|column| (1000 * lane + column) as u32);
        Self { cells: (0..128).map(row).collect(), ..Self::new() }
    }

    fn put(&mut self, matrix: usize, row: usize, bytes: &[u8]) {
        for (chunk, bytes) in bytes.chunks(16).enumerate() {
            self.tile[matrix + chunk * CHUNKS_APART + 16 * row..][..bytes.len()]
                .copy_from_slice(bytes);
        }
    }
}

/// Thread 0 of the first block runs `issued`, with `a` and `b` for descriptors. Then every thread
/// runs `then`, with its warp's address in `own`. Gives tensor memory as they leave it.
fn cells_after(blocks: &[Block], issued: &str, then: &str) -> Vec<Vec<[u32; COLUMNS]>> {
    let count = blocks.len();
    let sm = if then.contains(".red") { "sm_103a" } else { "sm_100a" };
    let commit = match count {
        1 => "b64 [done]",
        _ => "multicast::cluster.b64 [done], both",
    };
    let ptx = format!(
        ".version 8.8\n.target {sm}\n.address_size 64
        .entry k(.param .u64 tiles, .param .u64 cells) {{
        .shared .align 1024 .b8 tile[{TILE}]; .shared .align 8 .b64 done; .shared .b32 slot;
        .reg .b32 t, id, at, to, own, r<8>; .reg .b64 p, q, a, b; .reg .pred warp, one, more;
        .reg .b16 both; mov.b16 both, 3;
        mov.u32 t, %tid.x; mov.u32 id, %ctaid.x; mad.lo.u32 id, id, 128, t;
        setp.lt.u32 warp, t, 32; setp.eq.u32 one, t, 0;
        @warp tcgen05.alloc.cta_group::{count}.sync.aligned.shared::cta.b32 [slot], 128;
        @one mbarrier.init.shared.b64 [done], 1;
        bar.sync 0;
        ld.param.u64 p, [tiles]; mad.wide.u32 p, id, 256, p;
        mov.u32 to, tile; mad.lo.u32 to, t, 256, to; mov.u32 at, 0;
    fill: ld.global.v4.b32 {{r0, r1, r2, r3}}, [p]; st.shared.v4.b32 [to], {{r0, r1, r2, r3}};
        add.u64 p, p, 16; add.u32 to, to, 16; add.u32 at, at, 16;
        setp.lt.u32 more, at, 256; @more bra fill;
        and.b32 own, t, 96; shl.b32 own, own, 16;
        ld.param.u64 p, [cells]; mad.wide.u32 p, id, 4 * {COLUMNS}, p; mov.u32 at, 0;
    store: mad.wide.u32 q, at, 4, p; ld.global.v4.b32 {{r0, r1, r2, r3}}, [q]; add.u32 to, own, at;
        tcgen05.st.sync.aligned.32x32b.x4.b32 [to], {{r0, r1, r2, r3}};
        add.u32 at, at, 4; setp.lt.u32 more, at, {COLUMNS}; @more bra store;
        tcgen05.wait::st.sync.aligned; fence.proxy.async;
        barrier.cluster.arrive; barrier.cluster.wait;
        setp.ne.u32 more, id, 0; @more bra wait;
        mov.u64 a, tile; shr.u64 a, a, 4; or.b64 a, a, 0x400801000000; add.u64 b, a, {B} / 16;
        {issued}
        tcgen05.commit.cta_group::{count}.mbarrier::arrive::one.shared::cluster.{commit};
    wait: mbarrier.try_wait.parity.shared.b64 more, [done], 0; @!more bra wait;
        {then}
        tcgen05.wait::st.sync.aligned;
        mov.u32 at, 0;
    load: add.u32 to, own, at; tcgen05.ld.sync.aligned.32x32b.x4.b32 {{r0, r1, r2, r3}}, [to];
        mad.wide.u32 q, at, 4, p; st.global.v4.b32 [q], {{r0, r1, r2, r3}};
        add.u32 at, at, 4; setp.lt.u32 more, at, {COLUMNS}; @more bra load;
        barrier.cluster.arrive; barrier.cluster.wait;
        @warp tcgen05.dealloc.cta_group::{count}.sync.aligned.b32 0, 128;
        }}"
    );
    let tiles = Vec::from_iter(blocks.iter().flat_map(|block| &block.tile));
    let cells = Vec::from_iter(blocks.iter().flat_map(|block| block.cells.as_flattened()));
    let launch = json!({
        "grid": count, "cluster": count, "block": 128,
        "buffers": {"tiles": {"type": "u8", "fill": tiles}, "cells": {"type": "u32", "fill": cells}},
        "args": [{"buffer": "tiles"}, {"buffer": "cells"}],
    });
    let words = values(&run(&ptx, launch), "cells", Element::U32);
    let lanes = Vec::from_iter(words.as_chunks().0.iter().map(|lane| lane.map(|it| it as u32)));
    lanes.chunks(128).map(<[_]>::to_vec).collect()
}

/// A small number, which differs from place to place.
fn element(seed: usize, strip: usize, k: usize) -> i8 {
    fastrand::Rng::with_seed((seed << 20 | strip << 8 | k) as u64).i8(-9..10)
}

fn dot(row: usize, column: usize) -> i32 {
    (0..32).map(|k| i32::from(element(1, row, k)) * i32::from(element(2, column, k))).sum()
}

/// With A and B of `s8`, of which each block has its share.
fn integer_blocks(count: usize, m: usize, n: usize) -> Vec<Block> {
    let block = |rank: usize| {
        let mut block = Block::new();
        for (seed, matrix, share) in [(1, 0, m / count), (2, B, n / count)] {
            for at in 0..share {
                let row: [u8; 32] =
                    std::array::from_fn(|k| element(seed, rank * share + at, k) as u8);
                block.put(matrix, at, &row);
            }
        }
        block
    };
    (0..count).map(block).collect()
}

fn of_integers(m: usize, n: usize) -> usize {
    2 << 4 | 1 << 7 | 1 << 10 | (n / 8) << 17 | (m / 16) << 24
}

#[test]
fn each_datapath_puts_d_in_its_lanes() {
    type Place = fn(usize, usize) -> (usize, usize);
    let cases: [(&str, usize, usize, usize, Place); 7] = [
        ("cta_group::1", 1, 128, 0, |row, column| (row, column)),
        ("cta_group::1", 1, 64, 0, |row, column| (row / 16 * 32 + row % 16, column)),
        ("cta_group::1", 1, 64, 16, |row, column| (row / 16 * 32 + row % 16 + 16, column)),
        ("ws.cta_group::1", 1, 64, 0, |row, column| (row + column / 32 * 64, column % 32)),
        ("ws.cta_group::1", 1, 32, 0, |row, column| (row + column / 16 * 32, column % 16)),
        ("cta_group::2", 2, 256, 0, |row, column| (row, column)),
        ("cta_group::2", 2, 128, 0, |row, column| (row + column / 32 * 64, column % 32)),
    ];
    for (form, count, m, lane, place) in cases {
        let (d, descriptor) = (lane << 16, of_integers(m, 64));
        let mma = format!("tcgen05.mma.{form}.kind::i8 [own + {d}], a, b, {descriptor}, 0;");
        let mut wanted = vec![Block::new().cells; count];
        for (row, column) in (0..m).flat_map(|row| (0..64).map(move |column| (row, column))) {
            let (lane, at) = place(row % (m / count), column);
            wanted[row / (m / count)][lane][at] = dot(row, column) as u32;
        }
        assert!(cells_after(&integer_blocks(count, m, 64), &mma, "") == wanted, "{mma}");
    }
}

#[test]
fn a_disabled_lane_keeps_its_cells_and_a_sum_can_saturate() {
    let mut blocks = integer_blocks(2, 256, 32);
    blocks.iter_mut().for_each(|block| block.cells.fill([i32::MAX as u32; COLUMNS]));
    let (descriptor, mask) = (of_integers(256, 32) | 8, "{own, r1, own, own, own, own, own, r7}");
    let mma = format!(
        "mov.b32 r1, 2; mov.b32 r7, 0x80000000;
        tcgen05.mma.cta_group::2.kind::i8 [own], a, b, {descriptor}, {mask}, 1;"
    );
    for (row, cells) in cells_after(&blocks, &mma, "").concat().iter().enumerate() {
        let added = |column| if [33, 255].contains(&row) { 0 } else { dot(row, column) };
        assert!((0..32).all(|at| cells[at] == i32::MAX.saturating_add(added(at)) as u32), "{row}");
    }
}

#[test]
fn a_mask_shifts_the_columns_of_b_and_zeroes_some() {
    // A shift of 2, and of every five columns the first two are skipped.
    let mask: u64 = 2 << 56 | 2 << 48 | 1 << 40 | 1 << 39 | 1 << 32;
    let descriptor = of_integers(128, 64) | 1 << 30;
    let mma = format!("tcgen05.mma.ws.cta_group::1.kind::i8 [own], a, b, {descriptor}, 0, {mask};");
    for (row, cells) in cells_after(&integer_blocks(1, 128, 72), &mma, "")[0].iter().enumerate() {
        let wanted = |column: usize| if column % 5 < 2 { 0 } else { dot(row, column + 2) };
        assert!((0..64).all(|column| cells[column] == wanted(column) as u32), "{row}");
    }
}

#[test]
fn the_accumulator_is_halved_and_the_product_negated() {
    let mut block = Block::new();
    block.cells.fill([40f32.to_bits(); COLUMNS]);
    (0..128).for_each(|row| block.put(0, row, &(row as f32).to_le_bytes()));
    (0..8).for_each(|column| block.put(B, column, &(column as f32).to_le_bytes()));
    let descriptor = 1 << 4 | 2 << 7 | 2 << 10 | 1 << 14 | 1 << 17 | 8 << 24;
    let mma = format!("tcgen05.mma.cta_group::1.kind::tf32 [own], a, b, {descriptor}, 1, 3;");
    for (row, cells) in cells_after(&[block], &mma, "")[0].iter().enumerate() {
        assert!((0..8).all(|at| f32::from_bits(cells[at]) == 5.0 - (row * at) as f32), "{row}");
    }
}

#[test]
fn fp4_is_unpacked_by_a_copy_and_multiplied_from_tensor_memory() {
    const MAGNITUDES: [f32; 8] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
    let code = |seed, strip, k| element(seed, strip, k) as u8 & 15;
    let value = |code: u8| MAGNITUDES[usize::from(code & 7)] * if code > 7 { -1.0 } else { 1.0 };
    let mut block = Block::new();
    for (seed, matrix, strip) in (0..128).flat_map(|strip| [(1, 0, strip), (2, B, strip)]) {
        let byte = |at: usize| match (at / 16 * 16 + at % 16 * 2, at % 16) {
            (k, ..8) => code(seed, strip, k) | code(seed, strip, k + 1) << 4,
            _ => 0xff,
        };
        block.put(matrix, strip, &std::array::from_fn::<_, 32, _>(byte));
    }
    let descriptor = 1 << 4 | 5 << 7 | 5 << 10 | 1 << 17 | 8 << 24;
    let issued = format!(
        "tcgen05.cp.cta_group::1.128x256b.b8x16.b4x16_p64 [own + 64], a;
        tcgen05.mma.cta_group::1.kind::f8f6f4 [own], [own + 64], b, {descriptor}, 0;"
    );
    for (row, cells) in cells_after(&[block], &issued, "")[0].iter().enumerate() {
        assert_eq!(cells[64] as u8, code(1, row, 0) << 2);
        for (column, &cell) in cells[..8].iter().enumerate() {
            let products = (0..32).map(|k| value(code(1, row, k)) * value(code(2, column, k)));
            assert_eq!(f32::from_bits(cell), products.sum::<f32>(), "{row} {column}");
        }
    }
}

#[test]
fn each_shape_of_a_copy_fills_its_lanes() {
    type Row = fn(usize) -> Option<usize>;
    let cases: [(&str, usize, Row); 6] = [
        ("128x256b", 8, Some),
        ("128x128b", 4, Some),
        ("4x256b", 8, |lane| [0, 32, 64, 96].iter().position(|&it| it == lane)),
        ("64x128b.warpx2::02_13", 4, |lane| Some(lane & 63)),
        ("64x128b.warpx2::01_23", 4, |lane| Some(lane & 31 | lane >> 1 & 32)),
        ("32x128b.warpx4", 4, |lane| Some(lane & 31)),
    ];
    let mut block = Block::new();
    let word = |row: usize, column: usize| (100 * row + column + 1) as u32;
    for row in 0..128 {
        block.put(0, row, &Vec::from_iter((0..8).flat_map(|at| word(row, at).to_le_bytes())));
    }
    for (shape, width, row) in cases {
        let copy = format!("tcgen05.cp.cta_group::1.{shape} [own], a;");
        for (lane, cells) in cells_after(&[block.clone()], &copy, "")[0].iter().enumerate() {
            let wanted = |at| row(lane).filter(|_| at < width).map_or(0, |row| word(row, at));
            assert_eq!(*cells, std::array::from_fn(wanted), "{shape} {lane}");
        }
    }
}

#[test]
fn a_shift_moves_eight_columns_of_one_quarter() {
    let shift = "tcgen05.shift.cta_group::1.down [own + 0x200008];";
    for (lane, cells) in cells_after(&[Block::numbered()], shift, "")[0].iter().enumerate() {
        let is_moved = |column| (32..63).contains(&lane) && (8..16).contains(&column);
        let wanted = |column| (1000 * (lane + usize::from(is_moved(column))) + column) as u32;
        assert_eq!(*cells, std::array::from_fn(wanted), "{lane}");
    }
}

#[test]
fn each_shape_of_a_load_gives_a_thread_its_cells() {
    // What thread 13 of the second warp gets.
    let cases = [
        ("32x32b.x4.b32", "", [45_000, 45_001, 45_002, 45_003]),
        ("16x64b.x4.b32", "", [43_000, 43_002, 43_004, 43_006]),
        ("16x128b.x2.b32", "", [35_001, 43_001, 35_005, 43_005]),
        ("16x256b.x1.b32", "", [35_002, 35_003, 43_002, 43_003]),
        ("16x32bx2.x4.b32", ", 20", [45_000, 45_001, 45_002, 45_003]),
        ("32x32b.x4.pack::16b.b32", "", [0, 2, 4, 6].map(|at| (45_000 + at) * 0x1_0001 + 0x1_0000)),
    ];
    for (form, split, wanted) in cases {
        let then = format!(
            "tcgen05.ld.sync.aligned.{form} {{r0, r1, r2, r3}}, [own]{split};
            tcgen05.st.sync.aligned.32x32b.x4.b32 [own + 64], {{r0, r1, r2, r3}};"
        );
        let cells = &cells_after(&[Block::numbered()], "", &then)[0];
        assert_eq!(cells[45][64..68], wanted, "{form}");
        if !split.is_empty() {
            assert_eq!(cells[45 + 16][64..68], wanted.map(|cell| cell + 20));
        }
    }
}

#[test]
fn a_load_reduces_each_threads_cells() {
    let mut block = Block::new();
    let cells = [-7.0, 2.0, f32::NAN, 5.0].map(f32::to_bits);
    block.cells.iter_mut().for_each(|lane| lane[..4].copy_from_slice(&cells));
    let cases = [
        ("max.f32", cells[3]),
        ("max.abs.f32", 7f32.to_bits()),
        ("min.f32", cells[0]),
        ("min.NaN.f32", 0x7fff_ffff),
        ("min.u32", cells[1]),
        ("max.s32", cells[2]),
    ];
    for (form, wanted) in cases {
        let then = format!(
            "tcgen05.ld.red.sync.aligned.32x32b.x4.{form} {{r0, r1, r2, r3}}, r4, [own];
            tcgen05.st.sync.aligned.32x32b.x2.b32 [own + 64], {{r0, r4}};"
        );
        assert_eq!(
            cells_after(&[block.clone()], "", &then)[0][77][64..66],
            [cells[0], wanted],
            "{form}"
        );
    }
}
