//! Mends the guesses of a plan by short runs on the simulator.
//!
//! `runner` makes a run, and gives buffers and boxes (`boxes`) the room that it asks for. `attempt`
//! judges a run, `grid` finds the grid, and `moves` proposes other plans. Only guesses ever
//! change, and not so far that a kernel's own bug would go unseen for lack of work.

mod attempt;
mod boxes;
mod grid;
pub mod limits;
mod moves;
mod runner;

pub use attempt::Fitted;
pub use runner::Trials;

use attempt::{Attempt, Trouble};
use ptx_explorer_launch::{
    Buffer, Fill, Launch, LaunchError, Outcome,
    fit::{Choice, Hints, Plan, Value, kernels},
};
use runner::Runner;
use std::collections::{HashSet, VecDeque};

/// That of a buffer which no trial run touched.
const IDLE_BYTES: u64 = 1024;
const SHARED_UNIT: u64 = 1024;

/// Finds the plan's boxes anew, and the grid that the user's arrays need.
fn attempt(runner: &mut Runner<'_>, mut plan: Plan) -> Attempt {
    if plan.grid.is_guess() {
        plan.grid.value = plan.one_cluster();
    }
    for input in &mut plan.inputs {
        if let Value::Map(_, tensor) = &mut input.value {
            tensor.begin_trials();
        }
    }
    runner.give_shared(&mut plan);
    let first = runner.settle(&mut plan, Some(0));
    // One block of a kernel that strides over a large array may well take too long.
    let is_long = plan.has_arrays() && first.result.outcome == Outcome::Limit;
    if Trouble::of(&first.result).is_fatal() && !is_long {
        return Attempt::of(plan, first, false);
    }
    if plan.has_arrays() && plan.grid.is_guess() {
        grid::cover(runner, &mut plan, &first);
    } else if plan.grid.value == plan.one_cluster() && !plan.has_arrays() {
        return Attempt::of(plan, first, false);
    }
    Attempt::whole(runner, plan, Runner::settle)
}

/// The best plan that some moves from this one lead to.
fn search(runner: &mut Runner<'_>, plan: Plan) -> Attempt {
    let mut best = attempt(runner, plan);
    let (mut seen, mut pending) = (HashSet::from([best.symptom()]), moves::from(&best));
    let mut later = VecDeque::new();
    for _ in 0..limits::ATTEMPTS {
        let next = pending.pop_front().or_else(|| later.pop_front());
        let Some(plan) = next.filter(|_| !runner.is_spent()) else { break };
        let mut attempt = attempt(runner, plan);
        if attempt.is_better_than(&best) {
            moves::explain(&mut attempt.plan, &best);
            (pending, best) = (moves::from(&attempt), attempt);
            later.clear();
        } else if best.trouble.is_fatal() && seen.insert(attempt.symptom()) {
            // One guess may be mended, and another still be wrong.
            later.extend(moves::from(&attempt));
        }
    }
    best
}

/// Cuts the buffers and shared memory to what a run used.
fn trimmed(Attempt { plan, footprint, .. }: &Attempt) -> Plan {
    let mut plan = plan.clone();
    for input in &mut plan.inputs {
        let end = footprint.buffers.get(&input.name).map(|touched| touched.end());
        let reach = footprint.buffers.get(&input.name).map(|touched| touched.reach.clone());
        match (&mut input.value, end.filter(|&end| end > 0)) {
            (Value::Pointer(memory), Some(end)) => {
                memory.bytes = Some(Choice::guessed(end, "as far as a trial run reached"));
            }
            (Value::Pointer(memory), None) => {
                memory.bytes = Some(Choice::guessed(IDLE_BYTES, "a trial run did not touch it"));
            }
            // Triton's kernels are told their tensors' sides, and go by them.
            (Value::Map(_, tensor), Some(_)) => {
                tensor.reach = reach.filter(|_| !plan.is_from_triton)
            }
            _ => {}
        }
    }
    if plan.shared_bytes.is_guess() {
        let used = footprint.dynamic_shared.next_multiple_of(SHARED_UNIT) as u32;
        let why = "what a trial run used, in whole KiB; other sizes may need more";
        plan.shared_bytes = Choice::guessed(used.min(plan.shared_bytes.value), why);
    }
    plan
}

impl Trials<'_> {
    fn best(self, plan: Plan) -> Attempt {
        let runner = &mut Runner::new(self, &plan);
        let mut best = search(runner, plan);
        runner.renew();
        if best.trouble.is_fatal() {
            return best;
        }
        if best.plan.grid.is_guess() && !best.plan.has_arrays() {
            best = grid::widened(runner, best);
        }
        let trimmed = Attempt::as_it_is(runner, trimmed(&best));
        if trimmed.trouble <= best.trouble { trimmed } else { best }
    }

    pub fn refine(self, plan: Plan) -> Fitted {
        self.best(plan).fitted()
    }

    /// As [`Self::refine`], with what suits of an older launch. If that is the launch of another
    /// kernel, which fails where a new one runs, nothing is kept.
    pub fn refit(self, old: &Launch, hints: &Hints) -> Result<Fitted, LaunchError> {
        let all = kernels(self.module, old.kernel.as_deref(), hints);
        let kernel = all.iter().min_by_key(|kernel| !kernel.is_chosen).map(|it| &*it.spelling);
        let fresh = Plan::new(self.module, kernel, hints)?;
        let mut plan = fresh.clone();
        if !plan.keep(old) {
            return Ok(self.refine(fresh));
        }
        let kept = self.best(plan);
        let is_whole = kept.plan.launch().args == old.args;
        if !kept.trouble.is_fatal() || is_whole && old.buffers.values().any(holds_data) {
            return Ok(kept.fitted());
        }
        let new = self.best(fresh);
        Ok(if new.trouble == Trouble::None { new } else { kept }.fitted())
    }
}

fn holds_data(buffer: &Buffer) -> bool {
    buffer.expect.is_some() || matches!(buffer.fill, Fill::Carried { .. })
}
