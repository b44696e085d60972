//! Why a command or a request could not be done, and whose fault that is.

use ptx_explorer_catalog::{target::TargetError, versions};
use ptx_explorer_protocol::api::ApiError;
use std::{fmt::Display, path::Path};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// What was asked about has a fault.
    Input,
    /// The question is malformed.
    Usage,
    TooLarge,
    /// The client took too long to send it.
    TooSlow,
    TooOften,
    /// The job took too long.
    TimeOut,
    NeedsToken,
    Forbidden,
    NotFound,
    NotInstalled,
    NoGpu,
    Busy,
    /// There is no room to keep it.
    Full,
    /// A tool or a file of this machine let us down.
    Machine,
}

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

    pub fn machine(message: impl Display) -> Self {
        Self::new(Kind::Machine, message)
    }

    pub fn file(path: &Path, cause: impl Display) -> Self {
        Self::machine(format!("{}: {cause}", path.display()))
    }

    pub fn body(&self) -> ApiError {
        let code = match self.kind {
            Kind::Input => "bad-input",
            Kind::Usage => "bad-request",
            Kind::TooLarge => "too-large",
            Kind::TooSlow => "too-slow",
            Kind::TooOften => "too-often",
            Kind::TimeOut => "time-out",
            Kind::NeedsToken => "needs-token",
            Kind::Forbidden => "forbidden",
            Kind::NotFound => "not-found",
            Kind::NotInstalled => ApiError::NOT_INSTALLED,
            Kind::NoGpu => "no-gpu",
            Kind::Busy => "busy",
            Kind::Full => "full",
            Kind::Machine => "machine",
        };
        ApiError { code: code.into(), message: self.message.clone() }
    }
}

impl From<TargetError> for Failure {
    fn from(error: TargetError) -> Self {
        Self::new(Kind::Usage, error)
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
        Self::new(Kind::Usage, error)
    }
}
