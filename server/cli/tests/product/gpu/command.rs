//! `run --on gpu`

use super::{ADD, Double, add_launch, hanging, named};
use crate::binary::{Ran, command, feed, store_with};
use ptx_explorer_install::Tool;
use ptx_explorer_launch::gpu::runs_on;
use ptx_explorer_ptx::{Sm, SmKind};
use ptx_explorer_sim::limits::{LOCAL_BYTES, PRINTED_BYTES};
use ptx_explorer_toolchain::{Depth, Ptxas};
use serde_json::{Value, json};
use std::{fs, process::Command};

const IR: &str = "--llvm 22 --json";

fn ptx(heading: &str) -> String {
    format!(
        "// by hand\n.version 8.0\n.target sm_90\n.address_size 64\n.visible .entry {heading}\n{{ ret; }}\n"
    )
}

fn assert_ends(ran: &Ran, outcome: &str, said: &str) {
    assert_eq!(
        (ran.code, &ran.json()["outcome"]),
        (i32::from(outcome != "completed"), &json!(outcome)),
        "{}",
        ran.stdout
    );
    assert!(ran.json()["diagnostics"].to_string().contains(said), "{said}: {}", ran.stdout);
}

#[test]
fn a_run_says_where_it_ran_and_each_repeat_starts_afresh() {
    let double = Double::new().with("CUDA", 12_080);
    let ran = double.run(IR, ADD, &add_launch());
    assert_ends(&ran, "completed", "lowered for PTX 8.7, not 9.0");
    let result = ran.json();
    assert_eq!(
        (&result["on"], &result["buffers"]["out"]),
        (&json!("gpu"), &json!("110000001200000003000000"))
    );
    assert_eq!(result["diagnostics"].as_array().unwrap().len(), 1);
    let gpu = &result["gpu"];
    assert_eq!(
        [&gpu["device"]["name"], &gpu["llvm"], &gpu["log"]],
        ["Test Double 0", "22.1.2", "compiled .version 8.7"]
    );
    assert!(gpu["driver"].as_str().unwrap().ends_with("CUDA 12.8"));
    assert_eq!((&gpu["milliseconds"], &gpu["repeats"]), (&json!(0.5), &json!(5)));

    let said = double.run("--llvm 22 --repeats 2", ADD, &add_launch()).stdout;
    assert!(
        said.contains("device: Test Double 0 (sm_90)")
            && said.contains("4.625 ms, the median of 2"),
        "{said}"
    );
    assert!(said.contains("17 18 3"), "{said}");
}

#[test]
fn all_of_a_launch_reaches_the_driver_and_ptx_needs_no_llvm() {
    let double = Double::new();
    let source = ptx(
        "k(.param .align 64 .b8 a[128],\n.param .align 64 .b8 b[128],\n.param .u64 c,\n.param .u8 d,\n\
                      .param .b16 e,\n.param .f64 f,\n.param .align 4 .b8 g[4])\n.reqntid 64, 2",
    );
    let launch = json!({"grid": [16, 3, 2], "cluster": [16], "shared_bytes": 200_000,
        "buffers": {"none": {"count": 0}, "tensor": {"count": 4096}},
        "args": [
            {"tensor_map": {"buffer": "tensor", "offset": 256, "type": "tf32_ftz", "dims": [32, 16], "strides": [256],
                "box": [16, 8], "element_strides": [1, 2], "swizzle": "64B", "oob_fill": "nan"}},
            {"tensor_map": {"buffer": "tensor", "mode": "im2col", "type": "bf16", "dims": [32, 3, 4, 1],
                "lower": [-1, 0], "upper": [0, -2], "channels": 32, "pixels": 30}},
            {"buffer": "tensor", "offset": 4}, {"i8": -2}, {"f16": 1.5}, {"f64": -2}, {"hex": "01020304"}]});
    fs::write(double.path("k.ptx"), format!("\u{feff}{}", source.replace('\n', "\r\n"))).unwrap();
    fs::write(double.path("l.json"), launch.to_string()).unwrap();
    let mut run = command("run k.ptx --on gpu --launch l.json --repeats 1 --offline --json");
    assert_ends(
        &feed(double.behind(&mut run).env("PTX_EXPLORER_HOME", double.path("empty")), b""),
        "completed",
        "",
    );

    let tensor = 2u64 << 32;
    assert_eq!(
        double.calls("tile"),
        [json!({"call": "tile", "type": 12, "address": tensor + 256, "dims": [32, 16],
        "strides": [256], "box": [16, 8], "element_strides": [1, 2], "interleave": 0, "swizzle": 2, "fill": 1})]
    );
    assert_eq!(
        double.calls("im2col"),
        [json!({"call": "im2col", "type": 9, "address": tensor, "dims": [32, 3, 4, 1],
        "strides": [64, 192, 768], "lower": [-1, 0], "upper": [0, -2], "channels": 32, "pixels": 30,
        "element_strides": [1, 1, 1, 1], "interleave": 0, "swizzle": 0, "fill": 0})]
    );
    let launched = &double.calls("launch")[0];
    let shapes = ["grid", "block", "cluster", "shared"].map(|field| &launched[field]);
    assert_eq!(json!(shapes), json!([[16, 3, 2], [64, 2, 1], [16, 1, 1], 200_000]));
    let (tile, im2col) = ("02".repeat(128), "04".repeat(128));
    assert_eq!(
        launched["args"],
        format!("{tile} {im2col} 0400000002000000 fe 003e 00000000000000c0 01020304 ")
    );
}

