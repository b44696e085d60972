//! Why a command or a request could not be done, and whose fault that is.

use ptx_explorer_catalog::{target::TargetError, versions};
use ptx_explorer_protocol::api::ApiError;
use std::{fmt::Display, path::Path};

/// A failure's kind is the code that its client is told.
pub use ptx_explorer_protocol::api::ErrorCode as Kind;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(Kind::Input, message)
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Kind::Usage, message)
    }

    pub fn machine(message: impl Display) -> Self {
        Self::new(Kind::Machine, message)
    }

    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::machine(cause).in_file(path)
    }

    /// A file that another version wrote.
    pub fn other_format(path: &Path, found: u32, known: u32) -> Self {
        Self::file(path, format!("it has format {found}, and this version reads {known}"))
    }

    /// The same, with the file that it is about in front.
    pub fn in_file(self, path: &Path) -> Self {
        Self::new(self.kind, format!("{}: {}", path.display(), self.message))
    }

    pub fn body(&self) -> ApiError {
        ApiError { code: self.kind, message: self.message.clone() }
    }
}

impl From<TargetError> for Failure {
    fn from(error: TargetError) -> Self {
        Self::usage(error)
    }
}

impl From<ptx_explorer_install::Error> for Failure {
    fn from(error: ptx_explorer_install::Error) -> Self {
        Self::machine(error)
    }
}

impl From<ptx_explorer_toolchain::Error> for Failure {
    fn from(error: ptx_explorer_toolchain::Error) -> Self {
        Self::machine(error)
    }
}

impl From<ptx_explorer_survey::Error> for Failure {
    fn from(error: ptx_explorer_survey::Error) -> Self {
        Self::machine(error)
    }
}

impl From<versions::Error> for Failure {
    fn from(error: versions::Error) -> Self {
        Self::usage(error)
    }
}
