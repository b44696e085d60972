//! `list` and `show`, which need no LLVM.

use crate::binary::{command, feed, run_bare, store_with};
use ptx_explorer_install::Tool;
use ptx_explorer_toolchain::{Depth, Ptxas};
use serde_json::{Value, json};

const TMA: &str = "cp.async.bulk.tensor.g2s.im2col.4d";

fn show(arguments: &str) -> Value {
    let ran = run_bare(&format!("show --json {arguments}"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    ran.json()
}

fn operand<'a>(answer: &'a Value, name: &str) -> &'a Value {
    answer["operands"].as_array().unwrap().iter().find(|operand| operand["name"] == name).unwrap()
}

#[test]
fn list_gives_every_name_or_the_best_match_first() {
    let all = run_bare("list --llvm 15 --json").json();
    assert_eq!(all.as_array().unwrap().len(), 1590);
    assert_eq!(
        run_bare("list __syncthreads --llvm 19 --json").json()[0]["name"],
        "llvm.nvvm.barrier0"
    );
    assert_eq!(run_bare("list --llvm 20 --family tcgen05 --sm 90a --json").json(), json!([]));
    assert_eq!(run_bare("list --llvm 15 --family nonesuch").code, 2);
}

#[test]
fn show_has_the_fields_of_the_contract() {
    let answer = show(&format!("llvm.nvvm.{TMA} --arg multicast=1"));
    assert_eq!(answer["name"], format!("llvm.nvvm.{TMA}"));
    assert_eq!(answer["target"], json!({"llvm": 23, "sm": "sm_90a", "ptx": 93, "ptx_version": 93}));
    assert_eq!(
        (&answer["status"], &answer["ptxas"], &answer["exact"]),
        (&json!("lowers"), &json!("accepts"), &json!(true))
    );
    assert_eq!(answer["requires"], "sm_90+, PTX 8.0+");
    assert!(
        answer["signature"]
            .as_str()
            .unwrap()
            .starts_with("void @llvm.nvvm.cp.async.bulk.tensor.g2s.im2col.4d(ptr addrspace(7), ")
    );
    assert!(
        answer["ir"].as_str().unwrap().contains("i64 %cache_policy, i1 true, i1 false, i32 0)")
    );
    assert_eq!(
        answer["expected"],
        json!([
            "cp.async.bulk.tensor.4d.shared::cluster.global.im2col.mbarrier::complete_tx::bytes.multicast::cluster \
                [%dst], [%tensor_map, {%x, %y, %z, %w}], [%mbar], {%offset0, %offset1}, %cta_mask;"
        ])
    );
    assert_eq!(operand(&answer, "offset0")["register"], "b16");
    assert_eq!(operand(&answer, "dst")["register"], "b64");
    assert_eq!(
        operand(&answer, "cache_policy")["unused"],
        "Does not reach the PTX unless `cache_hint` is on."
    );
}

#[test]
fn short_pointers_constants_and_other_releases_change_the_answer() {
    let answer = show(&format!("{TMA} --llvm 20 --sm 90 --ptx 8.6 --short-ptr --arg 3=7"));
    assert_eq!(operand(&answer, "dst")["type"], "ptr addrspace(3)");
    assert_eq!(operand(&answer, "dst")["register"], "b32");
    assert_eq!(answer["exact"], false);
    assert!(answer["ir"].as_str().unwrap().contains("ptr %tensor_map, i32 7, i32 %y"));
    assert!(answer["expected"][0].as_str().unwrap().contains("{%x, %y"));
}

#[test]
fn a_fault_in_the_pick_exits_1_and_says_what_is_allowed() {
    let ran = run_bare("show setmaxnreg.inc.sync.aligned.u32 --llvm 20 --arg 0=25 --json");
    assert_eq!((ran.code, &ran.json()["status"]), (1, &json!("unsupported")));
    assert!(ran.stderr.contains("24 to 256 in steps of 8"), "{}", ran.stderr);
    for (arguments, said) in [
        ("barrier.cta.sync.aligned.all --llvm 19", "is in LLVM 21 to 23"),
        ("elect.sync --llvm 20 --arg nonesuch=1", "there is no operand `nonesuch`"),
        ("elect.sync --llvm 20 --arg 0=1.5", "write a whole number"),
        ("ldu.global.f --llvm 15 --overload i32", "a floating-point type"),
    ] {
        let ran = run_bare(&format!("show --json {arguments}"));
        assert_eq!(ran.code, 1, "{arguments}");
        assert!(ran.json()["error"]["message"].as_str().unwrap().contains(said), "{}", ran.stdout);
    }
}

#[test]
fn bad_usage_exits_2() {
    for (arguments, said) in [
        ("--llvm 14", "not among the shipped releases"),
        ("--llvm 15 --sm sm_90", "LLVM 15 does not know sm_90"),
        ("--llvm 15 --ptx 8.0", "LLVM 15 does not know PTX 8.0"),
        ("--sm hopper", "is not an sm"),
        ("--arg 3", "NAME=VALUE"),
    ] {
        let ran = run_bare(&format!("show barrier0 {arguments}"));
        assert_eq!(ran.code, 2, "{arguments}");
        assert!(ran.stderr.contains(said), "{}", ran.stderr);
    }
}

#[test]
fn people_get_the_verdict_and_the_way_out() {
    let text = run_bare("show elect.sync --llvm 20 --sm 80").stdout;
    assert!(text.contains("unsupported. LLVM 20 cannot lower this for sm_80"), "{text}");
    assert!(text.contains("--sm sm_90 --ptx 8.7"), "{text}");
}

/// The note on samplers says that the fault is with the texture mode, not with the instruction.
#[test]
fn what_ptxas_rejects_for_its_sampler_assembles_in_independent_mode() {
    let ptxas = Ptxas(store_with(Tool::Ptxas).ptxas().unwrap());
    for name in
        ["tex.cube.v4u32.f32", "tex.1d.array.level.v4f32.f32", "tex.2d.array.grad.v4u32.f32"]
    {
        let answer = show(&format!("{name} --llvm 20"));
        assert_eq!(answer["ptxas"], "rejects");
        assert!(answer["notes"][0].as_str().unwrap().contains("texmode_independent"));
        let ptx =
            feed(&mut command("lower - --llvm 20"), answer["ir"].as_str().unwrap().as_bytes())
                .stdout;
        let ptx = ptx.replace(".target sm_90a", ".target sm_90a, texmode_independent");
        assert_eq!(ptxas.errors(&ptx, "90a".parse().unwrap(), Depth::Object).unwrap(), []);
    }
}
