//! Measures the server and the page beside `llc`, with the script in `e2e/`.

use anyhow::{Context, Result};
use ptx_explorer_install::{Tool, install_with_bar};

use crate::e2e::E2e;
use crate::release;
use crate::shell::Run;
use crate::workspace::Workspace;

/// The newest release that has an `llc`.
const RELEASE: u32 = 22;

pub fn run(workspace: &Workspace, args: &[&str]) -> Result<()> {
    let binary = release::binary(workspace)?;
    let prefix = install_with_bar(&workspace.store, Tool::LlvmDev(RELEASE))?;
    let llc = workspace.store.llc(RELEASE).with_context(|| {
        let prefix = prefix.display();
        format!("{prefix} has lost its llc; delete that folder and run again")
    })?;
    E2e::prepare(workspace)?
        .driver("npm", &binary)?
        .args(["run", "bench", "--"])
        .args(args)
        .env("LLC", llc)
        .run()
}
