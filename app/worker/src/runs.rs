//! The simulator, within a browser's limits.

use ptx_explorer_catalog::{
    answer::Question,
    target::{PtxChoice, Target},
};
use ptx_explorer_check::source_map;
use ptx_explorer_lab::{Grade, Lesson, probe::Probe};
use ptx_explorer_launch::{Launch, Outcome, RanOn, RunDiagnostic, RunResult};
use ptx_explorer_measured::Release;
use ptx_explorer_present::{
    debugger::origins::Origins,
    messages::{Called, Record, Run},
};
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_ptx::{Sm, is_ptx};
use ptx_explorer_sim::{
    Host, Job, Options,
    debug::{Debugger, Focus, Snapshot, Trace},
    limits::{BROWSER_MEMORY_BYTES, BROWSER_STEPS},
};
use ptx_explorer_source::Code;

const LIMITS: Options =
    Options { seed: 0, max_steps: BROWSER_STEPS, max_memory: BROWSER_MEMORY_BYTES };

pub struct Simulator {
    pub release: &'static Release,
    pub target: Target,
}

impl Simulator {
    pub fn new(
        release: &'static Release,
        sm: Option<Sm>,
        ptx: Option<PtxChoice>,
    ) -> Result<Self, String> {
        let target = Target::resolve(release, sm, ptx).map_err(|error| error.to_string())?;
        Ok(Self { release, target })
    }

    /// PTX has its own target, whichever the page has chosen.
    pub fn of_run(release: &'static Release, run: &Run) -> Result<Self, String> {
        let (sm, ptx) = if is_ptx(&run.ir) { (None, None) } else { (run.sm, run.ptx) };
        let target = Target::of_module(release, &run.ir, sm, ptx);
        Ok(Self { release, target: target.map_err(|error| error.to_string())? })
    }

    fn job<'a>(&self, ir: &'a str, launch: &'a Launch, seed: u64) -> Job<'a> {
        let Self { release, target } = *self;
        Job { ir, launch, release, target, options: Options { seed, ..LIMITS } }
    }

    /// Fails with the result of a run whose launch is wrong.
    fn with_job<T>(
        &self,
        run: &Run,
        work: impl FnOnce(&Job<'_>) -> T,
    ) -> Result<T, Box<RunResult>> {
        let launch = Launch::parse(&run.launch).map_err(|error| {
            let diagnostic = RunDiagnostic::error(Code::Launch, format!("in the launch, {error}"));
            RunResult::refused(RanOn::Sim, Outcome::Fault, vec![diagnostic])
        })?;
        Ok(work(&self.job(&run.ir, &launch, run.seed)))
    }

    pub fn simulate(&self, run: &Run) -> RunResult {
        self.with_job(run, |job| job.run()).unwrap_or_else(|refusal| *refusal)
    }

    pub fn record(&self, Record { run, focus, is_compiled }: &Record) -> (Trace, Origins) {
        let trace = match self.with_job(run, Debugger::new).flatten() {
            Ok(debugger) => debugger.trace(*focus),
            Err(refusal) => Trace::refused(*refusal),
        };
        let origins = Origins::new(&run.ir, source_map(&run.ir), *is_compiled, &trace);
        (trace, origins)
    }

    pub fn stop(&self, run: &Run, focus: Focus, step: u64) -> Option<Snapshot> {
        Some(self.with_job(run, Debugger::new).flatten().ok()?.snapshot(focus, step))
    }

    pub fn try_schedules(&self, run: &Run, count: u64) -> Option<(u64, Outcome)> {
        let tried = self.with_job(run, |job| job.run_schedules(count, Host::default()));
        let (result, seed) = tried.unwrap_or_else(|refusal| (*refusal, Some(run.seed)));
        Some((seed?, result.outcome))
    }

    pub fn grade(&self, lesson: &str, ir: &str) -> Result<Grade, String> {
        let lesson = Lesson::named(lesson).ok_or("There is no such lesson.")?;
        Ok(lesson.grade(ir, self.release, self.target, LIMITS))
    }

    pub fn call(&self, link: &Link) -> Result<Called, String> {
        let intrinsic = link.name.as_ref().and_then(|name| self.release.intrinsic(name));
        let intrinsic = intrinsic.ok_or("this release has no such intrinsic")?;
        let question = Question::new(self.release, intrinsic, self.target, &link.pick());
        let given = link.fields.iter().filter_map(|(field, value)| match field {
            Field::Input(operand) => Some((operand.clone(), value.to_owned())),
            _ => None,
        });
        let probe =
            Probe::new(&question.map_err(|error| error.to_string())?, &given.collect::<Vec<_>>());
        let probe = probe.map_err(|error| error.to_string())?;
        let is_sound = probe.inputs.iter().all(|input| input.problem.is_none());
        Ok(Called { result: is_sound.then(|| self.job(&probe.ir, &probe.launch, 0).run()), probe })
    }
}
