//! Runs a job, on one schedule or on several.

use crate::{Job, Options, compile, machine::Machine, module, program::Program, stop::Stop};
use ptx_explorer_launch::{Outcome, RanOn, RunDiagnostic, RunResult};
use ptx_explorer_ptx::is_ptx;
use ptx_explorer_source::Code;

impl Job<'_> {
    /// The same job always gives the same result. A module or a launch that is wrong is a `fault`.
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

    pub(crate) fn compile(&self) -> Result<Program, Box<RunResult>> {
        let compiled = match is_ptx(self.ir) {
            true => module::program(self).map_err(|Stop(it)| (it.outcome, vec![it.finding])),
            false => compile::program(self),
        };
        compiled.map_err(|(outcome, all)| Box::new(RunResult::refused(RanOn::Sim, outcome, all)))
    }

    /// Tries so many seeds, from its own on, and stops at the first that does not complete. Also
    /// gives the seed that is worth a look: that one, or else the first that leaves other bytes.
    pub fn run_schedules(&self, count: u64) -> (RunResult, Option<u64>) {
        let (mut first, mut odd) = (self.run(), None);
        if first.outcome != Outcome::Completed {
            return (first, Some(self.options.seed));
        }
        let note = |message| RunDiagnostic::note(Code::Schedule, message);
        for seed in (1..count).map(|later| self.options.seed.wrapping_add(later)) {
            let mut other = Job { options: Options { seed, ..self.options }, ..*self }.run();
            if other.outcome != Outcome::Completed {
                other.diagnostics.push(note(format!("this is the schedule of seed {seed}")));
                return (other, Some(seed));
            }
            let mut buffers = first.buffers.iter();
            let differing = buffers.find(|(name, bytes)| other.buffers.get(*name) != Some(bytes));
            if let Some((name, _)) = differing.filter(|_| odd.is_none()) {
                let message = format!("with seed {seed}, `{name}` ends up with other bytes");
                first.diagnostics.push(note(message));
                odd = Some(seed);
            }
        }
        (first, odd)
    }
}
