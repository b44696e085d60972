//! `D = A·B + C` as a tensor core rounds it, for 16 elements along K.
//!
//! Products are exact, are aligned to the largest term and cut, and are then summed: the model that
//! published measurements of Hopper's tensor cores give.

use crate::float::{BF16, F16, F32, Format, Rounding, half_to_single, power_of_two};
use wide::{f32x4, i16x8, i32x4};

pub const DEPTH: usize = 16;
/// So many columns are computed at once. Every shape has a multiple of it.
const WIDTH: usize = 8;
/// The bits that a tensor core keeps below the largest term's leading one.
const KEPT_BITS: i32 = 25;
/// Stands for the exponent of zero.
const NO_EXPONENT: i16 = -2000;
/// Within these exponents every step of the model is exact in single precision.
const ORDINARY_FACTOR: i16 = 48;
const ORDINARY_SUM: i16 = 100;

#[derive(Clone, Copy)]
struct Number {
    value: f32,
    exponent: i16,
}

/// Eight rows of A, or eight columns of B, with the same place along K side by side.
#[derive(Clone)]
struct Band {
    values: [[f32; WIDTH]; DEPTH],
    exponents: [[i16; WIDTH]; DEPTH],
    is_ordinary: bool,
}

/// A or B.
pub struct Factor {
    bands: Vec<Band>,
}

/// The bits of a factor, laid out as its bands.
pub struct Elements(Vec<[[u16; WIDTH]; DEPTH]>);

impl Number {
    /// Of an `f16`, a `bf16` or an `f32`.
    #[inline(always)]
    fn new(format: Format, bits: u32) -> Self {
        let (single, least) = match format {
            F16 => (half_to_single(bits.into()) as u32, -14),
            BF16 => (bits << 16, -126),
            _ => (bits, -126),
        };
        let exponent = (i16::from((single >> 23) as u8) - 127).max(least);
        Self {
            value: f32::from_bits(single),
            exponent: if single << 1 == 0 { NO_EXPONENT } else { exponent },
        }
    }

    /// An infinity or a NaN is not.
    #[inline(always)]
    fn is_within(self, most: i16) -> bool {
        (self.exponent == NO_EXPONENT) | (self.exponent.abs() <= most)
    }
}

impl Band {
    #[inline(always)]
    fn new(format: Format, bits: &[[u16; WIDTH]; DEPTH]) -> Self {
        let mut band = Self {
            values: [[0.0; WIDTH]; DEPTH],
            exponents: [[0; WIDTH]; DEPTH],
            is_ordinary: true,
        };
        let places =
            band.values.as_flattened_mut().iter_mut().zip(band.exponents.as_flattened_mut());
        for ((value, exponent), &bits) in places.zip(bits.as_flattened()) {
            let number = Number::new(format, bits.into());
            (*value, *exponent) = (number.value, number.exponent);
            band.is_ordinary &= number.is_within(ORDINARY_FACTOR);
        }
        band
    }
}

impl Elements {
    /// Zeros. A strip is a row of A or a column of B.
    pub fn new(strips: usize) -> Self {
        Self(vec![[[0; WIDTH]; DEPTH]; strips / WIDTH])
    }

    #[inline]
    pub fn set(&mut self, strip: usize, k: usize, bits: u16) {
        self.0[strip / WIDTH][k][strip % WIDTH] = bits;
    }

    pub fn decode(&self, format: Format) -> Factor {
        let band = |bits| if format == F16 { Band::new(F16, bits) } else { Band::new(BF16, bits) };
        Factor { bands: self.0.iter().map(band).collect() }
    }
}

impl Factor {
    pub fn negate(&mut self) {
        let values = self.bands.iter_mut().flat_map(|band| band.values.as_flattened_mut());
        values.for_each(|value| *value = -*value);
    }
}

/// One element, for any operands. Also gives whether it is exact.
fn dot(
    (a, row): (&Band, usize),
    (b, column): (&Band, usize),
    c: Number,
    format: Format,
) -> (u64, bool) {
    let product = |k: usize| {
        let value = f64::from(a.values[k][row]) * f64::from(b.values[k][column]);
        (value, i32::from(a.exponents[k][row] + b.exponents[k][column]))
    };
    let terms = || (0..DEPTH).map(product).chain([(c.value.into(), c.exponent.into())]);
    let largest = terms().map(|(_, exponent)| exponent).fold(-400, i32::max);
    let scale = power_of_two(KEPT_BITS - largest);
    let sum = terms().fold(0.0, |sum, (value, _)| sum + (value * scale).trunc()) / scale;
    let overflows = sum.abs() >= power_of_two(128);
    let rounding = if format == F32 && !overflows { Rounding::Zero } else { Rounding::Nearest };
    let bits = format.round(sum, rounding);
    (bits, format.value(bits) == sum && terms().all(|(value, _)| (value * scale).fract() == 0.0))
}

