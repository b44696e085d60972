//! `cargo xtask bench`. What needs a browser or many clients is measured by the scripts in `e2e/`.

mod commands;
mod example;
mod lowering;
mod parser;
mod samples;
mod simulator;

use anyhow::{Context, Result};
use ptx_explorer_install::{Tool, install_with_bar};

use self::example::{Example, RELEASE};
use crate::node::Node;
use crate::release;
use crate::shell::Run;
use crate::workspace::Workspace;

/// `script` is one of `e2e/package.json`.
pub fn run(workspace: &Workspace, script: &str, args: &[&str]) -> Result<()> {
    let binary = release::binary(workspace)?;
    let prefix = install_with_bar(&workspace.store, Tool::LlvmDev(RELEASE))?;
    let llc = workspace.store.llc(RELEASE).with_context(|| {
        let prefix = prefix.display();
        format!("{prefix} has lost its llc; delete that folder and run again")
    })?;
    if args == ["parser"] {
        return parser::run(workspace, &binary, &llc);
    }
    if script == "simulator" {
        simulator::run(workspace, &binary)?;
    }
    if script == "bench" {
        let example = Example::new(&binary)?;
        lowering::run(workspace, &binary, &llc, &example)?;
        commands::run(workspace, &binary, &llc, &example)?;
    }
    Node::prepare(workspace, "e2e")?
        .driver("npm", &binary)?
        .args(["run", script, "--"])
        .args(args)
        .env("LLC", llc)
        .run()
}

pub fn load(workspace: &Workspace) -> Result<()> {
    let binary = release::binary(workspace)?;
    for major in Tool::releases() {
        install_with_bar(&workspace.store, Tool::Llvm(major))?;
    }
    Node::prepare(workspace, "e2e")?
        .command("npm")
        .args(["run", "load"])
        .env("PTX_EXPLORER_BIN", binary)
        .run()
}
