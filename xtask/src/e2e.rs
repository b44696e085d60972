//! Runs npm's commands in `e2e/`, with the machine's Node.js or else the pinned one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use ptx_explorer_install::{Tool, install_with_bar};

use crate::browser;
use crate::shell::{self, Run, version_of};
use crate::workspace::Workspace;

const OLDEST_NODE: u32 = 20;

pub struct E2e {
    folder: PathBuf,
    path: OsString,
}

impl E2e {
    /// Gets Node.js and the locked packages.
    pub fn prepare(workspace: &Workspace) -> Result<E2e> {
        let pinned = if version_of("node") >= vec![OLDEST_NODE] && !version_of("npm").is_empty() {
            None
        } else {
            let prefix = install_with_bar(&workspace.store, Tool::Node).with_context(|| {
                format!("the browser tests need Node.js {OLDEST_NODE} or newer")
            })?;
            Some(prefix.join("bin"))
        };
        let e2e = E2e { folder: workspace.root.join("e2e"), path: shell::path_with(pinned)? };
        e2e.command("npm")
            .args(["ci", "--no-audit", "--no-fund"])
            .args(workspace.store.is_offline().then_some("--offline"))
            .run()?;
        Ok(e2e)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = shell::command(program, &self.folder);
        command.env("PATH", &self.path);
        command
    }

    /// A command that drives `binary` with a browser.
    pub fn driver(&self, program: &str, binary: &Path) -> Result<Command> {
        let mut command = self.command(program);
        command.env("PTX_EXPLORER_BIN", binary);
        command.env("CHROMIUM", browser::get()?);
        Ok(command)
    }
}
