//! The adder of a tensor core. It takes exact terms, aligns them to the largest, cuts them, sums
//! them exactly, and rounds once.

use super::factor::Number;
use crate::float::{F16, F32, Format, Rounding, power_of_two};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Adder {
    /// The bits that it keeps below the largest exponent.
    pub kept: i32,
    /// Terms are aligned to this exponent, if none has a larger one.
    pub least: i16,
    /// An `f16` is rounded to nearest, and an `f32` towards zero.
    pub result: Format,
    /// The bits of an `f32`'s fraction that it fills.
    pub fraction: u32,
}

/// A value with the exponent that the adder goes by, which may be less than that of its leading bit.
pub type Term = (f64, i32);

impl From<Number> for Term {
    fn from(number: Number) -> Self {
        (number.value.into(), number.exponent.into())
    }
}

/// Of an `f16` or an `f32`.
#[inline(always)]
pub fn addend(format: Format, bits: u32) -> Number {
    if format == F16 { Number::half(bits) } else { Number::single(bits) }
}

impl Adder {
    /// Zero has no sign.
    pub fn round(&self, sum: f64) -> u32 {
        let bits = match self.result {
            F32 if sum.abs() < power_of_two(128) => {
                F32.round(sum, Rounding::Zero) >> (23 - self.fraction) << (23 - self.fraction)
            }
            format => format.nearest(sum),
        };
        if bits == self.result.sign() { 0 } else { bits as u32 }
    }

    /// Also gives whether the sum is exact.
    pub fn add(&self, terms: &[Term]) -> (u32, bool) {
        let largest = terms.iter().map(|term| term.1).fold(self.least.into(), i32::max);
        let (scale, mut sum, mut is_exact) = (power_of_two(self.kept - largest), 0.0, true);
        for &(value, _) in terms {
            let aligned = value * scale;
            let cut = if aligned.is_finite() { aligned as i64 as f64 } else { aligned };
            (sum, is_exact) = (sum + cut, is_exact && cut == aligned);
        }
        let bits = self.round(sum / scale);
        (bits, is_exact && self.result.value(bits.into()) == sum / scale)
    }
}
