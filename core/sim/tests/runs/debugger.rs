//! A trace, and snapshots of the steps in it.

use crate::{read, release};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_launch::Launch;
use ptx_explorer_sim::{
    Job, Options,
    debug::{Debugger, EventKind, Focus},
};

fn with_lesson(folder: &str, edit: impl Fn(String) -> String, seed: u64, work: impl Fn(Job<'_>)) {
    let file = |name| read(&format!("core/lab/lessons/{folder}/{name}"));
    let (ir, launch) = (&edit(file("kernel.ll")), &Launch::parse(&file("launch.json")).unwrap());
    let (release, options) =
        (release(23), Options { seed, max_steps: 200_000, max_memory: 64 << 20 });
    work(Job {
        ir,
        launch,
        release,
        target: Target::resolve(release, None, None).unwrap(),
        options,
    });
}

#[test]
fn a_snapshot_is_the_state_at_its_event_on_any_schedule_and_for_any_thread() {
    for (seed, thread) in [(0, 0), (1, 0), (2, 40)] {
        with_lesson(
            "12-warp-roles",
            |ir| ir,
            seed,
            |job| {
                let (debugger, focus) = (Debugger::new(&job).unwrap(), Focus { block: 0, thread });
                let (trace, run) = (debugger.trace(focus), job.run());
                assert_eq!(trace.result.steps, run.steps);
                assert_eq!(trace.last.buffers, Vec::from_iter(run.buffers));
                let phases_at = |step| -> u64 {
                    debugger.snapshot(focus, step).barriers.iter().map(|one| one.phase).sum()
                };
                let ends = trace.events.iter().filter(|event| event.kind == EventKind::Phase);
                assert_eq!(ends.clone().count(), 12);
                for (before, event) in (0..).zip(ends) {
                    assert_eq!([event.step - 1, event.step].map(phases_at), [before, before + 1]);
                }
                for footstep in &trace.trail[..20] {
                    assert_eq!(debugger.snapshot(focus, footstep.0).line, Some(footstep.1));
                }
            },
        );
    }
}

/// What a learner's edits do: a number changes, or a line goes.
#[test]
fn a_mangled_lesson_ends_the_same_in_the_debugger_as_in_a_plain_run() {
    const NUMBERS: [&str; 8] = ["0", "1", "-1", "31", "33", "4096", "2147483647", "-2147483648"];
    let lessons =
        ["02-phases", "10-im2col", "12-warp-roles", "13-multicast", "14-rms-norm", "15-gemm"];
    let rounds = std::env::var("MANGLED").map_or(150, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mangle = |ir: String| {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut words: Vec<_> =
                ir.split_inclusive([' ', ',', ')', ';', '\n']).map(String::from).collect();
            let is_number = |word: &str| word[..word.len() - 1].parse::<i64>().is_ok();
            let spots =
                (0..words.len()).filter(|&at| is_number(&words[at]) || words[at] == "call ");
            for at in random.choose_multiple(spots.collect::<Vec<_>>(), 2) {
                let end = words[at].pop().unwrap().to_string();
                words[at] = match &*words[at] {
                    "call" if words[at - 1] == "= " => "call".to_owned(),
                    "call" => ";".into(),
                    _ => NUMBERS[random.usize(..NUMBERS.len())].into(),
                } + &end;
            }
            words.concat()
        };
        with_lesson(lessons[seed as usize % lessons.len()], mangle, seed % 4, |job| {
            let traced =
                Debugger::new(&job).map(|debugger| debugger.trace(Focus::default()).result);
            assert_eq!(
                traced.unwrap_or_else(|refusal| *refusal).diagnostics,
                job.run().diagnostics
            );
        });
    }
}
