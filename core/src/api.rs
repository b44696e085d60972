//! The bodies of the server's routes. Fields may be added; none may change or go.

use crate::target::PtxChoice;
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};

/// `POST /api/lower`. An absent part of the target takes the default of every command.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LowerRequest {
    pub ir: String,
    pub llvm: Option<u32>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    #[serde(default)]
    pub short_ptr: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LowerResponse {
    /// `None` where LLVM refused or crashed.
    pub ptx: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The exact version that lowered.
    pub llvm: String,
    pub sm: Sm,
    /// The `.version` of `ptx`.
    pub ptx_version: Option<PtxVersion>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: String,
    /// From 1, where LLVM names a place.
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub message: String,
    pub help: Option<String>,
}

/// The body of every 4xx and 5xx answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ApiError {
    pub code: String,
    pub message: String,
}

impl ApiError {
    /// With status 409: the LLVM of a request has to be installed first.
    pub const NOT_INSTALLED: &str = "not-installed";
}

/// `GET /api/health`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub version: String,
    /// Whether `POST /api/toolchains/{llvm}` may start a download.
    pub can_install: bool,
    pub toolchains: Vec<Toolchain>,
}

/// One release on the server's machine. `GET /api/toolchains/{llvm}` gives it; `POST` there starts
/// its installation and gives it at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Toolchain {
    pub llvm: u32,
    pub version: String,
    pub download_bytes: u64,
    pub source: String,
    #[serde(flatten)]
    pub state: ToolchainState,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum ToolchainState {
    Missing,
    Installing {
        step: String,
        done_bytes: u64,
        total_bytes: u64,
    },
    Installed,
    /// The last installation failed, and may be tried again.
    Failed {
        message: String,
    },
}
