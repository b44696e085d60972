//! The simulator on a kernel's IR, against itself on the PTX that the real LLVM makes of that IR.
//!
//! With `DIFFERENTIAL_COUNT`, every sample runs on every release. Without it, a seeded few do.

mod judge;
mod kernels;
mod samples;
mod tally;

use super::{named_releases, number_in};
use crate::workbench::{RELEASES, Real, release};
use fastrand::Rng;
use judge::{Case, Verdict, difference};
use ptx_explorer_launch::Outcome;
use ptx_explorer_lowering::USUAL_LEVEL;
use tally::Tally;

const USUAL_KERNELS: u64 = 27;

/// Of each kind.
const USUAL_SAMPLES: usize = 10;

fn seed() -> u64 {
    number_in("DIFFERENTIAL_SEED").unwrap_or(1)
}

fn chosen_releases() -> Vec<u32> {
    let named = named_releases();
    if named.is_empty() { RELEASES.collect() } else { named }
}

/// A sample may leave its result open, which excuses a difference.
fn judge_sample(real: &Real, case: &Case) -> Verdict {
    let ptx = match case.lower(real, false) {
        Ok(ptx) => ptx,
        Err(skip) => return Verdict::Skipped(skip),
    };
    let (of_ir, of_ptx) = (case.run(&case.ir, 0, 0), case.run(&ptx, 0, 0));
    match case.compare(real, &of_ir, &of_ptx) {
        Verdict::Differ(how) => {
            case.excuse(&of_ir, &of_ptx).map_or(Verdict::Differ(how), Verdict::Skipped)
        }
        verdict => verdict,
    }
}

fn compare_samples(kind: &str, mut cases: Vec<Case>) {
    let (real, is_whole) = (Real::start(), number_in("DIFFERENTIAL_COUNT").is_some());
    if !is_whole {
        cases = Rng::with_seed(seed()).choose_multiple(cases, USUAL_SAMPLES);
    }
    let (mut at_home, mut elsewhere) = (Tally::default(), Tally::default());
    for case in &cases {
        at_home.add(case, judge_sample(&real, case));
    }
    at_home.finish(kind);
    if is_whole {
        for llvm in chosen_releases() {
            for case in cases.iter().filter(|case| case.llvm != llvm) {
                let case = Case { llvm, ptx: None, ..case.clone() };
                elsewhere.add(&case, judge_sample(&real, &case));
            }
        }
        // Old releases lack what most samples use, so any share may be skipped here.
        elsewhere.report(&format!("{kind}, on other releases"));
    }
}

/// Nothing excuses a difference, and neither the cores nor the schedule may change the result.
fn judge_kernel(real: &Real, case: &Case, intended: Outcome) -> Verdict {
    let ptx = match case.lower(real, false) {
        Ok(ptx) => ptx,
        Err(skip) => return Verdict::Skipped(skip),
    };
    let (of_ir, of_ptx) = (case.run(&case.ir, 0, 0), case.run(&ptx, 0, 0));
    let outcome = match case.compare(real, &of_ir, &of_ptx) {
        Verdict::Agree(outcome) => outcome,
        verdict => return verdict,
    };
    if outcome != intended {
        return Verdict::Differ(format!("both end in {outcome:?}, and should in {intended:?}"));
    }
    for (form, text, first) in [("IR", &case.ir, &of_ir), ("PTX", &ptx, &of_ptx)] {
        if case.run(text, 0, 3) != *first {
            return Verdict::Differ(format!("the {form} has another result on four cores"));
        }
        if let Some(how) = difference(first, &case.run(text, 1, 0)) {
            return Verdict::Differ(format!("the {form} with seed 0 against seed 1: {how}"));
        }
    }
    Verdict::Agree(outcome)
}

#[test]
fn random_kernels() {
    let (count, seed) = (number_in("DIFFERENTIAL_COUNT").unwrap_or(USUAL_KERNELS), seed());
    let (real, mut rng, mut tally) = (Real::start(), Rng::with_seed(seed), Tally::default());
    for (number, llvm) in (0..count).zip(chosen_releases().into_iter().cycle()) {
        let rng = &mut rng.fork();
        let sms = ["sm_75", "sm_80", "sm_90", "sm_100"].map(|sm| sm.parse().unwrap());
        let sms = sms.into_iter().filter(|&sm| release(llvm).targets.sm(sm).is_some());
        let sm = rng.choice(sms.collect::<Vec<_>>());
        let opt_level = if rng.u32(..4) == 0 { 0 } else { USUAL_LEVEL };
        let kernels::Kernel { ir, launch, outcome } = kernels::kernel(rng, llvm);
        let case = Case {
            name: format!("seed {seed} kernel {number}"),
            ir,
            launch,
            llvm,
            sm,
            ptx: None,
            opt_level,
        };
        tally.add(&case, judge_kernel(&real, &case, outcome));
    }
    tally.finish(&format!("random kernels of seed {seed}"));
}

#[test]
fn lessons() {
    compare_samples("lessons", samples::lessons());
}

#[test]
fn recordings() {
    compare_samples("recordings", samples::recordings());
}

#[test]
fn front_ends() {
    compare_samples("front ends' kernels", samples::front_ends());
}

#[test]
fn reported_faults() {
    compare_samples("reported faults", samples::reported());
}

#[test]
fn the_simulators_cases() {
    compare_samples("the simulator's cases", samples::simulator_cases());
}
