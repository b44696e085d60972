//! A matrix in a buffer: where its elements lie, and what their bits mean. It shares nothing with
//! the simulator's layouts and formats, which it is there to check.

use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    F64,
    F32,
    F16,
    Bf16,
    E5m2,
    E4m3,
    E3m2,
    E2m3,
    E2m1,
    Ue8m0,
    I32,
    I8,
    U8,
    I4,
    /// The places of the two elements, or pairs, that a sparse matrix keeps of four.
    #[serde(rename = "2of4")]
    TwoOfFour,
    /// The same for the halves of one element of two.
    #[serde(rename = "1of2")]
    OneOfTwo,
}

impl Format {
    fn bits(self) -> usize {
        use Format::*;
        match self {
            F64 => 64,
            F32 | I32 => 32,
            F16 | Bf16 => 16,
            E5m2 | E4m3 | Ue8m0 | I8 | U8 => 8,
            E3m2 | E2m3 => 6,
            E2m1 | I4 | TwoOfFour | OneOfTwo => 4,
        }
    }

    /// Infinities and NaNs come out as very large numbers.
    fn value(self, code: u64) -> f64 {
        use Format::*;
        let exponent_bits = match self {
            F64 => return f64::from_bits(code),
            Ue8m0 => return 2f64.powi(code as i32 - 127),
            I32 | I8 | I4 => {
                return ((code << (64 - self.bits())) as i64 >> (64 - self.bits())) as f64;
            }
            U8 | TwoOfFour | OneOfTwo => return code as f64,
            F32 | Bf16 => 8,
            F16 | E5m2 => 5,
            E4m3 => 4,
            E3m2 => 3,
            E2m3 | E2m1 => 2,
        };
        let one = 1 << (self.bits() - 1 - exponent_bits);
        let exponent = code / one % (1 << exponent_bits);
        let significand = (code % one + one * exponent.min(1)) as f64 / one as f64;
        let size = significand * 2f64.powi(exponent.max(1) as i32 + 1 - (1 << (exponent_bits - 1)));
        if code >> (self.bits() - 1) == 1 { -size } else { size }
    }

    /// The codes that a test draws from. Their products add up exactly in f32, in any order.
    fn codes(self, is_scale: bool) -> Vec<u64> {
        let is_fit = |value: f64| match self {
            Format::TwoOfFour => value % 4.0 < (value / 4.0).floor(),
            Format::OneOfTwo => value == 4.0 || value == 14.0,
            Format::I8 | Format::U8 | Format::I4 => true,
            _ if is_scale => [0.5, 1.0, 1.5, 2.0].contains(&value),
            _ => value.abs() <= 4.0 && value % 0.5 == 0.0,
        };
        let drawn = self.bits().min(14);
        let all = (0..1 << drawn).map(|code| code << (self.bits() - drawn));
        all.filter(|&code| is_fit(self.value(code))).collect()
    }

    /// How far rounding to this format can move an exact sum, as a part of it.
    pub fn rounding(self) -> f64 {
        match self {
            Format::F16 => 1.0 / 2048.0,
            Format::Bf16 => 1.0 / 256.0,
            _ => 0.0,
        }
    }
}

#[derive(Deserialize)]
pub struct Matrix {
    pub format: Format,
    /// The digits of a row's number, lowest first, each with its size and its stride in elements.
    rows: Vec<[usize; 2]>,
    columns: Vec<[usize; 2]>,
}

fn offsets(digits: &[[usize; 2]]) -> Vec<usize> {
    digits.iter().fold(vec![0], |lower, &[size, stride]| {
        (0..size).flat_map(|digit| lower.iter().map(move |low| low + digit * stride)).collect()
    })
}

impl Matrix {
    pub fn random(&self, is_scale: bool, random: &mut fastrand::Rng) -> Vec<u8> {
        let digits = self.rows.iter().chain(&self.columns);
        let count = 1 + digits.map(|[size, stride]| (size - 1) * stride).sum::<usize>();
        let (codes, bits) = (self.format.codes(is_scale), self.format.bits());
        let (mut bytes, mut pending, mut held) = (Vec::new(), 0u64, 0);
        for _ in 0..count {
            pending |= codes[random.usize(..codes.len())] << held;
            held += bits;
            while held >= 8 {
                bytes.push(pending as u8);
                (pending, held) = (pending >> 8, held - 8);
            }
        }
        bytes
    }

    pub fn values(&self, bytes: &[u8]) -> Vec<Vec<f64>> {
        let (columns, bits) = (offsets(&self.columns), self.format.bits());
        let value = |at: usize| {
            let around = bytes[at * bits / 8..((at + 1) * bits).div_ceil(8)].iter().rev();
            let word = around.fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.format.value(word >> (at * bits % 8) & u64::MAX >> (64 - bits))
        };
        let row = |start| columns.iter().map(|column| value(start + column)).collect();
        offsets(&self.rows).into_iter().map(row).collect()
    }
}
