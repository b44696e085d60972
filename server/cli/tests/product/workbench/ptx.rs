//! PTX modules: the checker against the real ptxas, and the commands that take them.

use super::{Real, assert_none, commands, faults::unexpected, sample};
use crate::binary::store_with;
use ptx_explorer_check::{Report, Settings, check_ptx, fix_ptx, target_matrix};
use ptx_explorer_install::Tool;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_source::{Code, Severity};
use serde_json::json;

const HEADER: &str = ".version 8.7\n.target sm_90\n.address_size 64\n";
const REDUX: &str = ".version 8.0\n.target sm_80\n.address_size 64\n.entry k(.param .u64 p) {\n\
    .reg .b32 r; .reg .b64 a;\nld.param.u64 a, [p];\nmov.u32 r, %laneid; redux.sync.add.s32 r, r, -1;\n\
    st.global.u32 [a], r;\n}\n";

fn checked(text: &str) -> Report {
    check_ptx(text, ReleaseId::default(), Settings::default())
}

fn codes(text: &str) -> Vec<(Severity, Code)> {
    checked(text).diagnostics.iter().map(|one| (one.severity, one.code)).collect()
}

/// Fails with what ptxas says against the module.
fn assemble(real: &Real, text: &str) -> Result<(), String> {
    let request = json!({ "module": { "ir": text }, "ptxas": true });
    let (_, answer) = real.0.request("POST /api/inspect", &request.to_string());
    if answer["assembles"] == true { Ok(()) } else { Err(answer["diagnostics"].to_string()) }
}

fn faults_of(real: &Real, case: &str) -> Vec<String> {
    let (head, body) = case.split_once('\n').unwrap();
    let text = match head.split_whitespace().collect::<Vec<_>>()[..] {
        [version, sm, ..] => format!(".version {version} .target {sm} .address_size 64\n{body}"),
        _ => format!("\n{body}"),
    };
    let report = checked(&text);
    let mut faults = unexpected(&report, &text, " // ");
    let verdict = assemble(real, &text);
    if verdict.is_err() != report.fails() {
        faults.push(format!("ptxas says {verdict:?}"));
    }
    if head.ends_with("fixed") {
        let fixed = fix_ptx(&text, ReleaseId::default(), Settings::default(), true);
        faults.extend(
            fixed.report.diagnostics.iter().map(|one| format!("the fixes leave {}", one.message)),
        );
        faults
            .extend(assemble(real, &fixed.ir).err().map(|error| format!("the fix fails: {error}")));
    }
    faults
}

#[test]
fn modules_get_their_diagnostics_and_fixes() {
    let (real, text) = (Real::start(), sample("faults/modules.ptx"));
    let failed = text.split("////").skip(1).filter_map(|case| {
        let faults = faults_of(&real, case);
        (!faults.is_empty()).then(|| format!("{case}=> {}", faults.join("\n=> ")))
    });
    assert_none(&failed.collect::<Vec<_>>());
}

/// The module that a line of `verdicts.txt` stands for.
fn module_of(line: &str) -> String {
    let (kind, text) = line.split_once(' ').unwrap();
    let text = text.replace("\\n", "\n").replace("\\r", "\r").replace("\\0", "\0");
    match kind {
        "text" => text + "\n",
        "header" => format!("{text}\n.entry k(){{ret;}}\n"),
        "module" => format!("{HEADER}{text}\n"),
        "kernel" => format!("{HEADER}.entry k() {text}\n{{ret;}}\n"),
        _ => {
            let (before, body) = text.rsplit_once("@@").unwrap_or(("", &text));
            let registers = ".reg .b32 %r<4>; .reg .b64 %rd<4>; .reg .pred p; .reg .f32 f1;";
            format!("{HEADER}{before}\n.entry k(.param .u64 a){{\n{registers}\n{body}\nret;}}\n")
        }
    }
}

#[test]
fn each_rule_has_the_verdict_of_ptxas() {
    let (real, lines) = (Real::start(), sample("faults/verdicts.txt"));
    let differing = lines.lines().filter_map(|line| {
        let text = module_of(line);
        let (report, verdict) = (checked(&text), assemble(&real, &text));
        (report.fails() != verdict.is_err())
            .then(|| format!("{line}\n{verdict:?}\n{:?}", report.diagnostics))
    });
    assert_none(&differing.collect::<Vec<_>>());
}

