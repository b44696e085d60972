//! `replay`

use super::{ADD, Double, add_launch, named};
use crate::binary::{Ran, command, feed, run};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use std::{fs, io::Write};

const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/hardware");

/// On a machine with no LLVM.
fn replay(double: &Double, flags: &str) -> Ran {
    let mut replay = command(&format!("replay pack.gz --json --offline {flags}"));
    feed(double.behind(&mut replay).env("PTX_EXPLORER_HOME", double.path("empty")), b"")
}

fn pack(double: &Double, recordings: &str) -> Ran {
    let packed = feed(double.behind(command("replay pack.gz --json --pack").arg(recordings)), b"");
    assert_eq!(packed.code, 0, "{}", packed.stderr);
    packed
}

#[test]
fn a_replay_tells_right_bytes_from_wrong_and_goes_on_after_a_fault() {
    let double = Double::new();
    fs::create_dir(double.path("kernels")).unwrap();
    fs::write(double.path("kernels/add.ll"), ADD).unwrap();
    fs::write(double.path("kernels/bad.ll"), named("misaligned")).unwrap();
    let mut file =
        GzEncoder::new(fs::File::create(double.path("own.jsonl.gz")).unwrap(), Compression::fast());
    let (right, wrong) = ("110000001200000003000000", "110000001201000003000000");
    for (name, kernel, out) in
        [("own-1", "bad.ll", right), ("own-2", "add.ll", wrong), ("own-3", "add.ll", right)]
    {
        let case = json!({"name": name, "file": kernel, "launch": add_launch(), "outcomes": ["completed"], "buffers": {"out": out}});
        writeln!(file, "{case}").unwrap();
    }
    file.finish().unwrap();
    pack(&double, ".");

    let ran = replay(&double, "--only own");
    assert_eq!((ran.code, &ran.json()["passed"]), (1, &json!(1)), "{}", ran.stdout);
    let why = |at: usize| ran.json()["failed"][at]["why"].as_str().unwrap().to_owned();
    assert!(why(0).contains("MISALIGNED_ADDRESS"));
    assert!(
        why(1).contains("Byte 5 of `out`") && why(1).contains("274 (0x00000112) in the recording")
    );
    assert_eq!(replay(&double, "--only own-3").code, 0);
    assert_eq!(replay(&double, "--only nonesuch").code, 2);
    assert!(replay(&double.with("SM", 80), "--only own").stderr.contains("nothing was replayed"));
}

#[test]
fn every_recording_and_lesson_reaches_the_driver() {
    let double = Double::new();
    let cases = pack(&double, RECORDINGS).json()["cases"].as_u64().unwrap() as usize;
    assert!(cases >= 1024 && fs::metadata(double.path("pack.gz")).unwrap().len() < 2 << 20);
    let report = replay(&double, "").json();
    let mut for_other_cards = 0;
    for lesson in ptx_explorer_lab::lessons() {
        let list = if lesson.sm.number > 90 { "skipped" } else { "failed" };
        let is_there = report[list].to_string().contains(&format!("lesson-{}-solution", lesson.id));
        // Its exponentials are approximate.
        assert_eq!(is_there, !lesson.id.contains("attention"), "{}", lesson.id);
        for_other_cards += 2 * usize::from(list == "skipped");
    }
    assert_eq!(report["skipped"].as_array().unwrap().len(), for_other_cards);
    assert_eq!(double.calls("launch").len(), cases - for_other_cards);
    // The double computes nothing, so the bytes are all that may be wrong.
    for failure in report["failed"].as_array().unwrap() {
        assert!(
            failure["why"].as_str().unwrap().contains("is the first that differs"),
            "{failure}"
        );
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU of sm_90"]
fn a_real_gpu_leaves_the_recorded_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let replay = format!("replay {}", folder.path().join("pack.gz").display());
    assert_eq!(run(&format!("{replay} --pack {RECORDINGS}")).code, 0);
    let ran = run(&replay);
    assert_eq!(ran.code, 0, "{}{}", ran.stdout, ran.stderr);
}
