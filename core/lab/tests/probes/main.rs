//! The kernels that the Lab writes: one round each intrinsic, and the designer's for a tensor map.

mod calls;
mod coverage;
mod designer;

use ptx_explorer_catalog::{
    answer::{Pick, Question},
    target::Target,
};
use ptx_explorer_lab::probe::Probe;
use ptx_explorer_launch::{Launch, RunResult};
use ptx_explorer_measured::{Release, Stage, keep_lines};
use ptx_explorer_sim::{Job, Options};
use std::{fs, sync::LazyLock};

static RELEASE: LazyLock<Release> = LazyLock::new(|| read_release(23));

fn read_release(llvm: u32) -> Release {
    let read = |stage: Stage| {
        fs::read_to_string(format!("../../registry/data/{llvm}/{}", stage.file_name()))
    };
    let text: String = Stage::ALL.into_iter().flat_map(read).collect();
    Release::open(keep_lines(text.into())).unwrap()
}

fn run(release: &Release, target: Target, ir: &str, launch: &Launch) -> RunResult {
    Job { ir, launch, release, target, options: Options::default() }.run()
}

struct Called {
    probe: Probe,
    result: RunResult,
}

/// On the default target, or else on the one that Explore suggests.
fn call(
    release: &Release,
    name: &str,
    pick: &Pick,
    values: &[(String, String)],
) -> Result<Called, String> {
    let ask =
        |target| Question::new(release, release.intrinsic(name).unwrap(), target, pick).unwrap();
    let usual = Target::resolve(release, None, None).unwrap();
    let target = ask(usual).brief_answer().suggestion.unwrap_or(usual);
    let probe = Probe::new(&ask(target), values).map_err(|error| error.0)?;
    Ok(Called { result: run(release, target, &probe.ir, &probe.launch), probe })
}

fn values(launch: &Launch, result: &RunResult, buffer: &str) -> Vec<f64> {
    let element = launch.buffers[buffer].element();
    result.buffers[buffer].0.chunks(element.bytes()).map(|one| element.value(one)).collect()
}

impl Called {
    /// The first finding that is graver than a note.
    fn trouble(&self) -> Option<&str> {
        let mut all = self.result.diagnostics.iter();
        all.find(|finding| finding.severity.name() != "note").map(|finding| &finding.message[..])
    }

    #[track_caller]
    fn values(&self, buffer: &str) -> Vec<f64> {
        assert_eq!(self.trouble(), None);
        values(&self.probe.launch, &self.result, buffer)
    }
}
