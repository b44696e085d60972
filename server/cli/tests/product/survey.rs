//! The survey's checks must be able to fail.

use crate::{
    binary::{command, feed, run},
    workbench::release,
};
use ptx_explorer_measured::StageWriter;
use std::fs;

/// A release's data with no record but those of one name, so that there is little to measure.
fn cut_down(llvm: u32, name: &str) -> tempfile::TempDir {
    let mut kept = release(llvm).clone();
    kept.intrinsics.retain(|one| one.name() == name);
    kept.upgrades.retain(|one| one.name == name);
    kept.contracts.clear();
    kept.replacements.clear();
    kept.features.clear();
    kept.operations.clear();
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join(llvm.to_string());
    fs::create_dir(&data).unwrap();
    for &stage in &kept.stages {
        fs::write(data.join(stage.file_name()), StageWriter(&kept, stage).text()).unwrap();
    }
    folder
}

/// LLVM 20's `barrier0`, with a wrong instruction.
fn falsified() -> tempfile::TempDir {
    let data = cut_down(20, "barrier0");
    let path = data.path().join("20/lowering.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(path, text.replace("bar.sync 0", "bar.sync 1")).unwrap();
    data
}

#[test]
fn the_audit_finds_a_wrong_record() {
    let data = falsified();
    let ran = feed(command("survey --llvm 20 --audit 3 --json --data").arg(data.path()), b"");
    assert_eq!(ran.code, 1, "{}", ran.stderr);
    assert!(
        ran.json()["disagreements"][0].as_str().unwrap().contains(r#"LLVM gives ["bar.sync 0;"]"#),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_stage_that_is_measured_again_gives_the_recorded_bytes() {
    let data = falsified();
    let read =
        |stage: &str| fs::read_to_string(data.path().join(format!("20/{stage}.jsonl"))).unwrap();
    let (lowering, ptxas) = (read("lowering"), read("ptxas"));
    let ran = feed(command("survey --llvm 20 --redo lowering --json --data").arg(data.path()), b"");
    assert_eq!(ran.json()["measured"], serde_json::json!(["lowering", "ptxas"]));
    assert_eq!(
        (read("lowering"), read("ptxas")),
        (lowering.replace("bar.sync 1", "bar.sync 0"), ptxas)
    );
}

#[test]
fn a_crash_that_llvm_sometimes_survives_is_recorded_every_time() {
    let data = cut_down(23, "kernel.grid_constant");
    let read = || fs::read_to_string(data.path().join("23/construct-lowering.jsonl")).unwrap();
    let recorded = read();
    assert!(recorded.contains("LLVM crashes"));
    for _ in 0..8 {
        let redo = "survey --llvm 23 --redo construct-lowering --data";
        let ran = feed(command(redo).arg(data.path()), b"");
        assert_eq!((ran.code, read()), (0, recorded.clone()), "{}", ran.stderr);
    }
}

#[test]
fn every_remedy_works_through_the_optimizer() {
    for llvm in [20, 22, 23] {
        let ran = run(&format!("survey --llvm {llvm} --audit 0 --json"));
        assert_eq!(ran.json()["disagreements"], serde_json::json!([]));
        assert!(ran.json()["remedies"].as_u64().unwrap() >= 5);
    }
}
