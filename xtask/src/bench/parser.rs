//! Measures `llvm-ir-parser` and `check` beside `llvm-as`, on libdevice and on ten times as much.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ptx_explorer_install::{Tool, install_with_bar};
use wait4::Wait4;

use super::samples::milliseconds;
use crate::shell::Run;
use crate::workspace::Workspace;

const ROUNDS: usize = 9;
const COPIES: [usize; 2] = [1, 10];

/// With each function's body defined `copies` times, under other names.
fn repeated(source: &str, copies: usize) -> String {
    let (module, mut text) = (llvm_ir_parser::parse(source).0, source.to_owned());
    for copy in 1..copies {
        for function in module.functions.iter().filter(|one| !one.blocks.is_empty()) {
            text +=
                &function.text.replacen(function.name.0, &format!("{}_{copy}", function.name.0), 1);
            text.push('\n');
        }
    }
    text
}

/// Milliseconds, and megabytes at the peak.
fn measure(command: &mut Command) -> Result<[f64; 2]> {
    let (time, ended) = milliseconds(|| command.stdout(Stdio::null()).spawn()?.wait4());
    let ended = ended?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok([time, ended.rusage.maxrss as f64 / 1e6])
}

pub fn run(workspace: &Workspace, binary: &Path, llc: &Path) -> Result<()> {
    install_with_bar(&workspace.store, Tool::Ptxas)?;
    workspace
        .cargo()
        .args(["build", "--release", "--package", "llvm-ir-parser", "--example", "read"])
        .run()?;
    let (folder, llvm_as) = (tempfile::tempdir()?, llc.with_file_name("llvm-as"));
    let mut disassemble = Command::new(llc.with_file_name("llvm-dis"));
    disassemble
        .args(["-o", "-"])
        .arg(workspace.store.libdevice().context("there is no libdevice")?);
    let libdevice = String::from_utf8(disassemble.output()?.stdout)?;
    let read = workspace.target.join("release/examples/read");
    let programs: [(&str, &Path, &[&str]); 3] = [
        ("llvm-as -disable-output", &llvm_as, &["-disable-output"]),
        ("llvm-ir-parser", &read, &[]),
        ("ptx-explorer check", binary, &["check", "--llvm", "22"]),
    ];
    for copies in COPIES {
        let (path, text) = (folder.path().join("module.ll"), repeated(&libdevice, copies));
        fs::write(&path, &text)?;
        println!("libdevice × {copies}, {:.1} MB; medians of {ROUNDS}", text.len() as f64 / 1e6);
        let mut runs = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            for ((_, program, arguments), runs) in programs.iter().zip(&mut runs) {
                runs.push(measure(Command::new(program).args(*arguments).arg(&path))?);
            }
        }
        let medians = runs.map(|mut runs| {
            runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
            runs[ROUNDS / 2]
        });
        for ((name, ..), [time, memory]) in programs.iter().zip(medians) {
            let ratio = time / medians[0][0];
            println!("  {name:<28}{time:>7.1} ms, {ratio:.2} of llvm-as; {memory:.0} MB");
        }
    }
    Ok(())
}
