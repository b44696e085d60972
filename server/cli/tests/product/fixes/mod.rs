//! Every safe fix, on generated modules: the real PTX and the simulated bytes, before against after.
//!
//! `FIXES_COUNT` and `FIXES_SEED` make another run, of so many modules for each of the two tests.

mod calls;
mod meaning;
mod templates;

use crate::{
    differential::number_in,
    workbench::{Real, assert_none, check, fix, major, release},
};
use fastrand::Rng;
use meaning::Meaning;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_check::{Report, SafeFix, Settings};
use ptx_explorer_launch::{Launch, Outcome, RunResult};
use ptx_explorer_sim::{Job, Options};
use ptx_explorer_source::{Code, Severity, apply_edits};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const USUAL_CALLS: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    /// The safe fixes leave no error and no warning.
    Mended,
    /// There are only guesses.
    Kept,
    Either,
}

struct Case {
    ir: String,
    /// What `ir` stands for: itself, unless no release takes it.
    meant: String,
    /// A release that reads and heeds all of `meant`.
    from: Settings,
    to: Settings,
    launch: Option<Launch>,
    expected: Expected,
}

#[derive(Default)]
struct Tally {
    faults: Vec<String>,
    /// How many fixed modules were held by their PTX, and how many by their bytes too.
    lowered: u64,
    simulated: u64,
    /// The kinds of fix in the latter.
    kinds: BTreeSet<SafeFix>,
}

/// Two buffers, `in` and `out`. Every other word of `in` is subnormal, as one float and as two halves.
fn launch(rng: &mut Rng, changes: &Value) -> Launch {
    const SUBNORMAL: u32 = 0x807F_83FF;
    let word = |at| rng.u32(..) & if at % 2 == 0 { SUBNORMAL } else { u32::MAX } | 1;
    let words: Vec<u32> = (0..256).map(word).collect();
    let mut launch = json!({
        "block": 1,
        "buffers": { "in": { "fill": words }, "out": { "fill": words } },
        "args": [{ "buffer": "in" }, { "buffer": "out" }],
    });
    changes.as_object().into_iter().flatten().for_each(|(key, value)| launch[key] = value.clone());
    Launch::parse(&launch.to_string()).unwrap()
}

fn simulate(ir: &str, settings: Settings, launch: &Launch) -> RunResult {
    let release = release(major(settings));
    let target = Target::resolve(release, settings.sm, settings.ptx).unwrap();
    Job { ir, launch, release, target, options: Options::default() }.run()
}

/// Whether the release does all that the module asks.
fn is_heeded(report: &Report) -> bool {
    let harmless = [Code::Unlinked, Code::AsmEffects, Code::Suffix];
    let mut faults = report.diagnostics.iter().filter(|one| one.severity != Severity::Note);
    !report.fails() && faults.all(|one| harmless.contains(&one.code))
}

/// How far two modules could be compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Held {
    /// One of them does not lower, for a reason that the checker does not know.
    Not,
    ByPtx,
    ByBytes,
}

fn hold(real: &Real, case: &Case, fixed: &str) -> Result<Held, String> {
    let lowered = (
        real.ptx(&case.meant, case.from, false),
        real.ptx(fixed, case.to, fixed.contains(" asm ")),
    );
    match lowered {
        (Ok(before), Ok(after)) => Meaning::of(&before).is_kept_by(&Meaning::of(&after))?,
        _ if case.expected == Expected::Either => return Ok(Held::Not),
        (Err(error), _) => return Err(format!("the original does not lower: {error}")),
        (_, Err(error)) => return Err(format!("the fixed module does not lower: {error}")),
    }

    let Some(launch) = &case.launch else { return Ok(Held::ByPtx) };
    let (before, after) =
        (simulate(&case.meant, case.from, launch), simulate(fixed, case.to, launch));
    match (before.outcome, after.outcome) {
        (Outcome::Completed, Outcome::Completed) => {
            let mut buffers = before.buffers.iter();
            match buffers.find(|&(name, bytes)| after.buffers.get(name) != Some(bytes)) {
                Some((name, _)) => Err(format!("`{name}` ends up with other bytes")),
                None => Ok(Held::ByBytes),
            }
        }
        (Outcome::Completed, other) if other != Outcome::Unsupported => {
            Err(format!("the fixed kernel no longer completes: {:?}", after.diagnostics))
        }
        _ if case.expected == Expected::Mended => {
            Err(format!("it does not run: {:?} {:?}", before.diagnostics, after.diagnostics))
        }
        _ => Ok(Held::ByPtx),
    }
}

