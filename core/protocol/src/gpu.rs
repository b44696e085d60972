//! A run on a GPU: what is asked, and what comes back.

use ptx_explorer_launch::{Launch, RunResult, gpu::Comparison};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_ptx::{PtxVersion, Sm};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `POST /api/gpu/run`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GpuRequest {
    #[serde(flatten)]
    pub module: LowerRequest,
    /// A launch file.
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub launch: Launch,
    /// From 0. Without it, the first that can run the target.
    pub device: Option<usize>,
    /// How often the kernel is launched, for the median of its time.
    pub repeats: Option<u32>,
    /// Go below the PTX version that is given if the driver needs it, as where none is given.
    #[serde(default)]
    pub fit_driver: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GpuResult {
    #[serde(flatten)]
    pub run: RunResult,
    /// `None` where nothing reached the driver.
    pub gpu: Option<GpuReport>,
    /// `None` for PTX, which the simulator does not run, and where the GPU did not finish.
    pub comparison: Option<Comparison>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GpuReport {
    pub device: Device,
    pub driver: String,
    /// The exact version that lowered, unless PTX was given.
    pub llvm: Option<String>,
    pub sm: Sm,
    pub ptx_version: PtxVersion,
    /// Between two events, the median of `repeats` launches.
    pub milliseconds: Option<f64>,
    pub repeats: usize,
    /// What the driver said as it compiled the PTX.
    pub log: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Device {
    pub index: usize,
    pub name: String,
    pub sm: Sm,
    pub memory_bytes: u64,
    /// The most that a block can have, static and dynamic together.
    pub shared_bytes: u32,
}

/// `GET /api/gpu`
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Gpus {
    /// Such as `580.178, for CUDA 13.0`.
    pub driver: String,
    pub newest_ptx: PtxVersion,
    pub devices: Vec<Device>,
}

/// Whether a server lets its clients run kernels. It may still have no GPU.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GpuRuns {
    #[default]
    Off,
    Token,
    On,
}

impl From<RunResult> for GpuResult {
    fn from(run: RunResult) -> Self {
        Self { run, gpu: None, comparison: None }
    }
}
