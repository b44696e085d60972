//! The lessons, on the simulator.

mod course;
mod trials;
mod values;

use ptx_explorer_lab::Lesson;
use ptx_explorer_launch::{Launch, RunResult};
use ptx_explorer_measured::{Release, Stage, keep_lines};
use ptx_explorer_sim::{Job, Options};
use std::{fs, sync::LazyLock};

static RELEASE: LazyLock<Release> = LazyLock::new(|| {
    let read =
        |stage: Stage| fs::read_to_string(format!("../../registry/data/23/{}", stage.file_name()));
    let text: String = Stage::ALL.into_iter().flat_map(read).collect();
    Release::open(keep_lines(text.into())).unwrap()
});

fn run_with(lesson: &Lesson, ir: &str, launch: &Launch, seed: u64) -> RunResult {
    assert_eq!(lesson.llvm, RELEASE.id);
    let (target, options) =
        (lesson.target(&RELEASE).unwrap(), Options { seed, ..Options::default() });
    Job { ir, launch, release: &RELEASE, target, options }.run()
}

/// With the lesson's own launch.
fn run(lesson: &Lesson, ir: &str, seed: u64) -> RunResult {
    run_with(lesson, ir, &lesson.parsed_launch(), seed)
}
