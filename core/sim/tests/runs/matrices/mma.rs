//! `mma`

use super::{
    encode,
    kernel::{Finished, Kernel},
    operands::{Operands, input_bits, matrix, sum_bits},
};
use crate::release;
use ptx_explorer_layout::{
    Fragment,
    warp::{Input, Product, Scale, Selected},
};
use std::collections::BTreeSet;

/// The sparsity selector, and a byte id and a thread id for A and for B.
type Selectors = [usize; 5];

struct Case {
    name: String,
    product: Product,
    operands: Operands,
    /// Of A and of B, for each strip.
    scales: [Vec<Vec<f64>>; 2],
    selectors: Selectors,
}

pub fn moved(selected: &Selected, selector: usize, byte: usize) -> Fragment {
    let mut fragment = selected.fragment.clone();
    for place in &mut fragment.places {
        place.thread += (selector % selected.choices() * selected.lanes) as u8;
        place.shift += 8 * byte as u8;
    }
    fragment
}

impl Case {
    fn new(name: &str, random: &mut fastrand::Rng) -> Self {
        let product = Product::parse(name).expect(name);
        let blocks = product.scaling.map_or(4, |scaling| scaling.blocks);
        let is_fine = product.scaling.is_some_and(|scaling| scaling.scale == Scale::Ue4m3);
        let choices = if is_fine { [0.5, 1.0, 1.5, 3.0] } else { [0.5, 1.0, 2.0, 4.0] };
        let scales = [16, 8].map(|strips| matrix(strips, blocks, || choices[random.usize(..4)]));
        let selector = product.metadata().map_or(0, |metadata| random.usize(..metadata.choices()));
        let [of_a, of_b] = [(); 2].map(|()| random.usize(..4 / blocks) * blocks);
        let selectors = [selector, of_a, random.usize(..2), of_b, random.usize(..4)];
        Self {
            name: name.into(),
            product,
            operands: Operands::new(&product, random),
            scales,
            selectors,
        }
    }

    /// Of zeros.
    fn empty(form: &str) -> Self {
        let mut case = Self::new(&full_name(form), &mut fastrand::Rng::with_seed(0));
        let Operands { a, b, c, metadata } = &mut case.operands;
        [a, b, c].into_iter().flatten().for_each(|strip| strip.fill(0.0));
        metadata.iter_mut().for_each(|row| row.fill(0b0100));
        Self { selectors: [0; 5], ..case }
    }

    /// Also gives the bits of D, if the run has completed.
    fn run(&self, sm: &'static str) -> (Finished, Vec<u64>) {
        let Self { name, product, operands, scales, selectors } = self;
        let (mut kernel, shape) = (Kernel::new(sm, 32), product.shape);
        let padded = |input, value| {
            input_bits(input, value)
                << if (input, product.bits) == (Input::E2m1, 8) { 2 } else { 0 }
        };
        let a = kernel
            .hold(&product.fragment_of_a(), 0, |row, k| padded(product.a, operands.a[row][k]));
        let b = kernel.hold(&product.fragment_of_b().unwrap(), 0, |row, column| {
            padded(product.b, operands.b[row / shape.k * shape.n + column][row % shape.k])
        });
        let [of_c, of_d] = [product.c, product.d].map(|sum| product.fragment_of_sums(sum));
        let c = kernel.hold(&of_c, 0, |row, column| sum_bits(product.c, operands.c[row][column]));
        let d = kernel.hold(&of_d, 0, |_, _| 0);
        let mut line = format!("{name} {d}, {a}, {b}, {c}");
        // The lanes and the bytes that are not selected hold what would do harm.
        if let Some(metadata) = product.metadata() {
            let metadata = moved(&metadata, selectors[0], 0);
            let held = kernel.hold(&metadata, u64::MAX, |row, group| operands.metadata[row][group]);
            line += &format!(", {}, {}", held.first(), selectors[0]);
        }
        for (at, selected) in product.scales().iter().flatten().enumerate() {
            let (byte, thread) = (selectors[1 + 2 * at], selectors[2 + 2 * at]);
            let ty = format!("{:?}", product.scaling.unwrap().scale);
            let scale = |strip: usize, block: usize| encode(&ty, scales[at][strip][block]);
            let held = kernel.hold(&moved(selected, thread, byte), u64::MAX, scale);
            line += &format!(", {}, {{{byte}, {thread}}}", held.first());
        }
        let finished = kernel.run(&(line + ";"));
        let has_result = finished.result.outcome.name() != "fault";
        let result = if has_result { finished.matrix(&d, &of_d) } else { Vec::new() };
        (finished, result)
    }

