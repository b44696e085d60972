//! What clang and Triton emit, as it stands.

use crate::{read, run, values};
use ptx_explorer_launch::{Element::*, Outcome, RunResult};
use serde_json::{Value, json};

fn sample(name: &str, launch: Value) -> RunResult {
    run(&read(&format!("samples/frontends/{name}.ll")), launch)
}

/// Small whole numbers.
fn numbers(count: usize, seed: u64) -> Vec<i32> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.i32(-4..=4)).collect()
}

fn product(a: &[i32], b: &[i32], [rows, columns, depth]: [usize; 3]) -> Vec<f64> {
    let cell = |at: usize| {
        (0..depth).map(|k| a[at / columns * depth + k] * b[k * columns + at % columns]).sum::<i32>()
    };
    (0..rows * columns).map(|at| cell(at).into()).collect()
}

/// The five arguments that Triton makes of a tensor descriptor.
fn descriptor(
    buffer: &str,
    ty: &str,
    dims: [usize; 2],
    tile: [usize; 2],
    swizzle: &str,
) -> Vec<Value> {
    let map = json!({"buffer": buffer, "type": ty, "dims": dims, "box": tile, "swizzle": swizzle});
    vec![
        json!({"tensor_map": map}),
        json!({"i32": dims[1]}),
        json!({"i32": dims[0]}),
        json!({"i64": dims[0]}),
        json!({"i64": 1}),
    ]
}

fn scratch() -> Vec<Value> {
    vec![json!({"i64": 0}); 2]
}

fn tma_matmul(edit: impl Fn(String) -> String) -> (RunResult, Vec<f64>) {
    let (a, b) = (numbers(128 * 160, 1), numbers(160 * 128, 2));
    let args = [
        descriptor("a", "f16", [160, 128], [32, 64], "64B"),
        descriptor("b", "f16", [128, 160], [64, 32], "128B"),
        descriptor("c", "f32", [128, 128], [32, 64], "128B"),
        vec![json!({"i32": 160})],
        scratch(),
    ];
    let buffers = json!({"a": {"type": "f16", "fill": a}, "b": {"type": "f16", "fill": b}, "c": {"type": "f32", "count": 128 * 128}});
    let launch =
        json!({"grid": [2, 2], "shared_bytes": 16400, "buffers": buffers, "args": args.concat()});
    (
        run(&edit(read("samples/frontends/triton-tma-matmul-sm90.ll")), launch),
        product(&a, &b, [128, 128, 160]),
    )
}

#[test]
fn tritons_tma_matmul_gives_the_exact_product() {
    let (result, wanted) = tma_matmul(|ir| ir);
    assert_eq!(values(&result, "c", F32), wanted);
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
        let result = tma_matmul(|ir| ir.replace(from, to)).0;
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
    let ramp = json!({"type": "f32", "count": 4096, "fill": {"start": 0}});
    let [from, to] = ["a", "b"].map(|name| descriptor(name, "f32", [64, 64], [32, 32], "128B"));
    let buffers = json!({"a": ramp, "b": {"type": "f32", "count": 4096}});
    let args = [from, to, scratch()].concat();
    let copied = sample(
        "triton-tma-copy",
        json!({"grid": [2, 2], "shared_bytes": 4104, "buffers": buffers, "args": args}),
    );
    assert_eq!(values(&copied, "b", F32), values(&copied, "a", F32));

    let args = json!([{"buffer": "a"}, {"buffer": "a"}, {"buffer": "b"}, {"i32": 1008}, {"i64": 0}, {"i64": 0}]);
    let sums = sample("triton-add", json!({"grid": 2, "buffers": buffers, "args": args}));
    assert_eq!(values(&sums, "b", F32)[1006..1009], [2012.0, 2014.0, 0.0]);

    let rows = json!({"a": {"type": "f32", "fill": numbers(640, 3)}});
    let args = json!([{"buffer": "a"}, {"i32": 320}, {"i64": 0}, {"i64": 0}]);
    let weights = sample(
        "triton-softmax",
        json!({"grid": 2, "shared_bytes": 64, "buffers": rows, "args": args}),
    );
    assert!((values(&weights, "a", F32)[320..].iter().sum::<f64>() - 1.0).abs() < 1e-5);

    let (a, b) = (numbers(4096, 4), numbers(4096, 5));
    let buffers = json!({"a": {"type": "f16", "fill": a}, "b": {"type": "f16", "fill": b}, "c": {"type": "f32", "count": 4096}});
    let args = json!([{"buffer": "a"}, {"buffer": "b"}, {"buffer": "c"}, {"i32": 64}, {"i64": 0}, {"i64": 0}]);
    let result = sample(
        "triton-matmul-sm80",
        json!({"grid": [2, 2], "shared_bytes": 8192, "buffers": buffers, "args": args}),
    );
    assert_eq!(values(&result, "c", F32), product(&a, &b, [64; 3]));
}

