//! `list`, `show`, `diff` and `link make` for PTX instructions.

use crate::binary::run_bare;
use serde_json::{Value, json};

fn json_of(arguments: &str) -> Value {
    let ran = run_bare(&format!("{arguments} --json"));
    assert_eq!(ran.code, 0, "{arguments}: {}{}", ran.stdout, ran.stderr);
    ran.json()
}

#[test]
fn a_name_that_is_both_stays_the_intrinsic_unless_it_has_the_prefix() {
    let intrinsic = json_of("show elect.sync");
    assert_eq!(intrinsic["name"], "llvm.nvvm.elect.sync");
    let instruction = json_of("show ptx.elect.sync");
    assert_eq!(instruction["intrinsics"][0]["exact"][0]["name"], intrinsic["name"]);
    assert_eq!(instruction["sass"], intrinsic["instructions"][0]);
    assert!(instruction["sass"].to_string().contains("ELECT"), "{}", instruction["sass"]);
    assert_eq!(run_bare("show elect.sync --llvm 15").code, 1);
    assert_eq!(json_of("show ld.f32.global")["name"], "ptx.ld.global.f32");
}

#[test]
fn a_name_that_ptxas_refuses_is_an_error_with_the_nearest() {
    for (name, says) in [("ptx.st.nc.b32", "`st.b32 "), ("ptx.wgmma", "ptx.wgmma.fence")] {
        let ran = run_bare(&format!("show {name}"));
        assert!(ran.code == 1 && ran.stderr.contains(says), "{}", ran.stderr);
    }
}

#[test]
fn instructions_are_listed_only_when_they_are_asked_for() {
    assert!(!json_of("list wgmma").to_string().contains("\"ptx."));
    assert_eq!(json_of("list wgmma.mma --instructions")[0]["name"], "ptx.wgmma.mma_async");
    assert_eq!(json_of("list --family ptx-tcgen05 --sm 90a"), json!([]));
}

#[test]
fn diff_takes_two_sms_or_two_ptx_versions() {
    let text = run_bare("diff sm_90a sm_100a --family ptx-matrix").stdout;
    let (gained, lost) = text.split_once("What sm_90a has and sm_100a lacks").unwrap();
    assert!(gained.contains("ldmatrix") && !gained.contains("tcgen05") && lost.contains("wgmma"));
    assert!(json_of("diff 7.8 ptx8.0")["added"]["instructions"].to_string().contains("elect"));
    for wrong in ["sm_90a ptx8.0", "sm_90a sm_999", "sm_80 sm_90 exit", "sm_80 sm_90 --family tma"]
    {
        assert_eq!(run_bare(&format!("diff {wrong}")).code, 2, "{wrong}");
    }
}

#[test]
fn a_link_to_an_instruction_has_all_its_modifiers_and_its_command_shows_the_same() {
    let made = json_of("link make ptx.cp.async.ca --arg 2=8");
    let text = |key: &str| made[key].as_str().unwrap();
    assert!(text("link").contains("name=ptx.cp.async.ca.shared.global&arg.2=8"), "{made}");
    let shown = json_of(text("command").trim_start_matches("ptx-explorer "));
    assert!(text("markdown").contains(shown["ptx"].as_str().unwrap()), "{made}");
    assert_eq!(json_of("link make --diff sm_80 sm_90")["command"], "ptx-explorer diff sm_80 sm_90");
}
