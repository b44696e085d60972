//! What clang, rustc and Triton emit, as it stands, with the launches that lie beside it.

use crate::{read, run, run_on, values};
use ptx_explorer_launch::{Element::*, Outcome, RunResult};
use ptx_explorer_sim::Options;
use serde_json::Value;

fn launches() -> Value {
    serde_json::from_str(&read("samples/frontends/launches.json")).unwrap()
}

/// Runs a launch on each of its files, after `edit`.
fn edited_runs(name: &str, edit: impl Fn(String) -> String) -> Vec<RunResult> {
    let all = launches();
    let files = all[name]["files"].as_array().unwrap().iter();
    let texts = files.map(|file| read(&format!("samples/frontends/{}", file.as_str().unwrap())));
    texts.map(|ir| run(&edit(ir), all[name]["launch"].clone())).collect()
}

/// The run of a launch's first file. Its other files must end in the same way, and as quietly.
fn launched(name: &str) -> RunResult {
    let mut runs = edited_runs(name, |ir| ir).into_iter();
    let first = runs.next().unwrap();
    for other in runs {
        assert_eq!((other.outcome, &other.printed), (first.outcome, &first.printed), "{name}");
        if first.outcome == Outcome::Completed {
            for buffer in first.buffers.keys() {
                assert_eq!(values(&other, buffer, U8), values(&first, buffer, U8), "{name}");
            }
        }
    }
    first
}

/// Of the buffers `a` and `b`, which hold small whole numbers.
fn product(result: &RunResult, [rows, columns, depth]: [usize; 3]) -> Vec<f64> {
    let (a, b) = (values(result, "a", F16), values(result, "b", F16));
    let cell = |at: usize| {
        (0..depth).map(|k| a[at / columns * depth + k] * b[k * columns + at % columns]).sum()
    };
    (0..rows * columns).map(cell).collect()
}

fn tma_matmul(edit: impl Fn(String) -> String) -> RunResult {
    edited_runs("tma-matmul", edit).remove(0)
}

#[test]
fn tritons_tma_matmul_gives_the_exact_product() {
    let result = tma_matmul(|ir| ir);
    assert_eq!(values(&result, "c", F32), product(&result, [128, 128, 160]));
    assert!(
        result
            .diagnostics
            .iter()
            .any(|note| note.message.contains("not been compared with a card"))
    );
}

#[test]
fn a_wgmma_that_is_not_waited_for_is_a_race() {
    for (from, to, code) in [
        ("wait_group.sync.aligned 1", "wait_group.sync.aligned 2", "wgmma-still-reading"),
        ("wait_group.sync.aligned 0", "wait_group.sync.aligned 1", "wgmma-result-early"),
        ("  call void @llvm.nvvm.wgmma.fence", ";", "missing-wgmma-fence"),
    ] {
        let result = tma_matmul(|ir| ir.replace(from, to));
        assert_eq!(result.outcome, Outcome::Race);
        assert!(
            result.diagnostics.iter().any(|finding| finding.code.name() == code),
            "{:?}",
            result.diagnostics.first()
        );
    }
}

#[test]
fn tritons_other_kernels_run() {
    let copied = launched("tma-copy");
    assert_eq!(values(&copied, "b", F32), values(&copied, "a", F32));
    assert_eq!(values(&launched("add"), "b", F32)[1006..1009], [2012.0, 2014.0, 0.0]);
    assert!((values(&launched("softmax"), "a", F32)[320..].iter().sum::<f64>() - 1.0).abs() < 1e-5);
    let result = launched("matmul");
    assert_eq!(values(&result, "c", F32), product(&result, [64; 3]));
}

#[test]
fn a_triton_kernel_makes_its_own_tensor_maps() {
    // Its maps end one row short.
    let doubled = |at: u32| if at % 256 < 224 { f64::from(2 * (at % 3 + 1)) } else { 0.0 };
    assert_eq!(values(&launched("own-maps"), "b", Bf16), (0..512).map(doubled).collect::<Vec<_>>());
}

#[test]
fn the_same_matmul_gives_the_product_on_blackwell() {
    let launch = &launches()["blackwell-matmul"]["launch"];
    let ir = read("samples/frontends/triton-tma-matmul-sm100.ll");
    let result = run_on(23, Some("sm_100a"), &ir, launch, Options::default());
    assert_eq!(values(&result, "c", F32), product(&result, [128, 128, 160]));
}

#[test]
fn clangs_hopper_kernels_run_optimised_or_not() {
    assert_eq!(values(&launched("transpose"), "out", F32)[256..259], [16.0, 48.0, 80.0]);
    assert_eq!(values(&launched("multiply"), "c", F32), [16.0; 128]);
    assert_eq!(values(&launched("swap"), "v", U32), [2.0, 1.0, 4.0, 3.0]);
}

#[test]
fn clangs_objects_calls_and_printf_run() {
    assert_eq!(values(&launched("quote-fragile"), "p", F64), [90.0, 15.0, 0.0, 0.0]);
    assert_eq!(values(&launched("quote-plain"), "p", F64), [7.0, 11.0, 7.0, 11.0]);
    let printed = launched("quote-printed").printed;
    assert!(printed.starts_with("zone \"5\" costs 6.00\nzone \"5\" costs 10.00\n"));
    assert_eq!(launched("quote-trap").diagnostics[0].code.name(), "trap");
    assert_eq!(values(&launched("commonest"), "out", I32), [3.0, 1.0, 6.0]);
}

#[test]
fn clangs_reductions_and_atomics_run() {
    assert_eq!(values(&launched("fold"), "out", F64), [2080.0, 2970.0]);
    assert_eq!(values(&launched("smooth"), "v", F32), [5.0, 2.0, 1.0, 4.0]);
    // It also stores the clock, so its files leave different bytes.
    for result in edited_runs("tally", |ir| ir) {
        assert_eq!(values(&result, "sum", F64), [96.0]);
    }
}

#[test]
fn clangs_vectors_and_bit_tricks_run() {
    assert_eq!(values(&launched("pixels"), "out", U8), [194.0, 130.0, 3.0, 255.0]);
    assert_eq!(values(&launched("bits"), "words", U64), [f64::from(6 * 3 + 1 + 10)]);
}

#[test]
fn rusts_slices_and_enums_run() {
    assert_eq!(values(&launched("histogram"), "counts", U32), [8.0; 4]);
    assert_eq!(values(&launched("blur"), "out", U32)[..3], [6.0, 10.0, 14.0]);
    assert_eq!(values(&launched("interpret"), "cells", I64)[..3], [-1.0, 7.0, 15.0]);
}
