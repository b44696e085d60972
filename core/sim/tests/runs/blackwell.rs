//! What TMA gained with sm_100, and the limits of each target. The expected places are worked out
//! here from the ISA's words, apart from the simulator's walk.

use crate::{run, values};
use ptx_explorer_launch::{Element, RunResult};
use serde_json::{Value, json};

const TILE_BYTES: usize = 20_480;

fn module(sm: &str, body: &str) -> String {
    format!(
        ".version 8.8\n.target {sm}\n.address_size 64
        .entry k(.param .align 64 .b8 map[128], .param .u64 out) {{
            .shared .align 1024 .b8 tile[{TILE_BYTES}];
            .shared .align 8 .b64 bar;
            .reg .b64 m, o; .reg .b32 r; .reg .pred p;
            mov.b64 m, map; cvta.param.u64 m, m; ld.param.u64 o, [out];
            {body}
        }}"
    )
}

/// On one thread. `tensor` counts up in `ty`, and `out` in bytes.
fn run_with_map(sm: &str, body: &str, ty: &str, mut map: Value) -> RunResult {
    map["buffer"] = "tensor".into();
    let ramp = json!({"start": 0, "step": 1});
    let buffers = json!({
        "tensor": {"type": ty, "count": 32_768, "fill": ramp},
        "out": {"type": "u8", "count": TILE_BYTES, "fill": ramp},
    });
    let args = json!([{"tensor_map": map}, {"buffer": "out"}]);
    run(&module(sm, body), json!({"block": 1, "buffers": buffers, "args": args}))
}

/// Runs a copy that counts so many bytes, and then `after`.
fn awaited(copy: &str, bytes: usize, after: &str) -> String {
    format!(
        "mbarrier.init.shared.b64 [bar], 1; fence.proxy.async;
        mbarrier.arrive.expect_tx.shared.b64 _, [bar], {bytes};
        {copy};
        poll: mbarrier.try_wait.parity.shared.b64 p, [bar], 0; @!p bra poll;
        {after}; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"
    )
}

/// Loads a box, and leaves the tile in `out`.
fn load(mode: &str, corner: &str, offsets: &str, bytes: usize) -> String {
    let copy = format!(
        "cp.async.bulk.tensor.{mode}.shared::cta.global.mbarrier::complete_tx::bytes
            [tile], [m, {{{corner}}}], [bar]{offsets}"
    );
    let dump = format!("cp.async.bulk.global.shared::cta.bulk_group [o], [tile], {TILE_BYTES}");
    awaited(&copy, bytes, &dump)
}

/// Fills the tile from `out`, and stores a box.
fn store(mode: &str, corner: &str) -> String {
    let fill =
        "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [tile], [o], 1024, [bar]";
    let store = format!(
        "cp.async.bulk.tensor.{mode}.global.shared::cta.bulk_group [m, {{{corner}}}], [tile]"
    );
    awaited(fill, 1024, &store)
}

fn numbers(result: &RunResult, buffer: &str, element: Element) -> Vec<usize> {
    values(result, buffer, element).into_iter().map(|value| value as usize).collect()
}

#[track_caller]
fn assert_faults(result: &RunResult, words: &str) {
    let said = &result.diagnostics[0].message;
    assert!(result.outcome.name() == "fault" && said.contains(words), "{said}");
}

#[test]
fn a_gather_takes_four_rows_and_a_scatter_puts_them() {
    let map = json!({"dims": [16, 10], "box": [8, 1]});
    let body = load("2d.tile::gather4", "4, 7, 2, 10, 7", "", 128);
    let result = run_with_map("sm_100a", &body, "u32", map.clone());
    let row = |row: usize| (0..8).map(move |at| if row < 10 { 16 * row + 4 + at } else { 0 });
    let wanted: Vec<_> = [7, 2, 10, 7].into_iter().flat_map(row).collect();
    assert_eq!(numbers(&result, "out", Element::U32)[..32], wanted);
    assert!(result.diagnostics.iter().any(|note| note.code.name() == "unrecorded"));

    let map = json!({"type": "u8", "dims": [32, 8], "box": [16, 1]});
    let result = run_with_map("sm_100a", &store("2d.tile::scatter4", "16, 5, 0, 9, 2"), "u8", map);
    let tensor = numbers(&result, "tensor", Element::U8);
    let starts: Vec<_> = (0..10).map(|row| tensor[32 * row + 16]).collect();
    assert_eq!(starts, [16, 48, 48, 112, 144, 0, 208, 240, 16, 48]);
    assert_eq!((tensor[5 * 32 + 15], tensor[5 * 32 + 31]), (175, 15));

    let tall = json!({"dims": [16, 10], "box": [8, 4]});
    assert_faults(&run_with_map("sm_100a", &body, "u32", tall), "a box of one row");
}

#[test]
fn a_wide_im2col_load_keeps_its_height_and_goes_on_in_the_next_image() {
    // Each pixel has 128 bytes, so the swizzle moves its first 16 by its row.
    let pixels = |result: &RunResult, count: usize| -> Vec<_> {
        let out = numbers(result, "out", Element::U16);
        (0..count).map(|row| out[64 * row + 8 * (row % 8)]).collect()
    };
    let at = |w: usize, n: usize| if w < 5 { 64 * (w + 5 * (1 + 2 * n)) } else { 0 };
    let mut map = json!({"mode": "im2col_w", "type": "u16", "dims": [64, 5, 2, 40], "lower": [0],
        "upper": [0], "channels": 64, "pixels": 4, "swizzle": "128B"});
    let body = load("4d.im2col::w", "0, 2, 1, 0", ", {2, 1}", 6 * 128);
    let result = run_with_map("sm_100a", &body, "u16", map.clone());
    assert_eq!(pixels(&result, 6), [at(3, 0), at(4, 0), at(5, 0), at(1, 1), at(2, 1), at(3, 1)]);

    map["mode"] = "im2col_w128".into();
    let body = load("4d.im2col::w::128", "0, 0, 1, 0", ", {2, 0}", 136 * 128);
    let result = run_with_map("sm_100a", &body, "u16", map.clone());
    let runs = (0..4).flat_map(|run| 32 * run..32 * run + 34);
    assert_eq!(
        pixels(&result, 136),
        runs.map(|pixel| at(pixel % 5, pixel / 5)).collect::<Vec<_>>()
    );

    let body = load("4d.im2col::w::128", "0, 0, 1, 0", ", {32, 0}", 128);
    assert_faults(&run_with_map("sm_100a", &body, "u16", map), "the halo is 32");
}

