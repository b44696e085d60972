//! Runs npm's commands in a folder, with the machine's Node.js or else the pinned one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result};
use ptx_explorer_install::{Tool, install_with_bar};

use crate::browser::CHROMIUM;
use crate::shell::{self, Run, version_of};
use crate::workspace::Workspace;

const OLDEST_NODE: u32 = 20;

pub struct Node {
    folder: PathBuf,
    path: OsString,
}

impl Node {
    /// Gets Node.js, and the locked packages of `e2e` or `app/editor` unless they are there.
    pub fn prepare(workspace: &Workspace, folder: &str) -> Result<Node> {
        // Steps that run side by side may want the same folder.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let pinned = if version_of("node") >= vec![OLDEST_NODE] && !version_of("npm").is_empty() {
            None
        } else {
            let prefix = install_with_bar(&workspace.store, Tool::Node)
                .with_context(|| format!("`{folder}` needs Node.js {OLDEST_NODE} or newer"))?;
            Some(prefix.join("bin"))
        };
        let node = Node { folder: workspace.root.join(folder), path: shell::path_with(pinned)? };
        let changed =
            |file: &str| node.folder.join(file).metadata().and_then(|file| file.modified()).ok();
        if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
            node.command("npm")
                .args(["ci", "--no-audit", "--no-fund"])
                .args(workspace.store.is_offline().then_some("--offline"))
                .run()?;
        }
        Ok(node)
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
        command.env(CHROMIUM.variable, CHROMIUM.get()?);
        Ok(command)
    }
}