#[test]
fn a_triton_kernel_makes_its_own_tensor_maps() {
    let buffers = json!({
        "a": {"type": "bf16", "count": 512, "fill": [1, 2, 3]},
        "b": {"type": "bf16", "count": 512},
        "scratch": {"type": "u8", "count": 1024},
    });
    let args =
        json!([{"buffer": "a"}, {"buffer": "b"}, {"i32": 2}, {"buffer": "scratch"}, {"i64": 0}]);
    let result = sample(
        "triton-tma-own-maps",
        json!({"shared_bytes": 2048, "buffers": buffers, "args": args}),
    );
    // Its maps end one row short.
    let doubled = |at: u32| if at % 256 < 224 { f64::from(2 * (at % 3 + 1)) } else { 0.0 };
    assert_eq!(values(&result, "b", Bf16), (0..512).map(doubled).collect::<Vec<_>>());
}

#[test]
fn blackwells_instructions_are_unsupported_by_name() {
    let args = [
        vec![descriptor("a", "f16", [64, 64], [32, 64], "64B"); 3].concat(),
        vec![json!({"i32": 64})],
        scratch(),
    ]
    .concat();
    let launch = json!({"shared_bytes": 65536, "buffers": {"a": {"count": 4096}}, "args": args});
    let result = sample("triton-tma-matmul-sm100", launch);
    assert_eq!(result.outcome, Outcome::Unsupported);
    assert!(result.diagnostics[0].message.contains("tcgen05."), "{:?}", result.diagnostics);
}

#[test]
fn clangs_hopper_kernels_run_optimised_or_not() {
    for file in ["cuda-hopper-O2", "cuda-hopper-O0-g"] {
        let buffers = json!({"t": {"type": "f32", "count": 512, "fill": {"start": 0}}, "out": {"type": "f32", "count": 512}});
        let args = json!([{"tensor_map": {"buffer": "t", "type": "f32", "dims": [32, 16], "box": [16, 16]}}, {"buffer": "out"}]);
        let result = sample(
            file,
            json!({"kernel": "transpose_tile", "grid": 2, "block": 256, "buffers": buffers, "args": args}),
        );
        assert_eq!(values(&result, "out", F32)[256..259], [16.0, 48.0, 80.0]);

        let buffers = json!({"ones": {"type": "f16", "count": 256, "fill": 1}, "c": {"type": "f32", "count": 128}});
        let args = json!([{"buffer": "ones"}, {"buffer": "ones"}, {"buffer": "c"}]);
        let result =
            sample(file, json!({"kernel": "multiply_tile", "buffers": buffers, "args": args}));
        assert_eq!(values(&result, "c", F32), [16.0; 128]);

        let launch = json!({"kernel": "swap_with_neighbour", "grid": 4, "cluster": 2, "buffers": {"v": {"fill": [1, 2, 3, 4]}}, "args": [{"buffer": "v"}]});
        assert_eq!(values(&sample(file, launch), "v", U32), [2.0, 1.0, 4.0, 3.0]);
    }
}

