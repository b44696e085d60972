//! The cases of `samples/faults`.

use super::{Real, assert_none, check, fix, sample, settings};
use crate::binary::{command, feed};
use ptx_explorer_check::{Diagnostic, Report, Settings};
use ptx_explorer_source::Severity;
use serde_json::json;

fn read_head(head: &str) -> (Settings, bool) {
    let words: Vec<_> = head.split(" ; ").next().unwrap().split(' ').collect();
    let ptx = words.iter().find_map(|word| word.strip_prefix("ptx="));
    let has = |word| words.contains(&word);
    let all = json!({
        "llvm": words[0].parse::<u32>().unwrap(), "sm": words[1], "ptx": ptx,
        "in_memory": has("in-memory"), "short_ptr": has("short-ptr"),
    });
    (settings(all), has("fixed"))
}

/// Each has a line, a label such as `error[too-new]`, and words.
fn expectations<'c>(case: &'c str, mark: &str) -> Vec<(u32, &'c str, &'c str)> {
    let comments = case
        .lines()
        .zip(1..)
        .flat_map(|(line, at)| line.split(mark).skip(1).map(move |comment| (at, comment)));
    let labelled = comments.filter_map(|(at, comment)| {
        let (label, words) = comment.split_at(comment.find(']')? + 1);
        Some((at, label, words.trim()))
    });
    labelled.collect()
}

fn said(one: &Diagnostic) -> String {
    let help = one.help.as_deref().unwrap_or_default();
    format!("{}[{}] {} {help}", one.severity.name(), one.code.name(), one.message)
}

/// How a report differs from the comments of its case, each of which starts with `mark`.
pub fn unexpected(report: &Report, case: &str, mark: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let mut report = report.clone();
    report.unfold();
    let mut left: Vec<_> = report.diagnostics.iter().collect();
    for (line, label, words) in expectations(case, mark) {
        let fits = |one: &&Diagnostic| {
            let title = one.detail.fix.map_or("", |at| &report.fixes[at].title);
            let text = said(one) + title;
            one.line.unwrap_or(1) == line && text.starts_with(label) && text.contains(words)
        };
        match left.iter().position(fits) {
            Some(at) => _ = left.remove(at),
            None => faults.push(format!("line {line} lacks {label} {words}")),
        }
    }
    faults.extend(left.iter().map(|one| format!("line {:?} has {}", one.line, said(one))));
    faults
}

/// Holds a line such as "; LLVM 19 puts `a` before `b`" or "; LLVM 23 makes 2 of `a`" against what
/// `opt` and `llc` make of the case.
fn untrue_claim(case: &str) -> Option<String> {
    let claim = case.lines().find_map(|line| line.strip_prefix("; LLVM "))?;
    let words: Vec<_> = claim.split(' ').map(|word| word.trim_matches('`')).collect();
    let ptx = |llvm| {
        let lower = format!("lower - --optimise --sm sm_80 --llvm {llvm}");
        feed(&mut command(&lower), case.as_bytes()).stdout
    };
    let (holds, ptx) = match words[..] {
        [llvm, "puts", first, "before", second] => {
            let ptx = ptx(llvm);
            (ptx.find(first).zip(ptx.find(second)).is_some_and(|(a, b)| a < b), ptx)
        }
        [llvm, "makes", count, "of", what] => {
            let ptx = ptx(llvm);
            (ptx.contains(".entry") && ptx.matches(what).count().to_string() == count, ptx)
        }
        _ => return None,
    };
    (!holds).then(|| format!("it is not so that LLVM {claim}\n{ptx}"))
}

fn faults_of(real: &Real, case: &str) -> Vec<String> {
    let (settings, must_be_fixed) = read_head(case[4..].lines().next().unwrap());
    let report = check(case, settings);
    let mut faults = unexpected(&report, case, " ; ");
    let verdict = real.lower(case, settings);
    if verdict.is_err() != report.fails() {
        faults.push(format!("the real tools say {verdict:?}"));
    }
    faults.extend(untrue_claim(case));
    let fixed = fix(case, settings, true);
    let mut remaining = fixed.report.diagnostics.iter();
    if let Some(one) = remaining.find(|one| must_be_fixed && one.severity != Severity::Note) {
        faults.push(format!("the fixes leave {}\n{}", said(one), fixed.ir));
    }
    if fixed.ir != case && !fixed.report.fails() {
        let verdict = real.lower(&fixed.ir, settings);
        faults.extend(verdict.err().map(|error| format!("the fix fails: {error}\n{}", fixed.ir)));
    }
    faults
}

fn run_cases(file: &str) {
    let (real, text) = (Real::start(), sample(&format!("faults/{file}.ll")));
    let cases: Vec<_> = text.split(";;; ").skip(1).map(|case| format!(";;; {case}")).collect();
    assert!(cases.len() >= 5);
    let failed = cases.iter().filter_map(|case| {
        let faults = faults_of(&real, case);
        (!faults.is_empty()).then(|| format!("{case}=> {}", faults.join("\n=> ")))
    });
    assert_none(&failed.collect::<Vec<_>>());
}

#[test]
fn intrinsics() {
    run_cases("intrinsics");
}

#[test]
fn syntax() {
    run_cases("syntax");
}

#[test]
fn plain_ir() {
    run_cases("plain");
}

#[test]
fn operations_and_variables() {
    run_cases("operations");
}

#[test]
fn inline_asm() {
    run_cases("asm");
}

#[test]
fn effects_of_inline_asm() {
    run_cases("effects");
}

#[test]
fn fragments() {
    run_cases("fragments");
}
