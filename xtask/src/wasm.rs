//! The tools that build the page: the machine's own if it has them all, or else the pinned ones.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use ptx_explorer_install::{Tool, install_with_bar};

use crate::bindgen;
use crate::shell::{self, Run, version_of};
use crate::workspace::Workspace;

const TARGET: &str = "wasm32-unknown-unknown";
/// The first with `--profile`.
const OLDEST_WASM_PACK: [u32; 2] = [0, 14];
/// The oldest that is known to read the features that Rust now turns on.
const OLDEST_WASM_OPT: [u32; 1] = [121];

/// Settings that would tie the pinned cargo to the machine's compiler, which has no wasm32 target.
const COMPILER_SETTINGS: [&str; 4] = ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN"];

pub struct WasmTools<'a> {
    workspace: &'a Workspace,
    path: OsString,
    pinned: bool,
}

impl<'a> WasmTools<'a> {
    /// Installs whatever is missing.
    pub fn get(workspace: &'a Workspace) -> Result<Self> {
        let pinned = if machine_has_tools(workspace) {
            None
        } else {
            let prefix = install_with_bar(&workspace.store, Tool::Wasm).with_context(|| {
                format!("the page needs the {TARGET} target, wasm-pack and wasm-opt")
            })?;
            Some(prefix.join("bin"))
        };
        Ok(WasmTools {
            workspace,
            pinned: pinned.is_some(),
            path: shell::path_with([bindgen::install(workspace)?].into_iter().chain(pinned))?,
        })
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = self.workspace.command(program);
        command.env("PATH", &self.path);
        if self.pinned {
            for name in COMPILER_SETTINGS {
                command.env_remove(name);
            }
        }
        command
    }
}

fn machine_has_tools(workspace: &Workspace) -> bool {
    let std =
        workspace.command("rustc").args(["--print", "target-libdir", "--target", TARGET]).read();
    std.is_ok_and(|folder| Path::new(&folder).is_dir())
        && version_of("wasm-pack") >= OLDEST_WASM_PACK.into()
        && version_of("wasm-opt") >= OLDEST_WASM_OPT.into()
}
