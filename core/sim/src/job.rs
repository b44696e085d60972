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
    /// The release that holds what ptxas takes, against which inline asm is held.
    pub assembler: Option<&'a Release>,
    /// [`Target::of_module`] gives that of PTX.
    pub target: Target,
    pub options: Options,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Options {
    /// 0 runs threads in order and lets copies land late. Any other is a random schedule.
    pub seed: u64,
    pub max_steps: u64,
    /// For buffers, registers and the history that finds races, in bytes.
    pub max_memory: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, max_steps: limits::STEPS, max_memory: limits::MEMORY_BYTES }
    }
}

impl Job<'_> {
    pub(crate) fn backend(&self) -> Backend<'_> {
        Backend { release: self.release, target: self.target }
    }
}
