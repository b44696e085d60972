//! Runs the binary.

use ptx_explorer_install::{Store, Tool};
use serde_json::Value;
use std::{
    io::Write,
    process::{Command, Stdio},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ptx-explorer");

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|e| panic!("{e}: {}{}", self.stdout, self.stderr))
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace());
    command
}

pub fn feed(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(arguments: &str) -> Ran {
    feed(&mut command(arguments), b"")
}

/// Runs on a machine that has no toolchain and may get none.
pub fn run_bare(arguments: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    feed(
        command(arguments).env("PTX_EXPLORER_HOME", home.path()).env("PTX_EXPLORER_OFFLINE", "1"),
        b"",
    )
}

pub fn store_with(tool: Tool) -> Store {
    let store = Store::from_env().unwrap();
    store.install(tool, &drop).unwrap();
    store
}

pub const ELECT: &str = "declare {i32, i1} @llvm.nvvm.elect.sync(i32)\n\
define {i32, i1} @f(i32 %mask) {\n  %r = call {i32, i1} @llvm.nvvm.elect.sync(i32 %mask)\n  ret {i32, i1} %r\n}\n";

/// From LLVM 20 on, a constant surface handle crashes the back end.
pub const CRASH: &str = "declare i32 @llvm.nvvm.suq.width(i64)\n\
define i32 @f() {\n  %r = call i32 @llvm.nvvm.suq.width(i64 1)\n  ret i32 %r\n}\n";

/// LLVM 23 never finishes legalising this overload.
pub const HANG: &str = "declare i32 @llvm.nvvm.flo.u.i128(i128, i1)\n\
define i32 @f(i128 %a) {\n  %r = call i32 @llvm.nvvm.flo.u.i128(i128 %a, i1 0)\n  ret i32 %r\n}\n";
