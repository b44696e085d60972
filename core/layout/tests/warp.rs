//! The fragments of a warp against the layouts that CuTe gives for the same instructions.

use ptx_explorer_layout::{Fragment, figure, warp::Product};
use std::collections::BTreeSet;

/// Extents with their strides, the fastest first.
type Modes = &'static [(usize, usize)];

/// Lanes.
const QUAD: usize = 4;

fn offset(modes: Modes, mut index: usize) -> usize {
    let step = |&(extent, stride): &(usize, usize)| {
        let digit = index % extent;
        index /= extent;
        digit * stride
    };
    modes.iter().map(step).sum()
}

fn fragment(name: &str, operand: &str) -> Fragment {
    let operands = figure(name).expect(name).operands;
    operands.into_iter().find(|it| it.name == operand).expect(operand).fragment
}

/// A thread and the number of one of its elements give an offset that counts down each column.
#[track_caller]
fn assert_layout(fragment: &Fragment, threads: Modes, elements: Modes) {
    let per_register = (32 / fragment.bits as usize).max(1);
    assert_eq!(fragment.places.len(), fragment.rows * fragment.columns);
    for place in &fragment.places {
        let part = usize::from(place.shift) / fragment.bits as usize;
        let element = usize::from(place.register) * per_register + part;
        let at = usize::from(place.column) * fragment.rows + usize::from(place.row);
        assert_eq!(
            offset(threads, place.thread.into()) + offset(elements, element),
            at,
            "{place:?}"
        );
    }
}

#[test]
fn factors_and_sums_lie_as_in_cute() {
    let of = |form: &str, operand| fragment(&format!("mma.sync.aligned.row.col.{form}"), operand);
    let half = "m16n8k16.f16.f16.f16.f16";
    assert_layout(&of(half, "A"), &[(QUAD, 32), (8, 1)], &[(2, 16), (2, 8), (2, 128)]);
    assert_layout(&of(half, "B").transposed(), &[(QUAD, 16), (8, 1)], &[(2, 8), (2, 64)]);
    assert_layout(&of(half, "C and D"), &[(QUAD, 32), (8, 1)], &[(2, 16), (2, 8)]);
    let double = "m16n8k16.f64.f64.f64.f64";
    assert_layout(&of(double, "A"), &[(QUAD, 16), (8, 1)], &[(2, 8), (4, 64)]);
    let byte = "m8n8k16.s32.s8.s8.s32";
    assert_layout(&of(byte, "A"), &[(QUAD, 32), (8, 1)], &[(4, 8)]);
    assert_layout(&of(byte, "C and D"), &[(QUAD, 16), (8, 1)], &[(2, 8)]);
    let bit = "m16n8k256.s32.b1.b1.s32.xor.popc";
    assert_layout(&of(bit, "A"), &[(QUAD, 512), (8, 1)], &[(32, 16), (2, 8), (2, 2048)]);
    let wide = "wgmma.mma_async.sync.aligned.m64n24k8.f32.tf32.tf32";
    assert_layout(&fragment(wide, "A"), &[(QUAD, 64), (8, 1), (4, 16)], &[(2, 8), (2, 256)]);
    assert_layout(
        &fragment(wide, "D"),
        &[(QUAD, 128), (8, 1), (4, 16)],
        &[(2, 64), (2, 8), (3, 512)],
    );
}

#[test]
fn the_four_products_of_volta_lie_as_in_cute() {
    let name = "mma.sync.aligned.m8n8k4.col.col.f32.f16.f16.f16";
    assert_layout(&fragment(name, "A"), &[(4, 32), (4, 8), (2, 4)], &[(4, 1)]);
    assert_layout(&fragment(name, "B"), &[(4, 16), (4, 4), (2, 64)], &[(4, 1)]);
    assert_layout(&fragment(name, "C"), &[(4, 1), (4, 8), (2, 4)], &[(8, 32)]);
    let threads = &[(2, 1), (2, 64), (4, 8), (2, 4)];
    assert_layout(&fragment(name, "D"), threads, &[(2, 32), (2, 2), (2, 128)]);
}

