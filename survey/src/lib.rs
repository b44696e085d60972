//! Measures one LLVM into registry data. `docs/survey.md` gives the method.
//!
//! Internal to PTX Explorer.

mod assembly;
mod audit;
mod check;
mod lowering;
mod prober;
mod signatures;
mod stages;
mod targets;

pub use audit::{Audit, audit, random_pick};
pub use check::{Difference, check};
pub use stages::{read_release, survey};

use ptx_explorer_registry::Stage;
use std::path::PathBuf;

/// The LLVM to measure, and the tools to do it with.
#[derive(Debug, Clone)]
pub struct Tools {
    /// The exact version of `libllvm`.
    pub version: String,
    pub libllvm: PathBuf,
    pub tblgen: PathBuf,
    pub include: PathBuf,
    pub ptxas: PathBuf,
    /// See [`ptx_explorer_toolchain::WorkerConfig::program`].
    pub worker_program: PathBuf,
}

/// Is told the stage, and how many of its intrinsics are done out of how many.
pub type Progress<'a> = &'a (dyn Fn(Stage, usize, usize) + Sync);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Tool(#[from] ptx_explorer_toolchain::Error),
    #[error(transparent)]
    Type(#[from] ptx_explorer_core::call::BadType),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: std::io::Error },
    #[error("{}: {cause}", folder.display())]
    Data { folder: PathBuf, cause: ptx_explorer_registry::ReadError },
    /// A guess here could put a wrong signature in the registry.
    #[error("TableGen record `{record}` uses {what}, which the survey does not know")]
    Vocabulary { record: String, what: String },
    #[error("the survey cannot go on: {0}")]
    Unexpected(String),
}

type Result<T> = std::result::Result<T, Error>;
