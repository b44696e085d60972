//! Every launch that was recorded on an H200.

use crate::{read, run_with};
use ptx_explorer_sim::Options;
use serde_json::Value;
use std::{fs::File, io::read_to_string};

fn cases(name: &str) -> Vec<Value> {
    let path = format!("{}/../samples/hardware/{name}.jsonl.gz", env!("CARGO_MANIFEST_DIR"));
    let text = read_to_string(flate2::read::GzDecoder::new(File::open(path).unwrap())).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn replay(case: &Value, llvm: u32, seed: u64) -> Value {
    let ir = read(&format!("samples/hardware/kernels/{}", case["file"].as_str().unwrap()));
    serde_json::to_value(run_with(
        llvm,
        &ir,
        &case["launch"],
        Options { seed, ..Options::default() },
    ))
    .unwrap()
}

fn difference(case: &Value, result: &Value) -> Option<String> {
    if result["outcome"] != "completed" {
        return Some(result["diagnostics"][0]["message"].to_string());
    }
    case["buffers"].as_object().unwrap().iter().find_map(|(name, wanted)| {
        let [wanted, got] = [wanted, &result["buffers"][name]].map(|hex| hex.as_str().unwrap());
        let at = wanted.bytes().zip(got.bytes()).position(|(a, b)| a != b)? / 16 * 16;
        let around = |hex: &str| hex[at..hex.len().min(at + 16)].to_owned();
        Some(format!(
            "{name} from byte {}: {} on the card, {} here",
            at / 2,
            around(wanted),
            around(got)
        ))
    })
}

fn check(name: &str, count: usize, runs: &[(u32, u64)]) {
    let (cases, mut wrong) = (cases(name), Vec::new());
    assert_eq!(cases.len(), count);
    for (case, &(llvm, seed)) in
        cases.iter().flat_map(|case| runs.iter().map(move |run| (case, run)))
    {
        let label =
            format!("{} {} (LLVM {llvm}, seed {seed})", case["name"], case["launch"]["kernel"]);
        wrong.extend(
            difference(case, &replay(case, llvm, seed)).map(|how| format!("{label}: {how}")),
        );
    }
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(40)].join("\n")
    );
}

#[test]
fn loads_leave_the_cards_bytes() {
    check("tile-loads", 252, &[(23, 0)]);
    check("interleaved-loads", 24, &[(23, 0)]);
    check("im2col-loads", 120, &[(23, 0)]);
}

#[test]
fn stores_and_reductions_leave_the_cards_bytes() {
    check("stores", 97, &[(23, 0)]);
    check("reductions", 53, &[(23, 0)]);
}

#[test]
fn barriers_and_rings_leave_the_cards_bytes_on_every_schedule() {
    check("mbarrier", 72, &[(23, 0)]);
    check("patterns", 28, &[(22, 0), (23, 0), (23, 1), (23, 2), (23, 3), (23, 4)]);
}

#[test]
fn warp_and_matrix_instructions_leave_the_cards_bytes() {
    let runs = [(22, 0), (23, 1)];
    check("warp", 10, &runs);
    check("matrix", 30, &runs);
}

#[test]
fn arithmetic_leaves_the_cards_bytes() {
    check("arithmetic", 338, &[(23, 0)]);
}

#[test]
fn every_broken_kernel_is_caught_with_its_cause() {
    let causes = [
        ("expects too much", "it expects 2,048 bytes; 1,024 arrived, and nothing is in flight"),
        ("full count too high", "`@full[0]` for phase 0 (parity 0): it expects 2 arrivals; 1 came"),
        (
            "empty count too high",
            "`@empty[0]` for phase 0 (parity 0): it expects 64 arrivals; 32 came",
        ),
        ("starts on wrong parity", "start with parity 1"),
        ("never flips parity", "parity"),
        ("does not wait", "an arrival too many"),
        ("misses a block", "a multicast's mask holds this block"),
        ("without proxy fence", "missing-proxy-fence"),
        ("reused too early", "cp.async.bulk.wait_group.read"),
        ("not 128-byte aligned", "must be 128-byte aligned"),
        ("16-byte boundary", "a box must start on a 16-byte boundary"),
        ("negative coordinate", "a store cannot start at a negative coordinate"),
        ("not defined on f32", "`inc` is not defined on f32"),
        ("source is not 16-byte", "the source of a bulk copy must be 16-byte aligned"),
    ];
    for case in cases("broken") {
        let why = case["why"].as_str().unwrap();
        let cause = causes.iter().find(|(mistake, _)| why.contains(mistake)).unwrap().1;
        for seed in 0..6 {
            let result = replay(&case, 23, seed);
            let said = result["diagnostics"].to_string();
            assert!(
                case["outcomes"].as_array().unwrap().contains(&result["outcome"]),
                "{why}, seed {seed}: {said}"
            );
            assert!(seed > 0 || said.contains(cause), "{why}: {said}");
        }
    }
}
