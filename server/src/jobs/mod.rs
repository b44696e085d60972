//! The work that needs real tools. Every call blocks.

mod diagnostics;
mod installs;
mod lower;

pub use installs::Installs;
pub use lower::Lowerer;

use crate::failure::{Failure, Result};
use std::path::PathBuf;

/// This binary, which is the workers' program too.
pub fn own_program() -> Result<PathBuf> {
    // This still leads to the running binary after a rebuild has replaced its file.
    let running = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    if running.exists() { Ok(running) } else { std::env::current_exe().map_err(Failure::machine) }
}
