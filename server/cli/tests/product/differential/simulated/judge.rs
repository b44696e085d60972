//! Simulates a kernel's IR and its PTX, and says whether they agree where the IR fixes the result.

use crate::workbench::{Real, release};
use llvm_ir_parser::tokens;
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_check::Settings;
use ptx_explorer_launch::{Launch, Outcome, RunResult};
use ptx_explorer_ptx::Sm;
use ptx_explorer_sim::{Host, Job, Options};
use ptx_explorer_source::{Code, Severity};
use serde_json::json;

const MOST_STEPS: u64 = 20_000_000;

/// So many schedules are tried, to see whether a result depends on them.
const SEEDS: u64 = 6;

/// Faults that IR calls undefined behaviour, so that LLVM may assume that they do not happen.
const UNDEFINED: [Code; 6] = [
    Code::OutOfBounds,
    Code::AddressSpace,
    Code::StaleRead,
    Code::Misaligned,
    Code::ReadOnly,
    Code::Unreachable,
];

/// Notes that a value is not fixed. They excuse other bytes, and never another outcome.
const OPEN_VALUE: [Code; 4] = [Code::Approximate, Code::MadeUp, Code::Unwritten, Code::AbsentLane];

/// What lets LLVM round in another way. It excuses as much as those notes.
const FAST_MATH: [&str; 6] = ["fast", "contract", "reassoc", "arcp", "afn", "\"unsafe-fp-math\""];

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub ir: String,
    pub launch: Launch,
    pub llvm: u32,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    pub opt_level: u8,
}

/// Why a case shows nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    UnknownTarget,
    Refused,
    Unsupported,
    Limit,
    Undefined,
    OpenValue,
    Schedule,
}

pub enum Verdict {
    /// The same outcome, and the same bytes and output if that is `completed`.
    Agree(Outcome),
    Skipped(Skip),
    Differ(String),
}

impl Skip {
    pub fn reason(self) -> &'static str {
        match self {
            Self::UnknownTarget => "the release lacks the target",
            Self::Refused => "LLVM or ptxas refuses the module",
            Self::Unsupported => "the IR is `unsupported`, by the release or by the simulator",
            Self::Limit => "the IR runs into a limit",
            Self::Undefined => "the IR's behaviour is undefined",
            Self::OpenValue => "the IR leaves a value open",
            Self::Schedule => "the result depends on the schedule",
        }
    }
}

/// The first thing in which two runs differ. What a run leaves counts only if it completed.
pub fn difference(a: &RunResult, b: &RunResult) -> Option<String> {
    if a.outcome != b.outcome {
        let [a, b] = [a, b].map(|run| {
            let error = run.diagnostics.iter().find(|one| one.severity == Severity::Error);
            let error = error.map(|one| (one.code.name(), one.line, &one.message));
            format!("{} {}", run.outcome.name(), json!(error))
        });
        return Some(format!("{a} against {b}"));
    }
    if a.outcome != Outcome::Completed {
        return None;
    }
    for (name, left) in &a.buffers {
        let (left, right) = (&left.0, &b.buffers[name].0);
        if left != right {
            let at = left.iter().zip(right).take_while(|(a, b)| a == b).count() / 16 * 16;
            let [left, right] = [left, right].map(|all| &all[at..all.len().min(at + 16)]);
            return Some(format!("`{name}` from byte {at}: {left:02x?} against {right:02x?}"));
        }
    }
    (a.printed != b.printed).then(|| format!("{:?} against {:?}", a.printed, b.printed))
}

impl Case {
    /// `text` is the case's IR, or PTX.
    pub fn run(&self, text: &str, seed: u64, spare_cores: usize) -> RunResult {
        let release = release(self.llvm);
        let (sm, ptx) = if text == self.ir { (self.sm, self.ptx) } else { (None, None) };
        let target = Target::of_module(release, text, sm, ptx).unwrap();
        let options = Options { seed, max_steps: MOST_STEPS, ..Options::default() };
        let job = Job { ir: text, launch: &self.launch, release, target, options };
        job.run_schedules(1, Host { spare_cores, ..Host::default() }).0
    }

    pub fn lower(&self, real: &Real, ptxas: bool) -> Result<String, Skip> {
        let target = Target::resolve(release(self.llvm), self.sm, self.ptx);
        let Target { llvm, sm, ptx, .. } = target.map_err(|_| Skip::UnknownTarget)?;
        let settings =
            Settings { llvm: Some(llvm), sm: Some(sm), ptx: Some(ptx), ..Settings::default() };
        real.ptx_at(self.opt_level, &self.ir, settings, ptxas).map_err(|_| Skip::Refused)
    }

    /// Why the IR allows the two runs to differ, if it does.
    pub fn excuse(&self, of_ir: &RunResult, of_ptx: &RunResult) -> Option<Skip> {
        let has = |codes: &[Code]| of_ir.diagnostics.iter().any(|one| codes.contains(&one.code));
        if has(&UNDEFINED) {
            return Some(Skip::Undefined);
        }
        let has_fast_math = tokens(&self.ir).any(|token| FAST_MATH.contains(&token.text));
        if of_ir.outcome == of_ptx.outcome && (has(&OPEN_VALUE) || has_fast_math) {
            return Some(Skip::OpenValue);
        }
        let mut others = (1..SEEDS).map(|seed| self.run(&self.ir, seed, 0));
        others.any(|other| difference(of_ir, &other).is_some()).then_some(Skip::Schedule)
    }

    /// Holds the runs of the IR and of its PTX against each other. ptxas is slow, so it is asked
    /// only if they differ.
    pub fn compare(&self, real: &Real, of_ir: &RunResult, of_ptx: &RunResult) -> Verdict {
        match (of_ir.outcome, difference(of_ir, of_ptx)) {
            (Outcome::Unsupported, _) => Verdict::Skipped(Skip::Unsupported),
            (Outcome::Limit, _) => Verdict::Skipped(Skip::Limit),
            (outcome, None) => Verdict::Agree(outcome),
            (_, Some(how)) => match self.lower(real, true) {
                Ok(_) => Verdict::Differ(format!("IR against PTX: {how}")),
                Err(skip) => Verdict::Skipped(skip),
            },
        }
    }
}
