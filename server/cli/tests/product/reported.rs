//! The modules of `samples/reported`, each with its right answer.

use crate::workbench::{Real, assert_none, check, fix, release, sample, settings};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_check::Settings;
use ptx_explorer_launch::{Launch, Outcome};
use ptx_explorer_sim::{Job, Options};
use ptx_explorer_source::Severity;
use regex::Regex;
use serde_json::{Value, json};

const SEEDS: u64 = 4;

struct Case {
    name: String,
    ir: String,
    settings: Settings,
    expected: Value,
}

/// `fault` says what is wrong with the answer to a case, if anything is.
fn hold(command: &str, count: usize, fault: impl Fn(&Case) -> Option<String>) {
    let all: Vec<Value> = serde_json::from_str(&sample("reported/expected.json")).unwrap();
    let mut cases = Vec::new();
    for expected in all.into_iter().filter(|one| one["command"] == command) {
        let name = expected["name"].as_str().unwrap().to_owned();
        let ptx = expected["ptx"].as_str().map_or(expected["ptx"].to_string(), str::to_owned);
        let target = json!({"llvm": expected["llvm"], "sm": expected["sm"], "ptx": ptx});
        let ir = sample(&format!("reported/{name}.ll"));
        cases.push(Case { name, ir, settings: settings(target), expected });
    }
    assert_eq!(cases.len(), count);
    let faults = cases.iter().filter_map(|case| Some(format!("{}: {}", case.name, fault(case)?)));
    assert_none(&faults.collect::<Vec<_>>());
}

fn lists(list: &Value, name: &str) -> bool {
    list.as_array().unwrap().contains(&name.into())
}

fn fault_of_run(case: &Case, seed: u64) -> Option<String> {
    let Case { name, ir, settings, expected } = case;
    let launch = &Launch::parse(&sample(&format!("reported/{name}.launch.json"))).unwrap();
    let release = release(crate::workbench::major(*settings));
    let target = Target::resolve(release, settings.sm, settings.ptx).unwrap();
    let options = Options { seed, ..Options::default() };
    let result = Job { ir, launch, release, target, options }.run();
    let is_quiet = result.diagnostics.iter().all(|one| one.severity == Severity::Note);
    let is_right = match result.outcome {
        Outcome::Completed if expected["or_warning"] == true => !is_quiet,
        Outcome::Completed => {
            let out = result.buffers.get("out").or(result.buffers.values().next());
            let leaves = |start| json!(out).as_str().unwrap().starts_with(start);
            lists(&expected["outcomes"], "completed")
                && is_quiet
                && expected["out"].as_str().is_none_or(leaves)
        }
        other => lists(&expected["outcomes"], other.name()),
    };
    (!is_right).then(|| format!("seed {seed} gives {}", json!(result)))
}

#[test]
fn runs_end_rightly_on_every_schedule() {
    hold("run", 29, |case| (0..SEEDS).find_map(|seed| fault_of_run(case, seed)));
}

#[test]
fn checks_find_the_faults_and_no_others() {
    hold("check", 16, |case| {
        let (report, wanted) = (check(&case.ir, case.settings), &case.expected["severities"]);
        let is_right = match wanted == &json!([]) {
            true => !report.fails(),
            false => report.diagnostics.iter().any(|one| lists(wanted, one.severity.name())),
        };
        (!is_right).then(|| json!(report.diagnostics).to_string())
    });
}

#[test]
fn fixes_keep_the_meaning() {
    let real = Real::start();
    hold("fix", 5, |Case { ir, settings, expected, .. }| {
        let fixed = fix(ir, *settings, false).ir;
        if expected["unchanged"] == true {
            return (fixed != *ir).then_some(fixed);
        }
        let pattern = Regex::new(expected["ptx_pattern"].as_str().unwrap()).unwrap();
        let matches = |ir: &str, settings| -> Vec<String> {
            let ptx = real.ptx(ir, settings, false).unwrap();
            pattern.find_iter(&ptx).map(|found| found.as_str().into()).collect()
        };
        let llvm = serde_json::from_value(expected["same_as"].clone()).unwrap();
        let (before, after) =
            (matches(ir, Settings { llvm, ..*settings }), matches(&fixed, *settings));
        (before.is_empty() || before != after).then(|| format!("{before:?} became {after:?}"))
    });
}
