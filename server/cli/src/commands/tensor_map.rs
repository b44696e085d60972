//! `tensor-map`

use crate::{args::Global, input, output::Outcome};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::{
    limits::LAUNCH_BYTES,
    tensor_map::{self, Problem},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct TensorMap {
    /// A tensor map as JSON; `-` is standard input
    file: PathBuf,
}

impl TensorMap {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let map = tensor_map::TensorMap::parse(&input::read_text(&self.file, LAUNCH_BYTES)?)
            .map_err(|e| Failure::usage(e).in_file(&self.file))?;
        let verdict = map.verdict();
        global.print(&verdict, || {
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
