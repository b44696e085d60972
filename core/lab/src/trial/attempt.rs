//! A plan with its trial run, and which of two is the better.

use super::{
    limits::RUN_STEPS,
    runner::{Run, Runner},
};
use ptx_explorer_launch::{
    Launch, Outcome, Place, RunDiagnostic, RunResult,
    fit::{Plan, Value},
};
use ptx_explorer_sim::footprint::Footprint;
use ptx_explorer_source::{Code, Severity};

/// The thousandths of one of the user's arrays that a run may leave alone, as a border or padding.
const SPARE: u64 = 100;

/// From the least to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trouble {
    None,
    Race,
    /// The simulator cannot tell.
    Unsupported,
    /// A hang, a limit, or a fault that is not of an address.
    Stop,
    Address,
    /// It did not start.
    Refusal,
}

pub struct Attempt {
    pub plan: Plan,
    pub result: RunResult,
    pub footprint: Footprint,
    pub trouble: Trouble,
    pub matches: Option<bool>,
    /// Only the first and the last cluster ran.
    pub is_partial: bool,
}

#[derive(Debug, Clone)]
pub struct Fitted {
    pub launch: Launch,
    /// That of its trial run.
    pub outcome: Outcome,
    /// The same as a sentence, with the cause.
    pub verdict: String,
}

pub fn has(result: &RunResult, code: Code) -> bool {
    result.diagnostics.iter().any(|finding| finding.code == code)
}

impl Trouble {
    /// The outcome names only the first thing that went wrong.
    pub fn of(result: &RunResult) -> Self {
        match result.outcome {
            Outcome::Completed | Outcome::Mismatch => Self::None,
            Outcome::Unsupported => Self::Unsupported,
            _ if result.steps.is_none() => Self::Refusal,
            _ if has(result, Code::OutOfBounds) || has(result, Code::Misaligned) => Self::Address,
            Outcome::Race if !result.hangs() && !has(result, Code::Limit) => Self::Race,
            _ => Self::Stop,
        }
    }

    /// The run did not come to its end.
    pub fn is_fatal(self) -> bool {
        self > Self::Race
    }
}

/// As if both had been one run.
fn joined(first: Run, last: Run) -> Run {
    let is_first_worse = Trouble::of(&first.result) > Trouble::of(&last.result);
    let (mut run, other) = if is_first_worse { (first, last) } else { (last, first) };
    for (name, other) in other.footprint.buffers {
        run.footprint.buffers.entry(name).or_default().join(&other);
    }
    run.footprint.dynamic_shared = run.footprint.dynamic_shared.max(other.footprint.dynamic_shared);
    run
}

impl Attempt {
    /// Changes nothing in the plan.
    pub fn as_it_is(runner: &mut Runner<'_>, plan: Plan) -> Self {
        Self::whole(runner, plan, |runner, plan, only| runner.run(plan, only))
    }

    /// Runs the whole grid, unless that would take too long.
    pub fn whole<'a>(
        runner: &mut Runner<'a>,
        mut plan: Plan,
        run: impl Fn(&mut Runner<'a>, &mut Plan, Option<u64>) -> Run,
    ) -> Self {
        let clusters = plan.grid.value.count() / plan.one_cluster().count();
        if clusters > 2 {
            let first = run(runner, &mut plan, Some(0));
            if first.result.steps.unwrap_or(0).saturating_mul(clusters) > RUN_STEPS {
                let last = run(runner, &mut plan, Some(clusters - 1));
                return Self::of(plan, joined(first, last), true);
            }
        }
        let all = run(runner, &mut plan, None);
        Self::of(plan, all, false)
    }

    pub fn of(mut plan: Plan, Run { result, footprint, matches }: Run, is_partial: bool) -> Self {
        for input in &mut plan.inputs {
            if let Value::Map(_, tensor) = &mut input.value {
                tensor.end_trials();
            }
        }
        Self { trouble: Trouble::of(&result), plan, result, footprint, matches, is_partial }
    }

    fn errors(&self) -> impl Iterator<Item = &RunDiagnostic> {
        self.result.diagnostics.iter().filter(|finding| finding.severity == Severity::Error)
    }

