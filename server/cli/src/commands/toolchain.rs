//! `toolchain`

use crate::{
    args::Global,
    input::read_text,
    output::{Outcome, table},
};
use ptx_explorer_install::{Store, Tool, install_with_bar};
use ptx_explorer_jobs::{
    failure::{Failure, Result},
    own::{Installation, Own, locate},
    own_program,
    releases::{self, Entry},
};
use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_protocol::limits::REGISTRY_BYTES;
use ptx_explorer_survey::{Tools, measure_targets};
use ptx_explorer_toolchain::Engine;
use serde::Serialize;
use std::path::{Path, PathBuf};

const REGISTRY_EXTENSIONS: [&str; 3] = ["jsonl", "json", "txt"];

#[derive(clap::Subcommand)]
pub enum Toolchain {
    /// What can be installed, what is, and your own LLVMs
    List,
    /// Get toolchains; at once if they are there
    Install {
        /// A release such as 22, its survey tools such as 22-dev, ptxas, or cuda
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
    /// Use an LLVM of your own, or its registry, beside the shipped ones
    Add {
        /// Its prefix or build folder, its `llc` or libLLVM, or a registry file (.jsonl)
        path: PathBuf,
        /// What --llvm calls it [default: its exact version]
        #[arg(long)]
        name: Option<ReleaseId>,
        /// The folder with llvm/IR/Intrinsics.td, if it is elsewhere
        #[arg(long, value_name = "DIR")]
        include: Option<PathBuf>,
    },
    /// Forget an LLVM of your own, and its registry
    Remove { name: ReleaseId },
}

#[derive(Serialize)]
struct Listed {
    name: String,
    title: String,
    version: String,
    source: &'static str,
    download_bytes: u64,
    installed: bool,
    path: Option<String>,
    /// For an own LLVM, the stages that were measured of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<Stage>>,
}

fn pinned(store: &Store, tool: Tool) -> Listed {
    Listed {
        name: tool.to_string(),
        title: tool.title(),
        version: tool.version().into(),
        source: tool.source(),
        download_bytes: tool.download_bytes(),
        installed: store.is_installed(tool),
        path: store.prefix(tool).map(|path| path.display().to_string()),
        stages: None,
    }
}

fn own(own: &Own) -> Listed {
    let Installation { version, engine, .. } = &own.installation;
    Listed {
        name: own.id.to_string(),
        title: format!("LLVM {version} (your own)"),
        version: version.clone(),
        source: "this machine",
        download_bytes: 0,
        installed: engine.is_some(),
        path: engine.as_ref().map(|engine| engine.path().display().to_string()),
        stages: Some(Stage::ALL.into_iter().filter(|&stage| own.has(stage)).collect()),
    }
}

fn row(listed: &Listed) -> [String; 3] {
    let megabytes = listed.download_bytes.div_ceil(1_000_000);
    let state = match (&listed.path, &listed.stages) {
        (Some(path), None) => format!("installed in {path}"),
        (None, None) => format!("not installed: {megabytes} MB from {}", listed.source),
        (path, Some(stages)) => {
            let survey = if stages.contains(&Stage::Lowering) {
                "surveyed"
            } else if stages.contains(&Stage::Signatures) {
                "signatures surveyed"
            } else {
                "not surveyed"
            };
            format!("{}; {survey}", path.as_deref().unwrap_or("a registry alone"))
        }
    };
    [listed.name.clone(), listed.title.clone(), state]
}

fn existing(id: ReleaseId) -> Option<&'static Own> {
    releases::all().iter().filter_map(Entry::own).find(|own| own.id == id)
}

