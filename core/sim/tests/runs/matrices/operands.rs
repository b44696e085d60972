//! Random matrices of small whole numbers, whose products every adder sums exactly.

use ptx_explorer_layout::warp::{Input, Product, Sparsity, Sum};

/// Of a value that the type with this name holds exactly, and that is not subnormal in it.
pub fn encode(ty: &str, value: f64) -> u64 {
    let (exponent, fraction) = match &*ty.to_lowercase() {
        "f64" => return value.to_bits(),
        "f32" | "tf32" => (8, 23),
        "bf16" => (8, 7),
        "f16" => (5, 10),
        "e4m3" | "ue4m3" => (4, 3),
        "e5m2" => (5, 2),
        "e3m2" => (3, 2),
        "e2m3" => (2, 3),
        "e2m1" => (2, 1),
        "ue8m0" => (8, 0),
        whole => {
            return value as i64 as u64 & u64::MAX >> (64 - whole[1..].parse::<u32>().unwrap());
        }
    };
    if value == 0.0 {
        return 0;
    }
    let rebiased = value.abs().to_bits() - ((1024 - (1 << (exponent - 1))) << 52);
    u64::from(value < 0.0) << (exponent + fraction) | rebiased >> (52 - fraction)
}

pub fn input_bits(input: Input, value: f64) -> u64 {
    encode(&format!("{input:?}"), value)
}

pub fn sum_bits(sum: Sum, value: f64) -> u64 {
    encode(&format!("{sum:?}"), value)
}

/// Each is a list of rows, but B of columns.
pub struct Operands {
    /// What is stored of it.
    pub a: Vec<Vec<f64>>,
    pub b: Vec<Vec<f64>>,
    pub c: Vec<Vec<f64>>,
    pub metadata: Vec<Vec<u64>>,
}

pub fn matrix<T>(rows: usize, columns: usize, mut element: impl FnMut() -> T) -> Vec<Vec<T>> {
    (0..rows).map(|_| (0..columns).map(|_| element()).collect()).collect()
}

impl Operands {
    pub fn new(product: &Product, random: &mut fastrand::Rng) -> Self {
        let (shape, count) = (product.shape, product.matrices());
        let mut factor = |input, strips, depth| {
            let range = match input {
                Input::B1 => 0..=1,
                Input::U4 => 0..=15,
                Input::S4 => -8..=7,
                Input::U8 => 0..=255,
                Input::S8 => -128..=127,
                _ => -3..=3,
            };
            matrix(strips, depth, || f64::from(random.i32(range.clone())))
        };
        let a = factor(product.a, count * shape.m, product.stored_depth());
        let b = factor(product.b, count * shape.n, shape.k);
        let c = factor(Input::S8, count * shape.m, shape.n);
        let choices: &[u64] = match product.sparsity {
            Some(Sparsity::OneOfTwo) => &[4, 14],
            _ if product.is_ordered => &[4, 8, 9, 12, 13, 14],
            _ => &[4, 8, 9, 12, 13, 14, 1, 2, 3, 6, 7, 11],
        };
        let groups = product.sparsity.map_or(0, |sparsity| shape.k / sparsity.group());
        let metadata = matrix(shape.m, groups, || choices[random.usize(..choices.len())]);
        Self { a, b, c, metadata }
    }

    /// Where along K a stored element of A belongs.
    fn depth(&self, product: &Product, row: usize, at: usize) -> usize {
        let place =
            |group: usize, second: usize| self.metadata[row][group] as usize >> (2 * second) & 3;
        match product.sparsity {
            None => at,
            Some(Sparsity::OneOfTwo) => 2 * at + usize::from(self.metadata[row][at] == 14),
            Some(Sparsity::TwoOfFour) => at / 2 * 4 + place(at / 2, at % 2),
            Some(Sparsity::FourOfEight) => at / 4 * 8 + 2 * place(at / 4, at / 2 % 2) + at % 2,
        }
    }

    /// The bits of D. `weight` takes a row, a column and a place along K.
    pub fn result(
        &self,
        product: &Product,
        weight: impl Fn(usize, usize, usize) -> f64,
    ) -> Vec<u64> {
        let (m, n) = (product.shape.m, product.shape.n);
        let element = |(row, column): (usize, usize)| {
            let term = |(at, a): (usize, &f64)| {
                let k = self.depth(product, row, at);
                let b = self.b[row / m * n + column][k];
                if product.xors { (a - b).abs() } else { a * b * weight(row, column, k) }
            };
            let sum: f64 = self.a[row].iter().enumerate().map(term).sum();
            sum_bits(product.d, sum + self.c[row][column] + 0.0)
        };
        (0..self.a.len() * n).map(|at| element((at / n, at % n))).collect()
    }
}
