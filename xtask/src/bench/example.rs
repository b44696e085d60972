//! The module that the benchmarks lower: one TMA call, on the newest release that has an `llc`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::Run;

pub const NAME: &str = "cp.async.bulk.tensor.g2s.im2col.4d";
pub const RELEASE: u32 = 22;
pub const SM: &str = "sm_90a";
pub const PTX: u32 = 86;

pub struct Example(String);

impl Example {
    pub fn new(binary: &Path) -> Result<Self> {
        let mut show = Command::new(binary);
        show.args(["show", NAME, "--arg", "multicast=1", "--json", "--llvm", &RELEASE.to_string()]);
        let answer: Value = serde_json::from_str(&show.read()?)?;
        Ok(Self(answer["ir"].as_str().context("`show` gave no IR")?.to_owned()))
    }

    /// With this name for its function.
    pub fn module(&self, function: &str) -> String {
        self.0.replace("@example", &format!("@{function}"))
    }

    pub fn llc(program: &Path) -> Command {
        let mut llc = Command::new(program);
        llc.args([
            "-mtriple=nvptx64-nvidia-cuda",
            &format!("-mcpu={SM}"),
            &format!("-mattr=+ptx{PTX}"),
        ]);
        llc
    }
}
