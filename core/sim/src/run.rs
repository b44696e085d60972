//! Runs a job, on one schedule or on several.

use crate::{Host, Job, Options, analysis, compile, cores, module, program::Program, stop::Stop};
use ptx_explorer_check::source_map;
use ptx_explorer_launch::{LineCounts, Outcome, RanOn, RunDiagnostic, RunResult};
use ptx_explorer_ptx::is_ptx;
use ptx_explorer_source::Code;

/// Lanes stay together only on the schedule of seed 0, so that is the one to count on.
pub fn counts(program: &Program, options: Options, host: Host<'_>) -> Vec<LineCounts> {
    cores::run(program, Options { seed: 0, ..options }, Host { counts: true, ..host }).counts
}

impl Job<'_> {
    /// The same job always gives the same result. A module or a launch that is wrong is a `fault`.
    pub fn run(&self) -> RunResult {
        self.run_schedules(1, Host::default()).0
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
        let refused = |(outcome, mut all): (_, Vec<RunDiagnostic>)| {
            let map = source_map(self.ir);
            all.iter_mut()
                .for_each(|one| one.detail.source = one.line.and_then(|it| map.place(it)));
            Box::new(RunResult::refused(RanOn::Sim, outcome, all))
        };
        let mut program = compiled.map_err(refused)?;
        analysis::analyse(&mut program);
        Ok(program)
    }

    /// Tries so many seeds, from its own on, and stops at the first that does not complete. Also
    /// gives the seed that is worth a look: that one, or else the first that leaves other bytes.
    pub fn run_schedules(&self, count: u64, host: Host<'_>) -> (RunResult, Option<u64>) {
        let program = match self.compile() {
            Ok(program) => program,
            Err(refusal) => return (*refusal, Some(self.options.seed)),
        };
        let (mut result, odd) = self.try_seeds(&program, count, host);
        if host.counts && result.counts.is_empty() {
            result.counts = counts(&program, self.options, host);
        }
        (result, odd)
    }

    fn try_seeds(&self, program: &Program, count: u64, host: Host<'_>) -> (RunResult, Option<u64>) {
        let run = |seed| {
            let host = Host { counts: host.counts && seed == 0, ..host };
            cores::run(program, Options { seed, ..self.options }, host).judged(self.launch)
        };
        let (mut first, mut odd) = (run(self.options.seed), None);
        if first.outcome != Outcome::Completed {
            return (first, Some(self.options.seed));
        }
        let note = |message| RunDiagnostic::note(Code::Schedule, message);
        for seed in (1..count).map(|later| self.options.seed.wrapping_add(later)) {
            let mut other = run(seed);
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
