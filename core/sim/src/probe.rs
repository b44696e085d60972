//! Runs a job, or one cluster of it, for its footprint.

use crate::{
    Job, Options, footprint::Footprint, machine::Machine, program::Program, words::grouped,
};
use ptx_explorer_launch::{Outcome, RunDiagnostic, RunResult};
use ptx_explorer_source::Code;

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

    /// The whole grid, or only the cluster with this linear number. The steps, in the limit and in
    /// the result, include the work of the tensor cores.
    pub fn run(&self, only: Option<u64>, max_steps: u64) -> (RunResult, Footprint) {
        let mut machine = Machine::new(&self.program, Options { max_steps, ..self.options });
        machine.tracks = Some(Box::default());
        machine.next_cluster = only.unwrap_or(0).min(self.program.clusters());
        let is_done = |machine: &Machine<'_>| {
            only.is_some_and(|only| machine.next_cluster > only) && machine.is_between_clusters()
        };
        let was_stopped = machine.run_while(u64::MAX, |it| !is_done(it) && it.effort() < max_steps);
        if was_stopped && !is_done(&machine) {
            let message = format!("the run has not ended after {} steps", grouped(max_steps));
            machine.outcome.get_or_insert(Outcome::Limit);
            machine.findings.push(RunDiagnostic::error(Code::Limit, message));
        }
        let (steps, footprint) = (Some(machine.effort()), machine.footprint());
        (RunResult { steps, ..machine.result() }, footprint)
    }
}