#[test]
fn what_does_not_fit_is_never_launched() {
    let double = Double::new();
    let with = |field: &str, value: Value| {
        let mut launch = add_launch();
        launch[field] = value;
        launch
    };
    let by_hand = ptx("add(.param .u64 p,\n.param .u32 n)\n.maxntid 32");
    for (launch, outcome, said) in [
        (with("args", json!([{"buffer": "out"}])), "fault", "has 2 parameters"),
        (with("args", json!([{"buffer": "out"}, {"i64": 1}])), "fault", "`args[1]` is of type i64"),
        (with("args", json!([{"buffer": "out"}, {"f32": 1}])), "fault", "`args[1]` is of type f32"),
        (with("kernel", json!("other")), "fault", "no kernel `other`"),
        (with("shared_bytes", json!(232_000)), "fault", "gives a block 232448"),
        (with("buffers", json!({"out": {"count": 1u64 << 40}})), "limit", "at most 64 MiB"),
    ] {
        assert_ends(&double.run(IR, ADD, &launch), outcome, said);
        assert_ends(&double.run("--json", &by_hand, &launch), outcome, said);
    }
    assert_ends(&double.run("--json", &by_hand, &with("block", json!(33))), "fault", "allows 32");
    assert_ends(&double.run(IR, "define", &add_launch()), "fault", "llvm-syntax");
    let bad = double.run("--json", &by_hand.replace("ret", "nonsense"), &add_launch());
    assert_ends(&bad, "fault", "cannot compile the PTX");
    assert_eq!(bad.json()["gpu"]["log"], "line 9: no such instruction");
    assert_eq!(double.calls("launch"), [] as [Value; 0]);
}

#[test]
fn what_the_machine_lacks_is_named_and_the_simulator_offered() {
    for (setting, value, flags, said) in [
        ("DEVICES", 0, "", "finds no GPU (CUDA_ERROR_NO_DEVICE"),
        ("CUDA", 11_080, "", "is for CUDA 11.8"),
        ("CUDA", 12_040, "--ptx 86", "too old for PTX 8.6: it reads up to 8.4"),
        ("SM", 80, "", "is an sm_80, and cannot run code for sm_90a"),
        ("SM", 100, "", "is an sm_100, and cannot run code for sm_90a"),
    ] {
        let double = Double::new().with(setting, value);
        let ran = double.run(&format!("{IR} {flags}"), ADD, &add_launch());
        assert_eq!(
            (ran.code, &ran.json()["error"]["code"]),
            (2, &json!("no-gpu")),
            "{}",
            ran.stdout
        );
        assert!(ran.stderr.contains(said) && ran.stderr.contains("--on sim"), "{}", ran.stderr);
    }
    let two = Double::new().with("DEVICES", 2).with("SM", 80);
    assert_eq!(two.run(IR, ADD, &add_launch()).json()["gpu"]["device"]["index"], 1);
    assert_eq!(two.calls("launch")[0]["device"], 1);
    assert!(
        two.run("--llvm 22 --device 2", ADD, &add_launch()).stderr.contains("there is no GPU 2")
    );
}

