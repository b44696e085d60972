//! What a debugger needs. A run is deterministic, so going back is running again to an earlier step.

mod snapshot;

pub use crate::timeline::{Event, EventKind, FirstBox, Focus, Footstep};
pub use snapshot::{Barrier, Columns, Company, Shared, Snapshot};

use crate::{
    Host, Job, Options, counts::Counts, machine::Machine, program::Program, run, timeline::Recorder,
};
use ptx_explorer_launch::{Launch, RunResult};
use serde::{Deserialize, Serialize};

/// A whole run.
#[derive(Serialize, Deserialize)]
pub struct Trace {
    /// Without its buffers, whose first bytes are in `last`.
    pub result: RunResult,
    pub last: Snapshot,
    /// In the order of their steps.
    pub events: Vec<Event>,
    /// The instructions of the thread in focus.
    pub trail: Vec<Footstep>,
    pub boxes: Vec<FirstBox>,
    /// There were more events or instructions than are kept.
    pub truncated: bool,
    pub blocks: u64,
    pub threads: u64,
}

impl Trace {
    /// Of a run that could not start.
    pub fn refused(result: RunResult) -> Self {
        let (last, events, trail, boxes, truncated, blocks, threads) = Default::default();
        Self { result, last, events, trail, boxes, truncated, blocks, threads }
    }
}

/// A job that is compiled once and run many times.
pub struct Debugger {
    program: Program,
    launch: Launch,
    options: Options,
}

impl Debugger {
    /// Fails with the result of a run that cannot start.
    pub fn new(job: &Job<'_>) -> Result<Self, Box<RunResult>> {
        Ok(Self { program: job.compile()?, launch: job.launch.clone(), options: job.options })
    }

    fn machine(&self, recorder: Recorder) -> Machine<'_> {
        let mut machine = Machine::new(&self.program, self.options);
        machine.recorder = Some(recorder);
        machine
    }

    pub fn trace(&self, focus: Focus) -> Trace {
        let mut machine = self.machine(Recorder::new(focus, true));
        machine.counts = (self.options.seed == 0).then(Counts::default);
        machine.run_until(u64::MAX);
        let last = machine.describe(focus);
        let Recorder { mut events, trail, boxes, truncated, .. } =
            machine.recorder.take().unwrap_or_default();
        events.sort_by_key(|event| event.step);
        let (blocks, threads) = (self.program.grid.count(), self.program.block.count());
        let mut result =
            RunResult { buffers: Default::default(), ..machine.result().judged(&self.launch) };
        if self.options.seed != 0 {
            result.counts = run::counts(&self.program, self.options, Host::default());
        }
        Trace { result, last, events, trail, boxes, truncated, blocks, threads }
    }

    /// The state after so many steps.
    pub fn snapshot(&self, focus: Focus, step: u64) -> Snapshot {
        let mut machine = self.machine(Recorder::new(focus, false));
        machine.run_until(step);
        machine.describe(focus)
    }
}
