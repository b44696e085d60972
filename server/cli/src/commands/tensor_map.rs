//! `tensor-map`

use super::{Global, Outcome, input};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_launch::{
    limits::LAUNCH_BYTES,
    tensor_map::{Problem, TensorMap},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Validate {
    /// A tensor map as JSON; `-` is standard input
    file: PathBuf,
}

impl Validate {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let map = TensorMap::parse(&input::read_text(&self.file, LAUNCH_BYTES)?)
            .map_err(|e| Failure::new(Kind::Usage, format!("{}: {e}", self.file.display())))?;
        let verdict = map.verdict();
        global.output().print(&verdict, || {
            let lines = |severity: &str, problems: &[Problem]| -> String {
                problems
                    .iter()
                    .map(|p| format!("{severity}[{}]: {}\n", p.field, p.message))
                    .collect()
            };
            let end = if verdict.valid { "valid\n" } else { "the driver refuses this map\n" };
            lines("error", &verdict.problems) + &lines("warning", &verdict.warnings) + end
        })?;
        Ok(Outcome::fine_if(verdict.valid))
    }
}