#[test]
fn without_the_double_there_is_this_machines_driver_or_none() {
    let double = Double::new();
    fs::remove_file(double.path("libcuda.so.1")).unwrap();
    let ran = double.run("--json", &ptx("nothing()"), &json!({}));
    match std::path::Path::new("/proc/driver/nvidia").exists() {
        true => assert!(!ran.stdout.contains("Test Double")),
        false => {
            assert!(ran.code == 2 && ran.json()["error"]["code"] == "no-gpu", "{}", ran.stdout)
        }
    }
}

#[test]
fn each_way_that_a_kernel_ends_is_told() {
    let double = Double::new();
    let run = |kernel, flags| double.run(&format!("{IR} {flags}"), &named(kernel), &add_launch());
    assert_ends(
        &run("misaligned", ""),
        "fault",
        "not aligned as its instruction needs (CUDA_ERROR_MISALIGNED_ADDRESS",
    );
    assert_ends(&run("endless", "--gpu-time 1"), "limit", "had not ended after 1s");
    assert_ends(&run("chatters", ""), "limit", "printed more than 1 MiB");
    assert_ends(&run("second_faults", ""), "completed", "in a later one an address is not aligned");
    assert_ends(&run("unsteady", ""), "completed", "left other bytes than the first");
    assert_eq!(run("greets", "").json()["printed"], "hello\n");
    let crashed = run("crashes", "");
    assert!(
        crashed.code == 2 && crashed.stderr.contains("drives the GPU died"),
        "{}",
        crashed.stderr
    );
}

#[test]
fn compare_shows_the_first_byte_in_which_the_simulator_differs() {
    let (double, flags) = (Double::new(), format!("{IR} --compare"));
    let same = double.run(&flags, ADD, &add_launch());
    assert_eq!((same.code, &same.json()["comparison"]["agrees"]), (0, &json!(true)));
    // The double adds, whatever the kernel says: 1 | 16 is 1 + 16, but 18 | 16 is not 18 + 16.
    let mut launch = add_launch();
    launch["buffers"]["out"]["fill"] = json!([1, 18]);
    let other = double.run(&flags, &ADD.replace("= add", "= or"), &launch);
    assert_eq!(
        (other.code, &other.json()["comparison"]["first_difference"]["offset"]),
        (1, &json!(4))
    );
}

#[test]
fn a_kernel_that_is_proven_to_hang_is_launched_only_with_the_flag() {
    let double = Double::new();
    let refused = double.run(IR, &hanging(), &add_launch());
    assert_ends(&refused, "hang", "was not launched");
    assert_eq!((&refused.json()["on"], double.calls("launch").len()), (&json!("sim"), 0));
    let forced = double.run(
        &format!("{IR} --launch-even-if-it-hangs --gpu-time 1"),
        &hanging(),
        &add_launch(),
    );
    assert_ends(&forced, "limit", "had not ended");
}

#[test]
fn ptx_is_simulated_first_and_compared_as_ir_is() {
    let double = Double::new();
    let hanging = ptx("k()").replace("ret;", "bar.sync 1, 64;");
    assert_ends(&double.run("--json", &hanging, &json!({})), "hang", "was not launched");
    assert!(double.calls("launch").is_empty());
    let compared = double.run("--json --compare", &ptx("nothing()"), &json!({}));
    assert_eq!((compared.code, &compared.json()["comparison"]["agrees"]), (0, &json!(true)));
}

#[test]
fn the_driver_is_loaded_and_not_a_toolkits_stub_beside_it() {
    let double = Double::new();
    fs::write(double.path("stub.c"), "int cuInit(unsigned flags) { return 34; }").unwrap();
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "stub.c", "-o", "libcuda.so"]).current_dir(double.path(""));
    assert!(compile.status().unwrap().success());
    assert_ends(&double.run("--json", &ptx("nothing()"), &json!({})), "completed", "");
}

#[test]
fn an_error_that_no_driver_has_yet_is_told_by_its_number() {
    let ran = Double::new().run("--json", &ptx("novel()"), &json!({}));
    assert_eq!(ran.code, 2, "{}", ran.stdout);
    assert!(ran.stderr.contains("error 54321 from cuCtxSynchronize"), "{}", ran.stderr);
}

