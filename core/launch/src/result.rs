//! What a run gives, wherever it ran. Fields may be added; none may change or go.

use super::{Bytes, Expectation, Launch, LineCounts};
use indexmap::IndexMap;
use ptx_explorer_check::more_times;
use ptx_explorer_source::{Code, Diagnostic, SourcePlace};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Every way that a run can end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Completed,
    /// Threads wait for something that nothing can bring about.
    Hang,
    /// The kernel or its launch breaks a rule.
    Fault,
    /// Two accesses conflict, and nothing orders them.
    Race,
    /// The kernel may well be right: the simulator does not know an instruction.
    Unsupported,
    /// It needs more steps, memory or time than it was given.
    Limit,
    /// It ran to its end, and a buffer holds other values than its `expect`.
    Mismatch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RanOn {
    Sim,
    Gpu,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RunResult {
    pub outcome: Outcome,
    /// Every buffer as the run left it; none if it never started.
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub buffers: IndexMap<String, Bytes>,
    pub diagnostics: Vec<RunDiagnostic>,
    pub on: RanOn,
    /// What the kernel gave to `vprintf`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// How many steps the simulator took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<u64>,
    /// For each line that accessed shared or global memory, if the simulator was asked to count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<LineCounts>,
    /// For each buffer with `expect`, if the run came to its end with nothing else wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expectations: Vec<Expectation>,
}

pub type RunDiagnostic = Diagnostic<Places>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Finding")]
pub struct Places {
    /// The accesses of a race, or the steps that led to a hang.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    /// The author's own frame, where the module has line information.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourcePlace>,
    /// How many more copies of the same code were found to do the same.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repeats: u32,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// Something that a thread did, at an instruction and a step of the simulator.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    pub line: u32,
    pub column: u32,
    pub label: String,
    pub step: u64,
    /// Linear, in the grid.
    pub block: u64,
    /// Linear, in its block.
    pub thread: u32,
    /// The author's own frame, where the module has line information.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourcePlace>,
    /// The author's calls that led to `source`, inlined or not, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<SourcePlace>,
    /// In place of `source`, where the compiler gave the instruction no line: that of the last one
    /// before it in its function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near: Option<SourcePlace>,
}

impl Place {
    /// Where a reader is sent in the source, innermost first.
    pub fn frames(&self) -> Vec<SourcePlace> {
        self.source.iter().chain(&self.near).chain(&self.callers).cloned().collect()
    }

    /// The label, for a reader who is sent to its frames.
    pub fn caption(&self) -> String {
        match self.near {
            Some(_) => format!("{}, near here: the compiler kept no line for it", self.label),
            None => self.label.clone(),
        }
    }
}

impl Places {
    pub fn repeats_in_words(&self) -> Option<String> {
        more_times(self.repeats as usize)
    }

    /// The place at which the diagnostic itself is, and its number. `line` is the diagnostic's.
    pub fn own_place(&self, line: Option<u32>) -> Option<(usize, &Place)> {
        let at_source =
            || self.places.iter().enumerate().filter(|(_, it)| it.source == self.source);
        let mut at_line = at_source().filter(|(_, place)| Some(place.line) == line);
        at_line.next_back().or_else(|| at_source().next())
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Completed => "completed",
            Self::Hang => "hang",
            Self::Fault => "fault",
            Self::Race => "race",
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::Mismatch => "mismatch",
        }
    }

    /// Whether the buffers hold the kernel's results.
    pub fn has_results(self) -> bool {
        matches!(self, Self::Completed | Self::Mismatch)
    }
}

impl RunResult {
    /// A run that did not start.
    pub fn refused(on: RanOn, outcome: Outcome, diagnostics: Vec<RunDiagnostic>) -> Self {
        let (buffers, printed, counts, expectations) = Default::default();
        Self { outcome, buffers, diagnostics, on, printed, steps: None, counts, expectations }
    }

    /// Holds a completed run's buffers against what the launch expects of them.
    pub fn judged(mut self, launch: &Launch) -> Self {
        if self.outcome != Outcome::Completed {
            return self;
        }
        let mut errors = Vec::new();
        for (name, buffer) in &launch.buffers {
            let found = self.buffers.get(name);
            let Some(one) = found.and_then(|it| Expectation::of(name, buffer, &it.0)) else {
                continue;
            };
            if one.differing > 0 {
                let help = one.help(buffer.element()).map(Into::into);
                let error = RunDiagnostic::error(Code::Mismatch, one.summary());
                errors.push(RunDiagnostic { help, ..error });
                self.outcome = Outcome::Mismatch;
            }
            self.expectations.push(one);
        }
        self.diagnostics.splice(..0, errors);
        self
    }

    /// A sentence for each buffer that holds what it expects. The others have a diagnostic.
    pub fn matches(&self) -> impl Iterator<Item = String> {
        self.expectations.iter().filter(|one| one.differing == 0).map(|one| one.summary() + ".")
    }

    /// Whether it was proven to hang. The outcome names only the first thing that went wrong, which
    /// may be a race before the hang.
    pub fn hangs(&self) -> bool {
        self.outcome == Outcome::Hang || self.diagnostics.iter().any(|d| d.code == Code::Hang)
    }
}
