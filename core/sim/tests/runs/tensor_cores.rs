//! The matrix products of Triton, Gluon and CUTLASS, whole and with seeded bugs.

mod matrix;
mod sample;
mod seeded;

use crate::release;
use ptx_explorer_check::{Releases, Settings, check};
use ptx_explorer_launch::Outcome;
use ptx_explorer_source::Severity;
use sample::Sample;

/// A sample's first file runs in order, and its second on a random schedule.
fn give_their_values(folder: &str, count: usize) {
    let samples = Sample::all(folder);
    assert_eq!(samples.len(), count);
    for sample in samples {
        for (text, seed) in sample.texts().zip(0..) {
            let result = sample.run(&text, seed);
            let alarm = result.diagnostics.iter().find(|it| it.severity != Severity::Note);
            assert!(alarm.is_none(), "{} on seed {seed}: {alarm:?}", sample.name);
            assert_eq!(result.outcome, Outcome::Completed);
            sample.assert_right(&result);
        }
    }
}

#[test]
fn tritons_kernels_give_their_values() {
    give_their_values("triton", 15);
}

#[test]
fn gluons_kernels_give_their_values() {
    give_their_values("gluon", 18);
}

#[test]
fn the_kernels_of_cutlass_give_their_values() {
    give_their_values("cutlass", 18);
}

#[test]
fn the_checker_finds_no_error_in_them() {
    let releases = Releases::of(vec![release(23)]);
    for sample in ["triton", "gluon", "cutlass"].into_iter().flat_map(Sample::all) {
        let settings = Settings { sm: sample.sm.parse().ok(), ..Settings::default() };
        for text in sample.texts() {
            let report = check(&text, release(23), settings, &releases).unwrap();
            let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error);
            assert!(error.is_none(), "{}: {error:?}", sample.name);
        }
    }
}
