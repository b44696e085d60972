//! What is asked of the simulator.

use crate::limits;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{Backend, Launch};
use ptx_explorer_measured::Release;

/// Everything that decides a run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The module: LLVM IR, or PTX.
    pub ir: &'a str,
    pub launch: &'a Launch,
    /// Says what PTX each intrinsic, atomic and floating-point operation becomes on `target`.
    pub release: &'a Release,
    /// [`Target::of_module`] gives that of PTX.
    pub target: Target,
    pub options: Options,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options {
    /// 0 runs threads in order and lets copies land late. Any other is a random schedule.
    pub seed: u64,
    pub max_steps: u64,
    /// For all that the run holds, in bytes.
    pub max_memory: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, max_steps: limits::STEPS, max_memory: limits::MEMORY_BYTES }
    }
}

/// What a run is lent and asked for that changes none of its results.
#[derive(Clone, Copy, Default)]
pub struct Host<'a> {
    /// How many threads it may start beside its own.
    pub spare_cores: usize,
    /// Is told now and then how far the run has come.
    pub progress: Option<&'a dyn Fn(Progress)>,
    /// Whether to count what accesses cost.
    pub counts: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Progress {
    pub started_blocks: u64,
    pub blocks: u64,
    pub steps: u64,
}

impl Job<'_> {
    pub(crate) fn backend(&self) -> Backend<'_> {
        Backend { release: self.release, target: self.target }
    }
}
