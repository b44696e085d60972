//! Where the sources, the build's output and the toolchains are.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use ptx_explorer_install::Store;
use serde::Deserialize;

use crate::shell::{self, Run};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    pub store: Store,
}

impl Workspace {
    /// The workspace round the current directory.
    pub fn find() -> Result<Workspace> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: PathBuf,
            target_directory: PathBuf,
        }
        let json = cargo_in(Path::new("."))
            .args(["metadata", "--no-deps", "--format-version=1"])
            .read()?;
        let metadata: Metadata = serde_json::from_str(&json).context("reading cargo's metadata")?;
        Ok(Workspace {
            root: metadata.workspace_root,
            target: metadata.target_directory,
            store: Store::from_env()?,
        })
    }

    /// A command that runs in the workspace's root.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        shell::command(program, &self.root)
    }

    pub fn cargo(&self) -> Command {
        cargo_in(&self.root)
    }
}

fn cargo_in(folder: &Path) -> Command {
    shell::command(env::var_os("CARGO").unwrap_or("cargo".into()), folder)
}
