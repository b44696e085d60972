//! The two ways to get the binary without a checkout: a release archive, and `cargo install`.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::shell::Run;
use crate::workspace::Workspace;

/// So that the archive can be carried to a borrowed GPU.
const LARGEST_UNPACKED_BYTES: u64 = 50_000_000;
const DOCUMENTS: [&str; 5] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "NOTICE", "docs"];
const COMPLETIONS: [(&str, &str); 3] =
    [("bash", "ptx-explorer.bash"), ("fish", "ptx-explorer.fish"), ("zsh", "_ptx-explorer")];

fn name() -> String {
    format!("ptx-explorer-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"))
}

fn program_in(folder: &Path) -> PathBuf {
    folder.join(format!("ptx-explorer{EXE_SUFFIX}"))
}

pub fn archive(workspace: &Workspace, binary: &Path) -> Result<PathBuf> {
    let (dist, name) = (workspace.target.join("dist"), name());
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("completions"))?;
    let program = program_in(&folder);
    workspace.command("strip").arg("-o").args([&program, binary]).run()?;
    workspace.command("cp").arg("-R").args(DOCUMENTS).arg(&folder).run()?;
    for (shell, file) in COMPLETIONS {
        let script = workspace.command(&program).args(["completions", shell]).read()?;
        fs::write(folder.join("completions").join(file), script + "\n")?;
    }
    let mut pack = workspace.command(&program);
    pack.args(["replay", "--pack", "samples/hardware"]).arg(folder.join("replay.json.gz")).run()?;

    let archive = dist.join(format!("{name}.tar.gz"));
    let mut tar = workspace.command("tar");
    tar.args(["--owner=0", "--group=0", "--numeric-owner", "-czf"]).arg(&archive);
    tar.arg("-C").arg(&dist).arg(&name).run()?;
    Ok(archive)
}

/// Makes the archive and unpacks it. Gives the program in it.
pub fn unpack(workspace: &Workspace, binary: &Path, to: &Path) -> Result<PathBuf> {
    let archive = archive(workspace, binary)?;
    workspace.command("tar").arg("-xzf").arg(archive).arg("-C").arg(to).run()?;
    let files = walkdir::WalkDir::new(to).into_iter();
    let bytes = files.map(|file| Ok(file?.metadata()?.len())).sum::<Result<u64>>()?;
    eprintln!("The archive unpacks to {:.1} MB", bytes as f64 / 1e6);
    ensure!(bytes < LARGEST_UNPACKED_BYTES, "that is more than {LARGEST_UNPACKED_BYTES} bytes");
    Ok(program_in(&to.join(name())))
}

/// Installs the last commit, as the README says to, from a clone that is deleted afterwards.
pub fn install(workspace: &Workspace, to: &Path) -> Result<PathBuf> {
    let clone = tempfile::tempdir()?;
    workspace.command("git").args(["clone", "--quiet", "--bare", "."]).arg(clone.path()).run()?;
    let url = format!("file://{}", clone.path().display());
    let mut cargo = workspace.cargo();
    cargo
        .args(["install", "--locked", "--git", &url, "ptx-explorer", "--root"])
        .arg(to)
        .current_dir(to);
    cargo.env_remove("PTX_EXPLORER_SITE").run()?;
    Ok(program_in(&to.join("bin")))
}
