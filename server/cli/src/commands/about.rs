//! `--version` and `completions`

use super::{Cli, Global, Outcome};
use clap::CommandFactory;
use clap_complete::Shell;
use ptx_explorer_http::site::PAGE_FILES;
use ptx_explorer_jobs::{embedded::RELEASES, failure::Result};

pub fn long_version() -> String {
    let registries: Vec<_> = RELEASES.iter().map(|release| release.version).collect();
    let page = if PAGE_FILES.is_empty() { "not built in" } else { "built in" };
    format!(
        "{}\nregistries: LLVM {}\npage: {page}",
        env!("CARGO_PKG_VERSION"),
        registries.join(", ")
    )
}

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ptx-explorer", &mut script);
        // For bash it spells a program's hyphen in two ways, and then completes no subcommand's flags.
        let script = String::from_utf8_lossy(&script).replace("ptx__subcmd__", "ptx__");
        global.output().print(&serde_json::json!({ "script": script }), || script.clone())?;
        Ok(Outcome::Fine)
    }
}
