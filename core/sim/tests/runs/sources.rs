//! Reports name the author's lines, and one bug is one report.

use crate::{read, run};
use flate2::read::GzDecoder;
use ptx_explorer_check::render;
use ptx_explorer_launch::{RunDiagnostic, RunResult};
use ptx_explorer_source::{Severity, SourcePlace};
use serde_json::json;
use std::{collections::BTreeSet, fs::File, io};

const BUILDS: [&str; 2] = ["lines", "debug"];

fn ptx(build: &str) -> String {
    let file = File::open(format!("../../samples/sources/{build}.ptx.gz")).unwrap();
    io::read_to_string(GzDecoder::new(file)).unwrap()
}

fn launched(module: &str, kernel: &str) -> RunResult {
    let buffers = json!({"out": {"type": "i32", "count": 128}});
    let launch = json!({"kernel": kernel, "block": 64, "shared_bytes": 256, "buffers": buffers,
        "args": [{"buffer": "out"}]});
    run(module, launch)
}

fn errors(module: &str, kernel: &str) -> Vec<RunDiagnostic> {
    let all = launched(module, kernel).diagnostics.into_iter();
    all.filter(|finding| finding.severity == Severity::Error).collect()
}

/// The lines of `bugs.cu` that have this text.
fn lines_with(text: &str) -> BTreeSet<u32> {
    let source = read("samples/sources/bugs.cu");
    source.lines().zip(1..).filter(|(line, _)| line.contains(text)).map(|(_, at)| at).collect()
}

fn lines<'p>(places: impl IntoIterator<Item = &'p SourcePlace>) -> BTreeSet<u32> {
    places
        .into_iter()
        .inspect(|place| assert_eq!(place.file, "bugs.cu"))
        .map(|it| it.line)
        .collect()
}

#[test]
fn each_bug_is_reported_once_at_its_lines_whether_calls_are_inlined_or_not() {
    let kernels = ["unrolled", "helper", "counted", "copied", "stuck", "outside", "two"];
    for module in BUILDS.map(ptx) {
        for kernel in kernels {
            let found = errors(&module, kernel);
            assert_eq!(found.len(), if kernel == "two" { 2 } else { 1 }, "{found:#?}");
            let places = found.iter().flat_map(|finding| &finding.detail.places);
            let named = lines(places.map(|place| place.source.as_ref().unwrap()));
            assert_eq!(named, lines_with(&format!("// {kernel}")), "{found:#?}");
            assert!(named.contains(&found[0].detail.source.as_ref().unwrap().line));
        }
    }
}

#[test]
fn a_place_in_a_helper_names_the_call_that_led_there() {
    for module in BUILDS.map(ptx) {
        let fault = &errors(&module, "outside")[0].detail;
        assert_eq!(lines(&fault.places[0].callers), lines_with("+ 100]"));
    }
    let race = &errors(&ptx("lines"), "helper")[0].detail;
    assert_eq!((lines(&race.places[0].callers), race.repeats), (lines_with("int once"), 1));
}

#[test]
fn unrolled_copies_are_counted_with_line_information_and_without() {
    let whole = ptx("lines");
    let bare = whole.lines().filter(|line| !line.contains(".loc\t")).collect::<Vec<_>>().join("\n");
    for (module, has_source) in [(&whole, true), (&bare, false)] {
        let found = errors(module, "unrolled");
        let said = found.iter().map(|it| (it.detail.repeats, it.detail.source.is_some()));
        assert_eq!(Vec::from_iter(said), [(3, has_source)]);
        assert_eq!(errors(module, "two").len(), 2);
    }
}

#[test]
fn messages_use_the_authors_names() {
    let module = ptx("lines");
    assert!(errors(&module, "counted")[0].message.contains(" `total`"));
    let message = &errors(&module, "unrolled")[0].message;
    assert!(message.contains("byte ") && message.contains(" of `tile`"), "{message}");

    let init = lines_with("__mbarrier_init").pop_first().unwrap();
    let message = &errors(&module.replace("barriers", "global_smem"), "stuck")[0].message;
    let wanted = format!("the mbarrier from bugs.cu:{init} at byte 0 of dynamic shared memory");
    assert!(message.contains(&wanted), "{message}");
}

#[test]
fn ir_is_followed_through_a_library_and_line_0_is_only_near_a_place() {
    let ir = r#"@_ZZ1kvE4cell = internal addrspace(3) global i32 poison
define ptx_kernel void @k(ptr %out) !dbg !2 {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr addrspace(3) @_ZZ1kvE4cell, !dbg !5
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
!0 = !DIFile(filename: "k.cu", directory: "/src")
!1 = !DIFile(filename: "atomic", directory: "/opt/toolkit/include/cuda")
!2 = distinct !DISubprogram(name: "k", file: !0, line: 1)
!3 = distinct !DISubprogram(name: "store", file: !1, line: 90)
!4 = !DILocation(line: 7, column: 3, scope: !2)
!5 = !DILocation(line: 91, column: 5, scope: !3, inlinedAt: !4)
!6 = !DILocation(line: 0, scope: !2)
"#;
    let race = &errors(ir, "k")[0];
    assert_eq!(race.detail.source.as_ref().unwrap().to_string(), "k.cu:7:3");
    assert!(race.message.contains(" `cell`"), "{}", race.message);
    for lost in [", !dbg !6", ""] {
        let ir = ir.replace(", !dbg !5", lost).replacen("tid.x()", "tid.x(), !dbg !4", 1);
        let result = launched(&ir, "k");
        let detail = &result.diagnostics[0].detail;
        assert_eq!((&detail.source, &detail.places[1].near), (&None, &race.detail.source));
        let report = render::for_github(&result.listing("k.ll", &ir));
        assert!(report.contains("file=k.cu,line=7,") && report.contains("near here"), "{report}");
    }
    let circle = ir.replace("column: 3, scope: !2", "column: 3, scope: !2, inlinedAt: !5");
    assert_eq!(errors(&circle, "k")[0].detail.source, race.detail.source);
}