    /// Tells attempts apart that went wrong in different ways.
    pub fn symptom(&self) -> Option<(Code, Option<u32>)> {
        self.errors().next().map(|error| (error.code, error.line))
    }

    /// The two places of each error that has two, as a race does.
    fn pairs(&self) -> impl Iterator<Item = &[Place; 2]> {
        self.errors().filter_map(|error| error.detail.places.as_array())
    }

    /// One instruction races with itself, as when there are more threads than data.
    pub fn is_crowded(&self) -> bool {
        self.pairs().any(|[one, other]| (one.line, one.column) == (other.line, other.column))
    }

    /// Other blocks are not the cause of its race, even if the first block has none.
    pub fn races_within_block(&self) -> bool {
        self.trouble == Trouble::Race && self.pairs().any(|[one, other]| one.block == other.block)
    }

    /// For each array that the kernel uses, the thousandths of it that the run did not come near.
    fn spared(&self) -> impl Iterator<Item = u64> {
        self.plan.inputs.iter().filter_map(|input| {
            let memory = input.memory().filter(|it| it.is_read || it.is_written)?;
            let size = input.array()?.size();
            let used = self.footprint.buffers.get(&input.name).map_or(0, |touched| {
                let range = if memory.is_written { &touched.written } else { &touched.read };
                range.end - range.start
            });
            (1000 * size.saturating_sub(used)).checked_div(size)
        })
    }

    /// It ran to its end, and did all the work that the user's arrays hold.
    pub fn is_full(&self) -> bool {
        !self.trouble.is_fatal()
            && (self.matches == Some(true) || self.spared().all(|spared| spared <= SPARE))
    }

    /// Nothing in it suggests that a guess is wrong.
    pub fn is_flawless(&self) -> bool {
        self.trouble == Trouble::None && self.flaws() == (false, 0, Trouble::None, false)
    }

    fn flaws(&self) -> (bool, u64, Trouble, bool) {
        let is_proven = self.matches == Some(true);
        let spared = if is_proven { 0 } else { self.spared().sum() };
        let reads_leftovers = !is_proven && has(&self.result, Code::Unwritten);
        (self.matches == Some(false), spared, self.trouble, reads_leftovers)
    }

    /// It has no race only because it does less, as when a loop never goes round.
    fn shirks(&self, other: &Self) -> bool {
        (self.trouble, other.trouble) == (Trouble::None, Trouble::Race)
            && self.matches != Some(true)
            && !other.is_crowded()
            && self.plan.block.value == other.plan.block.value
            && self.result.steps < other.result.steps
    }

    /// A run that avoids a fault by leaving out a part of the user's arrays is no better.
    pub fn is_better_than(&self, other: &Self) -> bool {
        match (self.trouble.is_fatal(), other.trouble.is_fatal()) {
            (false, false) => self.flaws() < other.flaws() && !self.shirks(other),
            (false, true) => self.is_full(),
            (true, false) => false,
            (true, true) => self.trouble < other.trouble && self.trouble != Trouble::Unsupported,
        }
    }

    pub fn fitted(self) -> Fitted {
        let outcome = self.result.outcome;
        let run = if self.is_partial {
            "A trial run of the first and the last block"
        } else {
            "A trial run"
        };
        let verdict = match (outcome, self.errors().next()) {
            (Outcome::Completed, _) if self.matches == Some(true) => {
                format!("{run} completed, with the expected values.")
            }
            (Outcome::Completed, _) if !self.is_full() => {
                format!("{run} completed, but left much of an array alone: a guess may be wrong.")
            }
            (Outcome::Completed, _) | (_, None) => format!("{run} {}.", outcome.name()),
            (Outcome::Limit | Outcome::Unsupported, Some(error)) => {
                format!("{run} could not finish: {}.", error.message)
            }
            (_, Some(error)) => format!(
                "{run} ended with `{}`: {}. Either a guess is wrong, or the kernel is.",
                outcome.name(),
                error.message
            ),
        };
        Fitted { launch: self.plan.launch(), outcome, verdict }
    }
}
