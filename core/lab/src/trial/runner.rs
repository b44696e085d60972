//! Runs a plan, within a budget.

use super::{
    boxes,
    limits::{BUFFER_BYTES, GROWTHS, RUN_STEPS, RUNS_WITH_ARRAYS, SEARCH_STEPS},
};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{
    Buffer, Fill, Launch, Outcome, RunResult,
    fit::{Choice, Plan, Value},
};
use ptx_explorer_measured::Release;
use ptx_explorer_sim::{
    Job, Options, Probe,
    footprint::{Footprint, Miss},
};

/// What a byte of the module costs to read, or of a buffer to compute, in steps.
const STEPS_PER_BYTE: u64 = 4;
/// How much of a buffer is copied for the cost of a step.
const BYTES_PER_STEP: u64 = 4;

/// Where a module runs.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    /// LLVM IR, or PTX.
    pub module: &'a str,
    pub release: &'a Release,
    pub target: Target,
}

pub struct Runner<'a> {
    trials: Trials<'a>,
    budget: u64,
    steps_left: u64,
    room_for_shared: Option<u32>,
}

pub struct Run {
    /// Without its buffers.
    pub result: RunResult,
    pub footprint: Footprint,
    /// Whether the buffers ended as the launch expects, race or no race. `None` if it expects
    /// nothing, or only a part ran.
    pub matches: Option<bool>,
}

/// Gives the buffer that a run went past more room, if its size is a guess.
fn grow(plan: &mut Plan, footprint: &Footprint) -> bool {
    let Some(Miss::Buffer(name, end @ ..=BUFFER_BYTES)) = &footprint.miss else { return false };
    let input = plan.inputs.iter_mut().find(|input| input.name == *name);
    match input.map(|input| &mut input.value) {
        Some(Value::Pointer(memory)) if memory.given.is_none() => {
            let bytes = (2 * end).next_power_of_two().min(BUFFER_BYTES);
            memory.bytes = Some(Choice::guessed(bytes, "a trial run went past a smaller one"));
            true
        }
        _ => false,
    }
}

impl<'a> Runner<'a> {
    pub fn new(trials: Trials<'a>, plan: &Plan) -> Self {
        let arrays: u64 = plan.inputs.iter().filter_map(|it| it.array()).map(Buffer::size).sum();
        let budget = SEARCH_STEPS + RUNS_WITH_ARRAYS * (arrays / BYTES_PER_STEP);
        Self { trials, budget, steps_left: budget, room_for_shared: None }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// For the few runs that follow a search.
    pub fn renew(&mut self) {
        self.steps_left = self.budget;
    }

    fn probe(&mut self, launch: &Launch) -> Result<Probe, Box<RunResult>> {
        let Trials { module, release, target } = self.trials;
        let is_drawn =
            |buffer: &&Buffer| matches!(buffer.fill, Fill::Random { .. } | Fill::Ramp { .. });
        let drawn: u64 = launch.buffers.values().filter(is_drawn).map(Buffer::size).sum();
        let cost =
            STEPS_PER_BYTE * (module.len() as u64 + drawn) + launch.buffer_bytes() / BYTES_PER_STEP;
        self.steps_left = self.steps_left.saturating_sub(cost);
        Probe::new(&Job { ir: module, launch, release, target, options: Options::default() })
    }

    /// Gives a plan all the dynamic shared memory that there is, if nothing says how much it needs.
    pub fn give_shared(&mut self, plan: &mut Plan) {
        if !plan.shared_bytes.is_guess() {
            return;
        }
        if self.room_for_shared.is_none() {
            let probe = self.probe(&Launch { shared_bytes: 0, ..plan.launch() });
            self.room_for_shared = probe.ok().map(|probe| probe.room_for_shared() as u32);
        }
        if let Some(room) = self.room_for_shared {
            plan.shared_bytes =
                Choice::guessed(room, "the most there is, as no trial run completed");
        }
    }

    /// The whole grid, or one cluster of it.
    pub fn run(&mut self, plan: &Plan, only: Option<u64>) -> Run {
        let launch = plan.launch();
        let (mut result, footprint) = match self.probe(&launch) {
            Ok(probe) => probe.run(only, RUN_STEPS),
            Err(refusal) => (*refusal, Footprint::default()),
        };
        self.steps_left = self.steps_left.saturating_sub(result.steps.unwrap_or(0));
        let (outcome, buffers) = (Outcome::Completed, std::mem::take(&mut result.buffers));
        let judged = RunResult { outcome, buffers, diagnostics: Vec::new(), ..result.clone() };
        let judged = only.is_none().then(|| judged.judged(&launch));
        let judged = judged.filter(|judged| !judged.expectations.is_empty());
        let matches = judged.as_ref().map(|judged| judged.outcome == Outcome::Completed);
        if let Some(judged) = judged.filter(|_| result.outcome == Outcome::Completed) {
            result.outcome = judged.outcome;
            result.diagnostics.splice(..0, judged.diagnostics);
        }
        Run { result, footprint, matches }
    }

    /// The same, again and again while the run asks for larger buffers or other boxes.
    pub fn settle(&mut self, plan: &mut Plan, only: Option<u64>) -> Run {
        let mut run = self.run(plan, only);
        for _ in 0..GROWTHS {
            let has_grown = !self.is_spent() && grow(plan, &run.footprint);
            if !(boxes::learn(plan, &run.footprint) || has_grown) {
                break;
            }
            run = self.run(plan, only);
        }
        run
    }
}
