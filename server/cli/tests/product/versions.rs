//! `history`, `diff` and `spell`, with no LLVM on the machine, and upgrades against the real one.

use crate::binary::{command, feed, run_bare, store_with};
use ptx_explorer_install::Tool;
use serde_json::json;

#[test]
fn a_diff_has_the_fields_of_the_contract_and_intrinsics_alone_in_them() {
    let diff = run_bare("diff 22 23 --json").json();
    let names = |field: &str| {
        diff[field]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one.as_str().or(one["name"].as_str()).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!((names("added").len(), names("removed").len()), (95, 31));
    assert!(names("changed").contains(&"llvm.nvvm.tcgen05.st.32x32b.x1"));
    assert!(
        ["added", "removed", "changed"]
            .into_iter()
            .flat_map(names)
            .all(|name| name.starts_with("llvm.nvvm."))
    );
}

#[test]
fn a_diff_for_people_leads_with_what_breaks_and_can_show_every_addition_s_ptx() {
    let text = run_bare("diff 22 23 --all").stdout;
    let at = |part: &str| text.find(part).unwrap_or_else(|| panic!("{part}"));
    assert!(at("95 added, 31 removed") < at("`<1 x i32>`, not `i32`"));
    assert!(at("atomicrmw add ptr %addr, i32 %value syncscope(\"block\")") < at("\nAdded\n"));
    assert_eq!(text.matches("tcgen05.ld.red.sync.aligned.").count(), 28);
    assert!(at("scale_vec::4X") < at("Becomes a compare-and-swap loop between two fences"));
}

#[test]
fn source_on_standard_input_filters_a_diff_into_markdown() {
    let source = b"\xef\xbb\xbfcall void @llvm.nvvm.barrier0()\r\ncall i32 @llvm.nvvm.read.ptx.sreg.clock()\r\n";
    let ran = feed(&mut command("diff 20 21 --names - --markdown"), source);
    assert!(ran.stdout.contains("0 added, 1 removed, 0 changed"), "{}", ran.stdout);
    assert!(ran.stdout.contains("| `llvm.nvvm.barrier0` | **another intrinsic**"));
}

#[test]
fn a_history_has_an_entry_for_each_release() {
    let history = run_bare("history llvm.nvvm.barrier0 --json").json();
    let states: Vec<_> =
        history.as_array().unwrap().iter().map(|one| json!([one["llvm"], one["state"]])).collect();
    assert_eq!(
        (states.len(), &states[5..8]),
        (9, &[json!([20, "present"]), json!([21, "removed"]), json!([22, "absent"])][..])
    );
    assert_eq!(history[6]["upgrades"][0]["built"]["outcome"], "external");
    let sides = run_bare("history cp.async.bulk.tensor.g2s.tile.1d --between 20 21").stdout;
    assert!(sides.contains("(ptr addrspace(3) %dst") && sides.contains("(ptr addrspace(7) %dst"));
}

#[test]
fn a_name_that_the_release_lacks_says_what_to_write() {
    let ran = run_bare("show barrier.cta.sync.aligned.all --llvm 19");
    assert_eq!(ran.code, 1);
    assert!(
        ["is in LLVM 21 to 23", "call void @llvm.nvvm.barrier0()", "external call"]
            .iter()
            .all(|part| ran.stderr.contains(part))
    );
}

#[test]
fn show_and_spell_keep_the_operands_that_were_picked() {
    let shown = run_bare("show cp.async.bulk.tensor.g2s.tile.2d --llvm 19 --arg multicast=1");
    assert!(shown.stderr.contains(".multicast::cluster"), "{}", shown.stderr);
    let spelt = run_bare("spell barrier.cta.sync.aligned.all --arg 0=3 --from 19 --to 21").stdout;
    assert!(spelt.contains("barrier.n(i32 3)") && !spelt.contains("barrier0"), "{spelt}");
}

#[test]
fn a_diff_says_what_it_covers_and_what_it_could_not_read() {
    let source = b"__syncthreads_or(p);\n#define ID(x) Intrinsic::nvvm_##x\n";
    let diff = feed(&mut command("diff 21 22 --names - --family sync --json"), source).json();
    assert_eq!(diff["unread"], json!([{"file": null, "line": 2, "text": "nvvm_##x"}]));
    let names = ["llvm.nvvm.barrier.cta.red.or.aligned.all", "llvm.nvvm.barrier0.or"];
    assert_eq!(diff["covers"], json!({"family": "sync", "names": names, "in_other_families": []}));
}

#[test]
fn the_table_covers_its_range_and_fails_on_a_name_that_nobody_has() {
    let ran = run_bare("spell elect.sync nope --from 19 --to 20 --json");
    let how = |at: usize| ran.json()["names"][0]["releases"][at]["write"][0]["how"].clone();
    assert_eq!((ran.code, how(0), how(1)), (1, json!("inline-asm"), json!("call")));
}

#[test]
fn bad_questions_are_told_from_bad_usage() {
    for (arguments, code, cause) in [
        ("history nope", 1, "no release has `llvm.nvvm.nope`"),
        ("diff 14 23", 2, "LLVM 14 is not among"),
        ("diff 22 23 --family nope", 2, "no family `nope`"),
        ("diff 22 23 --names no-such-file", 2, "no-such-file"),
        ("spell", 2, "name some intrinsics"),
    ] {
        let ran = run_bare(arguments);
        assert!(ran.code == code && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn constructs_are_shown_and_listed_apart_from_intrinsics() {
    let ignored = |arguments: &str| {
        run_bare(&format!("show grid_constant --json {arguments}")).json()["ignored"].clone()
    };
    assert_eq!((ignored("--llvm 21"), ignored("--llvm 22")), (json!(true), json!(false)));
    assert_eq!(run_bare("show llvm.exp.f32 --json").json()["status"], "unsupported");
    assert_eq!(run_bare("list --json").json().as_array().unwrap().len(), 2633);
    assert_eq!(
        run_bare("list --plain atomicrmw fadd --json").json()[0]["name"],
        "ir.atomicrmw.fadd"
    );
}

#[test]
fn a_module_built_in_memory_is_not_upgraded() {
    store_with(Tool::Llvm(22));
    let ir = b"declare void @llvm.nvvm.barrier0()\ndefine void @k() {\n  call void @llvm.nvvm.barrier0()\n  ret void\n}\n\
               !nvvm.annotations = !{!0}\n!0 = !{ptr @k, !\"kernel\", i32 1}\n";
    let [read, built] = ["", "--in-memory"]
        .map(|flag| feed(&mut command(&format!("lower - --llvm 22 {flag}")), ir).stdout);
    assert!(read.contains("bar.sync") && read.contains(".entry k"), "{read}");
    assert!(
        built.contains(".extern .func llvm.nvvm.barrier0") && built.contains(".func k"),
        "{built}"
    );
}
