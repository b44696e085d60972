//! GPU runs, against a double of the driver that the loader finds through `LD_LIBRARY_PATH`. These
//! tests show what the driver is given, and nothing about what a GPU does with it.

mod command;
mod replay;
mod route;

use crate::binary::{self, Ran, feed, store_with};
use ptx_explorer_install::Tool;
use serde_json::{Value, json};
use std::{fs, path::PathBuf, process::Command};
use tempfile::TempDir;

/// Takes a buffer and a number, and adds the number to each thread's element, as the double does
/// for a kernel of this name.
const ADD: &str = "declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @add(ptr addrspace(1) %p, i32 %n) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %old = load i32, ptr addrspace(1) %at
  %new = add i32 %old, %n
  store i32 %new, ptr addrspace(1) %at
  ret void
}";

fn add_launch() -> Value {
    json!({"block": 2, "buffers": {"out": {"fill": [1, 2, 3]}}, "args": [{"buffer": "out"}, {"i32": 16}]})
}

/// The same module, under a name on which the double acts otherwise.
fn named(kernel: &str) -> String {
    ADD.replace("@add", &format!("@{kernel}"))
}

/// It waits for more threads than its block has.
fn hanging() -> String {
    let wait = "call void asm sideeffect \"bar.sync 1, 64;\", \"\"()\n  ret void";
    named("endless").replace("ret void", wait)
}

struct Double {
    folder: TempDir,
    settings: Vec<(String, String)>,
}

impl Double {
    fn new() -> Self {
        store_with(Tool::Llvm(22));
        let folder = tempfile::tempdir().unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/gpu/double.c");
        let mut compile = Command::new("cc");
        compile.args(["-shared", "-fPIC", "-Wall", "-Werror", source, "-o"]);
        assert!(compile.arg(folder.path().join("libcuda.so.1")).status().unwrap().success());
        Self { folder, settings: Vec::new() }
    }

    fn with(mut self, setting: &str, value: u32) -> Self {
        self.settings.push((format!("DOUBLE_{setting}"), value.to_string()));
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn behind<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("LD_LIBRARY_PATH", self.folder.path()).env("DOUBLE_LOG", self.path("log"));
        command.envs(self.settings.clone()).current_dir(self.folder.path())
    }

    fn run(&self, flags: &str, source: &str, launch: &Value) -> Ran {
        fs::write(self.path("launch.json"), launch.to_string()).unwrap();
        let mut command = binary::command(&format!("run - --on gpu --launch launch.json {flags}"));
        feed(self.behind(&mut command), source.as_bytes())
    }

    /// The whole lines of its log.
    fn calls(&self, call: &str) -> Vec<Value> {
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        let calls = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        calls.filter(|one| one["call"] == call).collect()
    }
}
