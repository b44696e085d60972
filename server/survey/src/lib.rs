//! Measures one LLVM into registry data. `docs/maintainers/survey.md` gives the method.
//!
//! Internal to PTX Explorer.

mod assembly;
mod audit;
mod check;
mod constructs;
mod features;
mod folder;
mod lowering;
mod operations;
mod optimizer;
mod prober;
mod remedies;
mod signatures;
mod stages;
mod targets;
mod upgrades;

pub use audit::{Audit, audit, random_pick};
pub use check::{Difference, check};
pub use features::probes::{Probe, all as feature_probes};
pub use folder::{read_release, survey};
pub use stages::measure_targets;

use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_toolchain::Engine;
use std::path::PathBuf;

/// The LLVM to measure, and the tools to do it with.
#[derive(Debug, Clone)]
pub struct Tools<'a> {
    pub id: ReleaseId,
    /// The exact version of `engine`.
    pub version: String,
    pub engine: Engine,
    /// An `llvm-tblgen`, and the folder of the `.td` files.
    pub tablegen: Option<(PathBuf, PathBuf)>,
    pub ptxas: Option<PathBuf>,
    /// The other shipped releases, ascending, whose calls it is given.
    pub shipped: Vec<&'a Release>,
    /// See [`ptx_explorer_toolchain::WorkerConfig::program`].
    pub worker_program: PathBuf,
}

impl Tools<'_> {
    /// Enough to lower.
    pub fn new(id: ReleaseId, version: &str, engine: Engine, worker_program: PathBuf) -> Self {
        let version = version.to_owned();
        Self {
            id,
            version,
            engine,
            tablegen: None,
            ptxas: None,
            shipped: Vec::new(),
            worker_program,
        }
    }

    fn empty_release(&self) -> Release {
        Release { id: self.id, version: self.version.clone(), ..Release::default() }
    }
}

/// Is told the stage, and how many of its intrinsics are done out of how many.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Tool(#[from] ptx_explorer_toolchain::Error),
    #[error(transparent)]
    Type(#[from] ptx_explorer_catalog::call::BadType),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("{}: {cause}", folder.display())]
    Data { folder: PathBuf, cause: ptx_explorer_measured::ReadError },
    /// A guess here could put a wrong signature in the registry.
    #[error("TableGen record `{record}` uses {what}, which the survey does not know")]
    Vocabulary { record: String, what: String },
    #[error("the {} stage needs {what}", stage.name())]
    Lacks { stage: Stage, what: &'static str },
    #[error("the survey cannot go on: {0}")]
    Unexpected(String),
}

type Result<T> = std::result::Result<T, Error>;
