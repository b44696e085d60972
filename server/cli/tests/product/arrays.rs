//! A launch's files, `expect` and `--save`, on the command line.

use crate::binary::{Ran, command, feed};
use serde_json::{Value, json};
use std::{fs, os::unix::fs::symlink, path::PathBuf};
use tempfile::TempDir;

const DOUBLE: &str = "declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @double(ptr %x, ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr float, ptr %x, i32 %tid
  %to = getelementptr float, ptr %out, i32 %tid
  %value = load float, ptr %from
  %twice = fadd float %value, %value
  store float %twice, ptr %to
  ret void
}";

/// Each thread stores its number, and the last one stays.
const LAST: &str = "declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @last(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %old = atomicrmw xchg ptr %out, i32 %tid monotonic
  ret void
}";

/// Has `k.ll`, and in `data` the launch and its arrays.
struct Folder(TempDir);

fn doubling(threads: u32) -> Value {
    json!({"block": threads, "args": [{"buffer": "grid"}, {"buffer": "out"}], "buffers": {
        "grid": {"fill": {"file": "grid.npy"}}, "out": {"expect": {"file": "doubled.npy"}}}})
}

impl Folder {
    fn new(kernel: &str, launch: &Value) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("data")).unwrap();
        for name in ["grid.npy", "doubled.npy"] {
            let sample = format!("{}/../../samples/arrays/{name}", env!("CARGO_MANIFEST_DIR"));
            fs::copy(sample, folder.path("data").join(name)).unwrap();
        }
        fs::write(folder.path("k.ll"), kernel).unwrap();
        fs::write(folder.path("data/launch.json"), launch.to_string()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str, input: &str) -> Ran {
        feed(command(arguments).current_dir(self.0.path()), input.as_bytes())
    }

    fn run(&self, flags: &str) -> Ran {
        self.command(&format!("run k.ll --launch data/launch.json {flags}"), "")
    }
}

#[test]
fn a_run_says_that_its_values_match_or_where_they_do_not() {
    let ran = Folder::new(DOUBLE, &doubling(6)).run("");
    assert!(ran.stdout.ends_with("`out` matches `expect` in 6 elements.\ncompleted\n"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);

    let folder = Folder::new(DOUBLE, &doubling(4));
    let ran = folder.run("--save got/new --json");
    assert_eq!((ran.code, &ran.json()["outcome"]), (1, &json!("mismatch")));
    assert_eq!(ran.json()["expectations"][0]["worst"]["position"], json!([1, 2]));
    let saved = ptx_explorer_launch::Array::read(folder.read("got/new/out.npy")).unwrap();
    assert_eq!(saved.shape, [2, 3]);
    assert!(
        folder.run("").stdout.starts_with("error[mismatch]: `out` differs from `expect` in 2 of 6")
    );
}

#[test]
fn every_schedule_must_give_what_is_expected() {
    let launch =
        json!({"block": 64, "buffers": {"out": {"expect": [63]}}, "args": [{"buffer": "out"}]});
    let folder = Folder::new(LAST, &launch);
    assert_eq!(folder.run("").code, 0);
    let ran = folder.run("--schedules 20");
    assert!(ran.stdout.contains("the schedule of seed") && ran.stdout.ends_with("mismatch\n"));
}

#[test]
fn saving_stays_in_its_folder_and_spares_the_runs_own_files() {
    let mut launch = doubling(6);
    for name in ["../up", "..%2Fup", "..", ""] {
        launch["buffers"][name] = json!({"count": 1});
    }
    let folder = Folder::new(&DOUBLE.replace("ptr %out, i32 %tid", "ptr %out, i32 0"), &launch);
    let ran = folder.run("--save data/../data");
    assert!(ran.code == 2 && ran.stderr.contains("grid.npy: this run reads"), "{}", ran.stderr);

    fs::create_dir(folder.path("got")).unwrap();
    fs::write(folder.path("outside"), "kept").unwrap();
    symlink("../outside", folder.path("got/out.npy")).unwrap();
    assert_eq!(folder.run("--save got --json").json()["outcome"], "race");
    let saved = fs::read_dir(folder.path("got")).unwrap().map(|it| it.unwrap().file_name());
    let mut saved: Vec<_> = saved.collect();
    saved.sort();
    assert_eq!(saved, ["..%252Fup.npy", "..%2Fup.npy", "...npy", ".npy", "grid.npy", "out.npy"]);
    assert_eq!(folder.read("outside"), b"kept");
}

#[test]
fn a_link_carries_its_files_and_never_names_one() {
    let folder = Folder::new(DOUBLE, &doubling(6));
    let link = folder.command("link make --module k.ll --launch data/launch.json", "").stdout;
    fs::remove_dir_all(folder.path("data")).unwrap();
    let carried = folder.command("link decode - --field w.launch", &link).stdout;
    assert!(folder.command("run k.ll --launch -", &carried).stdout.contains("matches `expect`"));

    fs::write(folder.path("canary"), "tweet").unwrap();
    let launch = r#"{"buffers":{"b":{"type":"u8","fill":{"file":"canary"}}}}"#;
    let escaped: String = launch.bytes().map(|byte| format!("%{byte:02X}")).collect();
    for flags in ["", "--field w.launch"] {
        let link = format!("#v=1&view=workbench&w.launch={escaped}");
        let ran = folder.command(&format!("link decode - {flags}"), &link);
        assert!(ran.code == 1 && ran.stderr.contains("never reads a file"), "{}", ran.stderr);
        assert!(!ran.stdout.contains("tweet") && !ran.stdout.contains("7477656574"));
    }
}
