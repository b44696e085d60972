//! A kernel of `samples/tensor-cores`, its random operands, and what it should make of them.

use super::matrix::{Format, Matrix};
use crate::{read, run_on};
use flate2::read::GzDecoder;
use ptx_explorer_launch::RunResult;
use ptx_explorer_sim::Options;
use serde::Deserialize;
use serde_json::{Value, json};
use std::{collections::BTreeMap, fmt::Write, fs::File, io, iter::zip};

type Rows = Vec<Vec<f64>>;

#[derive(Deserialize)]
pub struct Sample {
    #[serde(skip)]
    pub name: String,
    pub sm: String,
    files: Vec<String>,
    launch: Value,
    matrices: BTreeMap<String, Matrix>,
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    let mut sum = 0.0;
    for at in 0..left.len() {
        sum += left[at] * right[at];
    }
    sum
}

/// A row of a sparse matrix, with its zeros.
fn spread(kept: &[f64], places: &[f64], format: Format) -> Vec<f64> {
    let each = kept.len() / places.len();
    let mut row = vec![0.0; 2 * kept.len()];
    for ((group, kept), &places) in zip(zip(row.chunks_mut(2 * each), kept.chunks(each)), places) {
        let (first, second, half) = (places as usize % 4, places as usize / 4, each / 2);
        if format == Format::OneOfTwo {
            group[first / 2] = kept[0];
        } else {
            group[first * half..][..half].copy_from_slice(&kept[..half]);
            group[second * half..][..half].copy_from_slice(&kept[half..]);
        }
    }
    row
}

impl Sample {
    /// Those of one folder.
    pub fn all(folder: &str) -> Vec<Self> {
        let text = read(&format!("samples/tensor-cores/{folder}/cases.json"));
        let cases: BTreeMap<String, Self> = serde_json::from_str(&text).unwrap();
        let named = |(name, case)| Self { name: format!("{folder}/{name}"), ..case };
        cases.into_iter().map(named).collect()
    }

    /// Its IR, if it has any, and its PTX.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.files.iter().map(|ending| {
            let path = format!("../../samples/tensor-cores/{}.{ending}.gz", self.name);
            io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap()
        })
    }

    pub fn ptx(&self) -> String {
        self.texts().last().unwrap()
    }

    /// The operands are the same for every schedule.
    pub fn run(&self, text: &str, seed: u64) -> RunResult {
        let (mut launch, mut random) = (self.launch.clone(), fastrand::Rng::with_seed(1));
        for (name, matrix) in self.matrices.iter().filter(|(name, _)| *name != "c") {
            let mut hex = String::new();
            for byte in matrix.random(name.ends_with("scales"), &mut random) {
                write!(hex, "{byte:02x}").unwrap();
            }
            launch["buffers"][name]["fill"] = json!({"hex": hex});
        }
        run_on(23, Some(&self.sm), text, &launch, Options { seed, ..Options::default() })
    }

    fn matrix(&self, name: &str, result: &RunResult) -> Option<Rows> {
        Some(self.matrices.get(name)?.values(&result.buffers[name].0))
    }

    /// A or B, with its zeros and its scales.
    fn operand(&self, name: &str, result: &RunResult) -> Option<Rows> {
        let (mut rows, kept) = (self.matrix(name, result)?, format!("{name}_kept"));
        for (row, places) in zip(&mut rows, self.matrix(&kept, result).unwrap_or_default()) {
            *row = spread(row, &places, self.matrices[&kept].format);
        }
        let scales = self.matrix(&format!("{name}_scales"), result);
        for (row, scales) in zip(&mut rows, scales.unwrap_or_default()) {
            let each = row.len() / scales.len();
            row.iter_mut().enumerate().for_each(|(at, value)| *value *= scales[at / each]);
        }
        Some(rows)
    }

    fn product(&self, result: &RunResult) -> Option<Rows> {
        let (a, b) = (self.operand("a", result)?, self.operand("b", result)?);
        Some(a.iter().map(|left| b.iter().map(|right| dot(left, right)).collect()).collect())
    }

    fn attention(&self, result: &RunResult) -> Rows {
        let [q, k, v] = ["q", "k", "v"].map(|name| self.matrix(name, result).unwrap());
        let attend = |query: &Vec<f64>| {
            let weights: Vec<_> = k.iter().map(|key| (dot(query, key) / 16.0).exp2()).collect();
            let mass: f64 = weights.iter().sum();
            let mean = |at| zip(&weights, &v).map(|(weight, row)| weight * row[at] / mass).sum();
            (0..query.len()).map(mean).collect()
        };
        q.iter().map(attend).collect()
    }

    /// A product must be exact but for its last rounding. Attention rounds its weights too.
    #[track_caller]
    pub fn assert_right(&self, result: &RunResult) {
        let (wanted, slack) = match self.product(result) {
            Some(product) => (product, 0.0),
            None => (self.attention(result), 4.0 * self.matrices["v"].format.rounding()),
        };
        let (got, rounding) =
            (self.matrix("c", result).unwrap(), self.matrices["c"].format.rounding());
        assert_eq!([got.len(), got[0].len()], [wanted.len(), wanted[0].len()], "{}", self.name);
        for (at, (got, wanted)) in zip(got.concat(), wanted.concat()).enumerate() {
            let is_near = (got - wanted).abs() <= slack + rounding * wanted.abs();
            assert!(is_near, "{}: element {at} is {got}, not {wanted}", self.name);
        }
    }
}
