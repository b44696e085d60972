//! What a survey is given.

use crate::error::{Error, Result};
use ptx_explorer_measured::{Release, ReleaseId, Stage};
use ptx_explorer_toolchain::{Engine, Ptxas};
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

    pub(crate) fn ptxas_for(&self, stage: Stage) -> Result<Ptxas> {
        self.ptxas.clone().map(Ptxas).ok_or(Error::Lacks { stage, what: "ptxas" })
    }

    pub(crate) fn empty_release(&self) -> Release {
        Release { id: self.id, version: self.version.clone(), ..Release::default() }
    }
}

/// Is told the stage, and how many of its intrinsics are done out of how many.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);
