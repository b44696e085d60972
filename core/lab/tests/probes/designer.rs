//! The designer's pictures, against a run of the kernel that it exports.

use crate::{RELEASE, run, values};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_lab::designer::{Layout, design};
use ptx_explorer_launch::{Outcome, RunResult, tensor_map::TensorMap};
use ptx_explorer_ptx::Sm;
use serde_json::json;

fn run_on(sm: Option<Sm>, layout: &Layout) -> RunResult {
    run(&RELEASE, Target::resolve(&RELEASE, sm, None).unwrap(), &layout.kernel, &layout.launch)
}

#[test]
fn an_exported_kernel_does_not_run_on_a_target_without_tma() {
    let map = TensorMap::parse(r#"{"dims": [32, 8], "box": [16, 4]}"#).unwrap();
    let result = run_on("sm_80".parse().ok(), &design(&map, &[0, 0], &[]).layout.unwrap());
    assert_eq!(result.outcome, Outcome::Unsupported);
    assert!(result.diagnostics[0].message.contains("for sm_80"), "{:?}", result.diagnostics);
}

#[test]
fn an_exported_kernel_puts_each_element_where_the_designer_shows_it() {
    for (map, corner) in [
        (json!({"dims": [40, 9], "box": [16, 12], "swizzle": "128B"}), vec![28, -1]),
        (json!({"dims": [40, 9], "box": [32, 5], "swizzle": "128B-atom32B-flip8B"}), vec![12, 1]),
        (
            json!({"type": "u16", "dims": [24, 4, 3], "box": [16, 4, 2], "element_strides": [1, 2, 1], "swizzle": "32B"}),
            vec![8, 1, 1],
        ),
        (
            json!({"mode": "im2col", "dims": [8, 4, 4, 2], "lower": [-1, -1], "upper": [-1, -1], "channels": 8, "pixels": 20}),
            vec![0, -1, 0, 0],
        ),
        (
            json!({"mode": "im2col_w128", "dims": [8, 9, 2, 12], "lower": [-1], "upper": [0], "channels": 8, "swizzle": "64B"}),
            vec![0, -1, 1, 0],
        ),
        (json!({"type": "16u4_align8b", "dims": [96, 3], "box": [64, 2]}), vec![64, 1]),
        (
            json!({"type": "16u6_align16b", "dims": [256, 3], "box": [128, 3], "swizzle": "128B"}),
            vec![128, 1],
        ),
    ] {
        let map = TensorMap::parse(&map.to_string()).unwrap();
        let layout = design(&map, &corner, &[1, 0]).layout.unwrap();
        let result = run_on(layout.sm, &layout);
        assert_eq!(result.outcome, Outcome::Completed, "{:?}", result.diagnostics);
        let [tensor, out] = ["tensor", "out"].map(|name| values(&layout.launch, &result, name));
        let bits = 8 * map.element.element().bytes() as u64;
        assert_eq!(layout.cells.len() as u64, layout.total_cells);
        for cell in layout.cells {
            let sides = cell.at.iter().zip(&map.dims).rev();
            let index = sides.fold(0, |index, (at, &size)| index * size as i64 + at) as u64;
            let wanted = cell.inside.then(|| tensor[(index * map.element.bits() / bits) as usize]);
            assert_eq!(out[(8 * cell.shared / bits) as usize], wanted.unwrap_or(0.0), "{map:?}");
        }
    }
}

#[test]
fn a_swizzle_as_wide_as_the_row_ends_the_conflicts_of_ldmatrix() {
    let map = TensorMap::parse(r#"{"type": "f16", "dims": [64, 64], "box": [64, 32]}"#).unwrap();
    let layout = design(&map, &[], &[]).layout.unwrap();
    let table: Vec<_> =
        layout.conflicts.iter().map(|it| (it.allowed, it.row, it.column, it.matrix)).collect();
    assert_eq!([table[0], table[3]], [(true, 1, 32, 8), (true, 1, 4, 1)]);
    assert!(!table[1].0 && layout.encode.contains("const cuuint64_t strides[] = {128};"));
}

#[test]
fn a_map_for_blackwell_is_held_to_its_own_rules() {
    let wide = json!({"mode": "im2col_w", "dims": [8, 4, 4, 2], "lower": [-200], "upper": [0],
        "channels": 8, "pixels": 4, "swizzle": "64B"});
    let padded = json!({"type": "16u4_align16b", "dims": [256, 4], "box": [128, 2]});
    let dense = json!({"type": "16u4_align8b", "dims": [64, 4], "strides": [32], "box": [32, 2]});
    for (map, field, value) in [
        (&wide, "swizzle", json!("32B")),
        (&wide, "lower", json!([0, 0])),
        (&padded, "dims", json!([192, 4])),
        (&padded, "box", json!([64, 2])),
        (&padded, "strides", json!([144])),
        (&padded, "offset", json!(16)),
        (&padded, "swizzle", json!("128B-atom64B")),
        (&padded, "oob_fill", json!("nan")),
        (&dense, "dims", json!([63, 4])),
        (&dense, "box", json!([33, 2])),
    ] {
        let mut broken = map.clone();
        broken[field] = value;
        let [sound, broken] =
            [map, &broken].map(|it| TensorMap::parse(&it.to_string()).unwrap().verdict());
        assert!(sound.valid && sound.warnings[0].message.contains("sm_100"), "{sound:?}");
        assert_eq!(Vec::from_iter(broken.problems.iter().map(|problem| problem.field)), [field]);
    }
}

#[test]
fn no_map_makes_the_designer_panic() {
    use ptx_explorer_launch::tensor_map::{DataType, Interleave, Mode, Swizzle};
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let (mode, rank) = (random.choice(Mode::ALL).unwrap(), random.usize(1..=5));
        let row = random.choice([8, 32, 128, 128]).unwrap();
        let mut sides = |first, most| {
            (0..rank).map(|at| if at == 0 { first } else { random.u64(1..most) }).collect()
        };
        let map = TensorMap {
            mode,
            dims: sides(256, 9),
            box_dims: sides(row, 3),
            element: random.choice(DataType::ALL).unwrap(),
            lower: vec![random.i64(-2..2); mode.corners(rank)],
            upper: vec![random.i64(-2..2); mode.corners(rank)],
            channels: row,
            pixels: random.u64(1..9),
            interleave: random
                .choice([Interleave::None, Interleave::None, Interleave::B32])
                .unwrap(),
            swizzle: random.choice(Swizzle::ALL).unwrap(),
            ..TensorMap::default()
        };
        let corner = [random.choice([0, 4, -128, i32::MIN]).unwrap(), random.i32(-3..3)];
        let Some(layout) = design(&map, &corner, &[random.u16(..40), random.u16(..40)]).layout
        else {
            continue;
        };
        let end = layout.shared_bytes.next_multiple_of(128);
        assert!(layout.cells.iter().all(|cell| cell.shared < end), "{map:?}");
        drawn += usize::from(!layout.cells.is_empty());
    }
    assert!(drawn > 100, "{drawn}");
}
