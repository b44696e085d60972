//! Why the survey stops.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Tool(#[from] ptx_explorer_toolchain::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// What is written in `server/ptx-survey/data` must be mended, or the grammar would be wrong.
    #[error("the candidates for `{of}` {fault}")]
    Candidates { of: String, fault: String },
    #[error("the survey cannot go on: {0}")]
    Unexpected(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn candidates(of: &str, fault: impl Into<String>) -> Self {
        Self::Candidates { of: of.to_owned(), fault: fault.into() }
    }
}