/// Eight elements at once, for ordinary operands. With `CHECKS`, gives whether all are exact.
#[inline]
fn dots<const CHECKS: bool>(
    (a, row): (&Band, usize),
    b: &Band,
    c: [Number; WIDTH],
    format: Format,
) -> ([u64; WIDTH], bool) {
    let mut largest = i16x8::from(c.map(|c| c.exponent)).max(i16x8::splat(-ORDINARY_SUM));
    for (a, b) in a.exponents.iter().zip(&b.exponents) {
        largest = largest.max(i16x8::splat(a[row]) + i16x8::from(*b));
    }
    let shifts = largest.to_array().map(|largest| KEPT_BITS - i32::from(largest));
    let halves = |all: &[f32; WIDTH]| {
        [0, 4].map(|at| f32x4::from([all[at], all[at + 1], all[at + 2], all[at + 3]]))
    };
    let scales = halves(&shifts.map(|shift| f32::from_bits(((127 + shift) as u32) << 23)));
    let mut is_exact = true;
    let mut cut = |terms: f32x4, scale: f32x4| {
        let whole = (terms * scale).fast_trunc_int();
        if CHECKS {
            let is_lost = whole.round_float().simd_eq(f32x4::ZERO) ^ terms.simd_eq(f32x4::ZERO);
            is_exact &= whole.round_float().simd_eq(terms * scale).all() && !is_lost.any();
        }
        whole
    };
    // All 17 terms together could overflow 32 bits.
    let addends = halves(&c.map(|c| c.value));
    let mut sums = [[0, 1].map(|at| cut(addends[at], scales[at])), [i32x4::ZERO; 2]];
    for (half, sum) in sums.iter_mut().enumerate() {
        for k in half * DEPTH / 2..(half + 1) * DEPTH / 2 {
            let (a, b) = (f32x4::splat(a.values[k][row]), halves(&b.values[k]));
            sum[0] += cut(a * b[0], scales[0]);
            sum[1] += cut(a * b[1], scales[1]);
        }
    }
    let sums = sums.map(|sum| sum.map(i32x4::to_array));
    let bits = std::array::from_fn(|at| {
        let whole = f64::from(sums[0][at / 4][at % 4]) + f64::from(sums[1][at / 4][at % 4]);
        let sum = whole * f64::from_bits(((1023 - shifts[at]) as u64) << 52);
        let bits = match format {
            F32 => (f64::from_bits(sum.to_bits() >> 29 << 29) as f32).to_bits().into(),
            _ => format.nearest(sum),
        };
        is_exact &= !CHECKS || format.value(bits) == sum;
        bits
    });
    (bits, is_exact)
}

/// Adds the product to `sums`, which has the bits of a matrix of this format, row after row. With
/// `CHECKS`, gives whether all is exact.
pub fn accumulate<const CHECKS: bool>(
    a: &Factor,
    b: &Factor,
    sums: &mut [u32],
    format: Format,
) -> bool {
    let mut is_exact = true;
    for (row, sums) in sums.chunks_exact_mut(WIDTH * b.bands.len()).enumerate() {
        let a = (&a.bands[row / WIDTH], row % WIDTH);
        for (b, sums) in b.bands.iter().zip(sums.as_chunks_mut::<WIDTH>().0) {
            let c = match format {
                F32 => sums.map(|bits| Number::new(F32, bits)),
                _ => sums.map(|bits| Number::new(F16, bits)),
            };
            let is_ordinary = c.iter().fold(true, |all, c| all & c.is_within(ORDINARY_SUM));
            let (bits, exact) = if is_ordinary && a.0.is_ordinary && b.is_ordinary {
                dots::<CHECKS>(a, b, c, format)
            } else {
                let all: [_; WIDTH] = std::array::from_fn(|at| dot(a, (b, at), c[at], format));
                (all.map(|(bits, _)| bits), all.iter().all(|&(_, exact)| exact))
            };
            *sums = bits.map(|bits| bits as u32);
            is_exact &= exact;
        }
    }
    is_exact
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_at_once_give_what_each_gives_alone() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut quick = 0;
        for round in 0..3000 {
            let (factor, result) = [(F16, F32), (BF16, F32), (F16, F16)][round % 3];
            let spread = [0, 1, 6, 14, 47, 120][round / 3 % 6];
            let mut number = |format: Format, spread: i32| {
                let fraction =
                    [0.0, 1.0, 1.999, 1.0 + random.f64()][random.usize(..4).max(round % 4)];
                let sign = if round % 5 > 0 && random.bool() { -1.0 } else { 1.0 };
                format.nearest(sign * fraction * power_of_two(random.i32(-spread..=spread)))
            };
            let [a, b] = [(); 2].map(|()| {
                let mut matrix = Elements::new(WIDTH);
                for at in 0..WIDTH * DEPTH {
                    matrix.set(at / DEPTH, at % DEPTH, number(factor, spread) as u16);
                }
                matrix.decode(factor)
            });
            let old: Vec<_> =
                (0..WIDTH * WIDTH).map(|_| number(result, 2 * spread) as u32).collect();
            let mut sums = old.clone();
            let is_exact = accumulate::<true>(&a, &b, &mut sums, result);
            let (a, b) = (&a.bands[0], &b.bands[0]);
            let alone = |(at, &c): (usize, &u32)| {
                dot((a, at / WIDTH), (b, at % WIDTH), Number::new(result, c), result)
            };
            let wanted: Vec<_> = old.iter().enumerate().map(alone).collect();
            assert_eq!(sums, Vec::from_iter(wanted.iter().map(|it| it.0 as u32)), "{round}");
            assert_eq!(is_exact, wanted.iter().all(|it| it.1), "{round}");
            quick += usize::from(a.is_ordinary && b.is_ordinary);
        }
        assert!((1500..3000).contains(&quick));
    }
}
