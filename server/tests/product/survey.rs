//! The survey's checks must be able to fail.

use crate::binary::{command, feed};
use std::{fs, path::Path};

/// LLVM 20's data, cut down to one intrinsic, with a wrong instruction for it.
fn falsified() -> tempfile::TempDir {
    let (data, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../registry/data/20"),
        tempfile::tempdir().unwrap(),
    );
    fs::create_dir(folder.path().join("20")).unwrap();
    for entry in fs::read_dir(data).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap().replace("\"records\":1797", "\"records\":1");
        let kept = text.lines().filter(|line| {
            !line.starts_with("{\"name\"") || line.starts_with("{\"name\":\"barrier0\"")
        });
        let text: String =
            kept.map(|line| line.replace("bar.sync 0", "bar.sync 1") + "\n").collect();
        fs::write(folder.path().join("20").join(path.file_name().unwrap()), text).unwrap();
    }
    folder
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
