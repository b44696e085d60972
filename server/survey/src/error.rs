//! Why a survey stops.

use ptx_explorer_measured::Stage;
use std::path::PathBuf;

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

pub type Result<T> = std::result::Result<T, Error>;
