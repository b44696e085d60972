//! What the kernel round a call shows.

use crate::{Called, RELEASE, call, read_release};
use ptx_explorer_catalog::answer::Pick;
use ptx_explorer_measured::Release;

fn pairs(all: &[(&str, &str)]) -> Vec<(String, String)> {
    all.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

/// With constants for some operands, and values for others.
fn called(name: &str, constants: &[(&str, &str)], values: &[(&str, &str)]) -> Called {
    call(&RELEASE, name, &Pick { args: pairs(constants), ..Pick::default() }, &pairs(values))
        .unwrap()
}

#[test]
fn a_probe_starts_from_values_that_suit_the_instruction() {
    let first_value = |release: &Release, name| {
        call(release, name, &Pick::default(), &[]).unwrap().probe.inputs.swap_remove(0).value
    };
    // `rcp` is no `cp`, and the operand of `barrier0.popc` is no barrier's number.
    assert_eq!(first_value(&RELEASE, "rcp.rn.f"), "1.5");
    assert_eq!(first_value(&read_release(20), "barrier0.popc"), "7");
}

#[test]
fn a_probe_takes_values_for_each_lane() {
    let inputs = called("shfl.sync.down.i32", &[], &[]).probe.inputs;
    let given = [(&inputs[1].name[..], "lane*10+1"), (&inputs[2].name[..], "1, 2")];
    let result = called("shfl.sync.down.i32", &[], &given).values("result");
    assert_eq!([result[0], result[1], result[31]], [11.0, 31.0, 311.0]);
    let inputs = called("shfl.sync.bfly.i32", &[], &[]).probe.inputs;
    let usual: Vec<_> = inputs.iter().map(|input| &*input.value).collect();
    assert_eq!(usual, ["0xffffffff", "lane", "1", "31"]);
}

#[test]
fn a_tcgen05_product_adds_its_depth_to_each_lane() {
    for (name, constants, terms, lanes) in [
        ("shared", &[("kind", "0")][..], 16, 128),
        ("tensor", &[("kind", "1"), ("cta_group", "2")], 8, 256),
        ("sp.shared", &[("kind", "2"), ("cta_group", "2")], 32, 256),
        ("ws.sp.tensor.zero_col_mask", &[("kind", "3")], 32, 128),
        ("tensor.mxf8f6f4.block_scale", &[], 32, 128),
        ("shared.mxf4nvf4.block_scale.block16", &[("cta_group", "2")], 64, 256),
        ("sp.tensor.mxf4.block_scale", &[], 64, 128),
    ] {
        let sums = called(&format!("tcgen05.mma.{name}"), constants, &[]).values("tensor.memory");
        for (lane, row) in sums.chunks(sums.len() / lanes).enumerate() {
            assert!(row.iter().all(|&sum| sum == (terms + lane % 128) as f64), "{name}: {row:?}");
        }
    }
}

#[test]
fn tensor_memory_tells_where_a_value_comes_from_and_goes_to() {
    let loaded = called("tcgen05.ld.32x32b.x2", &[], &[("taddr", "3")]).values("result");
    assert_eq!(loaded[..4], [3.0, 4.0, 1003.0, 1004.0]);
    let stored = called("tcgen05.st.32x32b.x1", &[], &[("taddr", "2")]).values("tensor.memory");
    assert_eq!([stored[1], stored[2], stored[16 * 31 + 2]], [0.0, 1.0, 32.0]);
    let copied = called("tcgen05.cp.128x128b.cg2", &[], &[]).values("tensor.memory");
    assert_eq!([copied[3], copied[4], copied[16], copied[16 * 129]], [3.0, 0.0, 4.0, 4.0]);
}

#[test]
fn a_block_cancels_the_next_and_learns_its_number() {
    let query = called("clusterlaunchcontrol.query_cancel.get_first_ctaid.x", &[], &[]);
    assert_eq!([query.values("cancelled"), query.values("result")], [[1.0], [1.0]]);
}

#[test]
fn a_copy_shows_its_rows_and_a_changed_map_its_box() {
    let gather = called("cp.async.bulk.tensor.g2s.cta.tile.gather4.2d", &[], &[]);
    let rows: Vec<_> = gather.values(&gather.probe.memories[0]).into_iter().step_by(8).collect();
    assert_eq!(rows[..4], [5, 2, 7, 3].map(|row| f64::from(2000 + 16 * row)));
    let narrowed = called("tensormap.replace.box.dim", &[], &[]).values("tensor.memory");
    assert_eq!([narrowed[7], narrowed[8], narrowed[16]], [8.0, 0.0, 9.0]);
}

#[test]
fn a_value_of_128_bits_is_given_as_two_halves() {
    let pick = Pick { overloads: vec!["i128".into()], ..Pick::default() };
    let stored = call(&RELEASE, "st.async", &pick, &[]).unwrap();
    let half: f64 = stored.probe.inputs[1].value.parse().unwrap();
    assert_eq!(stored.values(&stored.probe.memories[0])[..5], [half, 0.0, half, 0.0, 4.0]);
}