#[test]
fn a_packed_type_counts_its_data_and_not_its_padding() {
    // The bytes of 16 values, and what those take in shared memory.
    for (ty, data, room) in
        [("16u4_align8b", 8, 8), ("16u4_align16b", 8, 16), ("16u6_align16b", 12, 16)]
    {
        let map = json!({"type": ty, "dims": [256, 4], "box": [128, 2]});
        let result = run_with_map("sm_100a", &load("2d", "128, 1", "", 16 * data), "u8", map);
        let out = numbers(&result, "out", Element::U8);
        for (group, byte) in (0..16).flat_map(|group| (0..data).map(move |byte| (group, byte))) {
            let source = (16 * (1 + group / 8) + 8 + group % 8) * data + byte;
            assert_eq!(out[group * room + byte], source % 256, "{ty}");
        }
    }
}

#[test]
fn a_store_packs_six_bits_of_each_byte() {
    let map = |ty| json!({"type": ty, "dims": [128, 2], "box": [128, 1]});
    let result = run_with_map("sm_100a", &store("2d", "0, 1"), "u8", map("16u6_align16b"));
    let tensor = numbers(&result, "tensor", Element::U8);
    let bit = |at: usize| tensor[96 + at / 8] >> (at % 8) & 1;
    for value in 0..128 {
        assert_eq!((0..6).map(|at| bit(6 * value + at) << at).sum::<usize>(), value % 64);
    }
    assert_eq!((tensor[95], tensor[192]), (95, 192));
    let result = run_with_map("sm_100a", &store("2d", "0, 1"), "u8", map("16u4_align16b"));
    assert_faults(&result, "can only be loaded");
}

#[test]
fn a_swizzle_of_wide_atoms_moves_them_whole() {
    type Place = fn(usize, usize) -> usize;
    let places: [(&str, Place); 3] = [
        ("128B-atom32B", |row, word| word ^ (8 * (row % 4))),
        ("128B-atom32B-flip8B", |row, word| word ^ (8 * (row % 4)) ^ (2 * (row % 2))),
        ("128B-atom64B", |row, word| word ^ (16 * (row % 2))),
    ];
    for (swizzle, place) in places {
        let map = json!({"dims": [29, 8], "strides": [128], "box": [32, 8], "swizzle": swizzle});
        let body = load("2d", "0, 0", "", 1024);
        let out = numbers(&run_with_map("sm_100a", &body, "u32", map.clone()), "out", Element::U32);
        for (row, word) in (0..256).map(|at| (at / 32, at % 32)) {
            let wanted = if word < 29 { 32 * row + word } else { 0 };
            assert_eq!(out[32 * row + place(row, word)], wanted, "{swizzle}");
        }
        assert_faults(&run_with_map("sm_90a", &body, "u32", map), "which sm_90a lacks");
    }
}

#[test]
fn a_limit_is_that_of_the_roomiest_card_that_runs_the_code() {
    let launched = |sm: &str, launch: Value| {
        let head = ".version 8.8\n.address_size 64\n";
        let head = head.replacen('\n', &format!("\n.target {sm}\n"), 1);
        let result = run(&(head + ".entry k() { ret; }"), launch);
        let said = result.diagnostics.iter().map(|finding| &finding.message[..]);
        (result.outcome.name(), said.collect::<String>())
    };
    for (sm, kib, outcome, words) in [
        ("sm_100a", 227, "completed", ""),
        ("sm_100a", 228, "fault", "can have 232,448 on sm_100a"),
        ("sm_120a", 99, "completed", ""),
        ("sm_120", 100, "fault", "can have 101,376 on sm_120"),
        ("sm_80", 163, "completed", ""),
        ("sm_86", 100, "completed", "a card of sm_86 gives it 101,376"),
    ] {
        let (found, said) = launched(sm, json!({"shared_bytes": kib << 10}));
        let is_said = said.contains(words) && said.is_empty() == words.is_empty();
        assert!(found == outcome && is_said, "{sm}, {kib} KiB: {said}");
    }
    let large = json!({"grid": 16, "cluster": 16});
    assert_eq!(launched("sm_100a", large.clone()), ("completed", String::new()));
    assert!(launched("sm_120a", large).1.contains("sm_120a is documented to take 8"));
}

#[test]
fn the_special_registers_are_those_of_the_targets_card() {
    let body = "mov.u32 r, %nsmid; st.u32 [o], r; mov.u32 r, %nwarpid; st.u32 [o+4], r;";
    for (sm, wanted) in [("sm_90a", [132, 64]), ("sm_100f", [148, 64]), ("sm_120", [188, 48])] {
        let result = run_with_map(sm, body, "u32", json!({"dims": [4], "box": [4]}));
        assert_eq!(numbers(&result, "out", Element::U32)[..2], wanted, "{sm}");
    }
}
