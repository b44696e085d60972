//! What the lessons and their solutions compute, against sums that are done here.

use crate::run_with;
use ptx_explorer_lab::Lesson;
use ptx_explorer_launch::{Launch, Outcome};
use serde_json::Value;
use std::{collections::BTreeMap, ops::RangeInclusive};

/// The numbers that a run leaves in each buffer.
struct Buffers(BTreeMap<String, Vec<f64>>);

impl Buffers {
    fn after(lesson: &Lesson, ir: &str, launch: &Launch) -> Self {
        let result = run_with(lesson, ir, launch, 0);
        assert_eq!(result.outcome, Outcome::Completed, "{:?}", result.diagnostics);
        let numbers = result.buffers.iter().map(|(name, bytes)| {
            let element = launch.buffers[name].element();
            (name.clone(), bytes.0.chunks(element.bytes()).map(|one| element.value(one)).collect())
        });
        Self(numbers.collect())
    }

    /// A buffer as rows of so many columns.
    fn matrix(&self, name: &str, columns: usize) -> impl Fn(usize, usize) -> f64 {
        let numbers = &self.0[name];
        move |row, column| numbers[row * columns + column]
    }

    fn assert_near(
        &self,
        name: &str,
        columns: usize,
        tolerance: f64,
        wanted: impl Fn(usize, usize) -> f64,
    ) {
        for (at, &got) in self.0[name].iter().enumerate() {
            let (row, column) = (at / columns, at % columns);
            let wanted = wanted(row, column);
            assert!((got - wanted).abs() <= tolerance, "[{row}][{column}] is {got}, not {wanted}");
        }
    }

    /// `term` is what one `k` adds to a row and a column of `c`.
    fn assert_product(
        &self,
        [columns, depth]: [usize; 2],
        term: impl Fn(usize, usize, usize) -> f64,
    ) {
        self.assert_near("c", columns, 0.0, |m, n| (0..depth).map(|k| term(m, n, k)).sum());
    }
}

fn left_by(id: &str, buffer: &str) -> Vec<f64> {
    let lesson = Lesson::named(id).unwrap();
    Buffers::after(lesson, &lesson.kernel, &lesson.parsed_launch()).0.remove(buffer).unwrap()
}

/// Runs the kernel and the solution on the lesson's operands, and again with random numbers in the
/// named buffers: the lesson's repeat, which could hide a wrong layout. `check` is told whether it
/// has the solution's run.
fn each_run(id: &str, random: &[(&str, RangeInclusive<i32>)], check: impl Fn(&Buffers, bool)) {
    let (lesson, mut rng) = (Lesson::named(id).unwrap(), fastrand::Rng::with_seed(1));
    let mut refilled: Value = serde_json::from_str(&lesson.launch).unwrap();
    for (name, range) in random {
        let buffer = &mut refilled["buffers"][name];
        let count = buffer["count"].as_u64().unwrap();
        buffer["fill"] = (0..count).map(|_| rng.i32(range.clone())).collect();
    }
    let solution = lesson.edited(&lesson.exercise.solution);
    for launch in [lesson.parsed_launch(), Launch::parse(&refilled.to_string()).unwrap()] {
        check(&Buffers::after(lesson, &lesson.kernel, &launch), false);
        check(&Buffers::after(lesson, &solution, &launch), true);
    }
}

/// Small enough that every sum is exact.
const FACTORS: &[(&str, RangeInclusive<i32>)] = &[("a", -8..=8), ("b", -8..=8)];

#[test]
fn the_lessons_on_copies_compute_what_they_say() {
    assert_eq!(left_by("threads", "out")[..2], [630.0, 620.0]);
    assert_eq!(left_by("tile-load", "out")[7..9], [143.0, 168.0]);
    assert_eq!(left_by("edges", "out").iter().filter(|&&value| value != 0.0).count(), 24);
    assert_eq!(
        left_by("swizzle", "out"),
        (0..128).map(|at| f64::from(32 * (at / 4) + 4 + at % 4)).collect::<Vec<_>>()
    );
    assert_eq!(left_by("reduction", "tensor")[3], 30.0);
    assert_eq!(left_by("ring", "out")[1], f64::from(6 + 256 * 15));
    for row in left_by("rms-norm", "y").chunks(32) {
        assert!((row.iter().map(|y| y * y).sum::<f64>() - 32.0).abs() < 1e-3);
    }
}