/// An LLVM that is there under that name stays, and lowers for the new registry.
fn add_registry(store: &Store, path: &Path, name: Option<ReleaseId>) -> Result<Own> {
    let release = Release::parse(&read_text(path, REGISTRY_BYTES)?)
        .and_then(Release::into_own)
        .map_err(|cause| Failure::input(cause).in_file(path))?;
    let release = Release { id: name.unwrap_or(release.id), ..release };
    if existing(release.id).is_some_and(|own| own.has(Stage::Signatures)) {
        let message = format!(
            "LLVM {} has a registry already: remove it, or choose another --name",
            release.id
        );
        return Err(Failure::usage(message));
    }
    let alone = || Installation { version: release.version.clone(), ..Installation::default() };
    let installation = existing(release.id).map_or_else(alone, |own| own.installation.clone());
    let own = Own::new(store, release.id, installation)?;
    own.save(&release).map(|()| own)
}

/// A registry that is there under that name stays, for it took minutes to measure.
fn add_llvm(store: &Store, installation: Installation, name: Option<ReleaseId>) -> Result<Own> {
    let by_version =
        || installation.version.parse().map_err(|_| Failure::usage("give it a --name"));
    let own = Own::new(store, name.map_or_else(by_version, Ok)?, installation)?;
    if matches!(own.installation.engine, Some(Engine::Programs { .. }))
        && !own.has(Stage::Signatures)
    {
        eprintln!("Running `llc` on each sm and PTX version…");
    }
    let release = match own.installation.engine.clone().filter(|_| !own.has(Stage::Signatures)) {
        Some(engine) => {
            measure_targets(&Tools::new(own.id, &own.installation.version, engine, own_program()?))?
        }
        None => Release::default(),
    };
    own.save(&release).map(|()| own)
}

fn next_step(own: &Own) -> String {
    let id = own.id;
    match (own.has(Stage::Signatures), &own.installation.include) {
        (true, _) => format!("Use it with `--llvm {id}`."),
        (false, Some(_)) => format!(
            "Use it with `--llvm {id}`. Until `ptx-explorer survey --llvm {id}` has measured it \
             (`--quick` for signatures alone), the nearest shipped registry answers for it."
        ),
        (false, None) => format!(
            "Use it with `--llvm {id}`. It lowers, but has no `.td` files (`--include` names them), so \
             the nearest shipped registry answers for it; `ptx-explorer survey --llvm {id} --check` \
             compares the two."
        ),
    }
}

impl Toolchain {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let (store, mut remark) = (global.store()?, String::new());
        let listed: Vec<Listed> = match self {
            Self::List => {
                // The other two only build the page.
                let tools =
                    Tool::all().into_iter().filter(|tool| !matches!(tool, Tool::Wasm | Tool::Node));
                let own = releases::all().iter().filter_map(Entry::own).map(own);
                tools.map(|tool| pinned(&store, tool)).chain(own).collect()
            }
            Self::Install { names } => {
                let parse = |name: &String| name.parse().map_err(Failure::usage);
                let tools: Vec<Tool> = names.iter().map(parse).collect::<Result<_>>()?;
                tools.iter().try_for_each(|&tool| install_with_bar(&store, tool).map(drop))?;
                tools.into_iter().map(|tool| pinned(&store, tool)).collect()
            }
            Self::Add { path, name, include } => {
                let is_registry = path.extension().is_some_and(|end| {
                    REGISTRY_EXTENSIONS.iter().any(|one| end.eq_ignore_ascii_case(one))
                });
                let added = if is_registry {
                    add_registry(&store, &path, name)?
                } else {
                    add_llvm(&store, locate(&path, include.as_deref())?, name)?
                };
                remark = next_step(&added) + "\n";
                vec![own(&added)]
            }
            Self::Remove { name } => {
                let unknown =
                    || Failure::usage(format!("you have no LLVM of your own called `{name}`"));
                existing(name).ok_or_else(unknown)?.remove()?;
                remark = format!("LLVM {name} is forgotten. Its own files are untouched.\n");
                Vec::new()
            }
        };
        global.print(&listed, || table(listed.iter().map(row), "") + &remark)?;
        Ok(Outcome::Fine)
    }
}
