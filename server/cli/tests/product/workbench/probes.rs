//! The modules with which the survey asks LLVM's reader and verifier, given to the checker.

use super::{RELEASES, assert_none, check, release, settings};
use ptx_explorer_source::{Code, Severity};
use serde_json::json;

/// What `check` says of a module that LLVM does not get as far as lowering.
const EARLY: [Code; 7] = [
    Code::Syntax,
    Code::Undefined,
    Code::Redefined,
    Code::Type,
    Code::Flow,
    Code::Invalid,
    Code::Unreadable,
];

/// Of the columns of a probe, one in so many is tried. `EVERY_PROBE=1` tries them all.
const SHARE: u32 = 40;

#[test]
fn the_checker_refuses_the_probes_that_llvm_refused() {
    let share = if std::env::var_os("EVERY_PROBE").is_some() { 1 } else { SHARE };
    let (mut rng, mut faults, mut refused) = (fastrand::Rng::with_seed(2), Vec::new(), 0);
    for probe in ptx_explorer_survey::feature_probes().unwrap().iter().filter(|one| one.is_verified)
    {
        for llvm in RELEASES {
            let feature = release(llvm).stored_feature(&probe.name).unwrap();
            let columns = probe.columns.iter().filter(|_| rng.u32(..share) == 0);
            let columns = columns.map(|column| (&column.text, !feature.takes(&column.name)));
            let plain = probe.modules.iter().map(|ir| (ir, feature.refusal.is_some()));
            for (ir, is_refused) in plain.chain(columns) {
                let report = check(ir, settings(json!({ "llvm": llvm, "sm": "sm_80" })));
                let mut errors =
                    report.diagnostics.iter().filter(|one| one.severity == Severity::Error);
                let early = errors.find(|one| EARLY.contains(&one.code));
                refused += usize::from(is_refused);
                if is_refused && !report.fails() || !is_refused && early.is_some() {
                    let said = early.map_or("nothing", |one| &one.message);
                    faults.push(format!("{} on {llvm}: `check` says {said}\n{ir}", probe.name));
                }
            }
        }
    }
    assert!(refused > 1000);
    assert_none(&faults);
}
