//! Random modules, judged by `check` and by the real LLVM and ptxas, which must agree.
//! [`simulated`] holds the simulator against the real LLVM in a like way.
//!
//! `DIFFERENTIAL_COUNT` and `DIFFERENTIAL_SEED` make another run; `cargo xtask differential` sets them.
//! `DIFFERENTIAL_RELEASES="17 22"` keeps to those.

mod atomics;
mod contents;
mod mutants;
mod operations;
mod simulated;
mod slips;
mod values;

use crate::workbench::{RELEASES, Real, assert_none, check, release};
use fastrand::Rng;
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_check::{Report, Settings};
use ptx_explorer_source::{Code, Severity};

/// Enough to meet a fault of a common kind, in a few seconds.
const USUAL_COUNT: u64 = 60;

/// Most targets are ones that people still build for.
const OLDEST_USUAL_SM: u16 = 70;

struct Case {
    ir: String,
    settings: Settings,
}

#[derive(Default)]
struct Tally {
    /// By LLVM or by ptxas.
    refused: u64,
    misses: Vec<String>,
    false_errors: Vec<String>,
    /// `check` had no error and said `not-measured`; and of those, the ones that are refused.
    not_measured: u64,
    not_measured_and_refused: Vec<String>,
}

/// Empty if the environment names none.
fn named_releases() -> Vec<u32> {
    let named = std::env::var("DIFFERENTIAL_RELEASES").unwrap_or_default();
    named.split_whitespace().map(|llvm| llvm.parse().unwrap()).collect()
}

/// A random release, with a target that it takes and that ptxas knows.
fn random_settings(rng: &mut Rng) -> Settings {
    let release = release(rng.choice(named_releases()).unwrap_or_else(|| rng.u32(RELEASES)));
    let judges = &release.assembler.as_ref().unwrap().judges;
    let oldest = if rng.u32(..5) == 0 { 0 } else { OLDEST_USUAL_SM };
    let cells = release.targets.cells().filter(|&cell| judges.contains(cell));
    let cells: Vec<_> = cells.filter(|cell| cell.sm.number >= oldest).collect();
    let cell = rng.choice(cells).unwrap();
    let ptx = if rng.u32(..4) == 0 { PtxChoice::Default } else { PtxChoice::Version(cell.ptx) };
    Settings { llvm: Some(release.id), sm: Some(cell.sm), ptx: Some(ptx), ..Settings::default() }
}

fn described(number: u64, case: &Case, report: &Report, real: &Result<(), String>) -> String {
    let settings = serde_json::to_string(&case.settings).unwrap();
    let mut text = format!("; case {number}: {settings}\n{}\n", case.ir.trim_end());
    for one in report.diagnostics.iter().filter(|one| one.code != Code::Fragment) {
        text += &format!("; check: {}[{}] {}\n", one.severity.name(), one.code.name(), one.message);
    }
    let real = real.as_ref().err().map_or("accepted", String::as_str);
    text + "; real: " + &real.chars().take(400).collect::<String>()
}

impl Tally {
    fn add(&mut self, real: &Real, number: u64, case: &Case) {
        let (report, real) = (check(&case.ir, case.settings), real.lower(&case.ir, case.settings));
        let has_error = report.diagnostics.iter().any(|one| one.severity == Severity::Error);
        let is_unsure = report.diagnostics.iter().any(|one| one.code == Code::NotMeasured);
        self.refused += u64::from(real.is_err());
        self.not_measured += u64::from(is_unsure && !has_error);
        let list = match (has_error, real.is_err()) {
            (true, false) => &mut self.false_errors,
            (false, true) if is_unsure => &mut self.not_measured_and_refused,
            (false, true) => &mut self.misses,
            _ => return,
        };
        list.push(described(number, case, &report, &real));
    }
}

pub fn number_in(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} is `{text}`, which is no number")))
}

/// Fails on any miss or false error. `kind` names what `generate` makes, in the plural.
fn compare(kind: &str, mut generate: impl FnMut(&mut Rng) -> Case) {
    let count = number_in("DIFFERENTIAL_COUNT").unwrap_or(USUAL_COUNT);
    let seed = number_in("DIFFERENTIAL_SEED").unwrap_or(1);
    let (real, mut rng, mut tally) = (Real::start(), Rng::with_seed(seed), Tally::default());
    for number in 0..count {
        tally.add(&real, number, &generate(&mut rng.fork()));
    }
    let Tally { refused, misses, false_errors, not_measured, not_measured_and_refused } = tally;
    for case in &not_measured_and_refused {
        println!("; not measured, and refused\n{case}\n");
    }
    println!(
        "{count} {kind} of seed {seed}: {refused} are refused; {} misses, {} false errors; \
         {not_measured} not measured, of which {} are refused",
        misses.len(),
        false_errors.len(),
        not_measured_and_refused.len()
    );
    assert_none(&[misses, false_errors].concat());
    assert!(count < USUAL_COUNT || (1..count).contains(&refused), "the cases all end alike");
}

#[test]
fn plain_operations() {
    compare("plain operations", |rng| Case {
        ir: operations::module(rng),
        settings: random_settings(rng),
    });
}

#[test]
fn variables_aliases_allocas_and_debug_information() {
    compare("other contents", |rng| Case {
        ir: contents::module(rng),
        settings: random_settings(rng),
    });
}

#[test]
fn atomics_and_fences() {
    compare("atomics", |rng| Case { ir: atomics::module(rng), settings: random_settings(rng) });
}
