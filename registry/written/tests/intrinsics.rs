//! Families, descriptions, links and parts of real intrinsics.

use ptx_explorer_written::{Shape, describe, families, family, isa_link, operands, parts};

#[test]
fn the_tree_has_two_levels_with_each_group_before_its_leaves() {
    let mut group = None;
    for family in families() {
        match &family.parent {
            None => group = Some(&family.id),
            Some(parent) => assert_eq!(Some(parent), group, "{}", family.id),
        }
    }
}

#[test]
fn names_with_one_prefix_go_to_different_families() {
    for (name, id) in [
        ("cp.async.bulk.tensor.g2s.im2col.w.128.3d", "tma-load"),
        ("cp.async.bulk.prefetch.L2", "bulk-copy"),
        ("cp.async.ca.shared.global.16.s", "cp-async"),
        ("prefetch.tensormap", "tensormap"),
        ("prefetch.global.L2", "cache"),
        ("bar.sync", "block-barrier"),
        ("bar.warp.sync", "warp-sync"),
        ("d2i.rn", "float-to-integer"),
        ("d2i.hi", "reinterpret"),
    ] {
        assert_eq!(family(name).id, id, "{name}");
    }
}

#[test]
fn descriptions_follow_the_parts_of_the_name() {
    for (name, text) in [
        ("cp.async.bulk.tensor.g2s.tile.2d", "Copies a 2-d box from global to shared memory."),
        ("add.rm.d", "Adds two f64 values, rounding down."),
        (
            "add.rz.ftz.sat.f",
            "Adds two f32 values, rounding toward zero, flushing subnormals to zero and clamping to [0, 1].",
        ),
        ("ull2f.rp", "Converts u64 to f32, rounding up."),
        (
            "mma.m16n8k32.row.col.satfinite.s8.u8",
            "Multiplies 16×32 row-major s8 by 32×8 column-major u8 across a warp, accumulating in s32 with saturation.",
        ),
        (
            "sust.b.2d.array.v2i8.zero",
            "Stores two 8-bit values to a layered 2-d surface, doing nothing if out of bounds.",
        ),
    ] {
        assert_eq!(describe(name), text);
    }
}

#[test]
fn links_go_to_the_section_for_the_type_and_form() {
    for (name, anchor) in [
        ("fma.rn.f", "floating-point-instructions-fma"),
        ("fma.rn.bf16x2", "half-precision-floating-point-instructions-fma"),
        ("tcgen05.mma.ws.sp.shared", "tcgen05-mma-instructions-mma-ws-sp"),
        ("read.ptx.sreg.cluster.nctaid.y", "special-registers-cluster-nctaid"),
    ] {
        let url =
            format!("https://docs.nvidia.com/cuda/parallel-thread-execution/index.html#{anchor}");
        assert_eq!(isa_link(name), Some(url));
    }
    assert_eq!(isa_link("reflect"), None);
}

#[test]
fn parts_include_what_the_name_only_implies() {
    let spelled = |name| {
        let parts = parts(name).into_iter().map(|(label, value)| format!("{label}={value}"));
        parts.collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        spelled("mma.m16n8k16.row.col.bf16"),
        "Shape=m16n8k16, A type=bf16, B type=bf16, C type=f32, D type=f32, Layouts=row.col, Option=none"
    );
    assert_eq!(
        spelled("mma.m8n8k4.col.row.f32.f16"),
        "Shape=m8n8k4, A type=f16, B type=f16, C type=f16, D type=f32, Layouts=col.row, Option=none"
    );
    assert_eq!(
        spelled("cp.async.bulk.tensor.g2s.cta.tile.gather4.2d"),
        "Destination=cta, Mode=tile.gather4, Rank=2d"
    );
    assert_eq!(spelled("nanosleep"), "");
}

#[test]
fn any_other_string_is_in_the_other_family() {
    let long = "mma.".repeat(10_000);
    for name in [
        "",
        ".",
        "mma",
        "mma.",
        "mma.m0n0k0.row.col.f64",
        "add.rn.f.x",
        "×.é",
        "llvm.nvvm.exit",
        &long,
    ] {
        assert_eq!(family(name).id, "other");
        assert_eq!(
            describe(name),
            "An intrinsic that is in none of LLVM 15 to 23, so nothing is written about it."
        );
        assert_eq!(isa_link(name), None);
        assert_eq!(parts(name), []);
        let docs = operands(&Shape { name, operand_types: &["i32".into()], result_types: &[] });
        assert_eq!(docs.iter().map(|doc| &doc.name).collect::<Vec<_>>(), ["arg0"]);
    }
}
