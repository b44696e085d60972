//! `expect`, with a buffer that a run has left as it was filled.

use crate::{assert_refused, buffer, launch_with, sample};
use ptx_explorer_launch::{Outcome, RanOn, RunResult};
use serde_json::{Value, json};

fn judged(outcome: Outcome, buffer: Value) -> RunResult {
    let launch = launch_with(buffer, sample).unwrap();
    let buffers = launch.filled().unwrap();
    RunResult { buffers, ..RunResult::refused(RanOn::Sim, outcome, Vec::new()) }.judged(&launch)
}

#[test]
fn values_are_held_to_numpys_rule() {
    for (ty, found, expected, rtol, atol, matches) in [
        ("f32", "1.0000001", "1", 0.0, 0.0, false),
        ("f32", "0.1", "0.1", 0.0, 0.0, true),
        ("f32", "-0.0", "0", 0.0, 0.0, true),
        ("f32", "3", "4", 0.25, 0.0, true),
        ("f32", "4", "3", 0.25, 0.0, false),
        ("f32", "4", "3", 0.25, 0.25, true),
        ("f32", "0x7fffffff", "nan", 0.0, 0.0, true),
        ("f32", "nan", "1", 1e9, 1e9, false),
        ("f32", "1", "inf", 1e9, 1e9, false),
        ("f32", "-inf", "inf", 1e9, 1e9, false),
        ("f16", "inf", "inf", 0.0, 0.0, true),
        ("u64", "18446744073709551615", "18446744073709551614", 0.0, 0.0, false),
        ("i8", "-1", "1", 0.0, 2.0, true),
        ("e2m1", "1.5", "1", 0.0, 0.4, false),
    ] {
        let stated =
            json!({"type": ty, "fill": [found], "expect": expected, "rtol": rtol, "atol": atol});
        let result = judged(Outcome::Completed, stated);
        let outcome = if matches { Outcome::Completed } else { Outcome::Mismatch };
        let said = (result.outcome, result.matches().count());
        assert_eq!(said, (outcome, usize::from(matches)), "{found} for {expected}");
    }
}

#[test]
fn a_mismatch_counts_and_places_its_differences() {
    let stated =
        json!({"fill": [0, 1.5, 2, 3.25, "nan", 50], "expect": {"file": "grid.npy"}, "atol": 0.3});
    let result = judged(Outcome::Completed, stated.clone());
    assert_eq!(
        json!(result.expectations),
        json!([{"buffer": "b", "count": 6, "differing": 3, "rtol": 0, "atol": 0.3,
            "first": {"index": 1, "position": [0, 1], "found": 1.5, "expected": 1.0},
            "worst": {"index": 4, "position": [1, 1], "found": "NaN", "expected": 4.0}}])
    );
    assert_eq!(
        result.diagnostics[0].message,
        "`b` differs from `expect` in 3 of 6 elements, beyond rtol 0 and atol 0.3. The first is \
         `b[1]`, at [0, 1]: 1.5, expected 1.0. The worst is `b[4]`, at [1, 1]: NaN, expected 4.0"
    );
    let raced = judged(Outcome::Race, stated);
    assert_eq!((raced.outcome, raced.expectations), (Outcome::Race, Vec::new()));
}

#[test]
fn a_tolerance_needs_something_expected_and_a_size() {
    assert_refused(buffer(json!({"count": 1, "rtol": 0.1})), "no `expect`");
    assert_refused(buffer(json!({"expect": [1], "atol": -1})), "a finite number from 0");
    assert_refused(buffer(json!({"count": 1, "expect": [1, 2]})), "`expect` has 2 elements");
}
