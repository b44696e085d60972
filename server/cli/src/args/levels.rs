//! `--allow` and `--deny`

use ptx_explorer_check::{Levels, code_named};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_source::Code;

#[derive(clap::Args)]
#[command(next_help_heading = "Diagnostics")]
pub struct LevelArgs {
    /// Leave out the warnings and notes with this code, such as asm-effects; errors stay
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    allow: Vec<Code>,
    /// Make errors of the warnings and notes with this code, and so exit with 1
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_named)]
    deny: Vec<Code>,
}

impl LevelArgs {
    pub fn levels(&self) -> Result<Levels> {
        Levels::new(self.allow.clone(), self.deny.clone())
            .map_err(|code| Failure::usage(format!("`{code}` is given to both --allow and --deny")))
    }
}