    fn first_element(&self, sm: &'static str) -> u64 {
        self.run(sm).1[0]
    }
}

fn full_name(form: &str) -> String {
    let (sparsity, form) = form.split_at(form.find("m8n").or(form.find("m16n")).unwrap());
    let (shape, types) = form.split_once('.').unwrap();
    format!("mma.{sparsity}sync.aligned.{shape}.row.col.{types}")
}

/// The instructions that LLVM 23's intrinsics with this prefix become.
pub fn instructions_of(prefix: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for intrinsic in release(23).nvvm().iter().filter(|it| it.name().starts_with(prefix)) {
        let forms = intrinsic.lowering.variants.iter().flat_map(|variant| &variant.forms);
        for form in forms {
            names.extend(form.ptx.opcodes().map(String::from));
        }
    }
    names
}

#[test]
fn every_mma_of_llvm_gives_the_product() {
    let (names, mut random) = (instructions_of("mma."), fastrand::Rng::with_seed(1));
    let names: Vec<_> = names.iter().filter(|name| name.starts_with("mma.")).collect();
    assert!(names.len() > 300, "{}", names.len());
    for name in names {
        let case = Case::new(name, &mut random);
        let length = case.product.shape.k / case.scales[0][0].len();
        let weight = |row: usize, column: usize, k| match case.product.scaling {
            Some(_) => case.scales[0][row][k / length] * case.scales[1][column][k / length],
            None => 1.0,
        };
        let others = ["sm_75", "sm_89", "sm_90a"].into_iter().filter(|&sm| match sm {
            "sm_75" => case.product.is_four_products(),
            _ => case.product.a == Input::E4m3 && !name.contains("kind") && name.contains("f32"),
        });
        for sm in others.chain(["sm_120a"]) {
            let (finished, result) = case.run(sm);
            assert_eq!(
                result,
                case.operands.result(&case.product, weight),
                "{name} on {sm}: {:?}",
                finished.result.diagnostics
            );
            assert!(!finished.codes().contains(&"mma-rounding"), "{name} on {sm}");
        }
    }
}

#[test]
fn the_target_chooses_the_rounding() {
    // Turing and Ampere keep 24 bits below the largest term, and Hopper 25.
    let mut case = Case::empty("m16n8k8.f32.f16.f16.f32");
    case.operands.a[0].fill(2f64.powi(-12));
    case.operands.b[0].fill(2f64.powi(-13));
    case.operands.c[0][0] = 1.0;
    let [one, more] = [1.0, 1.0 + 2f64.powi(-22)].map(|value| encode("f32", value));
    let results = ["sm_75", "sm_80", "sm_90a", "sm_120a"].map(|sm| case.first_element(sm));
    assert_eq!(results, [one, one, more, more]);
    assert_eq!(case.run("sm_80").0.codes(), ["mma-rounding", "unrecorded"]);

    // On fp8, Ada keeps 13 bits. Hopper adds C last, and rounds that sum to nearest.
    let mut case = Case::empty("m16n8k32.f32.e5m2.e5m2.f32");
    case.operands.a[0][..2].copy_from_slice(&[2f64.powi(-10), 1.5 * 2f64.powi(-12)]);
    case.operands.b[0][..2].copy_from_slice(&[2f64.powi(-10), 2f64.powi(-12)]);
    case.operands.c[0][0] = 1.0;
    let wanted = [0.0, 9.0, 9.0, 8.0].map(|units| encode("f32", 1.0 + units * 2f64.powi(-23)));
    assert_eq!(["sm_89", "sm_90a", "sm_100a", "sm_120a"].map(|sm| case.first_element(sm)), wanted);
}

