//! A run links the functions that its module calls of libdevice.

use crate::{
    binary::{Ran, command, feed, run_bare, store_with},
    http::Server,
};
use ptx_explorer_install::Tool;
use serde_json::json;
use std::fs;
use tempfile::TempDir;

/// The sine of a large number needs a table and a helper. libdevice has a `@.str` of its own.
const MATHS: &str = r#"@.str = private constant [2 x i8] c"a\00"
declare float @__nv_expf(float) #0
declare double @__nv_sin(double)
declare float @__nv_modff(float, ptr)
declare float @llvm.nvvm.fma.rn.f(float, float, float)

define ptx_kernel void @k(ptr %out, ptr %whole) {
  %e = call float @__nv_expf(float 1.0)
  store float %e, ptr %out
  %sine = call double @__nv_sin(double 1.0e22)
  %narrow = fptrunc double %sine to float
  %second = getelementptr float, ptr %out, i32 1
  store float %narrow, ptr %second
  %part = call float @__nv_modff(float 2.5, ptr %whole)
  ret void
}
attributes #0 = { nounwind }
"#;

/// With a launch that gives `modff` so many numbers to write to.
fn folder(module: &str, room: u32) -> (TempDir, String) {
    store_with(Tool::Ptxas);
    store_with(Tool::Llvm(23));
    let wanted = [std::f32::consts::E, 1e22_f64.sin() as f32];
    let launch = json!({
        "block": 1,
        "buffers": {
            "out": {"type": "f32", "count": 2, "expect": wanted, "rtol": 1e-6},
            "whole": {"type": "f32", "count": room, "expect": 2},
        },
        "args": [{"buffer": "out"}, {"buffer": "whole"}],
    });
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("module"), module).unwrap();
    fs::write(folder.path().join("launch"), launch.to_string()).unwrap();
    let arguments = format!("run {0}/module --launch {0}/launch --json", folder.path().display());
    (folder, arguments)
}

fn run(module: &str, room: u32) -> Ran {
    let (_folder, arguments) = folder(module, room);
    crate::binary::run(&arguments)
}

#[test]
fn ir_and_ptx_get_the_values_of_libdevice() {
    let ir = run(MATHS, 1);
    assert_eq!(ir.code, 0, "{}{}", ir.stdout, ir.stderr);
    let ptx = feed(&mut command("lower -"), MATHS.as_bytes()).stdout;
    assert!(ptx.contains(".extern .func"), "{ptx}");
    assert_eq!(run(&ptx, 1).json()["buffers"], ir.json()["buffers"]);
}

#[test]
fn a_fault_in_libdevice_is_at_the_declaration_and_at_the_call() {
    let result = run(&MATHS.replace('\n', "\r\n"), 0).json();
    let fault = &result["diagnostics"][0];
    let lines = fault["places"].as_array().unwrap().iter().map(|place| &place["line"]);
    assert_eq!(json!([fault["code"], Vec::from_iter(lines)]), json!(["out-of-bounds", [4, 14]]));
}

#[test]
fn a_function_that_cannot_be_had_is_unsupported() {
    let unknown = run(&MATHS.replace("__nv_sin", "__nv_sine"), 1).json();
    assert!(unknown["diagnostics"][0]["message"].as_str().unwrap().contains("`__nv_sine`"));
    let (_folder, arguments) = folder(MATHS, 1);
    let offline = run_bare(&arguments);
    assert_eq!((offline.code, &offline.json()["outcome"]), (1, &json!("unsupported")));
    assert!(offline.stderr.contains("libdevice is not linked"), "{}", offline.stderr);
}

#[test]
fn the_route_moves_no_line_and_gives_what_llvm_and_ptxas_take() {
    let (_folder, server) = (folder(MATHS, 1), Server::with(""));
    let ptx = feed(&mut command("lower -"), MATHS.as_bytes()).stdout;
    for module in [MATHS, &ptx] {
        let (_, linked) = server.request("POST /api/libdevice", &json!({"ir": module}).to_string());
        let linked = linked["ir"].as_str().unwrap();
        assert_eq!(linked.lines().count(), module.lines().count());
        let sass = feed(&mut command("lower - --emit sass"), linked.as_bytes());
        assert_eq!(sass.code, 0, "{}", sass.stderr);
    }
}
