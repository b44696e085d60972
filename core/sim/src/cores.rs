//! Runs a grid on several cores, with the result that one core gives.
//!
//! The first share of the clusters is the start of an ordinary run. Each other share runs beside it
//! as a guess, on its own copy of memory, as if nothing came before it. The guesses are taken only
//! if no share wrote a byte that another used, and none did anything else that could tell. If not,
//! the ordinary run goes on, and has lost nothing.

use crate::{
    Host, Options, Progress, counts::Counts, limits::PRINTED_BYTES, machine::Machine,
    program::Program, race::Shadow,
};
use ptx_explorer_launch::{LineCounts, RunDiagnostic, RunResult};
use ptx_explorer_source::Severity;
use std::{
    borrow::Cow,
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    thread,
};

/// The steps between two reports of progress.
const PULSE: u64 = 1 << 20;

/// What the shares know of each other.
#[derive(Default)]
struct Tally {
    is_off: AtomicBool,
    /// Of the guesses.
    clusters: AtomicU64,
    steps: AtomicU64,
}

/// A share that has run to its end.
struct Guess<'p> {
    /// Of each of the program's objects.
    objects: Vec<(Cow<'p, [u8]>, Shadow)>,
    steps: u64,
    peak_memory: u64,
    notes: Vec<RunDiagnostic>,
    printed: String,
    counts: Vec<LineCounts>,
}

fn machine(program: &Program, options: Options, counts: bool) -> Machine<'_> {
    let mut machine = Machine::new(program, options);
    machine.counts = counts.then(Counts::default);
    machine
}

fn guess<'p>(mut machine: Machine<'p>, share: Range<u64>, tally: &Tally) -> Option<Guess<'p>> {
    machine.next_cluster = share.start;
    let (mut told, mut peak_memory) = ((share.start, 0), 0);
    let is_sound = |machine: &Machine<'_>| {
        !machine.is_entangled && machine.findings.iter().all(|it| it.severity == Severity::Note)
    };
    machine.run_while(u64::MAX, |machine| {
        if machine.steps - told.1 >= PULSE {
            tally.clusters.fetch_add(machine.next_cluster - told.0, Relaxed);
            tally.steps.fetch_add(machine.steps - told.1, Relaxed);
            told = (machine.next_cluster, machine.steps);
        }
        peak_memory = machine.used_memory().max(peak_memory);
        let is_done = machine.next_cluster == share.end && machine.is_between_clusters();
        !is_done && is_sound(machine) && !tally.is_off.load(Relaxed)
    });
    if !is_sound(&machine) || tally.is_off.load(Relaxed) {
        tally.is_off.store(true, Relaxed);
        return None;
    }
    let objects = machine.regions.into_iter().take(machine.program.objects.len());
    Some(Guess {
        objects: objects.map(|region| (region.bytes, region.shadow)).collect(),
        steps: machine.steps,
        peak_memory,
        notes: machine.findings,
        printed: machine.printed,
        counts: machine.counts.map(Counts::into_lines).unwrap_or_default(),
    })
}

/// Makes the first share's machine what it would be after all the others. `None` if that cannot be
/// known, and the machine is then as it was.
fn take(first: &mut Machine<'_>, guesses: Vec<Guess<'_>>, options: Options) -> Option<()> {
    let sum = |part: fn(&Guess<'_>) -> u64| guesses.iter().map(part).sum::<u64>();
    let is_within_limits = first.steps + sum(|it| it.steps) < options.max_steps
        && first.used_memory() + sum(|it| it.peak_memory) < options.max_memory / 4 * 3
        && first.printed.len() as u64 + sum(|it| it.printed.len() as u64)
            < PRINTED_BYTES as u64 / 2;
    is_within_limits.then_some(())?;
    let writers = |object: usize| {
        let others = guesses.iter().map(|guess| &guess.objects[object].1);
        Shadow::writers(&Vec::from_iter([&first.regions[object].shadow].into_iter().chain(others)))
    };
    let writers = (0..first.program.objects.len()).map(writers).collect::<Option<Vec<_>>>()?;
    for (object, runs) in writers.into_iter().enumerate() {
        for (share, run) in runs.into_iter().filter(|(share, _)| *share > 0) {
            let bytes = first.regions[object].bytes.to_mut();
            let run = run.start..run.end.min(bytes.len());
            bytes[run.clone()].copy_from_slice(&guesses[share - 1].objects[object].0[run]);
        }
    }
    for guess in guesses {
        for mut note in guess.notes {
            note.detail.places.iter_mut().for_each(|place| place.step += first.steps);
            first.add_once(note);
        }
        first.steps += guess.steps;
        first.printed += &guess.printed;
        if let Some(counts) = &mut first.counts {
            guess.counts.into_iter().for_each(|line| counts.add_line(line));
        }
    }
    first.next_cluster = first.program.clusters();
    Some(())
}

pub fn run(program: &Program, options: Options, host: Host<'_>) -> RunResult {
    let (clusters, tally) = (program.clusters(), Tally::default());
    let room = options.max_memory / 4 / program.object_bytes().max(1 << 20) as u64;
    let shares = (host.spare_cores as u64 + 1).min(clusters).min(room).max(1);
    let border =
        |share: u64| (u128::from(clusters) * u128::from(share) / u128::from(shares)) as u64;
    let (mut first, mut told) = (machine(program, options, host.counts), 0);
    let mut report = |machine: &Machine<'_>| {
        if let Some(progress) = host.progress.filter(|_| machine.steps - told >= PULSE) {
            let others = |count: &AtomicU64| {
                if tally.is_off.load(Relaxed) { 0 } else { count.load(Relaxed) }
            };
            let (blocks, started) =
                (program.grid.count(), machine.next_cluster + others(&tally.clusters));
            let steps = machine.steps + others(&tally.steps);
            progress(Progress { started_blocks: started * (blocks / clusters), blocks, steps });
            told = machine.steps;
        }
    };
    let mut goes_on = true;
    if shares > 1 {
        let part = Options {
            max_memory: options.max_memory / shares,
            max_steps: options.max_steps / (shares - 1).max(2),
            ..options
        };
        let (tally, counts) = (&tally, host.counts);
        let guesses = thread::scope(|scope| {
            let start = |share| {
                let work = move || {
                    guess(machine(program, part, counts), border(share)..border(share + 1), tally)
                };
                thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let others: Vec<_> = (1..shares).map(start).collect();
            let is_done =
                |it: &Machine<'_>| it.next_cluster == border(1) && it.is_between_clusters();
            goes_on = first.run_while(u64::MAX, |machine| {
                report(machine);
                !is_done(machine)
                    && !machine.is_entangled
                    && machine.outcome.is_none()
                    && machine.used_memory() <= part.max_memory
            });
            if !(goes_on && is_done(&first) && first.outcome.is_none()) {
                tally.is_off.store(true, Relaxed);
            }
            let ended = others.into_iter().map(|other| {
                other?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            ended.collect::<Vec<_>>()
        });
        let guesses =
            guesses.into_iter().collect::<Option<_>>().filter(|_| !tally.is_off.load(Relaxed));
        guesses.and_then(|guesses| take(&mut first, guesses, options));
        tally.is_off.store(true, Relaxed);
    }
    if goes_on {
        first.run_while(u64::MAX, |machine| {
            report(machine);
            true
        });
    }
    first.result()
}
