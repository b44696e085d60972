//! `check`, `matrix`, `compare` and `asm` on the command line.

use super::{root, sample};
use crate::binary::{ELECT, Ran, command, feed, run, run_bare, store_with};
use ptx_explorer_install::Tool;
use serde_json::json;
use std::process::Command;

pub fn on(arguments: &str, ir: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(arguments), ir.as_ref())
}

fn report(name: &str) -> String {
    root().join(format!("samples/reports/{name}.ll")).display().to_string()
}

#[test]
fn check_needs_no_llvm_and_gives_the_place_the_cause_and_the_way_out() {
    let arguments = format!("check {} --llvm 18 --sm 80", report("syncthreads-old-name"));
    let ran = run_bare(&arguments);
    assert_eq!(ran.code, 1);
    for part in
        ["error[removed]", "syncthreads-old-name.ll:6:", "^^^", "help:", "barrier0", "1 error"]
    {
        assert!(ran.stdout.contains(part), "{part}: {}", ran.stdout);
    }
    let first = &run_bare(&format!("{arguments} --json")).json()["diagnostics"][0];
    assert_eq!(
        [&first["severity"], &first["code"], &first["line"]],
        [&json!("error"), &json!("removed"), &json!(6)]
    );
    assert!(first["column"].is_u64() && first["message"].is_string() && first["help"].is_string());
    assert_eq!(run_bare(&format!("check {}", report("ok-pure-asm-laneid"))).code, 0);
    assert_eq!(run("check absent.ll").code, 2);
}

#[test]
fn a_fix_leaves_the_rest_of_the_text_as_it_was() {
    let module = |attribute| {
        format!("\u{feff}; é\r\ndefine  void @f(ptr {attribute} %p) {{\r\n\tret void ; end\r\n}}")
    };
    let ran = on("check - --llvm 19 --fix", module("captures(none)"));
    assert_eq!((ran.code, ran.stdout), (0, module("nocapture")));
}

#[test]
fn a_guess_is_applied_only_when_asked_for() {
    let ir = sample("reports/shfl-without-sync.ll");
    let plain = on("check - --llvm 17 --sm 86 --fix", &ir);
    assert_eq!((plain.code, &plain.stdout), (1, &ir));
    let guessed = on("check - --llvm 17 --sm 86 --fix --guess", &ir);
    assert!(guessed.code == 0 && guessed.stdout.contains("shfl.sync.down"), "{}", guessed.stdout);
}

