//! Launch files, and tensor maps against what the driver was recorded to accept.

use ptx_explorer_launch::{Launch, tensor_map::TensorMap};
use serde_json::{Value, json};
use std::{fs::File, io::read_to_string};

fn recordings(name: &str) -> Vec<Value> {
    let path = format!("{}/../../samples/hardware/{name}.jsonl.gz", env!("CARGO_MANIFEST_DIR"));
    let text = read_to_string(flate2::read::GzDecoder::new(File::open(path).unwrap())).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn bytes(buffer: Value) -> Result<Vec<u8>, String> {
    let launch = Launch::parse(&json!({ "buffers": { "b": buffer } }).to_string());
    Ok(launch.map_err(|error| error.0)?.filled().unwrap()["b"].0.clone())
}

#[test]
fn every_recorded_tensor_map_gets_the_drivers_verdict() {
    let cases = recordings("tensor-maps");
    assert_eq!(cases.len(), 1181);
    for case in cases {
        let verdict = TensorMap::parse(&case["map"].to_string()).unwrap().verdict();
        assert_eq!(verdict.valid, case["valid"], "{case}: {verdict:?}");
    }
}

#[test]
fn a_problem_names_its_field_and_its_rule() {
    let verdict = |map: Value| TensorMap::parse(&map.to_string()).unwrap().verdict();
    let ragged = verdict(json!({"type": "f32", "dims": [30, 4], "box": [8, 4]}));
    assert_eq!(ragged.problems[0].field, "strides");
    assert!(ragged.problems[0].message.contains("120 bytes; it must be a multiple of 16"));
    let overlapping = verdict(json!({"dims": [32, 4], "strides": [0], "box": [8, 4]}));
    assert!(overlapping.valid && overlapping.warnings[0].message.contains("overlap"));
}

#[test]
fn recorded_launches_survive_being_written_again() {
    for case in ["im2col-loads", "mbarrier", "patterns", "warp"].into_iter().flat_map(recordings) {
        let launch = Launch::parse(&case["launch"].to_string()).unwrap();
        assert_eq!(Launch::parse(&serde_json::to_string(&launch).unwrap()), Ok(launch));
    }
}

#[test]
fn fills_become_bytes() {
    let ramp = json!({"type": "u8", "count": 3, "fill": {"start": 254}});
    assert_eq!(bytes(ramp).unwrap(), [254, 255, 0]);
    assert_eq!(bytes(json!({"type": "i16", "fill": [-2, 1]})).unwrap(), [254, 255, 1, 0]);
    assert_eq!(bytes(json!({"type": "u8", "count": 3, "fill": [1, 2]})).unwrap(), [1, 2, 1]);
    assert_eq!(bytes(json!({"type": "f16", "count": 1, "fill": "-inf"})).unwrap(), [0, 0xfc]);
    assert_eq!(bytes(json!({"type": "bf16", "fill": {"hex": "803F"}})).unwrap(), [0x80, 0x3f]);
    assert!(bytes(json!({"type": "u8", "fill": [256]})).unwrap_err().contains("does not fit"));
    assert!(bytes(json!({"count": 1, "fill": [1, 2]})).unwrap_err().contains("only 1"));
    assert!(bytes(json!({"fill": 1})).unwrap_err().contains("needs a `count`"));
}

#[test]
fn a_launch_that_does_not_fit_its_kernel_says_why() {
    let ir = r#"define ptx_kernel void @k(ptr %p, float %x) "nvvm.reqntid"="64" { ret void }"#;
    let (module, _) = llvm_ir_parser::parse(ir);
    let bind = |launch: Value| {
        Launch::parse(&launch.to_string())?.bind(&module, None).map(|k| k.geometry.block.0)
    };
    let args = json!([{"i64": 0}, {"f32": 1.5}]);
    assert_eq!(bind(json!({"args": args})), Ok([64, 1, 1]));
    for (launch, cause) in [
        (json!({"args": args, "block": 32}), "requires [64, 1, 1]"),
        (json!({"args": args, "kernel": "main"}), "no kernel `main`; it has k"),
        (json!({"args": [{"i64": 0}, {"i32": 1}]}), "takes `float %x`"),
        (json!({"args": [{"buffer": "b"}]}), "no buffer is named `b`"),
        (json!({"grid": 3, "cluster": 2}), "not a multiple"),
        (json!({"version": 2, "streams": 4}), "this is version 2"),
        (json!({"blocks": 2}), "unknown field `blocks`"),
        (json!({}), "has 2 parameters"),
    ] {
        let error = bind(launch).unwrap_err().0;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn no_numbers_make_the_rules_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut list = || -> Vec<u64> {
            let values = [0, 1, 16, 256, 1 << 32, i64::MAX as u64];
            (0..random.usize(..7)).map(|_| values[random.usize(..values.len())]).collect()
        };
        let mode = ["tile", "im2col"][list().len() % 2];
        let map = json!({"mode": mode, "dims": list(), "strides": list(), "box": list(),
            "lower": list(), "upper": list(), "element_strides": list(), "pixels": u64::MAX});
        let verdict = TensorMap::parse(&map.to_string()).unwrap().verdict();
        assert!(!verdict.valid || mode == "tile");
    }
}

#[test]
fn no_key_may_stand_twice() {
    for (launch, cause) in [
        (r#"{"buffers": {"a": {"count": 1}, "a": {"count": 2}}}"#, "duplicate name `a`"),
        (r#"{"buffers": {"a": {"count": 1}, "\u0061": {"count": 1}}}"#, "duplicate name `a`"),
        (r#"{"grid": 1, "grid": 2}"#, "duplicate field `grid`"),
        (r#"{"buffers": {"a": {"count": 1, "count": 2}}}"#, "duplicate field `count`"),
        (r#"{"buffers": {"a": {"count": 1, "fill": {"step": 1, "step": 2}}}}"#, "no field twice"),
        (r#"{"args": [{"i32": 1, "i32": 2}]}"#, "duplicate field `i32`"),
        (r#"{"args": [{"offset": 0, "buffer": "a", "offset": 4}]}"#, "duplicate field `offset`"),
        (r#"{"args": [{"tensor_map": {"dims": [1], "dims": [2]}}]}"#, "duplicate field `dims`"),
    ] {
        // A request over HTTP holds its launch as a field, and is not read by `parse`.
        let in_request = serde_json::from_str::<Launch>(launch).unwrap_err().to_string();
        assert!(in_request.contains(cause), "{in_request}");
        assert_eq!(Launch::parse(launch).unwrap_err().0, in_request);
    }
}
