//! The common cases, on the host's own numbers and without branches, so that a loop over a warp's
//! lanes becomes vector instructions. The tests of `float` hold each against the general way.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

const SIGN: u32 = 1 << 31;
const INFINITY: u32 = 0x7f80_0000;
const NAN: u32 = !SIGN;

#[inline(always)]
fn flushed(bits: u32, flush: bool) -> u32 {
    if flush && bits & INFINITY == 0 { bits & SIGN } else { bits }
}

/// The operand in a register.
#[inline(always)]
pub fn single(register: u64, flush: bool) -> f32 {
    f32::from_bits(flushed(register as u32, flush))
}

/// A result as the card writes it.
#[inline(always)]
pub fn written(value: f32, flush: bool) -> u64 {
    (if value.is_nan() { NAN } else { flushed(value.to_bits(), flush) }).into()
}

/// With -0 below +0. A NaN loses, unless `nan_wins`.
#[inline(always)]
pub fn extreme(a: f32, b: f32, larger: bool, nan_wins: bool) -> f32 {
    let (is_first, is_lost) = (a.total_cmp(&b).is_gt() == larger, a.is_nan() != b.is_nan());
    let takes_a = if is_lost { a.is_nan() == nan_wins } else { is_first };
    if takes_a { a } else { b }
}

#[inline(always)]
fn polynomial<const N: usize>(coefficients: &[f64; N], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// As precise as a double, over the range of an `f32`.
#[inline(always)]
pub fn exp2(x: f64) -> f64 {
    const TAYLOR: [f64; 13] = {
        let (mut terms, mut at) = ([1.0; 13], 1);
        while at < terms.len() {
            terms[at] = terms[at - 1] * LN_2 / at as f64;
            at += 1;
        }
        terms
    };
    // Adding this leaves the nearest whole number, with a double's bias, in the lowest bits.
    const ROUNDER: f64 = ((3u64 << 51) + 1023) as f64;
    let x = x.clamp(-200.0, 200.0);
    let whole = x + ROUNDER;
    polynomial(&TAYLOR, x - (whole - ROUNDER)) * f64::from_bits(whole.to_bits() << 52)
}

/// As precise as a double, for a value that an `f32` can hold.
#[inline(always)]
pub fn log2(x: f64) -> f64 {
    const ATANH: [f64; 10] = {
        let (mut terms, mut at) = ([0.0; 10], 0);
        while at < terms.len() {
            terms[at] = 2.0 * LOG2_E / (2 * at + 1) as f64;
            at += 1;
        }
        terms
    };
    // x is 2^exponent times a number between √½ and √2.
    let above = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits());
    let exponent = ((above >> 32) as i32) >> 20;
    let near_one = f64::from_bits(x.to_bits().wrapping_sub(above >> 52 << 52));
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let finite = f64::from(exponent) + ratio * polynomial(&ATANH, ratio * ratio);
    let not_positive = if x == 0.0 { f64::NEG_INFINITY } else { f64::NAN };
    let positive = if x == f64::INFINITY { x } else { finite };
    if x > 0.0 { positive } else { not_positive }
}
