//! Builds the binary and the page: in full for a release, or quickly to serve from.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::shell::{Run, side_by_side};
use crate::site::{self, Profile};
use crate::workspace::Workspace;

pub fn path(workspace: &Workspace) -> PathBuf {
    workspace.target.join("release").join(format!("ptx-explorer{EXE_SUFFIX}"))
}

pub fn binary(workspace: &Workspace) -> Result<PathBuf> {
    let site = site::build(workspace, Profile::Small)?;
    workspace
        .cargo()
        .args(["build", "--release", "--package", "ptx-explorer"])
        .env("PTX_EXPLORER_SITE", site)
        .run()?;
    Ok(path(workspace))
}

/// The dev profile shares what xtask itself has compiled. The page is not built in, so that the
/// two can be built side by side.
pub fn serve(workspace: &Workspace, args: &[&str]) -> Result<()> {
    let (site, built) = side_by_side(
        || site::build(workspace, Profile::Quick),
        || workspace.cargo().args(["build", "--bin", "ptx-explorer"]).run(),
    );
    let site = built.and(site)?;
    let binary = workspace.target.join("debug").join(format!("ptx-explorer{EXE_SUFFIX}"));
    let mut server = Command::new(binary);
    server.arg("serve").args(args);
    if !args.iter().any(|arg| arg.starts_with("--site")) {
        server.arg("--site").arg(site);
    }
    hand_over(&mut server)
}

/// The server takes this process's place, so that a signal to `cargo xtask serve` reaches it.
#[cfg(unix)]
fn hand_over(server: &mut Command) -> Result<()> {
    let error = std::os::unix::process::CommandExt::exec(server);
    Err(anyhow::Error::new(error).context("could not start ptx-explorer"))
}

#[cfg(not(unix))]
fn hand_over(server: &mut Command) -> Result<()> {
    server.run()
}
