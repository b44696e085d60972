//! `toolchain`

use super::{Global, Outcome, output::table};
use crate::failure::{Failure, Kind, Result};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use serde::Serialize;

#[derive(clap::Subcommand)]
pub enum Toolchain {
    /// What can be installed, and what is
    List,
    /// Get toolchains; at once if they are there
    Install {
        /// A release such as 22, its survey tools such as 22-dev, or ptxas
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

#[derive(Serialize)]
struct Entry {
    name: String,
    title: String,
    version: &'static str,
    source: &'static str,
    download_bytes: u64,
    installed: bool,
    path: Option<String>,
}

fn entry(store: &Store, tool: Tool) -> Entry {
    Entry {
        name: tool.to_string(),
        title: tool.title(),
        version: tool.version(),
        source: tool.source(),
        download_bytes: tool.download_bytes(),
        installed: store.is_installed(tool),
        path: store.prefix(tool).map(|path| path.display().to_string()),
    }
}

fn row(entry: &Entry) -> [String; 3] {
    let state = match &entry.path {
        Some(path) => format!("installed in {path}"),
        None => format!(
            "not installed: {} MB from {}",
            entry.download_bytes.div_ceil(1_000_000),
            entry.source
        ),
    };
    [entry.name.clone(), entry.title.clone(), state]
}

impl Toolchain {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let store = global.store()?;
        let tools: Vec<Tool> = match self {
            // The other two only build the page.
            Self::List => Tool::all()
                .into_iter()
                .filter(|tool| !matches!(tool, Tool::Wasm | Tool::Node))
                .collect(),
            Self::Install { names } => {
                let parse =
                    |name: &String| name.parse().map_err(|error| Failure::new(Kind::Usage, error));
                let tools: Vec<Tool> = names.iter().map(parse).collect::<Result<_>>()?;
                tools.iter().try_for_each(|&tool| install_with_bar(&store, tool).map(drop))?;
                tools
            }
        };
        let entries: Vec<Entry> = tools.into_iter().map(|tool| entry(&store, tool)).collect();
        global
            .output()
            .print(&entries, || table(&entries.iter().map(row).collect::<Vec<_>>(), ""))?;
        Ok(Outcome::Fine)
    }
}