#[test]
fn a_diagnostic_names_the_front_ends_line_and_the_demangled_function() {
    let ir = sample("frontends/cuda-hopper-O0-g.ll")
        .replace("@llvm.nvvm.read.ptx.sreg.tid.x", "@llvm.nvvm.tid");
    let all = on("check - --llvm 22 --sm 90 --ptx 80 --json", ir).json();
    let error = all["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .find(|one| one["severity"] == "error")
        .unwrap();
    assert!(error["source"]["file"].as_str().unwrap().contains("src/"), "{error}");
    assert!(
        error["source"]["line"].is_u64() && !error["function"].as_str().unwrap().starts_with("_Z"),
        "{error}"
    );
}

#[test]
fn many_files_are_reported_for_ci() {
    let files = format!(
        "check {} {} --llvm 19 --sm 90",
        report("fence-old-llvm"),
        report("libdevice-not-linked")
    );
    let github = run(&format!("{files} --format github")).stdout;
    let starts: Vec<_> = github.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(starts, ["::error", "::warning"], "{github}");
    assert!(github.contains("fence-old-llvm.ll,line=4,"), "{github}");
    let sarif = run(&format!("{files} --format sarif")).json();
    let results = &sarif["runs"][0]["results"];
    assert_eq!([&sarif["version"], &results[1]["ruleId"]], ["2.1.0", "libdevice"]);
    assert_eq!(results[0]["locations"][0]["physicalLocation"]["region"]["startLine"], 4);
    assert_eq!(run(&format!("{files} --json")).json()["diagnostics"].as_array().unwrap().len(), 2);
}

#[test]
fn sarif_doubles_braces_and_gives_paths_as_uris() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a b#1.ll");
    std::fs::write(&file, "define i32 @f({i32, i1} %x) {\n  ret i32 %x\n}\n").unwrap();
    let result = |path: &std::path::Path| {
        let mut check = command("check --format sarif");
        feed(check.arg(path).current_dir(&folder), b"").json()["runs"][0]["results"][0].clone()
    };
    let uri =
        |path| result(path)["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].clone();
    assert_eq!(uri("a b#1.ll".as_ref()), "a%20b%231.ll");
    let absolute = url::Url::parse(uri(&file).as_str().unwrap()).unwrap();
    assert_eq!((absolute.scheme(), absolute.to_file_path()), ("file", Ok(file.clone())));
    let message = result(&file)["message"]["text"].to_string();
    assert!(message.contains("{{ i32, i1 }}"), "{message}");
}

#[test]
fn what_is_not_ir_is_named() {
    let said = |text: &str| on("check -", text).stdout;
    assert!(said("p[threadIdx.x] = 0;").contains("a piece of CUDA C++"));
    assert!(said(&format!("@g = global {} i32", "[1 x ".repeat(100_000))).contains("error[limit]"));
}

#[test]
fn a_run_line_gives_the_target() {
    let test = format!("; RUN: llc < %s -mcpu=sm_80 -mattr=+ptx70 | FileCheck %s\n{ELECT}");
    assert!(on("check -", &test).stdout.contains("for sm_80 with PTX 7.0"));
    assert_eq!(on("check - --sm 90", &test).code, 0);
}

#[test]
fn bitcode_is_opened_through_llvm() {
    let opt = store_with(Tool::LlvmDev(22)).llc(22).unwrap().with_file_name("opt");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("elect.bc");
    assert_eq!(feed(Command::new(opt).arg("-o").arg(&path), ELECT.as_bytes()).code, 0);
    assert!(feed(command("check --llvm 22 --sm 80").arg(&path), b"").stdout.contains("sm-too-old"));
    let cut = on("check - --llvm 22", &std::fs::read(&path).unwrap()[..200]);
    assert!(cut.stderr.contains("cannot read this bitcode"), "{}", cut.stderr);
}

#[test]
fn the_matrix_is_confirmed_by_every_release() {
    let ran = on("matrix - --sm 80 --confirm --json", sample("reports/fence-old-llvm.ll"));
    let matrix = ran.json();
    for (cell, llvm) in matrix["releases"].as_array().unwrap().iter().zip(15..) {
        assert_eq!(
            (&cell["llvm"], cell["standing"] != "fails"),
            (&json!(llvm), llvm >= 20),
            "{cell}"
        );
        assert_eq!(cell["real"]["lowers"], llvm >= 20, "{cell}");
    }
    assert_eq!((ran.code, &matrix["releases"][8]["llvm"]), (1, &json!(23)));
    assert_eq!(on("matrix - --json", ELECT).json()["lowest"], json!({ "sm": "sm_90", "ptx": 80 }));
    let atomic =
        "define float @f(ptr %p) {\n%r = atomicrmw fadd ptr %p, float 1.0 seq_cst\nret float %r\n}";
    assert_eq!(on("matrix - --json", atomic).json()["releases"][7]["standing"], "differs");
}

#[test]
fn compare_ignores_register_numbers_and_has_an_exit_status() {
    let divide = "define ptx_kernel void @k(ptr %p, float %a, float %b) {\n%r = fdiv float %a, %b\nstore float %r, ptr %p\nret void\n}";
    let same = on("compare - --llvm 22 --json -- --llvm 23", divide);
    assert_eq!((same.code, &same.json()["same_sass"]), (0, &json!(true)), "{}", same.stdout);
    let other = on("compare - --llvm 22 -- --fast-math", divide);
    assert_eq!(other.code, 1);
    for part in ["-\tdiv.rn.f32", "+\tdiv.approx.f32", "The SASS differs"] {
        assert!(other.stdout.contains(part), "{}", other.stdout);
    }
    assert_eq!(on("compare -", divide).code, 2);
}

#[test]
fn asm_stands_in_for_an_intrinsic_that_a_release_lacks() {
    let ran = run_bare("asm elect.sync --llvm 17");
    assert!(ran.code == 0 && ran.stdout.contains("asm sideeffect \"elect.sync"), "{}", ran.stderr);
    assert_eq!(run_bare("asm elect.sync --llvm 17 --sm 80").code, 1);
    assert_eq!(run_bare("asm nonesuch").code, 2);
}

#[test]
fn every_code_is_documented() {
    use ptx_explorer_source::Code;
    for (page, codes) in
        [("check", Code::OF_CHECK), ("codes", Code::OF_LOWERING), ("codes", Code::OF_RUN)]
    {
        let docs = std::fs::read_to_string(root().join(format!("docs/guide/{page}.md"))).unwrap();
        for code in codes {
            assert!(docs.contains(&format!("| `{code}` | {} |", code.summary())), "{code:?}");
        }
    }
}

#[test]
fn a_command_reads_a_larger_module_than_a_request_holds() {
    let padded = |bytes: usize| format!("{ELECT}\n;{}", " ".repeat(bytes));
    let read = on("check - --llvm 22 --sm sm_90a", padded(17 << 20));
    assert_eq!(read.code, 0, "{}", read.stderr);
    let refused = on("check - --llvm 22 --sm sm_90a", padded(64 << 20));
    assert!(refused.code == 2 && refused.stderr.contains("at most 64 MiB"), "{}", refused.stderr);
}