#[test]
fn metadata_and_scales_lie_as_in_cute() {
    let half = fragment("wgmma.mma_async.sp.sync.aligned.m64n8k32.f32.f16.f16", "Metadata");
    assert_layout(&half, &[(2, 256), (2, 0), (8, 1), (4, 16)], &[(4, 64), (2, 8)]);
    let name = "mma.sp::ordered_metadata.sync.aligned.m16n8k128.row.col.kind::mxf4nvf4.block_scale\
                .scale_vec::4X.f32.e2m1.e2m1.f32.ue4m3";
    assert_layout(&fragment(name, "Metadata"), &[(2, 8), (2, 128), (8, 1)], &[(8, 16)]);
    assert_layout(&fragment(name, "B").transposed(), &[(QUAD, 64), (8, 1)], &[(8, 8), (4, 256)]);
    assert_layout(&fragment(name, "Scales of A"), &[(2, 8), (2, 0), (8, 1)], &[(4, 16)]);
    assert_layout(&fragment(name, "Scales of B").transposed(), &[(4, 0), (8, 1)], &[(4, 8)]);
}

#[test]
fn rows_of_bytes_lie_as_in_cute() {
    let of = |name: &str| fragment(name, "Shared memory").transposed();
    let load = of("ldmatrix.sync.aligned.m16n16.x2.trans.b8");
    assert_layout(&load, &[(QUAD, 64), (8, 1)], &[(4, 16), (2, 8), (2, 256)]);
    let padded = of("ldmatrix.sync.aligned.m8n16.x2.b8x16.b6x16_p32");
    assert_layout(&padded, &[(32, 4)], &[(4, 1), (2, 128)]);
    let store = of("stmatrix.sync.aligned.m16n8.x4.trans.b8");
    assert_layout(&store, &[(QUAD, 32), (8, 1)], &[(2, 16), (2, 8), (4, 128)]);
}

#[test]
fn wmma_has_no_layout_to_draw() {
    let figure = figure("wmma.load.a.sync.aligned.row.m16n16k16.f16").unwrap();
    assert!(figure.operands.is_empty() && figure.remarks[0].contains("unspecified"));
}

#[test]
fn any_name_that_is_understood_has_each_element_in_one_place() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pick =
        |words: &'static str| random.choice(words.split(' ').collect::<Vec<_>>()).unwrap();
    let mut understood = BTreeSet::new();
    for _ in 0..60_000 {
        let opcode =
            pick("mma.row.col mma.sp.row.col mma.col.row wmma.mma.row.col wgmma.mma_async");
        let (m, n) = (pick("8 16 16 32 64 0"), pick("8 8 8 16 32 40 7"));
        let (k, sum) = (pick("1 4 8 16 24 32 64 128 256"), pick("f16 f32 f64 s32"));
        let input = pick("f16 bf16 tf32 f64 e4m3 e2m3 e2m1 s8 u4 b1");
        let addend = if opcode.starts_with("wgmma") { "sync" } else { sum };
        let more = pick(
            "sync sync sp xor.popc kind::mxf4.block_scale.ue8m0 block_scale.ue8m0.scale_vec::4X",
        );
        let name = format!("{opcode}.m{m}n{n}k{k}.{sum}.{input}.{input}.{addend}.{more}");
        let Some(product) = Product::parse(&name).filter(|_| understood.insert(name.clone()))
        else {
            continue;
        };
        let mut all = vec![product.fragment_of_a(), product.fragment_of_sums(product.d)];
        all.extend(
            product.fragment_of_b().into_iter().chain(product.metadata().map(|it| it.fragment)),
        );
        all.extend(product.scales().into_iter().flatten().map(|it| it.fragment));
        for Fragment { rows, columns, places, .. } in all {
            let cells =
                BTreeSet::from_iter(places.iter().map(|it| (it.row as usize, it.column as usize)));
            let is_whole = cells.iter().all(|&(row, column)| row < rows && column < columns);
            assert!(
                is_whole && cells.len() == rows * columns && places.len() == cells.len(),
                "{name}"
            );
        }
    }
    assert!(understood.len() > 40, "{}", understood.len());
}