#[test]
fn the_small_gemm_multiplies_and_its_solution_negates() {
    each_run("gemm", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 64), run.matrix("b", 64));
        let sign = if is_solved { -1.0 } else { 1.0 };
        run.assert_product([16, 64], |m, n, k| sign * a(m, k) * b(n, k));
    });
}

#[test]
fn fragments_multiply_and_their_solution_transposes_a() {
    each_run("fragments", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 16), run.matrix("b", 8));
        run.assert_product([8, 16], |m, n, k| b(k, n) * if is_solved { a(k, m) } else { a(m, k) });
    });
}

#[test]
fn descriptors_multiply_and_their_solution_transposes_a() {
    each_run("descriptors", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 64), run.matrix("b", 64));
        run.assert_product([8, 64], |m, n, k| b(n, k) * if is_solved { a(k, m) } else { a(m, k) });
    });
}

#[test]
fn each_consumer_makes_64_rows() {
    each_run("specialised", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 96), run.matrix("b", 96));
        let rows = if is_solved { 192 } else { 128 };
        run.assert_product([8, 96], |m, n, k| if m < rows { a(m, k) * b(n, k) } else { 0.0 });
    });
}

#[test]
fn tensor_memory_gives_back_the_right_half_and_its_solution_adds_the_left() {
    each_run("tensor-memory", &[("in", -9999..=9999)], |run, is_solved| {
        let rows = run.matrix("in", 8);
        run.assert_near("out", 4, 0.0, |row, column| {
            rows(row, column + 4) + if is_solved { rows(row, column) } else { 0.0 }
        });
    });
}

#[test]
fn tcgen05_multiplies_and_its_solution_subtracts_two_slices() {
    each_run("tcgen05", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 64), run.matrix("b", 64));
        let sign = |k| if is_solved && k >= 32 { -1.0 } else { 1.0 };
        run.assert_product([16, 64], |m, n, k| sign(k) * a(m, k) * b(n, k));
    });
}

#[test]
fn a_pair_multiplies_and_its_solution_swaps_the_halves() {
    each_run("pairs", FACTORS, |run, is_solved| {
        let (a, b) = (run.matrix("a", 16), run.matrix("b", 16));
        let swap = if is_solved { 16 } else { 0 };
        run.assert_product([32, 16], |m, n, k| a(m, k) * b(n ^ swap, k));
    });
}

/// The value of a byte, which is no NaN.
fn e4m3(byte: f64) -> f64 {
    let byte = byte as i32;
    let (exponent, fraction) = (byte >> 3 & 15, f64::from(byte & 7) / 8.0);
    let size =
        if exponent == 0 { fraction / 64.0 } else { (1.0 + fraction) * 2f64.powi(exponent - 7) };
    if byte < 128 { size } else { -size }
}

#[test]
fn block_scales_scale_and_their_solution_uses_each_of_b_twice() {
    // From 1 to 3.75, and from -1 to -3.75. With these scales every sum is exact.
    let random =
        [("a", 0x38..=0x47), ("b", 0xb8..=0xc7), ("a_scales", 126..=129), ("b_scales", 126..=129)];
    each_run("block-scales", &random, |run, is_solved| {
        let (a, b) = (run.matrix("a", 128), run.matrix("b", 128));
        let (a_scales, b_scales) = (run.matrix("a_scales", 4), run.matrix("b_scales", 4));
        let b_block = if is_solved { 64 } else { 32 };
        run.assert_product([16, 128], |m, n, k| {
            let exponent = a_scales(m, k / 32) + b_scales(n, k / b_block) - 2.0 * 127.0;
            e4m3(a(m, k)) * e4m3(b(n, k)) * 2f64.powi(exponent as i32)
        });
    });
}

#[test]
fn attention_is_a_plain_softmax_and_its_solution_is_causal() {
    each_run("attention", &[("q", -2..=2), ("k", -2..=2), ("v", -4..=4)], |run, is_solved| {
        let [q, k, v] = ["q", "k", "v"].map(|name| run.matrix(name, 16));
        let weight =
            |query, key| ((0..16).map(|d| q(query, d) * k(key, d)).sum::<f64>() / 4.0).exp();
        // The kernel rounds each weight to the 11 bits of a half, and no value is beyond 4.
        run.assert_near("out", 16, 4e-3, |query, column| {
            let keys = 0..if is_solved { query + 1 } else { 64 };
            let total: f64 = keys.clone().map(|key| weight(query, key)).sum();
            keys.map(|key| weight(query, key) * v(key, column)).sum::<f64>() / total
        });
    });
}