#[test]
fn only_what_a_card_has_not_shown_gets_a_note() {
    let codes = |form| Case::empty(form).run("sm_90a").0.codes().join(" ");
    assert_eq!(codes("m16n8k16.f32.bf16.bf16.f32"), "");
    assert_eq!(codes("m16n8k16.s32.s8.s8.s32"), "unrecorded");
    assert_eq!(codes("sp.m16n8k16.f32.bf16.bf16.f32"), "unrecorded");
}

#[test]
fn integers_wrap_or_saturate_and_doubles_round_as_told() {
    for (modifier, wanted) in [("", i32::MIN + 5), ("satfinite.", i32::MAX)] {
        let mut case = Case::empty(&format!("m16n8k32.{modifier}s32.s8.u8.s32"));
        (case.operands.a[0][7], case.operands.b[0][7]) = (2.0, 3.0);
        case.operands.c[0][0] = i32::MAX.into();
        assert_eq!(case.first_element("sm_80") as i32, wanted);
    }
    for (modifier, wanted) in [("", 1.0), ("rp.", 1f64.next_up()), ("rm.", 1.0)] {
        let mut case = Case::empty(&format!("m8n8k4.{modifier}f64.f64.f64.f64"));
        (case.operands.a[0][3], case.operands.b[0][3], case.operands.c[0][0]) = (1e-20, 1.0, 1.0);
        assert_eq!(case.first_element("sm_80"), wanted.to_bits());
    }
}

#[test]
fn what_a_sparse_matrix_does_not_store_hides_an_infinity() {
    let mut case = Case::empty("sp.m16n8k8.f32.tf32.tf32.f32");
    case.operands.b[0][..2].copy_from_slice(&[3.0, 2f64.powi(128)]);
    (case.operands.a[0][0], case.operands.a[1][0], case.operands.metadata[1][0]) =
        (2.0, 2.0, 0b1110);
    let result = case.run("sm_80").1;
    assert_eq!([result[0], result[8]], [6.0, f32::INFINITY].map(|it| u64::from(it.to_bits())));
}

#[test]
fn invalid_metadata_and_selectors_are_faults() {
    let (plain, ordered) =
        ("sp.m16n8k32.f32.f16.f16.f32", "sp::ordered_metadata.m16n8k32.f32.f16.f16.f32");
    for (form, metadata, words) in [
        (plain, 0b0101, "row 9 of A, for columns 20 to 23, is 0b0101, which names one place twice"),
        (plain, 0b0000, "is 0b0000, which names one place twice"),
        (ordered, 0b0110, "is 0b0110, which names the later place first"),
        (
            "sp.m16n8k16.f32.tf32.tf32.f32",
            0b1000,
            "columns 10 to 11, is 0b1000, which means nothing",
        ),
    ] {
        let mut case = Case::empty(form);
        case.operands.a[9].fill(1.0);
        case.operands.metadata[9][5] = metadata;
        case.run("sm_90a").0.assert_fault(words);
    }
    // As beyond the edge of a matrix that TMA has loaded.
    let mut case = Case::empty(ordered);
    case.operands.metadata[9].fill(0);
    assert_eq!(case.first_element("sm_90a"), 0);

    let scaled = "m16n8k64.kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0";
    for (form, selectors, words) in [
        (plain, [2, 0, 0, 0, 0], "the sparsity selector is 2, and must be 0 or 1"),
        (scaled, [0, 1, 0, 0, 0], "the byte id for the scales of A is 1, and must be 0 or 2"),
        (scaled, [0, 0, 2, 0, 0], "the thread id for the scales of A is 2, and must be 0 or 1"),
        (
            scaled,
            [0, 0, 0, 0, 4],
            "the thread id for the scales of B is 4, and must be 0, 1, 2 or 3",
        ),
    ] {
        Case { selectors, ..Case::empty(form) }.run("sm_120a").0.assert_fault(words);
    }
}