#[test]
fn a_kernel_gets_the_stack_and_the_printf_that_the_simulator_allows() {
    let growing = ptx("k()").replace("ret;", "alloca.u64 %rd1, %rd2, 16; ret;");
    let limits = |double: Double, source: &str, said: &str| {
        assert_ends(&double.run("--json", source, &json!({})), "completed", said);
        let launched = &double.calls("launch")[0];
        ["stack", "printf"].map(|limit| launched[limit].as_u64().unwrap())
    };
    let [stack, printf] = limits(Double::new(), &growing, "");
    assert_eq!(stack, LOCAL_BYTES);
    assert!(printf > PRINTED_BYTES as u64);
    let small = Double::new().with("STACK", 100_000);
    assert_eq!(limits(small, &growing, "gives each thread 64 KiB of stack")[0], 64 << 10);
    assert_eq!(limits(Double::new(), &ptx("k()"), "")[0], 1 << 10);
}

#[test]
fn a_target_fits_the_devices_for_which_ptxas_builds_it() {
    let ptxas = Ptxas(store_with(Tool::Ptxas).ptxas().unwrap());
    for target in ["90a", "100f", "101", "101a", "101f", "103f", "110a", "110f", "120a", "120f"] {
        let source = ptx("k()").replace("8.0", "9.0").replace("sm_90", &format!("sm_{target}"));
        for device in [90, 100, 103, 110, 120, 121] {
            let own = Sm::new(device, SmKind::Architecture);
            let builds = ptxas.errors(&source, own, Depth::Program).unwrap().is_empty();
            let fits = runs_on(target.parse().unwrap(), Sm::new(device, SmKind::Plain));
            assert_eq!(fits, builds, "{target} on {device}");
        }
    }
    let thor = Double::new().with("SM", 110);
    assert_ends(&thor.run(&format!("{IR} --sm 101a"), ADD, &add_launch()), "completed", "");
}

#[test]
fn the_driver_makes_debug_code_only_of_a_debug_build() {
    for (unit, is_debug) in [
        ("isOptimized: true, emissionKind: LineTablesOnly", 0),
        ("isOptimized: false, emissionKind: FullDebug", 1),
    ] {
        let ir = format!(
            "{}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, {unit})
!1 = !DIFile(filename: \"k.py\", directory: \"\")
!2 = !{{i32 2, !\"Debug Info Version\", i32 3}}
!3 = distinct !DISubprogram(name: \"add\", file: !1, type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !0)",
            ADD.replace("%n) {", "%n) !dbg !3 {")
        );
        let double = Double::new();
        let ran = double.run(IR, &ir, &add_launch());
        assert_eq!(double.calls("compile")[0]["debug"], is_debug, "{}", ran.stdout);
        assert_eq!(ran.stdout.contains("debug-build"), is_debug == 1);
    }
}

#[test]
fn cuda_is_compiled_and_fitted_to_an_older_driver() {
    store_with(Tool::Cuda);
    let source = "extern \"C\" __global__ void add(int* p, int n) { p[threadIdx.x] += n; }";
    let ran = Double::new().with("CUDA", 12_080).run("--sm 80 --json", source, &add_launch());
    assert_ends(&ran, "completed", "given as PTX 8.7, not 9.2");
    let gpu = &ran.json()["gpu"];
    assert_eq!([&gpu["sm"], &gpu["log"]], ["sm_80", "compiled .version 8.7"]);
}

#[test]
fn a_gpus_values_are_held_against_those_expected_and_saved() {
    let (double, mut launch) = (Double::new(), add_launch());
    fs::write(double.path("want.bin"), [17u32, 19, 3].map(u32::to_le_bytes).concat()).unwrap();
    launch["buffers"]["out"]["expect"] = json!({"file": "want.bin"});
    let ran = double.run("--llvm 22 --json --save got", ADD, &launch);
    assert_ends(&ran, "mismatch", "`out[1]`: 18, expected 19");
    assert_eq!(
        (&ran.json()["on"], &ran.json()["comparison"]["agrees"]),
        (&json!("gpu"), &json!(true))
    );
    assert!(fs::read(double.path("got/out.npy")).unwrap().ends_with(&[18, 0, 0, 0, 3, 0, 0, 0]));
}
