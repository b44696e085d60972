//! What the checker makes of the operations stage, across releases and without it.

use crate::data::{RELEASES, release};
use ptx_explorer_check::{MatrixOutcome, Releases, Report, Settings, check, matrix};
use ptx_explorer_measured::{Release, Stage};
use ptx_explorer_source::Code;

const CAST: &str = "define i32 @f(ptr addrspace(1) %p) {
  %s = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  %v = load i32, ptr addrspace(3) %s
  ret i32 %v
}";

fn releases<'r>() -> Releases<'r> {
    Releases::of(RELEASES.map(|llvm| release(llvm) as &Release).collect())
}

fn on_ampere() -> Settings {
    Settings { sm: Some("sm_80".parse().unwrap()), ..Settings::default() }
}

fn checked(ir: &str, release: &Release) -> Report {
    check(ir, release, on_ampere(), &releases()).unwrap()
}

#[test]
fn no_release_or_target_that_drops_a_cast_is_recommended() {
    for llvm in RELEASES {
        let report = checked(CAST, release(llvm));
        let [only] = &report.diagnostics[..] else { panic!("{llvm}: {report:?}") };
        assert_eq!((&only.help, only.detail.target, report.lowest), (&None, None, None), "{llvm}");
    }
    let matrix = matrix(CAST, release(22), on_ampere(), &releases()).unwrap();
    assert!(matrix.releases.iter().all(|cell| cell.standing == MatrixOutcome::Fails), "{matrix:?}");
    assert_eq!((matrix.baseline, matrix.lowest), (None, None));
}

#[test]
fn a_registry_without_operations_opens_and_is_judged_as_the_nearest_release() {
    let mut older = Release { id: "own".parse().unwrap(), ..release(20).clone() };
    older.stages.retain(|&stage| stage != Stage::Operations);
    let older = Release::parse(&older.text()).unwrap();
    assert!(older.operations.is_empty());
    let report = checked("@level = addrspace(1) global i2 1", &older);
    let codes: Vec<_> = report.diagnostics.iter().map(|one| one.code).collect();
    assert_eq!(codes, [Code::NotMeasured, Code::PtxasRejects]);
}
