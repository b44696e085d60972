//! Runs a kernel's IR as a Hopper GPU would, and explains why it hangs, races or faults.
//!
//! Internal to PTX Explorer. Does no I/O. `compile` turns IR into a flat `program`; an intrinsic
//! becomes its measured PTX on the way, so that `ptx` alone gives meaning to NVIDIA's instructions.
//! A `machine` runs the program, and `race` watches its memory.

mod address;
mod compile;
pub mod debug;
mod float;
pub mod limits;
mod machine;
mod program;
mod ptx;
mod race;
mod schedules;
mod stop;
mod stored_map;
mod words;

use machine::Machine;
use program::Program;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{Backend, Launch, Outcome, RanOn, RunDiagnostic, RunResult};
use ptx_explorer_measured::Release;

/// Everything that decides a run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub ir: &'a str,
    pub launch: &'a Launch,
    /// Says what PTX each intrinsic, atomic and floating-point operation becomes on `target`.
    pub release: &'a Release,
    /// The release that holds what ptxas takes, against which inline asm is held.
    pub assembler: Option<&'a Release>,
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
    /// The same job always gives the same result. IR or a launch that is wrong is a `fault`.
    pub fn run(&self) -> RunResult {
        match self.compile() {
            Ok(program) => Machine::new(&program, self.options).finish(),
            Err(refusal) => *refusal,
        }
    }

    /// What in the kernel the simulator does not know, whether or not a run would reach it.
    pub fn unsupported(&self) -> Vec<RunDiagnostic> {
        self.compile().map_or_else(|refusal| refusal.diagnostics, |program| program.unsupported())
    }

    fn backend(&self) -> Backend<'_> {
        Backend { release: self.release, target: self.target }
    }

    fn compile(&self) -> Result<Program, Box<RunResult>> {
        compile::program(self).map_err(|(outcome, findings): (Outcome, _)| {
            Box::new(RunResult::refused(RanOn::Sim, outcome, findings))
        })
    }
}
