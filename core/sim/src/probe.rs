//! Runs a job, or one cluster of it, for its footprint.

use crate::{Job, Options, footprint::Footprint, machine::Machine, program::Program};
use ptx_explorer_launch::RunResult;

/// A job that is compiled once and run many times.
pub struct Probe {
    program: Program,
    options: Options,
}

impl Probe {
    /// Fails with the result of a run that cannot start.
    pub fn new(job: &Job<'_>) -> Result<Self, Box<RunResult>> {
        Ok(Self { program: job.compile()?, options: job.options })
    }

    /// The most dynamic shared memory that the launch could have.
    pub fn room_for_shared(&self) -> u64 {
        let all: u64 = self.program.shared.iter().map(|variable| variable.size as u64).sum();
        let fixed = all.saturating_sub(self.program.dynamic_shared.into());
        self.program.architecture.shared_bytes().saturating_sub(fixed)
    }

    /// The whole grid, or only the cluster with this linear number.
    pub fn run(&self, only: Option<u64>, max_steps: u64) -> (RunResult, Footprint) {
        let mut machine = Machine::new(&self.program, Options { max_steps, ..self.options });
        machine.tracks = Some(Box::default());
        machine.next_cluster = only.unwrap_or(0).min(self.program.clusters());
        machine.run_while(u64::MAX, |machine| {
            only.is_none_or(|only| machine.next_cluster <= only) || !machine.is_between_clusters()
        });
        let footprint = machine.footprint();
        (machine.result(), footprint)
    }
}
