//! Keeps a virtual environment of Python with the pinned packages.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};

use crate::shell::{Run, version_of};
use crate::workspace::Workspace;

/// Triton's.
const OLDEST_PYTHON: [u32; 2] = [3, 11];
const REQUIREMENTS: &str = "xtask/requirements.txt";

/// Gives the folder of its programs.
pub fn prepare(workspace: &Workspace) -> Result<PathBuf> {
    // Steps that run side by side may both want it.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let home = workspace.target.join("python");
    let (programs, installed) = (home.join("bin"), home.join("requirements.txt"));
    let wanted = fs::read(workspace.root.join(REQUIREMENTS))?;
    if fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        return Ok(programs);
    }
    let [major, minor] = OLDEST_PYTHON;
    let is_recent = version_of("python3") >= OLDEST_PYTHON.into();
    ensure!(is_recent, "this needs `python3` on PATH, {major}.{minor} or newer");
    workspace.command("python3").args(["-m", "venv", "--clear"]).arg(&home).run()?;
    let mut pip = workspace.command(programs.join("pip"));
    pip.args(["install", "--quiet", "--disable-pip-version-check", "--no-compile"]);
    pip.args(workspace.store.is_offline().then_some("--no-index"));
    pip.args(["--requirement", REQUIREMENTS]).run()?;
    fs::write(installed, wanted)?;
    Ok(programs)
}
