//! Reported faults, the output of real front ends, and random input.

use super::{RELEASES, Real, assert_none, check, fix, major, release, sample, settings};
use crate::binary::{command, feed, store_with};
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    target::Target,
};
use ptx_explorer_check::{Diagnostic, Report, Settings};
use ptx_explorer_install::Tool;
use ptx_explorer_measured::Intrinsic;
use ptx_explorer_source::{Code, Severity, apply_edits};
use ptx_explorer_survey::random_pick;
use serde_json::{Map, Value, json};
use std::process::Command;

/// Each file with its settings and its entry.
fn listed(folder: &str, index: &str) -> Vec<(String, String, Settings, Value)> {
    let all: Map<String, Value> =
        serde_json::from_str(&sample(&format!("{folder}/{index}"))).unwrap();
    let one = |(name, entry): (String, Value)| {
        let ir = sample(&format!("{folder}/{name}"));
        (name, ir, settings(entry.clone()), entry)
    };
    all.into_iter().map(one).collect()
}

fn frontends() -> Vec<(String, String, Settings, Value)> {
    listed("frontends", "targets.json")
}

fn libdevice() -> String {
    let path = store_with(Tool::Ptxas).libdevice().unwrap();
    let ran = feed(command("lower --llvm 22 --emit input").arg(path), b"");
    assert!(ran.stdout.contains("@__nv_sinf"), "{}", ran.stderr);
    ran.stdout
}

#[test]
fn every_report_gets_its_verdict_at_its_line_however_it_was_saved() {
    let (reports, mut faults) = (listed("reports", "expected.json"), Vec::new());
    assert_eq!(reports.len(), 26);
    for (name, clean, settings, expected) in reports {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("\n  ", "\n\t"));
        for ir in [clean, windows] {
            let all = check(&ir, settings).diagnostics;
            let worst = all.iter().map(|one| one.severity).filter(|&one| one != Severity::Note);
            let worst = worst.min_by_key(|&one| one as u8);
            let is_expected = |one: &Diagnostic| {
                let text = format!("{} {:?}", one.message, one.help);
                let mut mentions = expected["mentions"].as_array().unwrap().iter();
                (Some(one.severity), &json!(one.line)) == (worst, &expected["line"])
                    && mentions.all(|word| text.contains(word.as_str().unwrap()))
            };
            let is_right = expected["verdict"] == worst.map_or("ok", |one| one.name())
                && (worst.is_none() || all.iter().any(is_expected));
            faults.extend((!is_right).then(|| format!("{name}: {expected}\n{all:?}")));
        }
    }
    assert_none(&faults);
}

#[test]
fn each_fix_that_a_report_is_offered_lowers() {
    let (real, mut faults, mut tried) = (Real::start(), Vec::new(), 0);
    for (name, ir, settings, _) in listed("reports", "expected.json") {
        let report = check(&ir, settings);
        // The fixes that keep the meaning answer any other fault of the same module.
        let edited = report.fixes.iter().map(|one| (apply_edits(&ir, &one.edits), settings));
        let edited = edited.map(|(ir, settings)| match report.fixes.len() {
            1 => (ir, settings),
            _ => (fix(&ir, settings, false).ir, settings),
        });
        let moved = report.diagnostics.iter().filter_map(|one| one.detail.target).map(|to| {
            let (llvm, sm, ptx) = (Some(to.llvm), Some(to.sm), Some(to.ptx));
            (ir.clone(), Settings { llvm, sm, ptx, ..settings })
        });
        for (ir, settings) in edited.chain(moved) {
            tried += 1;
            let verdict = real.lower(&ir, settings);
            faults.extend(verdict.err().map(|error| format!("{name}: {error}\n{ir}")));
        }
    }
    println!("{tried} fixes and targets were tried");
    assert!(tried >= 18);
    assert_none(&faults);
}

#[test]
fn front_ends_and_libdevice_are_measured_and_get_no_error() {
    let mut all = frontends();
    all.push(("libdevice".into(), libdevice(), settings(json!({ "llvm": 22 })), json!({})));
    let errors = all.iter().flat_map(|(name, ir, settings, _)| {
        let diagnostics = check(ir, *settings).diagnostics.into_iter();
        diagnostics
            .filter(|one| one.severity == Severity::Error || one.code == Code::NotMeasured)
            .map(move |one| format!("{name}: {one:?}"))
    });
    assert_none(&errors.take(30).collect::<Vec<_>>());
}

/// `PORT_EVERYWHERE=1` tries every file on every release.
#[test]
fn front_ends_are_ported_to_other_releases() {
    let everywhere = std::env::var_os("PORT_EVERYWHERE").is_some();
    let (real, mut faults, mut ported) = (Real::start(), Vec::new(), 0);
    for (name, ir, own, _) in frontends() {
        let is_required =
            |llvm| llvm == 17 && name.starts_with("cuda") || llvm == 23 && name != "julia.ll";
        for llvm in RELEASES.filter(|&llvm| llvm != major(own) && (everywhere || is_required(llvm)))
        {
            let settings = Settings { llvm: Some(llvm.into()), ptx: None, ..own };
            let (report, unfixed) = (check(&ir, settings), real.lower(&ir, settings));
            if report.fails() != unfixed.is_err() {
                faults.push(format!(
                    "{name} as it is, on {llvm}: {unfixed:?}\n{:?}",
                    report.diagnostics
                ));
            }
            let fixed = fix(&ir, settings, false);
            let error = fixed.report.diagnostics.iter().find(|one| one.severity == Severity::Error);
            let verdict = real.lower(&fixed.ir, settings);
            ported += usize::from(verdict.is_ok());
            if verdict.is_err() != error.is_some() || is_required(llvm) && error.is_some() {
                faults.push(format!("{name} on {llvm}: {verdict:?}\n{error:?}"));
            }
        }
    }
    println!("{ported} ports lower");
    assert_none(&faults);
}