#[test]
fn clangs_objects_calls_and_printf_run() {
    for file in ["cuda-objects-O2", "cuda-objects-O0-g", "cuda-objects-O2-short-ptr"] {
        // A weight of 8, sides of 1, 2 and 3, and then the zone and whether it is fragile.
        let quote = |flags: &str| {
            let args = json!([{"hex": format!("00000000000020400000803f0000004000004040{flags}000000")}, {"buffer": "p"}]);
            sample(
                file,
                json!({"kernel": "quote", "grid": 2, "block": 2, "buffers": {"p": {"type": "f64", "count": 4}}, "args": args}),
            )
        };
        assert_eq!(values(&quote("0b"), "p", F64), [90.0, 15.0, 0.0, 0.0]);
        assert_eq!(values(&quote("01"), "p", F64), [7.0, 11.0, 7.0, 11.0]);
        assert!(quote("05").printed.starts_with("zone \"5\" costs 6.00\nzone \"5\" costs 10.00\n"));
        assert_eq!(quote("06").diagnostics[0].code.name(), "trap");

        let keys = json!({"type": "i64", "fill": [5, 1u64 << 40, 3u64 << 31, 4]});
        let buffers = json!({"d": {"type": "u8", "fill": [1, 3, 19, 2]}, "k": keys, "out": {"type": "i32", "count": 3}});
        let args = json!([{"buffer": "d"}, {"i32": 4}, {"buffer": "k"}, {"buffer": "out"}]);
        let result = sample(
            file,
            json!({"kernel": "commonest", "block": 1, "buffers": buffers, "args": args}),
        );
        assert_eq!(values(&result, "out", I32), [3.0, 1.0, 6.0]);
    }
}

#[test]
fn clangs_reductions_and_atomics_run() {
    for file in ["cuda-reduce-O2", "cuda-reduce-O2-g"] {
        let buffers = json!({"in": {"type": "f64", "count": 100, "fill": {"start": 1}}, "out": {"type": "f64", "count": 2}});
        let args = json!([{"buffer": "in"}, {"buffer": "out"}, {"i32": 100}]);
        let result = sample(
            file,
            json!({"kernel": "_Z4foldId3SumLj64EEvPKT_PS1_j", "grid": 2, "block": 64, "buffers": buffers, "args": args}),
        );
        assert_eq!(values(&result, "out", F64), [2080.0, 2970.0]);

        let buffers = json!({"v": {"type": "f32", "fill": [4, 8, 0, 0]}});
        let result = sample(
            file,
            json!({"kernel": "smooth", "block": 4, "shared_bytes": 16, "buffers": buffers, "args": [{"buffer": "v"}]}),
        );
        assert_eq!(values(&result, "v", F32), [5.0, 2.0, 1.0, 4.0]);

        let word = json!({"type": "f64", "count": 1});
        let buffers =
            json!({"lock": word, "stamp": word, "sum": word, "flags": word, "seen": word});
        let args = ["lock", "stamp", "sum", "flags", "seen"].map(|name| json!({"buffer": name}));
        let result = sample(
            file,
            json!({"kernel": "tally", "grid": 3, "block": 64, "buffers": buffers, "args": args}),
        );
        assert_eq!(values(&result, "sum", F64), [96.0]);
    }
}

#[test]
fn clangs_vectors_and_bit_tricks_run() {
    let buffers =
        json!({"in": {"type": "f32", "fill": [-1, 0, 0.25, 2]}, "out": {"type": "u8", "count": 4}});
    let args = json!([{"buffer": "in"}, {"buffer": "out"}, {"f32": 1}]);
    let result = sample(
        "cuda-numeric-O2",
        json!({"kernel": "to_pixels", "block": 1, "buffers": buffers, "args": args}),
    );
    assert_eq!(values(&result, "out", U8), [194.0, 130.0, 3.0, 255.0]);

    let buffers = json!({"words": {"type": "u64", "fill": [3]}, "lanes": {"type": "i32", "fill": [4, 8, 12, 16]}});
    let args = json!([{"buffer": "words"}, {"buffer": "lanes"}, {"i32": 1}]);
    let result = sample(
        "cuda-numeric-O2",
        json!({"kernel": "bits", "block": 1, "buffers": buffers, "args": args}),
    );
    assert_eq!(values(&result, "words", U64), [f64::from(6 * 3 + 1 + 10)]);
}