impl Tally {
    fn try_case(&mut self, real: &Real, case: &Case) -> Result<(), (String, String)> {
        let (report, fixed) = (check(&case.ir, case.to), fix(&case.ir, case.to, false));
        let fault = |cause: String| (cause, fixed.ir.clone());
        let is_clean = fixed.report.diagnostics.iter().all(|one| one.severity == Severity::Note);
        match case.expected {
            Expected::Kept if fixed.ir == case.ir => return Ok(()),
            Expected::Kept => return Err(fault(format!("{:?} is no safe fix", fixed.applied))),
            Expected::Mended if !is_clean || fixed.ir == case.ir => {
                return Err(fault(format!("it is not mended: {:?}", fixed.report.diagnostics)));
            }
            _ if !is_heeded(&fixed.report) => return Ok(()),
            _ => {}
        }
        let held = hold(real, case, &fixed.ir).map_err(fault)?;
        self.lowered += u64::from(held >= Held::ByPtx);
        self.simulated += u64::from(held == Held::ByBytes);
        self.kinds.extend(fixed.kinds.iter().filter(|_| held == Held::ByBytes));

        // The page applies one fix at a time.
        for one in report.fixes.iter().filter(|one| one.safe) {
            let alone = apply_edits(&case.ir, &one.edits);
            if alone != fixed.ir && is_heeded(&check(&alone, case.to)) {
                let fault = |cause| (format!("after only `{}`, {cause}", one.title), alone.clone());
                hold(real, case, &alone).map_err(fault)?;
            }
        }
        Ok(())
    }

    fn of(kind: &str, count: u64, mut generate: impl FnMut(u64, &mut Rng) -> Case) -> Self {
        let seed = number_in("FIXES_SEED").unwrap_or(1);
        let (real, mut rng, mut tally) = (Real::start(), Rng::with_seed(seed), Self::default());
        for number in 0..count {
            let case = generate(number, &mut rng.fork());
            if let Err((cause, fixed)) = tally.try_case(&real, &case) {
                let (from, to) = (json!(case.from), json!(case.to));
                let ir = &case.ir;
                tally.faults.push(format!(
                    "; case {number}: {from} to {to}\n{ir}; fixed:\n{fixed}=> {cause}"
                ));
            }
        }
        println!(
            "{count} {kind} of seed {seed}: {} are held by their PTX, and {} of those by their bytes",
            tally.lowered, tally.simulated
        );
        assert_none(&tally.faults);
        tally
    }
}

#[test]
fn every_kind_of_safe_fix_keeps_the_ptx_and_the_bytes() {
    let all = templates::all();
    let count = number_in("FIXES_COUNT").unwrap_or(0).max(all.len() as u64);
    let tally =
        Tally::of("modules", count, |number, rng| all[number as usize % all.len()].case(rng));
    let untried: Vec<_> = SafeFix::ALL.iter().filter(|kind| !tally.kinds.contains(kind)).collect();
    assert!(untried.is_empty(), "samples/fixes has no module for {untried:?}");
}

#[test]
fn a_random_call_that_is_ported_keeps_the_ptx_and_the_bytes() {
    let count = number_in("FIXES_COUNT").unwrap_or(USUAL_CALLS);
    let mut calls = calls::Calls::default();
    let tally = Tally::of("calls", count, |_, rng| calls.case(rng));
    assert!(count < USUAL_CALLS || tally.lowered > count / 2 && tally.simulated > count / 5);
}
