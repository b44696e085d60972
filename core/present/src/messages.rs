//! What the page asks its Web Workers, and what they answer. Both sides are built from these types,
//! and pass them as JSON.

use crate::debugger::origins::Origins;
use ptx_explorer_catalog::{
    answer::Grid,
    asm::Effects,
    highlight::{Explained, Language},
    instruction::{InstructionAnswer, InstructionSass},
    name_index::Names,
    target::{PtxChoice, Target},
};
use ptx_explorer_check::{Diagnostic, Matrix, Report, Settings, TargetMatrix};
use ptx_explorer_lab::{Grade, probe::Probe};
use ptx_explorer_launch::{Bytes, Contents, Outcome, RunResult, fit::Listed};
use ptx_explorer_lowering::{Comparison, Inspection};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::Link;
use ptx_explorer_ptx::{Sm, reads_as_ptx};
use ptx_explorer_sim::debug::{Focus, Snapshot, Trace};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A request whose answer has a type of its own.
pub trait Question: Into<Request> {
    type Answer: DeserializeOwned;
}

/// Declares each request as a struct and as a variant of [`Request`], with its variant of [`Answer`].
macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $ty:ty),* } -> $answer:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        #[allow(clippy::large_enum_variant, reason = "a request is serialised at once")]
        pub enum Request {
            $($name($name),)*
        }

        /// The page reads it as the type of its question, so a view has the readers of only those
        /// answers that it asks for.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Answer {
            $($name(Box<$answer>),)*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name {
                $(pub $field: $ty,)*
            }

            impl From<$name> for Request {
                fn from(question: $name) -> Self {
                    Self::$name(question)
                }
            }

            impl Question for $name {
                type Answer = $answer;
            }
        )*
    };
}

messages! {
    /// Which releases have each name.
    IndexNames {} -> Names;
    /// The intrinsics that any source names.
    FindNames { text: String } -> FoundNames;
    /// The history, diff or table that a link asks for. `page` is where its links lead.
    WriteReport { link: Link, page: String } -> WrittenReport;
    /// Takes in a link's `own.` field. Nothing, if that release is here already.
    Adopt { llvm: ReleaseId, records: String } -> Option<Adopted>;
    /// `shown` has the results on the screen, which `sent` may leave out.
    Share { shown: Link, sent: Link, page: String } -> Shared;
    /// Each part of a word, with what it means.
    Explain { language: Language, word: String } -> Explained;
    /// `major` is that of the target's release. Nothing for a name that is no instruction.
    Describe { name: String, args: Vec<(String, String)>, target: Target, major: u32 } -> Option<(InstructionAnswer, Grid)>;
    FindSass { opcodes: Vec<String> } -> Vec<InstructionSass>;
    /// For the intrinsic or the entry that a link has open.
    BuildAsm { link: Link } -> BuiltAsm;

    Check { settings: Settings, ir: String } -> Report;
    /// The module with every fix that keeps its meaning.
    FixAll { settings: Settings, ir: String } -> String;
    CheckEverywhere { settings: Settings, ir: String } -> Matrix;
    /// The matrix of a PTX module.
    CheckTargets { settings: Settings, ir: String } -> TargetMatrix;
    Compare { sides: Box<[Inspection; 2]> } -> Comparison;

    /// `kernel` is that of the launch. `source` may have the names of its parameters.
    ListKernels { ir: String, kernel: Option<String>, source: Option<String> } -> Vec<Listed>;
    /// A launch with what suits of the run's. `kernel` names another than that one's.
    Fit { run: Run, kernel: Option<String>, source: Option<String> } -> FittedLaunch;
    /// The launch with this file in one of its buffers, or why that cannot be.
    CarryFile { launch: String, buffer: String, which: Contents, name: String, bytes: Bytes } -> Result<String, String>;
    Simulate { run: Run } -> RunResult;
    /// `is_compiled` if the module was compiled from the CUDA C++ in the editor.
    Record { run: Run, focus: Focus, is_compiled: bool } -> (Trace, Origins);
    /// Nothing for a run that cannot start.
    Stop { run: Run, focus: Focus, step: u64 } -> Option<Snapshot>;
    /// How the seed that is worth a look ends, if there is one.
    TrySchedules { run: Run, count: u64 } -> Option<(u64, Outcome)>;
    /// With the lesson's own launch.
    GradeExercise { lesson: String, run: Run } -> Grade;
    /// Runs the intrinsic that a link has open.
    RunCall { link: Link } -> Called;
}