#[test]
fn no_text_that_is_cut_or_spliced_panics() {
    let text =
        sample("faults/modules.ptx").replace("late", "lä\0te") + &sample("ptx/short-barrier.ptx");
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..1500 {
        let mut piece = || {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            &text[start..text.floor_char_boundary(start + rng.usize(..200))]
        };
        let module = format!("{HEADER}{}{}{}", piece(), piece(), piece());
        for fix in checked(&module).fixes {
            assert!(
                fix.edits.iter().all(|edit| module.get(edit.start..edit.end).is_some()),
                "{module}"
            );
        }
    }
}

#[test]
fn what_was_not_measured_is_no_error() {
    let unknown = (Severity::Warning, Code::NotMeasured);
    assert_eq!(codes(".version 9.9\n.target sm_90\n.entry k() { novel.b32; }"), [unknown; 2]);
    let later = codes(
        ".version 9.9\n.target sm_90\n.entry k() { .reg .b32 %r<2>; not.b64 %r0, %r1; not.b32 %r0, %r2; }",
    );
    assert_eq!(later, [unknown, (Severity::Error, Code::Type), (Severity::Error, Code::Undefined)]);
    assert_eq!(
        codes(".version 8.7\n.target sm_990\n.entry k() { wgmma.fence.sync.aligned; }"),
        [unknown]
    );
}

#[test]
fn pasted_lines_are_judged_without_their_declarations() {
    let fragment = (Severity::Note, Code::Fragment);
    assert_eq!(codes("@%p1 bra $L1;\nld.global.u32 %r1, [%rd1]"), [fragment]);
    assert_eq!(codes("add.s32 %r1, %r2;"), [fragment, (Severity::Error, Code::Operand)]);
}

#[test]
fn a_mark_and_a_final_nul_are_warned_of_and_taken_off() {
    let plain = REDUX.replace('\n', "\r\n");
    let wrapped = format!("\u{feff}{plain}\0");
    assert_eq!(codes(&wrapped), [(Severity::Warning, Code::Syntax); 2]);
    assert_eq!(fix_ptx(&wrapped, ReleaseId::default(), Settings::default(), false).ir, plain);
    assert_eq!(assemble(&Real::start(), &wrapped), Ok(()));
}

#[test]
fn a_huge_range_is_one_declaration() {
    let body = ".reg .b32 x<4000000000>; mov.b32 x3999999999, x4000000000;";
    let said = codes(&format!("{HEADER}.entry k() {{ {body} }}"));
    assert_eq!(said, [(Severity::Error, Code::Undefined)]);
}

#[test]
fn checking_stops_at_its_limits() {
    let many = format!("{HEADER}.entry k() {{{}}}", "ret 1;\n".repeat(2000));
    let deep = format!("{HEADER}.entry k() {}", "{".repeat(100_000));
    for text in [many, deep] {
        assert_eq!(codes(&text).last(), Some(&(Severity::Warning, Code::Limit)));
        assert_eq!(target_matrix(&text, Settings::default()).lowest, None);
    }
}

#[test]
fn the_commands_take_ptx() {
    store_with(Tool::Ptxas);
    let on = |command: &str| commands::on(command, REDUX);
    assert!(on("check -").stdout.ends_with("0 notes on sm_80, PTX 8.0.\n"));
    let older = on("check - --sm 75");
    assert!(
        older.stdout.starts_with("error[sm-too-old]") && !older.stdout.contains("guess"),
        "{}",
        older.stdout
    );
    let matrix = on("matrix - --confirm").stdout;
    assert!(
        matrix.contains("at least sm_80 with PTX 7.0, and so driver 445")
            && !matrix.contains("BUT"),
        "{matrix}"
    );
    assert!(on("lower - --emit sass").stdout.contains("REDUX"));
    assert!(on("lower - --sm 100 --ptx 8.6").stdout.starts_with(".version 8.6\n.target sm_100\n"));
    assert!(on("lower - --emit sass --sm 75").stderr.contains("--> -:7:"));
    assert!(on("lower - --fast-math").stderr.contains("none of LLVM's options"));
    let compared = on("compare - -- --sm 90").stdout;
    assert!(compared.contains("\n+/*0") && compared.contains("The SASS differs"), "{compared}");
}

#[test]
fn the_samples_have_no_errors() {
    for file in ["bench/matmul.ptx", "bench/softmax.ptx", "ptx/short-barrier.ptx"] {
        let report = checked(&sample(file));
        assert!(!report.fails() && report.lowest.is_some(), "{file}: {:?}", report.diagnostics);
    }
}
