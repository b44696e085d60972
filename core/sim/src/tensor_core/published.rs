//! Holds the sums against those of the published MMA-Sim model, in `samples/rounding`.

use super::{Elements, Factor, Input, Instruction, Output, TensorCore, add_doubles};
use crate::{
    architecture::Generation,
    float::{F64, Rounding},
};
use ptx_explorer_layout::warp::{Scale, Shape, Sum};
use serde::Deserialize;
use std::{collections::BTreeSet, fs::File, io::read_to_string};

#[derive(Debug, Deserialize)]
struct Case {
    generation: String,
    instruction: String,
    form: String,
    a: Vec<String>,
    b: Vec<String>,
    c: Vec<String>,
    d: Vec<String>,
    #[serde(default)]
    scales_a: Vec<String>,
    #[serde(default)]
    scales_b: Vec<String>,
}

/// Each row has `count` numbers in hexadecimal.
fn numbers(rows: &[String], count: usize) -> Vec<u64> {
    let digits = rows[0].len() / count;
    let all = rows.concat();
    let number = |at| u64::from_str_radix(&all[at..at + digits], 16).unwrap();
    (0..all.len()).step_by(digits).map(number).collect()
}

impl Case {
    fn depth(&self) -> usize {
        self.form.split('.').find_map(Shape::parse).unwrap().k
    }

    /// Those of D, A, B and perhaps C.
    fn types(&self) -> Vec<&str> {
        let is_type = |word: &&str| Input::parse(word).is_some() || Sum::parse(word).is_some();
        self.form.split('.').filter(is_type).collect()
    }

    /// The strips that the case lacks repeat its first.
    fn factor(&self, rows: &[String], input: &str, scales: &[String]) -> Factor {
        let (depth, given) = (self.depth(), |strip| if strip < rows.len() { strip } else { 0 });
        let (mut elements, bits) = (Elements::new(8, depth), numbers(rows, depth));
        for (strip, k) in (0..8 * depth).map(|at| (at / depth, at % depth)) {
            elements.set(strip, k, bits[given(strip) * depth + k] as u32);
        }
        let mut factor = elements.decode(Input::parse(input).unwrap());
        if let Some(scale) = self.form.split('.').find_map(Scale::parse) {
            let blocks = scales[0].len() / 2;
            let bytes = numbers(scales, blocks);
            factor
                .scale(scale, depth / blocks, |strip, at| bytes[given(strip) * blocks + at] as u8);
        }
        factor
    }

    fn core(&self) -> TensorCore {
        let generation = match &*self.generation {
            "Volta" => Generation::Volta,
            "Turing" => Generation::Turing,
            "Ampere" => Generation::Ampere,
            "Ada Lovelace" => Generation::Ada,
            "Hopper" => Generation::Hopper,
            "Blackwell" => Generation::Blackwell,
            _ => Generation::RtxBlackwell,
        };
        let instruction = match &*self.instruction {
            "mma" => Instruction::Mma,
            "wgmma" => Instruction::Wgmma,
            _ => Instruction::Tcgen05,
        };
        let output = match self.types()[..] {
            ["f16", ..] => Output::F16,
            [_, _, _, "f16"] => Output::F32FromF16,
            _ => Output::F32,
        };
        TensorCore { generation, instruction, is_sparse: false, output }
    }

    fn is_matched(&self) -> bool {
        let (strips, types) = (self.a.len(), self.types());
        let (mut sums, wanted) = (numbers(&self.c, strips), numbers(&self.d, strips));
        if types[0] == "f64" {
            let [a, b] = [&self.a, &self.b].map(|rows| numbers(rows, self.depth()));
            add_doubles([&a, &b], self.depth(), &mut sums, Rounding::Nearest);
            // The model's NaN is that of the processor that it ran on.
            let plain = |bits| Some(bits).filter(|&bits| !F64.value(bits).is_nan());
            return sums.into_iter().map(plain).eq(wanted.into_iter().map(plain));
        }
        let a = self.factor(&self.a, types[1], &self.scales_a);
        let b = self.factor(&self.b, types[2], &self.scales_b);
        let (mut tile, cell) = ([0; 64], |at| at / strips * 8 + at % strips);
        sums.iter().enumerate().for_each(|(at, &bits)| tile[cell(at)] = bits as u32);
        self.core().accumulate(&a, &b, &mut tile);
        wanted.iter().enumerate().all(|(at, &bits)| u64::from(tile[cell(at)]) == bits)
    }
}

#[test]
fn every_sum_has_the_bits_of_the_published_model() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/rounding/mma-sim.jsonl.gz");
    let text = read_to_string(flate2::read::GzDecoder::new(File::open(path).unwrap())).unwrap();
    let cases: Vec<Case> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let wrong: Vec<_> = cases.iter().filter(|case| !case.is_matched()).collect();
    let forms = |cases: &mut dyn Iterator<Item = &Case>| -> BTreeSet<String> {
        cases.map(|it| format!("{} {} {}", it.generation, it.instruction, it.form)).collect()
    };
    let in_forms = forms(&mut wrong.iter().copied());
    assert!(
        wrong.is_empty(),
        "{} differ, in {in_forms:#?}. The first: {:?}",
        wrong.len(),
        wrong[0]
    );
    assert_eq!(forms(&mut cases.iter()).len(), 261);
}