/// A request, with the releases that its answer is to be made from.
#[derive(Serialize, Deserialize)]
pub struct Envelope {
    /// Oldest first. The worker fetches those that it lacks.
    pub releases: Vec<ReleaseId>,
    /// The registry files of those that the host does not have, each sent once.
    pub imported: Vec<String>,
    pub request: Request,
}

/// An error is a sentence for the user.
pub type Reply<A = Answer> = Result<A, String>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// This release, and the newest for what ptxas takes.
    Release(Option<ReleaseId>),
    EveryRelease,
}

/// What a run of the simulator is for. Runs for one purpose can be ended without the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Simulate,
    Record,
    Stop,
    TrySchedules,
    GradeExercise,
    RunCall,
}

impl Request {
    /// `None` if it runs nothing.
    pub fn purpose(&self) -> Option<Purpose> {
        Some(match self {
            Self::Simulate(_) => Purpose::Simulate,
            Self::Record(_) => Purpose::Record,
            Self::Stop(_) => Purpose::Stop,
            Self::TrySchedules(_) => Purpose::TrySchedules,
            Self::GradeExercise(_) => Purpose::GradeExercise,
            Self::RunCall(_) => Purpose::RunCall,
            _ => return None,
        })
    }

    pub fn needs(&self) -> Needs {
        match self {
            Self::Explain(_) | Self::Compare(_) | Self::ListKernels(_) => Needs::Nothing,
            Self::CarryFile(_) => Needs::Nothing,
            Self::Describe(_) | Self::FindSass(_) | Self::CheckTargets(_) => Needs::Nothing,
            Self::Check(Check { ir, .. }) | Self::FixAll(FixAll { ir, .. }) if reads_as_ptx(ir) => {
                Needs::Nothing
            }
            Self::Simulate(Simulate { run })
            | Self::Fit(Fit { run, .. })
            | Self::Record(Record { run, .. })
            | Self::Stop(Stop { run, .. })
            | Self::TrySchedules(TrySchedules { run, .. })
            | Self::GradeExercise(GradeExercise { run, .. }) => Needs::Release(run.llvm),
            Self::RunCall(RunCall { link }) => Needs::Release(link.llvm),
            _ => Needs::EveryRelease,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FittedLaunch {
    /// The text of a launch file.
    pub launch: String,
    /// How its trial run went, as a sentence.
    pub verdict: String,
    pub completes: bool,
}

/// All that decides a run.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    pub seed: u64,
    /// LLVM IR, or PTX.
    pub ir: String,
    /// The text of a launch file.
    pub launch: String,
}

#[derive(Serialize, Deserialize)]
pub struct FoundNames {
    pub names: Vec<String>,
    /// The lines on which a name could not be read, and the start of the first.
    pub unread: Vec<usize>,
    pub first_unread: Option<String>,
    /// How many sms and PTX versions it names.
    pub targets: usize,
    /// A link's field `uses`: for the address, and with the lines of every name for the report.
    pub linked_uses: String,
    pub uses: String,
}

#[derive(Serialize, Deserialize)]
pub struct WrittenReport {
    /// The two releases that it is about, with the link's gaps filled.
    pub range: [ReleaseId; 2],
    /// With every text escaped.
    pub html: String,
    pub markdown: String,
    pub json: String,
}

#[derive(Serialize, Deserialize)]
pub struct Adopted {
    pub registry: String,
    pub version: String,
    /// The shipped release that fills it up.
    pub base: ReleaseId,
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    /// With the records of one's own LLVM.
    pub fragment: String,
    pub markdown: String,
}

#[derive(Serialize, Deserialize)]
pub struct BuiltAsm {
    /// A whole module, and what its call tells the optimizer.
    pub asm: Option<(String, Effects)>,
    /// For an entry with a form.
    pub ptx: Option<String>,
    /// For an intrinsic, the release whose PTX it is.
    pub taken_from: Option<ReleaseId>,
    pub problems: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize, Deserialize)]
pub struct Called {
    pub probe: Probe,
    /// `None` while a value cannot be used.
    pub result: Option<RunResult>,
}
