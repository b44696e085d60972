//! Options, panes, linked lines and lit tests.

use super::{RELEASES, Real, assert_none, sample};
use crate::binary::{PROGRAM, feed, store_with};
use ptx_explorer_install::Tool;
use serde_json::{Value, json};
use std::{fs, process::Command};

/// Every option has something to change here.
const KERNEL: &str = r#"@tile = internal addrspace(3) global [64 x float] undef
declare float @__nv_expf(float)
define ptx_kernel void @k(ptr addrspace(1) %out, i32 %i, float %x, float %y) !dbg !3 {
  %slot = alloca float
  store float %x, ptr %slot
  %at = getelementptr [64 x float], ptr addrspace(3) @tile, i32 0, i32 %i
  %v = load volatile float, ptr addrspace(3) %at, !dbg !5
  %a = fmul float %v, %y
  %b = fadd float %a, %x
  %c = fmul contract float %b, %y
  %d = fadd contract float %c, %x
  %e = fdiv float %d, %y
  %f = call float @__nv_expf(float %e), !dbg !5
  %g = call float @twice(float %f), !dbg !5
  store float %g, ptr addrspace(1) %out
  ret void
}
define internal float @twice(float %x) {
  %r = fadd float %x, %x
  ret float %r
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: DebugDirectivesOnly)
!1 = !DIFile(filename: "k.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 7, scope: !3)
"#;

fn module(ir: &str, llvm: u32, options: &Value) -> Value {
    json!({ "ir": ir, "llvm": llvm, "sm": "sm_80", "options": options })
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

#[test]
fn each_option_changes_the_ptx_on_every_release_and_leaves_no_trace() {
    let (real, mut faults) = (Real::start(), Vec::new());
    type Sign = fn(&str, &str) -> bool;
    let options: [(Value, Sign); 9] = [
        (json!({ "opt_level": 0 }), |plain, ptx| ptx != plain),
        (json!({ "optimise": true }), |_, ptx| !ptx.contains("twice")),
        (json!({ "fma": true }), |_, ptx| ptx.matches("fma.rn").count() == 2),
        (json!({ "fma": false }), |_, ptx| !ptx.contains("fma.rn")),
        (json!({ "ftz": true }), |_, ptx| ptx.contains("div.rn.ftz")),
        (json!({ "fast_math": true }), |_, ptx| ptx.contains("div.approx")),
        (json!({ "strip_debug": true }), |_, ptx| !ptx.contains(".loc\t")),
        (json!({ "libdevice": true }), |_, ptx| {
            ptx.contains("ex2.approx") && !ptx.contains(".extern")
        }),
        (json!(null), |_, ptx| ptx.contains("mov.u32") || ptx.contains("mov.b32")),
    ];
    for llvm in RELEASES {
        let mut round = 0;
        // A comment keeps the cache from answering.
        let mut lower = |options: &Value| {
            round += 1;
            let mut request = module(&format!("{KERNEL}; {round}"), llvm, options);
            if options.is_null() {
                (request["options"], request["short_ptr"]) = (json!({}), true.into());
            }
            let (_, lowered) = real.post("lower", llvm, &request);
            lowered["ptx"]
                .as_str()
                .map_or_else(|| panic!("{llvm} {options} {lowered}"), str::to_owned)
        };
        let plain = lower(&json!({}));
        for (options, shows) in &options {
            let ptx = lower(options);
            let is_changed = ptx != plain && shows(&plain, &ptx);
            faults.extend((!is_changed).then(|| format!("{options} does nothing on {llvm}")));
            faults
                .extend((lower(&json!({})) != plain).then(|| format!("{options} leaks on {llvm}")));
        }
    }
    assert_none(&faults);
}

#[test]
fn lines_are_linked_without_changing_the_code() {
    let real = Real::start();
    let inspect = |links| {
        let module = module(KERNEL, 22, &json!({ "libdevice": true }));
        real.post(
            "inspect",
            22,
            &json!({ "module": module, "ir": true, "sass": true, "links": links }),
        )
        .1
    };
    let (linked, plain) = (inspect(true), inspect(false));
    for pane in ["ir", "ptx", "sass"] {
        assert_eq!(linked[pane]["text"], plain[pane]["text"]);
    }
    let origin = |pane: &str, word: &str| {
        let at = text(&linked[pane]["text"]).lines().position(|line| line.contains(word)).unwrap();
        linked[pane]["origins"][at].as_u64().unwrap() as usize
    };
    assert_eq!(
        [origin("ir", "fdiv"), origin("ptx", "div.rn"), origin("ptx", "ld.volatile")],
        [12, 12, 7]
    );
    let from = text(&linked["ptx"]["text"]).lines().nth(origin("sass", "LDS") - 1).unwrap();
    assert!(from.contains("ld.volatile.shared"), "{from}");
    let kernel =
        linked["resources"].as_array().unwrap().iter().find(|one| one["function"] == "k").unwrap();
    assert_eq!(kernel["shared"], 256);
    assert!(kernel["registers"].as_u64().unwrap() > 4);
}

#[test]
fn an_error_of_ptxas_lands_on_its_line_of_ir() {
    let ir = "define void @f() {\n  fence seq_cst\n  call void asm sideeffect \"nonesuch;\", \"\"()\n  ret void\n}";
    let request = json!({ "module": module(ir, 22, &json!({})), "ptxas": true });
    let (_, real) = Real::start().post("inspect", 22, &request);
    assert_eq!((&real["assembles"], &real["diagnostics"][0]["line"]), (&false.into(), &3.into()));
}

/// Runs a script with LLVM 22's programs, NVIDIA's and ours on the path, beside `module.ll`.
fn shell(script: &str, module: &str) -> crate::binary::Ran {
    let (store, folder) = (store_with(Tool::LlvmDev(22)), tempfile::tempdir().unwrap());
    let llc = store.llc(22).unwrap();
    let programs = [
        llc.clone(),
        llc.with_file_name("../libexec/llvm/FileCheck"),
        store.ptxas().unwrap(),
        PROGRAM.into(),
    ];
    let folders = programs.map(|program| program.parent().unwrap().display().to_string());
    fs::write(folder.path().join("module.ll"), module).unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-eo", "pipefail", "-c", script]).current_dir(folder.path());
    feed(bash.env("PATH", format!("{}:{}", folders.join(":"), std::env::var("PATH").unwrap())), b"")
}

#[test]
fn each_panes_command_gives_its_text() {
    let real = Real::start();
    for options in
        [json!({}), json!({ "optimise": true, "ftz": true, "fma": true, "libdevice": true })]
    {
        let request = json!({ "module": module(KERNEL, 22, &options), "ir": true, "sass": true });
        let (_, panes) = real.post("inspect", 22, &request);
        for pane in ["ir", "ptx", "sass"].map(|pane| &panes[pane]) {
            let ran = shell(text(&pane["command"]), KERNEL);
            let code = |all: &str| -> Vec<String> {
                // `opt` copies its `-mcpu` into attribute groups.
                let noise = ["ModuleID", "source_filename", "attributes #"];
                let is_code =
                    |line: &&str| !line.is_empty() && !noise.iter().any(|word| line.contains(word));
                let words = |line: &str| {
                    line.split_whitespace().filter(|word| !word.starts_with('#')).collect()
                };
                all.lines().filter(is_code).map(words).collect()
            };
            assert_eq!(
                code(&ran.stdout),
                code(text(&pane["text"])),
                "{}: {}",
                pane["command"],
                ran.stderr
            );
        }
    }
}

/// Exports a lit test, runs it as lit would, and gives it.
fn passing_lit_test(real: &Real, ir: &str, options: &Value) -> String {
    let mut request = module(ir, 22, options);
    request["sm"] = "sm_90".into();
    let (_, reply) = real.post("lit", 22, &request);
    let test = text(&reply["ptx"]);
    let runs: Vec<_> = test.lines().filter_map(|line| Some(line.split_once("RUN:")?.1)).collect();
    assert_eq!(runs.len(), 4, "{test}");
    let script =
        runs.join("\n").replace("%if ptxas %{", "").replace("%}", "").replace("%s", "module.ll");
    let script = script.replace("%ptxas-verify", "ptxas -c -o /dev/null -");
    let ran = shell(&script, test);
    assert_eq!(ran.code, 0, "{}\n{}", ran.stderr, runs.join("\n"));
    assert_ne!(shell(&script, &test.replace(": ret;", ": trap;")).code, 0);
    test.into()
}

#[test]
fn a_lit_test_passes_filecheck_and_can_fail() {
    let real = Real::start();
    let fragment = "%r = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %x, i32 1, i32 0)".into();
    let others = ["cuda-hopper-O2", "cuda-objects-O2", "rust-O3", "rust-O3-g"]
        .map(|name| sample(&format!("frontends/{name}.ll")));
    for (at, ir) in [KERNEL.into(), fragment].into_iter().chain(others).enumerate() {
        passing_lit_test(&real, &ir, &json!({ "optimise": at == 0 }));
    }
}

#[test]
fn a_lit_test_keeps_every_comment_but_the_old_directives() {
    let kept =
        ["; TODO: widen", "; FIXME: CHECK this", "; NOTE: ours", "; SAFETY: none", "; PTX: 8"];
    let dropped =
        ["; XFAIL: *", "; OLD: x1", "; OLD-NEXT: x2", "; CHECK-COUNT-2: x3", ";CHECK: x4"];
    let ir = format!(
        r#"; RUN: llc < %s | FileCheck %s --check-prefixes=CHECK,OLD
{}
{}
; TODO: say why CHECK-NOT: ret and a dry RUN: fail
@text = addrspace(1) constant [9 x i8] c"CHECK: %d"
define internal ptx_kernel void @k() "nvvm.maxntid"="64" {{
DRYRUN:
  call void asm sideeffect "{{{{ RUN: }}}}", ""()
  ret void
}}
"#,
        kept.join("\n"),
        dropped.join("\n")
    );
    let real = Real::start();
    let test = passing_lit_test(&real, &ir, &json!({}));
    let has = |line: &str| test.lines().any(|one| one == line);
    assert!(kept.into_iter().all(has) && !dropped.into_iter().any(has), "{test}");
    assert!(test.contains("; TODO: say why CHECK-NOT") && has("; CHECK: .maxntid 64"), "{test}");
    let again = passing_lit_test(&real, &test, &json!({}));
    assert_eq!(again.replace('\n', ""), test.replace('\n', ""));
}

#[test]
fn a_loop_with_locations_lowers_without_its_debug_information() {
    let ir = sample("frontends/cuda-reduce-O2-g.ll");
    assert!(ir.contains("!llvm.loop"));
    let request = json!({ "module": module(&ir, 22, &json!({ "strip_debug": true })) });
    let (_, lowered) = Real::start().post("inspect", 22, &request);
    assert!(!text(&lowered["ptx"]["text"]).contains(".loc\t"));
}

#[test]
fn line_information_changes_no_instruction_and_a_debug_build_says_what_it_is() {
    let real = Real::start();
    let inspect = |ir: &str, strip_debug: bool| {
        let module = module(ir, 22, &json!({ "strip_debug": strip_debug }));
        let request = json!({ "module": module, "sass": true, "links": !strip_debug });
        real.post("inspect", 22, &request).1
    };
    let triton = sample("frontends/triton-add.ll");
    let (lined, bare) = (inspect(&triton, false), inspect(&triton, true));
    assert!(text(&lined["ptx"]["text"]).contains(".target sm_80, debug"));
    assert_eq!(
        [&lined["encodings"], &lined["resources"]],
        [&bare["encodings"], &bare["resources"]]
    );
    let sass = &lined["sass"];
    let store = text(&sass["text"]).lines().position(|line| line.contains("STG")).unwrap();
    let origin = sass["origins"][store].as_u64().unwrap() as usize;
    assert!(text(&lined["ptx"]["text"]).lines().nth(origin - 1).unwrap().contains("st.global"));
    let words = |all: &str| all.split_whitespace().collect::<String>();
    assert_eq!(words(&shell(text(&sass["command"]), &triton).stdout), words(text(&sass["text"])));

    let unoptimised = triton.replace("isOptimized: true", "isOptimized: false");
    let debug = inspect(&unoptimised.replace("LineTablesOnly", "FullDebug"), false);
    assert_ne!(debug["encodings"], bare["encodings"]);
    assert!(debug["diagnostics"].to_string().contains("debug-build"));
}
