//! Every launch that was recorded on an H200.

use crate::{read, run_with};
use ptx_explorer_sim::Options;
use serde_json::Value;
use std::{fs::File, io::read_to_string};

fn cases(name: &str) -> Vec<Value> {
    let path = format!("{}/../../samples/hardware/{name}.jsonl.gz", env!("CARGO_MANIFEST_DIR"));
    let text = read_to_string(flate2::read::GzDecoder::new(File::open(path).unwrap())).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The recorded rings hand a slot back with no proxy fence after its reads.
fn with_fence(ring: &str) -> String {
    const ARRIVAL: &str = "  %c.state =";
    assert_eq!(ring.matches(ARRIVAL).count(), 1);
    let fence = "  call void asm sideeffect \"fence.proxy.async;\", \"~{memory}\"()\n";
    ring.replace(ARRIVAL, &format!("{fence}{ARRIVAL}"))
}

fn is_ring(case: &Value) -> bool {
    case["file"].as_str().unwrap().starts_with("pipeline")
}

fn recorded_kernel(case: &Value) -> String {
    read(&format!("samples/hardware/kernels/{}", case["file"].as_str().unwrap()))
}

fn run(ir: &str, case: &Value, llvm: u32, seed: u64) -> Value {
    let options = Options { seed, ..Options::default() };
    serde_json::to_value(run_with(llvm, ir, &case["launch"], options)).unwrap()
}

/// Runs the kernel that the case's `outcomes` are for.
fn replay(case: &Value, llvm: u32, seed: u64) -> Value {
    let ir = recorded_kernel(case);
    run(&if is_ring(case) { with_fence(&ir) } else { ir }, case, llvm, seed)
}

fn other_bytes(case: &Value, result: &Value) -> Option<String> {
    let recorded = case["buffers"].as_object().unwrap();
    assert!(!recorded.is_empty());
    recorded.iter().find_map(|(name, wanted)| {
        let [wanted, got] = [wanted, &result["buffers"][name]].map(|hex| hex.as_str().unwrap());
        (wanted != got).then(|| {
            let same = wanted.bytes().zip(got.bytes()).take_while(|(a, b)| a == b).count();
            let at = same / 16 * 16;
            let [wanted, got] = [wanted, got].map(|hex| &hex[at..hex.len().min(at + 16)]);
            format!("{name} from byte {}: {wanted:?} on the card, {got:?} here", at / 2)
        })
    })
}

fn difference(case: &Value, result: &Value) -> Option<String> {
    match result["outcome"] == "completed" {
        true => other_bytes(case, result),
        false => Some(result["diagnostics"][0]["message"].to_string()),
    }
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
fn the_rings_as_recorded_have_a_race_and_the_cards_bytes() {
    let rings: Vec<_> = cases("patterns").into_iter().filter(is_ring).collect();
    let mut refills = 0;
    for case in &rings {
        let result = run(&recorded_kernel(case), case, 23, 0);
        assert_eq!(other_bytes(case, &result), None);
        let stages: u64 = case["file"].as_str().unwrap()["pipeline-".len()..][..1].parse().unwrap();
        let tiles = case["launch"]["args"].as_array().unwrap().last().unwrap()["i32"].as_u64();
        if tiles.unwrap() > stages {
            refills += 1;
            assert_eq!(result["outcome"], "race");
            assert_eq!(result["diagnostics"][0]["code"], "missing-proxy-fence");
        } else {
            assert_eq!(result["outcome"], "completed");
        }
    }
    assert!(refills >= 4);
}

#[test]
fn a_buffer_that_is_cut_short_differs_from_the_recording() {
    let case = serde_json::json!({"buffers": {"out": "0102"}});
    for (left, is_same) in [("0102", true), ("01", false), ("", false), ("010200", false)] {
        let result = serde_json::json!({"outcome": "completed", "buffers": {"out": left}});
        assert_eq!(difference(&case, &result).is_none(), is_same, "{left}");
    }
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
