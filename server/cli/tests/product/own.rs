//! A user's own LLVM, played by the pinned LLVM 22 in a home that has nothing else.

use crate::binary::{ELECT, Ran, command, feed, store_with};
use ptx_explorer_install::Tool;
use serde_json::json;
use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn feed(&self, arguments: &str, input: &str) -> Ran {
        let mut command = command(arguments);
        command
            .current_dir(self.0.path())
            .env("PTX_EXPLORER_HOME", self.path("home"))
            .env("PTX_EXPLORER_OFFLINE", "1");
        feed(&mut command, input.as_bytes())
    }

    fn run(&self, arguments: &str) -> Ran {
        let ran = self.feed(arguments, "");
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.stderr);
        ran
    }

    /// A prefix called `llvm` with these parts of the pinned one.
    fn with(self, parts: &[&str]) -> Self {
        let pinned = store_with(Tool::LlvmDev(22)).prefix(Tool::LlvmDev(22)).unwrap();
        for part in parts {
            let link = self.path("llvm").join(part);
            fs::create_dir_all(link.parent().unwrap()).unwrap();
            symlink(pinned.join(part), link).unwrap();
        }
        self
    }
}

fn edit(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{old}");
    fs::write(file, text.replace(old, new)).unwrap();
}

#[test]
fn it_is_surveyed_stands_beside_the_shipped_ones_and_travels_as_a_file() {
    let home = Home::new().with(&["bin", "lib", "include"]);
    home.run("toolchain add llvm --name mine");
    assert_eq!(
        home.run("survey --llvm mine --quick --out mine.jsonl --json").json()["measured"],
        json!(["signatures"])
    );
    let diff = home.run("diff 22 mine --json").json();
    assert_eq!([&diff["added"], &diff["removed"], &diff["changed"]], [&json!([]); 3]);
    assert_eq!(home.run("history elect.sync --json").json()[8]["llvm"], "mine");
    assert_eq!(home.run("show elect.sync --llvm mine --json").json()["status"], "unknown");
    assert!(home.feed("lower - --llvm mine", ELECT).stdout.contains("elect.sync"));

    let other = Home::new();
    edit(&home.path("mine.jsonl"), "\"noreturn\"", "\"noreturn\",\"vendor_uniform(3)\"");
    fs::copy(home.path("mine.jsonl"), other.path("mine.jsonl")).unwrap();
    other.run("toolchain add mine.jsonl");
    assert!(other.run("show exit --llvm mine").stdout.contains("vendor_uniform(3)"));
    assert!(other.run("diff 22 mine").stdout.contains("gains `vendor_uniform(3)`"));
    assert!(other.feed("lower - --llvm mine", ELECT).stderr.contains("only its registry is here"));
    edit(&other.path("home/own/mine/signatures.jsonl"), "\"results\"", "results");
    assert!(other.run("diff 22 23").stderr.starts_with("warning: "));
    assert_eq!(other.feed("diff 22 mine", "").code, 2);
    other.run("toolchain remove mine");
    assert_eq!(other.feed("show exit --llvm mine", "").code, 2);
}

#[test]
fn with_llc_alone_it_lowers_and_borrows_a_registry() {
    let home = Home::new().with(&["bin/llc"]);
    assert_eq!(home.run("toolchain add llvm --json").json()[0]["name"], "22.1.2");
    let lowered = home.feed("lower - --llvm 22.1.2 --json", ELECT).json();
    assert!(lowered["ptx"].as_str().unwrap().contains("elect.sync"));
    assert_eq!(home.run("show elect.sync --llvm 22.1.2 --json").json()["status"], "lowers");
    assert!(home.run("diff 22 22.1.2").stdout.contains("has not been surveyed"));
    let fault = |ir: &str, more: &str| {
        home.feed(&format!("lower - --llvm 22.1.2 --json {more}"), ir).json()["diagnostics"][0]
            .clone()
    };
    assert_eq!(
        (&fault("\nbad", "")["code"], &fault("\nbad", "")["line"]),
        (&json!("llvm-syntax"), &json!(2))
    );
    assert_eq!(fault(ELECT, "--sm 80")["code"], "llvm-fatal");
    assert_eq!(
        fault("define void @f() {\n%a = add i32 %a, 1\nret void\n}", "")["code"],
        "llvm-verifier"
    );
    assert!(home.feed("survey --llvm 22.1.2 --quick", "").stderr.contains("no `.td` files"));

    let home = home.with(&["bin/llvm-tblgen", "include"]);
    for (field, part) in [("tblgen", "llvm/bin/llvm-tblgen"), ("include", "llvm/include")] {
        let [old, new] =
            [json!(null), json!(home.path(part))].map(|value| format!("\"{field}\": {value}"));
        edit(&home.path("home/own/22.1.2/toolchain.json"), &old, &new);
    }
    assert_eq!(
        home.run("survey --llvm 22.1.2 --check --quick --json").json()["stages"],
        json!(["targets", "signatures"])
    );
}

#[test]
fn another_version_than_the_surveyed_one_is_named_and_can_be_checked() {
    let home = Home::new().with(&["bin", "lib", "include"]);
    home.run("toolchain add llvm --name newer");
    edit(&home.path("home/own/newer/toolchain.json"), "22.1.2", "22.1.8");
    // The shipped 22 is not installed in this home, so the own one lowers for it.
    for llvm in ["newer", "22"] {
        let lowered = home.feed(&format!("lower - --llvm {llvm} --json"), ELECT).json();
        assert_eq!(
            [&lowered["llvm"], &lowered["surveyed"], &lowered["diagnostics"][0]["code"]],
            ["22.1.8", "22.1.2", "not-the-surveyed-llvm"]
        );
    }
    assert!(
        home.run("survey --llvm newer --check --quick")
            .stdout
            .starts_with("LLVM 22.1.8 is the same as the registry of 22.1.2")
    );
    edit(&home.path("home/own/newer/toolchain.json"), "22.1.8", "21.1.0");
    let ran = home.feed("survey --llvm newer --check --quick", "");
    assert!(ran.code == 1 && ran.stdout.contains("+{\"name\":\"ex2.approx\""), "{}", ran.stderr);
}

#[test]
fn what_is_no_llvm_is_refused_with_its_cause() {
    let home = Home::new().with(&["bin/llc"]);
    fs::create_dir_all(home.path("empty/lib")).unwrap();
    fs::write(home.path("libLLVM.so"), "text").unwrap();
    fs::write(home.path("notes.jsonl"), "{}").unwrap();
    for (arguments, cause) in [
        ("missing", "No such file"),
        ("empty", "neither `bin/llc` nor"),
        ("libLLVM.so", "libLLVM.so"),
        ("notes.jsonl", "does not start with a header"),
        ("llvm --name 22", "those name the shipped releases"),
        ("llvm --name ../x", "a name of up to 32"),
        ("llvm --include empty", "no `llvm/IR/Intrinsics.td`"),
    ] {
        let ran = home.feed(&format!("toolchain add {arguments}"), "");
        assert!(ran.code != 0 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
    assert!(!home.path("home/own").exists());
}
