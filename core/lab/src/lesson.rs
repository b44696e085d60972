//! A lesson: a text, a kernel, the ways to break it, and an exercise.

use ptx_explorer_catalog::target::{PtxChoice, Target, TargetError};
use ptx_explorer_launch::{Launch, Outcome};
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_ptx::{Sm, is_ptx};
use ptx_explorer_sim::{Job, Options};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::LazyLock};

/// An exercise must come out right on so many schedules.
const SCHEDULES: u64 = 3;

/// Text that stands once in the kernel, and what takes its place.
type Edit = (String, String);

#[derive(Serialize, Deserialize)]
pub struct Course {
    pub lessons: Vec<Lesson>,
    /// Some of them again, under the same ids, in CUDA C++.
    pub twins: Vec<Lesson>,
    pub glossary: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub llvm: ReleaseId,
    pub sm: Sm,
    pub ptx: PtxChoice,
    /// Paragraphs, with `` `code` ``, `**controls**` and `{terms}` of the glossary.
    pub text: String,
    pub kernel: String,
    /// The text of its launch file.
    pub launch: String,
    /// Whether the counts of accesses are shown from the start.
    #[serde(default)]
    pub counts: bool,
    pub lines: Vec<KeyLine>,
    pub switches: Vec<Switch>,
    pub exercise: Exercise,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeyLine {
    /// Text that is first found on that line.
    pub find: String,
    /// CUDA C++ or PTX.
    pub stands_for: String,
}

/// A classic mistake.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub id: String,
    pub label: String,
    pub outcome: Outcome,
    /// What a diagnostic says. Without it, the mistake shows only in wrong results.
    pub says: Option<String>,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub task: String,
    /// One way to do it. Any kernel that leaves the same bytes is right too.
    pub solution: Vec<Edit>,
}

/// One of the kernels that come with a lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Plain,
    /// By the switch at this place.
    Broken(usize),
    Solved,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Grade {
    pub passed: bool,
    pub message: String,
}

pub fn course() -> &'static Course {
    static COURSE: LazyLock<Course> = LazyLock::new(|| {
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/course.json")))
            .expect("the tests read every lesson")
    });
    &COURSE
}

/// In the order in which they are taught.
pub fn lessons() -> &'static [Lesson] {
    &course().lessons
}

/// Where `part` first stands in `text` as whole words: `i32 1` is not in `i32 12`.
fn find_whole(text: &str, part: &str) -> Option<usize> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let joins =
        |left: &str, right: &str| left.ends_with(is_in_word) && right.starts_with(is_in_word);
    let mut places = text.match_indices(part).map(|(at, _)| at);
    places.find(|&at| !joins(&text[..at], part) && !joins(part, &text[at + part.len()..]))
}

fn rewritten<'a>(
    text: &str,
    mut edits: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<String> {
    edits.try_fold(text.to_owned(), |mut text, (old, new)| {
        let at = find_whole(&text, old)?;
        text.replace_range(at..at + old.len(), new);
        Some(text)
    })
}

impl Switch {
    /// Whether a kernel has this mistake. The text alone tells.
    pub fn is_on(&self, kernel: &str) -> bool {
        self.edits.iter().all(|(_, broken)| find_whole(kernel, broken).is_some())
    }

    /// With the mistake made, or mended. `None` if a line that it changes has been edited.
    pub fn flipped(&self, kernel: &str) -> Option<String> {
        let (is_on, edits) = (self.is_on(kernel), self.edits.iter());
        rewritten(
            kernel,
            edits.map(|(old, new)| if is_on { (&**new, &**old) } else { (&**old, &**new) }),
        )
    }
}

impl Lesson {
    pub fn named(id: &str) -> Option<&'static Self> {
        lessons().iter().find(|lesson| lesson.id == id)
    }

    /// The same lesson in CUDA C++, with the same launch and switches.
    pub fn twin(&self) -> Option<&'static Self> {
        course().twins.iter().find(|twin| twin.id == self.id)
    }

    pub fn parsed_launch(&self) -> Launch {
        Launch::parse(&self.launch).expect("the tests read every lesson")
    }

    /// `release` is that of [`Self::llvm`].
    pub fn target(&self, release: &Release) -> Result<Target, TargetError> {
        Target::resolve(release, Some(self.sm), Some(self.ptx))
    }

    pub fn edited(&self, edits: &[Edit]) -> String {
        let edits = edits.iter().map(|(old, new)| (&**old, &**new));
        rewritten(&self.kernel, edits).expect("the tests apply every edit")
    }

    /// The plain one first.
    pub fn variants(&self) -> impl Iterator<Item = Variant> + use<> {
        let broken = (0..self.switches.len()).map(Variant::Broken);
        [Variant::Plain].into_iter().chain(broken).chain([Variant::Solved])
    }

    pub fn source(&self, variant: Variant) -> String {
        self.edited(match variant {
            Variant::Plain => &[],
            Variant::Broken(switch) => &self.switches[switch].edits,
            Variant::Solved => &self.exercise.solution,
        })
    }

    /// The NVVM intrinsics that its kernel declares, without `llvm.nvvm.`.
    pub fn calls(&self) -> impl Iterator<Item = &str> {
        self.kernel.lines().filter_map(|line| {
            let name =
                line.strip_prefix("declare ")?.split_once("@llvm.nvvm.")?.1.split_once('(')?.0;
            // One that is overloaded on a pointer's address space.
            Some(name.strip_suffix(".p3").unwrap_or(name))
        })
    }

    /// Runs a learner's kernel with the lesson's own launch, and holds it against the solution.
    /// The kernel may be PTX, which has its own target.
    pub fn grade(&self, ir: &str, release: &Release, target: Target, limits: Options) -> Grade {
        let (launch, solution) = (&self.parsed_launch(), self.source(Variant::Solved));
        let run = |ir, seed| {
            let own = is_ptx(ir).then(|| Target::of_module(release, ir, None, None));
            let target = own.and_then(Result::ok).unwrap_or(target);
            Job { ir, launch, release, target, options: Options { seed, ..limits } }.run()
        };
        let (wanted, failed) = (run(&solution, 0), |message| Grade { passed: false, message });
        for seed in 0..SCHEDULES {
            let result = run(ir, seed);
            if result.outcome != Outcome::Completed {
                let cause = result.diagnostics.first().map_or("", |finding| &finding.message);
                return failed(format!(
                    "Not yet. With seed {seed} the run ends in `{}`: {cause}.",
                    result.outcome.name()
                ));
            }
            for (name, bytes) in &wanted.buffers {
                let element = launch.buffers[name].element();
                let size = element.bytes();
                let pairs = bytes.0.chunks(size).zip(result.buffers[name].0.chunks(size));
                // A zero of either sign will do.
                let differ = |a, b| a != b && (element.value(a), element.value(b)) != (0.0, 0.0);
                if let Some((at, (wanted, got))) =
                    pairs.enumerate().find(|&(_, (a, b))| differ(a, b))
                {
                    let (wanted, got) = (element.show(wanted), element.show(got));
                    return failed(format!(
                        "Not yet. `{name}[{at}]` is {got}, and should be {wanted}."
                    ));
                }
            }
        }
        Grade { passed: true, message: format!("Right, on {SCHEDULES} schedules, with no race.") }
    }
}
