//! Makes a shipped release of an entry in `server/install/pins`: pins it, surveys it, and builds.

use std::fs;

use anyhow::{Context, Result};
use ptx_explorer_install::Tool;
use ptx_explorer_install::pins::Pins;

use crate::shell::Run;
use crate::workspace::Workspace;
use crate::{pin, release};

/// Gives an entry that has only a version the packages that conda-forge names after it.
fn complete_entry(workspace: &Workspace, major: u32) -> Result<()> {
    let entry = pin::read(workspace, Tool::Llvm(major))?;
    if !entry.specs.is_empty() {
        return Ok(());
    }
    let pins = |specs: &[&str], keep: &[&str]| {
        let spell = |text: &&str| text.replace('#', &major.to_string());
        Pins {
            version: entry.version.clone(),
            specs: specs.iter().map(|spec| format!("{}={}", spell(spec), entry.version)).collect(),
            keep: keep.iter().map(spell).collect(),
            ..Pins::default()
        }
    };
    let programs = [
        "bin/llc",
        "bin/llc-#",
        "bin/llvm-tblgen*",
        "bin/opt",
        "bin/opt-#",
        "include/llvm/**/*.td",
    ];
    for (tool, pins) in [
        (Tool::Llvm(major), pins(&["libllvm#"], &["lib/*.so*"])),
        (Tool::LlvmDev(major), pins(&["llvm-tools", "llvmdev"], &programs)),
    ] {
        pin::write(workspace, tool, &pins)?;
    }
    Ok(())
}

/// The page asks for the newest release's data before it has started.
fn preload(workspace: &Workspace, newest: u32) -> Result<()> {
    let path = workspace.root.join("public/index.html");
    let page = fs::read_to_string(&path)?;
    let (start, rest) = page.split_once("data/llvm-").context("index.html preloads no release")?;
    let end = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    Ok(fs::write(&path, format!("{start}data/llvm-{newest}{end}"))?)
}

/// Each step is skipped once it is done, so an interrupted run can be started again.
pub fn run(workspace: &Workspace, major: u32) -> Result<()> {
    complete_entry(workspace, major)?;
    for tool in [Tool::Llvm(major), Tool::LlvmDev(major)] {
        if pin::read(workspace, tool)?.packages.is_empty() {
            pin::rewrite(workspace, tool)?;
        }
    }
    workspace.cargo().args(["build", "--release", "--package", "ptx-explorer"]).run()?;
    let survey = |llvm: u32, more: &[&str]| {
        let mut command = workspace.command(release::path(workspace));
        command.args(["survey", "--llvm", &llvm.to_string()]).args(more).run()
    };
    survey(major, &[])?;
    // The others are to be given the IR that the new one upgrades old calls to.
    Tool::releases()
        .filter(|&other| other != major)
        .try_for_each(|other| survey(other, &["--redo", "replacements"]))?;
    preload(workspace, Tool::releases().fold(major, u32::max))?;
    println!("{}", release::binary(workspace)?.display());
    Ok(())
}
