//! Rewrites a toolchain's `packages` in `server/install/pins` from a new solve of its `specs`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ptx_explorer_install::Tool;
use ptx_explorer_install::pins::{Archive, Pins};
use serde::Deserialize;

use crate::shell::{Run, version_of};
use crate::workspace::Workspace;

/// The oldest glibc that the pins support, whatever this machine has. LLVM 23's wheels need it too.
const GLIBC: &str = "2.28";

#[derive(Deserialize)]
struct Solution {
    actions: Actions,
}

#[derive(Deserialize)]
struct Actions {
    #[serde(rename = "LINK")]
    link: Vec<Record>,
}

#[derive(Deserialize)]
struct Search {
    result: Found,
}

#[derive(Deserialize)]
struct Found {
    pkgs: Vec<Record>,
}

#[derive(Deserialize)]
struct Record {
    name: String,
    subdir: String,
    #[serde(rename = "fn")]
    file_name: String,
    sha256: String,
    size: u64,
}

pub fn rewrite(workspace: &Workspace, tool: Tool) -> Result<()> {
    let mut pins = read(workspace, tool)?;
    if pins.specs.is_empty() && pins.alone.is_empty() {
        eprintln!("{tool}: has no packages of its own");
        return Ok(());
    }
    // These programs will load the base's libraries, so the solve must keep to exactly those.
    let base = match tool.base() {
        Some(base) => read(workspace, base)?.packages,
        None => Vec::new(),
    };
    let mut specs = pins.specs.clone();
    specs.extend(base.iter().map(exact_spec));

    let mut records = if specs.is_empty() { Vec::new() } else { solve(workspace, &specs)? };
    for spec in &pins.alone {
        records.push(find(workspace, spec)?);
    }

    pins.packages.clear();
    for record in records {
        let file = format!("{}/{}", record.subdir, record.file_name);
        if pins.omit.contains(&record.name) || base.iter().any(|it| it.file == file) {
            continue;
        }
        ensure!(
            file.ends_with(".conda"),
            "{file} is in the old .tar.bz2 format; add a spec that asks for a newer build"
        );
        let Record { sha256, size, .. } = record;
        pins.packages.push(Archive { file, sha256, size });
    }
    pins.packages.sort_by(|a, b| a.file.cmp(&b.file));

    write(workspace, tool, &pins)?;
    eprintln!("{tool}: pinned {} packages", pins.packages.len());
    Ok(())
}

fn solve(workspace: &Workspace, specs: &[String]) -> Result<Vec<Record>> {
    ensure!(
        !version_of("micromamba").is_empty(),
        "pinning needs micromamba as its solver; put it on PATH"
    );
    let scratch = tempfile::tempdir()?;
    let json = workspace
        .command("micromamba")
        .args(["create", "--dry-run", "--json", "--yes", "--no-rc"])
        .args(["--override-channels", "--channel", "conda-forge"])
        .args(["--platform", "linux-64", "--prefix"])
        .arg(scratch.path().join("prefix"))
        .args(specs)
        .env("CONDA_OVERRIDE_GLIBC", GLIBC)
        .read()?;
    let solution: Solution = serde_json::from_str(&json)
        .with_context(|| format!("micromamba found no solution:\n{json}"))?;
    Ok(solution.actions.link)
}

/// The one package that `spec` names.
fn find(workspace: &Workspace, spec: &str) -> Result<Record> {
    let json = workspace
        .command("micromamba")
        .args(["search", "--json", "--no-rc", "--override-channels", "--channel", "conda-forge"])
        .args(["--platform", "linux-64", spec])
        .read()?;
    let mut found = serde_json::from_str::<Search>(&json)?.result.pkgs;
    ensure!(found.len() == 1, "`{spec}` matches {} packages, and must match one", found.len());
    Ok(found.remove(0))
}

/// `libxml2-16-2.15.4-hf3af7cc_1.conda` becomes `libxml2-16=2.15.4=hf3af7cc_1`.
fn exact_spec(package: &Archive) -> String {
    let stem = package.name().trim_end_matches(".conda");
    let mut parts: Vec<_> = stem.rsplitn(3, '-').collect();
    parts.reverse();
    parts.join("=")
}

/// From the file, not the copy compiled in: a base may have been pinned earlier in this run.
pub fn read(workspace: &Workspace, tool: Tool) -> Result<Pins> {
    let path = path(workspace, tool);
    let context = || format!("reading {}", path.display());
    serde_json::from_slice(&fs::read(&path).with_context(context)?).with_context(context)
}

pub fn write(workspace: &Workspace, tool: Tool, pins: &Pins) -> Result<()> {
    let path = path(workspace, tool);
    fs::write(&path, serde_json::to_string_pretty(pins)? + "\n")
        .with_context(|| format!("writing {}", path.display()))
}

fn path(workspace: &Workspace, tool: Tool) -> PathBuf {
    let name = format!("{}.json", tool.stem());
    workspace.root.join("server/install/pins").join(name)
}
