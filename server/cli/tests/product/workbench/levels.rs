//! Repeats, `--allow` and `--deny`.

use super::{check, sample, settings};
use crate::binary::{Ran, command, feed};
use ptx_explorer_source::Code;
use serde_json::json;

const FENCE: &str = "call void asm sideeffect \"fence.acq_rel.gpu;\", \"\"()";
const MISSPELT: &str = "call void asm sideeffect \"fence.acq_rel.gpux;\", \"~{memory}\"()";

/// They start on line 2.
fn repeating(line: &str, count: usize) -> String {
    format!("define void @f() {{\n{}  ret void\n}}\n", format!("  {line}\n").repeat(count))
}

fn on(arguments: &str, module: &str) -> Ran {
    feed(&mut command(arguments), module.as_bytes())
}

#[test]
fn triton_s_asm_is_no_hazard_in_its_kernels() {
    for name in ["matmul-sm80", "tma-copy", "tma-matmul-sm90", "tma-matmul-sm100", "tma-own-maps"] {
        let ir = sample(&format!("frontends/triton-{name}.ll"));
        let warns = |ir: &str| {
            let sm = if name.ends_with("sm100") { "sm_100a" } else { "sm_90a" };
            let report = check(ir, settings(json!({"llvm": 22, "sm": sm})));
            report.diagnostics.iter().any(|one| one.code == Code::AsmEffects)
        };
        // As a function that may be inlined anywhere, the same code is one.
        assert_eq!((warns(&ir), warns(&ir.replace("ptx_kernel ", ""))), (false, true), "{name}");
    }
}

#[test]
fn a_long_block_is_not_taken_to_be_copied() {
    let cases = sample("faults/effects.ll");
    let case = cases.split(";;; ").find(|case| case.contains("makes 2 of")).unwrap();
    let stores = "  store volatile i32 0, ptr addrspace(1) %out\n".repeat(100);
    let long = format!("; {}", case.replace("meet:\n", &format!("meet:\n{stores}")));
    assert_eq!(check(&long, settings(json!({"llvm": 23, "sm": "sm_80"}))).diagnostics, []);
    assert_eq!(on("lower - --optimise --sm sm_80", &long).stdout.matches("shfl.sync").count(), 1);
}

#[test]
fn a_flood_is_one_warning_that_keeps_every_place_and_fix() {
    let module = repeating(FENCE, 700);
    let report = on("check - --json", &module).json();
    let [only] = &report["diagnostics"].as_array().unwrap()[..] else { panic!("{report}") };
    let last = &only["repeated_at"][698];
    assert_eq!(json!([only["line"], only["repeats"], last["line"]]), json!([2, 699, 701]));
    assert_eq!(report["fixes"][last["fix"].as_u64().unwrap() as usize]["safe"], true);
    let text = on("check -", &module).stdout;
    assert!(text.lines().count() < 12 && text.contains("700 warnings"), "{text}");
    assert_eq!(on("check - --fix", &module).stdout.matches("~{memory}").count(), 700);

    let mut marks = check(&repeating(FENCE, 5), settings(json!({"llvm": 22})));
    marks.unfold();
    let marks: Vec<_> = marks.diagnostics.iter().map(|one| (one.line, one.detail.fix)).collect();
    assert_eq!(marks, Vec::from_iter((0..5).map(|at| (Some(at as u32 + 2), Some(at)))));
}

#[test]
fn errors_are_folded_only_for_people() {
    let module = repeating(MISSPELT, 5);
    let text = on("check -", &module).stdout;
    assert!(text.matches("error[").count() == 1 && text.contains("5 errors"), "{text}");
    assert_eq!(on("check - --json", &module).json()["diagnostics"][4]["line"], 6);
    assert_eq!(on("check - --format github", &module).stdout.matches("::error").count(), 5);
}

#[test]
fn a_warning_is_allowed_or_denied_in_every_format_and_an_error_stays() {
    let module = repeating(FENCE, 1);
    for (format, error) in [
        ("", "error[asm-effects]"),
        ("--json", "\"error\""),
        ("--format github", "::error "),
        ("--format sarif", "\"level\": \"error\""),
    ] {
        let [allowed, denied] = ["allow", "deny"]
            .map(|level| on(&format!("check - --{level} hazard,asm-effects {format}"), &module));
        assert!(allowed.code == 0 && !allowed.stdout.contains("this asm has"), "{format}");
        assert!(denied.code == 1 && denied.stdout.contains(error), "{}", denied.stdout);
    }
    let wrong = on("check - --allow modifier", &repeating(MISSPELT, 1));
    assert!(wrong.code == 1 && wrong.stdout.contains("error[modifier]"), "{}", wrong.stdout);
}

#[test]
fn a_denied_warning_is_not_lost_beyond_the_limit_of_diagnostics() {
    let calls = (0..600).map(|at| format!("  call void @g{at}()\n")).collect::<String>();
    let declared = (0..600).map(|at| format!("declare void @g{at}()\n")).collect::<String>();
    let module = format!("{declared}define void @f() {{\n{calls}  {FENCE}\n  ret void\n}}\n");
    let ran = on("check - --deny asm-effects", &module);
    assert!(ran.code == 1 && ran.stdout.contains("are not shown"), "{}", ran.stdout);
}

#[test]
fn a_matrix_and_a_run_fail_on_what_is_denied() {
    let matrix = on("matrix - --sm sm_80 --deny asm-effects", &repeating(FENCE, 1));
    assert_eq!((matrix.code, matrix.stdout.matches("denied").count()), (1, 9));
    let ptx = ".version 8.0\n.target sm_80\n.address_size 64\n.extern .func g();\n\
               .entry k() { call g; ret; }\n";
    assert_eq!((on("matrix -", ptx).code, on("matrix - --deny unlinked", ptx).code), (0, 1));

    let home = tempfile::tempdir().unwrap();
    let launch = home.path().join("launch.json");
    std::fs::write(
        &launch,
        r#"{"block": 1, "buffers": {"x": {"count": 1}}, "args": [{"buffer": "x"}]}"#,
    )
    .unwrap();
    let kernel = ".version 8.0\n.target sm_80\n.address_size 64\n.entry k(.param .u64 x) {\n\
                  .reg .b64 p; .reg .f32 v; ld.param.u64 p, [x]; sin.approx.f32 v, 0f3F800000;\n\
                  st.f32 [p], v; ret; }\n";
    let run = |flags: &str| {
        let mut run = command(&format!("run - {flags} --launch"));
        let ran = feed(run.arg(&launch), kernel.as_bytes());
        (ran.code, ran.stdout.contains("[approximate]"), ran.stdout.contains("error["))
    };
    let all = ["", "--allow approximate", "--deny approximate"].map(run);
    assert_eq!(all, [(0, true, false), (0, false, false), (1, true, true)]);
}

#[test]
fn a_wrong_code_is_a_fault_of_usage() {
    for (arguments, cause) in [
        ("check - --allow asm-efects", "did you mean `asm-effects`?"),
        ("matrix - --deny ASM_EFFECTS", "did you mean `asm-effects`?"),
        ("run - --launch x --deny qqq", "no diagnostic has this code"),
        ("check - --allow hazard --deny hazard", "`hazard` is given to both"),
    ] {
        let ran = on(arguments, "");
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}
