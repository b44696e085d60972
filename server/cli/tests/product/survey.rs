//! The survey's checks must be able to fail.

use crate::{
    binary::{command, feed, run},
    workbench::{release, root},
};
use ptx_explorer_measured::{
    StageWriter,
    grammar::{GrammarFile, GrammarStage},
};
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

#[test]
fn the_check_of_the_grammar_finds_a_wrong_form_and_passes_a_right_one() {
    let shipped =
        |name: &str| fs::read_to_string(root().join("registry/data/ptx").join(name)).unwrap();
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("ptx");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("targets.jsonl"), shipped("targets.jsonl")).unwrap();
    for stage in [GrammarStage::Forms, GrammarStage::Sass] {
        let text = shipped(&stage.file_name()).replace(r#""30+@6.2+""#, r#""30+@6.3+""#);
        let mut file = GrammarFile::read(stage, &text).unwrap();
        file.lines.retain(|line| ["activemask", "popc"].contains(&GrammarFile::name_of(line)));
        fs::write(folder.join(stage.file_name()), file.text()).unwrap();
    }
    let ran =
        feed(command("survey --ptxas --check --sample 2 --json --data").arg(data.path()), b"");
    let differences = ran.json()["differences"].as_array().unwrap().clone();
    assert_eq!((ran.code, differences.len()), (1, 1), "{}", ran.stdout);
    let measured = differences[0]["measured"].as_array().unwrap();
    assert!(
        measured.len() == 1 && measured[0].as_str().unwrap().contains("30+@6.2+"),
        "{measured:?}"
    );
}
