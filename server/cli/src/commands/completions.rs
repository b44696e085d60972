//! `completions`

use crate::{args::Global, output::Outcome};
use clap_complete::Shell;
use ptx_explorer_jobs::failure::Result;

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, global: Global, mut cli: clap::Command) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "ptx-explorer", &mut script);
        // For bash it spells a program's hyphen in two ways, and then completes no subcommand's flags.
        let script = String::from_utf8_lossy(&script).replace("ptx__subcmd__", "ptx__");
        global.print(&serde_json::json!({ "script": script }), || script.clone())?;
        Ok(Outcome::Fine)
    }
}
