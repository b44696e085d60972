//! What nvcc makes of CUB, cooperative groups, `cuda::pipeline` and C++, optimised or not.

use crate::{run, values};
use flate2::read::GzDecoder;
use ptx_explorer_launch::{Element::I32, Outcome, RunResult};
use serde_json::json;
use std::{fs::File, io};

/// One source, as it is compiled at each level.
struct Sample([String; 2]);

/// What every kernel is given.
fn numbers() -> Vec<i32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..256).map(|_| random.i32(0..256)).collect()
}

fn sums(numbers: &[i32], each: usize) -> Vec<i32> {
    numbers.chunks(each).map(|some| some.iter().sum()).collect()
}

fn prefix_sums(numbers: &[i32]) -> Vec<i32> {
    (1..=numbers.len()).map(|count| numbers[..count].iter().sum()).collect()
}

fn reversed(numbers: &[i32], each: usize) -> Vec<i32> {
    numbers.chunks(each).flat_map(|some| some.iter().rev().copied()).collect()
}

impl Sample {
    fn read(source: &str) -> Self {
        Self(["O3", "G"].map(|level| {
            let path = format!("../../samples/frontends/nvcc-{source}-{level}.ptx.gz");
            io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap()
        }))
    }

    fn run(&self, kernel: &str, blocks: u32) -> [(&str, RunResult); 2] {
        let buffers =
            json!({"in": {"type": "i32", "fill": numbers()}, "out": {"type": "i32", "count": 256}});
        let args = json!([{"buffer": "in"}, {"buffer": "out"}]);
        let launch = json!({"kernel": kernel, "grid": blocks, "block": 64, "buffers": buffers, "args": args});
        self.0.each_ref().map(|ptx| (ptx.as_str(), run(ptx, launch.clone())))
    }

    #[track_caller]
    fn gives(&self, kernel: &str, blocks: u32, wanted: &[i32]) {
        for (_, result) in self.run(kernel, blocks) {
            let out: Vec<_> = values(&result, "out", I32).iter().map(|&it| it as i32).collect();
            assert_eq!(out[..wanted.len()], *wanted, "{kernel}");
        }
    }
}

#[test]
fn cubs_block_and_warp_primitives_give_their_values() {
    let (sample, given) = (Sample::read("cub"), numbers());
    sample.gives("block_sum", 1, &sums(&given, 256));
    sample.gives("block_scan", 1, &prefix_sums(&given));
    sample.gives("block_exchange", 1, &given);
    let count = |bin| given.iter().filter(|&&number| number == bin).count() as i32;
    sample.gives("block_histogram", 1, &(0..256).map(count).collect::<Vec<_>>());
    let warps = [prefix_sums(&given[..32]), prefix_sums(&given[32..64]), sums(&given[..64], 32)];
    sample.gives("warp_sums", 1, &warps.concat());
    let mut sorted = given;
    sorted.sort_unstable();
    sample.gives("block_sort", 1, &sorted);
}

#[test]
fn cooperative_groups_give_their_values() {
    let (sample, given) = (Sample::read("groups"), numbers());
    sample.gives("tile_sums", 1, &[sums(&given[..64], 8), sums(&given[..64], 64)].concat());
    sample.gives("coalesced_sum", 1, &[given[..64].iter().filter(|&it| it % 2 == 1).sum()]);
    sample.gives("copy_reversed", 1, &reversed(&given, 256));
    for kernel in ["cluster_swap", "grid_swap"] {
        sample.gives(kernel, 2, &[&given[64..128], &given[..64]].concat());
    }
}

#[test]
fn pipelines_and_barriers_run_and_a_wrong_count_is_a_hang() {
    let (sample, given) = (Sample::read("pipeline"), numbers());
    sample.gives("two_stages", 1, &reversed(&given, 64));
    sample.gives("barrier_copy", 1, &reversed(&given, 256));
    for (ptx, result) in sample.run("barrier_miscounted", 1) {
        assert_eq!(result.outcome, Outcome::Hang);
        let hang = &result.diagnostics[0];
        assert!(hang.message.contains("expects 65 arrivals; 64 came"), "{hang:?}");
        let mut lines =
            hang.detail.places.iter().filter_map(|at| ptx.lines().nth(at.line as usize - 1));
        assert!(lines.any(|line| line.contains("mbarrier.try_wait")), "{hang:?}");
    }
}

#[test]
fn virtual_calls_switches_printf_and_assert_run() {
    let (sample, given) = (Sample::read("language"), numbers());
    let each = |of: fn(usize, i32) -> i32| (0..64).map(|at| of(at, given[at])).collect::<Vec<_>>();
    sample.gives("virtual_calls", 1, &each(|at, side| side * side / (1 + at as i32 % 2)));
    let choice = |at, own: i32| match at % 6 {
        0 => [2, 3, 5, 7][own as usize % 4],
        1 => 13 + own % 2,
        2 => -4 - own % 3,
        3 => own / 3,
        4 => b"ptx"[own as usize % 3].into(),
        _ => -own,
    };
    sample.gives("choices", 1, &each(choice));
    for (_, result) in sample.run("complains", 1) {
        assert_eq!(result.printed, "thread 3 has 0.5\n");
        assert_eq!(result.diagnostics[0].message, "an assertion fails: in[threadIdx.x] < 0");
    }
}
