//! The bodies of the server's routes. Fields may be added; none may change or go.

use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::Diagnostic;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LowerResponse {
    /// `None` where LLVM refused or crashed.
    pub ptx: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The exact version that lowered. It is empty for a module that is PTX already.
    pub llvm: String,
    /// The exact version that the registry was measured from.
    pub surveyed: String,
    pub sm: Sm,
    /// The `.version` of `ptx`.
    pub ptx_version: Option<PtxVersion>,
}

/// What to say where the LLVM that lowers is not the one that was surveyed.
pub fn version_mismatch(llvm: ReleaseId, lowers: &str, surveyed: &str) -> Option<String> {
    (lowers != surveyed).then(|| {
        format!(
            "LLVM {lowers} lowers here, but the registry was measured from {surveyed}. \
             `ptx-explorer survey --llvm {llvm} --check` tells whether anything differs."
        )
    })
}

/// The body of every 4xx and 5xx answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ApiError {
    pub code: ErrorCode,
    pub message: String,
}

/// Why a command or a request could not be done, and whose fault that is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
// A client has to expect codes that it does not know.
#[schemars(with = "String", inline, description = "")]
pub enum ErrorCode {
    /// What was asked about has a fault.
    #[serde(rename = "bad-input")]
    Input,
    /// The question is malformed.
    #[serde(rename = "bad-request")]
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
    /// The LLVM or the compiler of a request has to be installed first.
    NotInstalled,
    NoGpu,
    Busy,
    /// There is no room to keep it.
    Full,
    /// A tool or a file of this machine let us down.
    Machine,
    /// One that a newer server has.
    #[serde(other)]
    Other,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// `GET /api/health`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Health {
    pub version: String,
    /// Whether `POST /api/toolchains/{llvm}` and `POST /api/compiler` may start a download.
    pub can_install: bool,
    pub toolchains: Vec<Toolchain>,
    /// The compiler of CUDA C++. A server that cannot compile has none.
    #[serde(default)]
    pub compiler: Option<Compiler>,
    /// Where colleagues reach the page, with a closing slash: the base of links.
    #[serde(default)]
    pub public_url: Option<String>,
    /// What this machine's kernel cannot keep LLVM and ptxas from doing.
    #[serde(default)]
    pub confinement_gaps: Vec<String>,
    #[serde(default)]
    pub jobs: Load,
    #[serde(default)]
    pub gpu_runs: crate::gpu::GpuRuns,
    /// For each GPU, once one has been asked for.
    #[serde(default)]
    pub gpu_jobs: Vec<Load>,
    /// The size of the answers that are kept.
    #[serde(default)]
    pub cache_bytes: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Load {
    pub running: usize,
    pub waiting: usize,
}

/// `POST /api/links`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShortenRequest {
    /// A whole link, or its fragment.
    pub link: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ShortLink {
    /// It opens at `/s/{id}`.
    pub id: String,
    /// That address, on a shared server that knows its public URL.
    pub url: Option<String>,
    pub title: String,
    /// The fragment, with its `#`.
    pub link: String,
}

/// One release on the server's machine. `GET /api/toolchains/{llvm}` gives it; `POST` there starts
/// its installation and gives it at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Toolchain {
    pub llvm: ReleaseId,
    /// Of the LLVM that lowers.
    pub version: String,
    pub download_bytes: u64,
    pub source: String,
    #[serde(flatten)]
    pub state: ToolchainState,
}

/// The compiler of CUDA C++ on the server's machine. `GET /api/compiler` gives it; `POST` there
/// starts its installation and gives it at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Compiler {
    /// Its name and exact version, such as `nvcc 13.2.51`.
    pub name: String,
    pub download_bytes: u64,
    pub source: String,
    #[serde(flatten)]
    pub state: ToolchainState,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_a_word_and_an_unknown_one_is_read() {
        let read = |code| serde_json::from_value::<ErrorCode>(serde_json::json!(code)).unwrap();
        assert_eq!(read("not-installed"), ErrorCode::NotInstalled);
        assert_eq!(read("out-of-tea"), ErrorCode::Other);
        assert_eq!(ErrorCode::Usage.to_string(), "bad-request");
    }
}
