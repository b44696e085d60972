//! The common conversions, without branches, so that a loop over a warp's lanes becomes vector
//! instructions. The simulator's tests hold each against the general way.

const SIGN: u32 = 1 << 31;
const INFINITY: u32 = 0x7f80_0000;
const NAN: u32 = !SIGN;
const NARROW_NAN: u32 = 0x7fff;
/// What turns the exponent of an `f16` into that of an `f32`.
const REBIAS: u32 = (127 - 15) << 23;
/// The smallest normal `f16`, as an `f32`.
const HALF_NORMAL: u32 = REBIAS + (1 << 23);

/// Drops the lowest `bits` bits, to nearest and ties to even.
#[inline(always)]
fn shortened(magnitude: u32, bits: u32) -> u32 {
    magnitude.wrapping_add((1 << (bits - 1)) - 1 + (magnitude >> bits & 1)) >> bits
}

#[inline(always)]
pub fn single_to_bfloat(register: u64) -> u64 {
    let bits = register as u32;
    (if bits & !SIGN > INFINITY { NARROW_NAN } else { shortened(bits, 16) }).into()
}

#[inline(always)]
pub fn single_to_half(register: u64) -> u64 {
    let (sign, magnitude) = (register as u32 & SIGN, register as u32 & !SIGN);
    // The last place of 0.5 is that of a subnormal `f16`, so the addition does the rounding.
    let subnormal = (f32::from_bits(magnitude) + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
    let normal = shortened(magnitude.wrapping_sub(REBIAS), 13).min(0x7c00);
    let number = sign >> 16 | if magnitude < HALF_NORMAL { subnormal } else { normal };
    (if magnitude > INFINITY { NARROW_NAN } else { number }).into()
}

#[inline(always)]
pub fn half_to_single(register: u64) -> u64 {
    let (sign, magnitude) = (register as u32 & 0x8000, register as u32 & 0x7fff);
    let subnormal = (magnitude.cast_signed() as f32 / (1 << 24) as f32).to_bits();
    let finite = if magnitude < 0x400 { subnormal } else { (magnitude << 13) + REBIAS };
    let number = sign << 16 | if magnitude == 0x7c00 { INFINITY } else { finite };
    (if magnitude > 0x7c00 { NAN } else { number }).into()
}