#[test]
fn llvm_reads_a_printed_module_as_the_same_one() {
    let llc = store_with(Tool::LlvmDev(22)).llc(22).unwrap();
    let as_read = |ir: &str| {
        let ran = feed(Command::new(llc.with_file_name("opt")).arg("-S"), ir.as_bytes());
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        ran.stdout
    };
    let of_22 = frontends().into_iter().filter(|one| major(one.2) == 22);
    for (name, ir) in of_22.map(|one| (one.0, one.1)).chain([("libdevice".into(), libdevice())]) {
        let printed = llvm_ir_parser::parse(&ir).0.to_string();
        assert!(as_read(&printed) == as_read(&ir), "{name}");
    }
}

/// `FUZZ_ROUNDS` makes the run longer.
#[test]
fn damaged_modules_never_panic_the_checker_or_its_fixes() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let cases = ["intrinsics", "syntax", "plain", "asm", "fragments"]
        .map(|file| sample(&format!("faults/{file}.ll")));
    let mut seeds: Vec<String> =
        cases.iter().flat_map(|all| all.split(";;")).map(Into::into).collect();
    seeds.extend(listed("reports", "expected.json").into_iter().map(|one| one.1));
    let (mut rng, mut failing) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..rounds {
        let mut draw = || {
            let seed = &seeds[rng.usize(..seeds.len())];
            seed.split_inclusive(|c: char| !c.is_alphanumeric()).collect::<Vec<_>>()
        };
        let (mut words, other) = (draw(), draw());
        let odd = ["é", "\"", "\n", "0", "99999999999999999999", "-1", "$", "\u{feff}", "+", ""];
        for _ in 0..rng.usize(1..4).min(words.len()) {
            let (at, new) = (
                rng.usize(..words.len()),
                *rng.choice(other.iter().chain(&odd).collect::<Vec<_>>()).unwrap(),
            );
            if rng.bool() { words[at] = new } else { words.insert(at, new) }
        }
        let (ir, settings) =
            (words.concat(), settings(json!({ "llvm": rng.u32(RELEASES), "sm": "sm_80" })));
        let survived = std::panic::catch_unwind(|| {
            let report = check(&ir, settings);
            report.fixes.iter().for_each(|fix| drop(apply_edits(&ir, &fix.edits)));
            drop(fix(&ir, settings, true));
            report.fails()
        });
        failing += usize::from(survived.unwrap_or_else(|_| panic!("{settings:?}\n{ir}")));
    }
    assert!(failing > rounds / 2 && failing < rounds);
}

/// `PORT_PICKS` makes the run larger.
#[test]
fn a_random_call_of_one_release_is_judged_and_ported_on_another() {
    let picks = std::env::var("PORT_PICKS").map_or(120, |picks| picks.parse().unwrap());
    let (real, mut rng) = (Real::start(), fastrand::Rng::with_seed(11));
    let (mut faults, mut failing, mut ported) = (Vec::new(), 0, 0);
    for round in 0..picks {
        let (from, to) = (release(rng.u32(RELEASES)), release(rng.u32(RELEASES)));
        // Every other one is a call that the other release does not have as it stands.
        let differs = |one: &Intrinsic| {
            let types =
                |one: &Intrinsic| (one.signature.results.clone(), one.signature.operands.clone());
            round % 2 == 0 || to.intrinsic(one.name()).map(types) != Some(types(one))
        };
        // Where plain IR may use the space of kernel parameters was not surveyed.
        let is_usual = |pick: &Pick| pick.overloads.iter().all(|ty| ty != "p101");
        let mut draws = (0..300).map(|_| random_pick(&mut rng, from).unwrap());
        let Some((intrinsic, target, pick)) = draws.find(|one| differs(one.0) && is_usual(&one.2))
        else {
            continue;
        };
        let ir = Question::new(from, intrinsic, target, &pick).unwrap().answer().ir;
        let target = Target::nearest(to, target.sm, target.ptx).unwrap();
        let (llvm, sm, ptx) = (Some(to.id), Some(target.sm), Some(target.ptx));
        let settings = Settings { llvm, sm, ptx, short_ptr: pick.short_ptr, in_memory: false };
        let (report, fixed) = (check(&ir, settings), fix(&ir, settings, false));
        if report.diagnostics.iter().any(|one| one.code == Code::NotMeasured) {
            continue;
        }
        let mut judge = |ir: &str, report: &Report| {
            let verdict = real.lower(ir, settings);
            let is_wrong = verdict.is_err() != report.fails();
            faults.extend(
                is_wrong
                    .then(|| format!("{settings:?}\n{ir}{verdict:?}\n{:?}", report.diagnostics)),
            );
        };
        judge(&ir, &report);
        if fixed.ir != ir {
            judge(&fixed.ir, &fixed.report);
        }
        failing += usize::from(report.fails());
        ported += usize::from(report.fails() && !fixed.report.fails());
    }
    println!("of {picks} picks, {failing} fail, and {ported} of those are ported");
    assert_none(&faults);
    assert!(ported > picks / 30);
}
