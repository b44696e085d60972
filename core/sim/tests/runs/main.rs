//! Whole runs, against recordings, against real front ends' output, and of kernels with mistakes.

mod blackwell;
mod cases;
mod debugger;
mod frontends;
mod instructions;
mod matrices;
mod modules;
mod nvcc;
mod recordings;
mod scale;
mod sources;
mod tcgen05;
mod tensor_cores;
mod values;
mod wmma;

use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::{Element, Launch, RunResult};
use ptx_explorer_measured::{Release, Stage, keep_lines};
use ptx_explorer_sim::{Job, Options};
use std::{fs, sync::OnceLock};

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn release(llvm: u32) -> &'static Release {
    static READ: [OnceLock<Release>; 9] = [const { OnceLock::new() }; 9];
    READ[llvm as usize - 15].get_or_init(|| {
        let read = |stage: Stage| {
            fs::read_to_string(format!("../../registry/data/{llvm}/{}", stage.file_name()))
        };
        let text: String = Stage::ALL.into_iter().flat_map(read).collect();
        Release::open(keep_lines(text.into())).unwrap()
    })
}

fn run_with(llvm: u32, ir: &str, launch: &serde_json::Value, options: Options) -> RunResult {
    run_on(llvm, None, ir, launch, options)
}

fn run_on(
    llvm: u32,
    sm: Option<&str>,
    ir: &str,
    launch: &serde_json::Value,
    options: Options,
) -> RunResult {
    let release = release(llvm);
    let launch = &Launch::parse(&launch.to_string()).unwrap();
    let target = Target::of_module(release, ir, sm.map(|sm| sm.parse().unwrap()), None).unwrap();
    Job { ir, launch, release, target, options }.run()
}

fn run(ir: &str, launch: serde_json::Value) -> RunResult {
    run_with(23, ir, &launch, Options::default())
}

/// Of a run that must have completed with nothing graver than notes.
#[track_caller]
fn values(result: &RunResult, buffer: &str, element: Element) -> Vec<f64> {
    let is_quiet = result.diagnostics.iter().all(|finding| finding.severity.name() == "note");
    assert!(result.outcome.name() == "completed" && is_quiet, "{:?}", result.diagnostics.first());
    result.buffers[buffer].0.chunks(element.bytes()).map(|bytes| element.value(bytes)).collect()
}
