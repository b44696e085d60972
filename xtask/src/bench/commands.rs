//! Measures `show` and `check` as whole processes, each beside `llc` or ptxas on the same module.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use ptx_explorer_install::{Tool, install_with_bar};

use super::example::{Example, NAME};
use super::samples::{median, milliseconds, verdict};
use crate::workspace::Workspace;

const ROUNDS: usize = 41;
const MOST_OF_LLC: f64 = 0.5;
const LEAST_GAIN_ON_PTXAS: f64 = 10.0;

/// LLVM 22 lacks it, so `check` looks through every release for it.
const TOO_NEW: &str = "define i32 @f() {
  %r = call i32 @llvm.nvvm.read.ptx.sreg.pm4()
  ret i32 %r
}
declare i32 @llvm.nvvm.read.ptx.sreg.pm4()
";

fn time(command: &mut Command, exit_code: i32) -> Result<f64> {
    let (time, status) = milliseconds(|| command.stdout(Stdio::null()).status());
    ensure!(status?.code() == Some(exit_code), "{command:?} did not exit with {exit_code}");
    Ok(time)
}

/// Triton's matmul for Hopper.
fn check_ptx(workspace: &Workspace, binary: &Path, scratch: &Path) -> Result<()> {
    let ptxas = install_with_bar(&workspace.store, Tool::Ptxas)?.join("bin/ptxas");
    let (module, text) = (
        scratch.join("matmul.ptx"),
        fs::read_to_string(workspace.root.join("samples/bench/matmul.ptx"))?,
    );
    // It has nothing of its own version, which is newer than ptxas.
    fs::write(&module, text.replace(".version 9.4", ".version 9.3"))?;
    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(time(Command::new(binary).arg("check").arg(&module), 0)?);
        peer.push(time(
            Command::new(&ptxas).arg("-arch=sm_90a").arg(&module).current_dir(scratch),
            0,
        )?);
    }
    let (ours, peer) = (median(ours), median(peer));
    let (gain, goal) = (peer / ours, verdict(peer / ours >= LEAST_GAIN_ON_PTXAS));
    println!(
        "{:<30}{ours:.2} ms, {gain:.1} times as fast as ptxas ({peer:.2} ms)  {goal}: {LEAST_GAIN_ON_PTXAS}",
        "check, a PTX module"
    );
    Ok(())
}

pub fn run(workspace: &Workspace, binary: &Path, llc: &Path, example: &Example) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (call, too_new) = (folder.path().join("call.ll"), folder.path().join("too-new.ll"));
    fs::write(&call, example.module("example"))?;
    fs::write(&too_new, TOO_NEW)?;
    let kernel = workspace.root.join("samples/frontends/cuda-hopper-O2.ll");
    let (target, show) =
        (["--llvm", "22", "--sm", "sm_90a"], ["show", NAME, "--arg", "multicast=1"]);
    let cases = [
        ("show, one TMA call", &show[..], &call, 0),
        ("check, that call", &["check", "-"], &call, 0),
        ("check, a call that is too new", &["check", "-"], &too_new, 1),
        ("check, a CUDA file", &["check", "-"], &kernel, 0),
    ];
    for (what, arguments, module, exit_code) in cases {
        let (mut ours, mut peer) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let input = fs::File::open(module)?;
            ours.push(time(
                Command::new(binary).args(arguments).args(target).stdin(input),
                exit_code,
            )?);
            peer.push(time(Example::llc(llc).stdin(fs::File::open(module)?), 0)?);
        }
        let (ours, peer) = (median(ours), median(peer));
        let (ratio, goal) = (ours / peer, verdict(ours / peer < MOST_OF_LLC));
        println!(
            "{what:<30}{ours:.2} ms, {ratio:.2} of llc ({peer:.2} ms)  {goal}: under {MOST_OF_LLC}"
        );
    }
    check_ptx(workspace, binary, folder.path())
}
