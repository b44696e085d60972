//! Explanations of opcodes, registers and attributes, and the search tables.

use ptx_explorer_written::{
    aliases, explain_attribute, explain_opcode, explain_special_register, synonyms,
};

fn texts_of(opcode: &str, piece: &str) -> Vec<&'static str> {
    let pieces = explain_opcode(opcode).into_iter();
    pieces.filter(|(found, _)| found == piece).filter_map(|(_, text)| text).collect()
}

#[test]
fn the_instruction_is_the_longest_known_prefix() {
    let pieces = explain_opcode(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes",
    );
    let pieces: Vec<_> =
        pieces.iter().map(|(piece, text)| (piece.as_str(), text.unwrap())).collect();
    assert_eq!(
        pieces,
        [
            ("cp.async.bulk.tensor", "starts a TMA copy of a box of a tensor"),
            (".2d", "the tensor's number of dimensions"),
            (".shared::cluster", "to: the shared memory of any block of the cluster"),
            (".global", "from: global memory"),
            (
                ".mbarrier::complete_tx::bytes",
                "when done, lowers an mbarrier's transaction count by the bytes written"
            ),
        ]
    );
}

#[test]
fn a_modifier_depends_on_its_instruction() {
    assert_eq!(texts_of("bar.red.and.pred", ".and"), ["true if every thread's predicate is true"]);
    assert_eq!(texts_of("atom.and.b32", ".and"), ["takes the bitwise AND"]);
    assert_eq!(texts_of("tld4.b.2d.v4.f32.f32", ".b"), ["the blue channel"]);
    assert_eq!(texts_of("suld.b.1d.b8.trap", ".b"), ["raw bits; x counts bytes"]);
    assert_eq!(texts_of("ldmatrix.sync.aligned.m8n8.x4.b16", ".x4"), ["four matrices"]);
    assert_eq!(
        texts_of("tcgen05.ld.sync.aligned.32x32b.x4.b32", ".x4"),
        ["how many times the shape repeats along the columns"]
    );
}

#[test]
fn a_type_depends_on_its_place() {
    let f16 = "wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32";
    assert_eq!(texts_of(f16, ".f32"), ["D: 32-bit float", "C: 32-bit float"]);
    let s8 = "wmma.mma.sync.aligned.row.col.m16n16k16.s32.s8.s8.s32";
    assert_eq!(texts_of(s8, ".s8"), ["A: signed 8-bit integer", "B: signed 8-bit integer"]);
    assert_eq!(texts_of(s8, ".col"), ["B: column-major"]);
}

#[test]
fn pieces_always_concatenate_back() {
    for opcode in
        ["", ".", "..", ".b32", "add.", "add..s32", "cp", "é.ü", "cvt.f32.f32.f32", "new.b32.x#"]
    {
        let joined: String = explain_opcode(opcode).into_iter().map(|(piece, _)| piece).collect();
        assert_eq!(joined, opcode);
    }
    assert_eq!(
        explain_opcode("new.b32.odd"),
        [("new".into(), None), (".b32".into(), Some("32 untyped bits")), (".odd".into(), None)]
    );
}

#[test]
fn special_registers() {
    let tid = "the thread's index in its block, along x: CUDA's threadIdx.x";
    assert_eq!(explain_special_register("%tid.x"), Some(tid));
    assert_eq!(
        explain_special_register("%envreg31"),
        Some("a register that the driver sets before the launch")
    );
    for name in ["", "%", "%r1", "%tid.q", "%pm#"] {
        assert_eq!(explain_special_register(name), None, "{name}");
    }
}

#[test]
fn attributes_fall_back_to_their_keyword() {
    for (attribute, text) in [
        ("memory(argmem: read)", "only reads, and only through its pointer operands"),
        ("memory(read, errnomem: write)", "limits which memory the call may read or write"),
        ("range(i32 0, 3)", "the value is at least the first bound and below the second"),
        ("align 8", "the pointer is a multiple of this many bytes"),
    ] {
        assert_eq!(explain_attribute(attribute), Some(text));
    }
    assert_eq!(explain_attribute("shiny"), None);
}

#[test]
fn aliases_translate_cudas_rounding_names() {
    let alias = aliases().iter().find(|alias| alias.name == "__fadd_ru").unwrap();
    assert_eq!(alias.intrinsics, ["add.rp.f", "add.rp.ftz.f"]);
    assert_eq!(alias.note, None);
}

#[test]
fn synonyms_ignore_case() {
    assert_eq!(synonyms("Shuffle"), ["shfl"]);
    assert!(synonyms("teapot").is_empty());
}
