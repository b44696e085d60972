//! Operand names of real signatures.

use ptx_explorer_written::{OperandDoc, Shape, operands};

const HALVES: &str = "<2 x half>";

/// Types come as runs: each type with its count.
fn docs(
    name: &str,
    operand_runs: &[(&str, usize)],
    result_runs: &[(&str, usize)],
) -> Vec<OperandDoc> {
    let flat = |runs: &[(&str, usize)]| -> Vec<String> {
        runs.iter().flat_map(|&(ty, count)| vec![ty.to_owned(); count]).collect()
    };
    operands(&Shape { name, operand_types: &flat(operand_runs), result_types: &flat(result_runs) })
}

fn names(name: &str, operand_runs: &[(&str, usize)], result_runs: &[(&str, usize)]) -> String {
    let docs = docs(name, operand_runs, result_runs);
    docs.into_iter().map(|doc| doc.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_tma_load_gains_an_operand_in_llvm_21() {
    let name = "cp.async.bulk.tensor.g2s.im2col.4d";
    let new = [("ptr", 3), ("i32", 4), ("i16", 3), ("i64", 1), ("i1", 2), ("i32", 1)];
    let old =
        "dst mbar tensor_map x y z w offset0 offset1 cta_mask cache_policy multicast cache_hint";
    assert_eq!(names(name, &new[..5], &[]), old);
    assert_eq!(names(name, &new, &[]), format!("{old} cta_group"));
}

#[test]
fn fragments_are_divided_by_shape() {
    assert_eq!(
        names("mma.m16n8k16.row.col.s8", &[("i32", 7)], &[("i32", 4)]),
        "a0 a1 b0 c0 c1 c2 c3"
    );
    assert_eq!(
        names("wmma.m8n32k16.mma.row.col.s8", &[("i32", 13)], &[("i32", 8)]),
        "a0 b0 b1 b2 b3 c0 c1 c2 c3 c4 c5 c6 c7"
    );
}

#[test]
fn c_may_be_narrower_than_the_result() {
    assert_eq!(
        names("mma.m16n8k16.row.col.f32.f16", &[(HALVES, 8)], &[("float", 4)]),
        "a0 a1 a2 a3 b0 b1 c0 c1"
    );
}

#[test]
fn wmma_has_eight_f16_registers_in_every_shape() {
    assert_eq!(
        names("wmma.m32n8k16.mma.row.col.f16.f16", &[(HALVES, 20)], &[(HALVES, 4)]),
        "a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7 c0 c1 c2 c3"
    );
}

#[test]
fn a_sparse_a_is_half_as_large() {
    assert_eq!(
        names("mma.sp.m16n8k32.row.col.s8", &[("i32", 10)], &[("i32", 4)]),
        "a0 a1 b0 b1 c0 c1 c2 c3 metadata selector"
    );
}

#[test]
fn a_run_leaves_room_for_what_follows_it() {
    let types = [("anyptr", 1), ("i32", 3)];
    assert_eq!(names("wmma.m8n8k32.store.d.row.stride.s32", &types, &[]), "addr d0 d1 stride");
}

#[test]
fn choices_skip_values_that_are_not_allowed() {
    let docs = docs("tcgen05.mma.shared", &[("i32", 8)], &[]);
    assert_eq!(docs[6].name, "cta_group");
    assert_eq!(docs[6].choices, [(1, "cta_group::1".into()), (2, "cta_group::2".into())]);
}

#[test]
fn a_signature_that_fits_no_release_still_gets_one_entry_each() {
    assert_eq!(names("nanosleep", &[("i32", 3)], &[]), "nanoseconds arg1 arg2");
    for count in 0..30 {
        for results in [0, 1, 100] {
            let docs = docs("mma.sp.m16n8k32.row.col.s8", &[("i32", count)], &[("i32", results)]);
            assert_eq!(docs.len(), count);
        }
    }
}
