//! Products that go straight to the adder, a step along K at a time. Most floats are summed so.

use super::{
    adder::{Adder, Term, addend},
    elements::WIDTH,
    factor::{ABSENT, Band, Factor, Number, ORDINARY_SUM},
};
use crate::float::{F16, F32, Format, Rounding, half_to_single, power_of_two};
use smallvec::SmallVec;
use wide::{bytemuck::cast, f32x8, i16x8, i32x8};

/// So many aligned products cannot overflow 32 bits.
const SAFE_TERMS: usize = 16;

/// The bits of eight sums, and whether all are exact.
type Eight = ([u32; WIDTH], bool);

/// One element, for any operands. Also gives whether it is exact.
fn dot(adder: &Adder, (a, row): (&Band, usize), (b, at): (&Band, usize), c: Number) -> (u32, bool) {
    let [(scale_a, shift_a), (scale_b, shift_b)] = [a.scale(row), b.scale(at)].map(Term::from);
    let mut terms = SmallVec::<[Term; 33]>::new();
    for k in (0..a.values.len()).filter(|&k| a.exponents[k][row] != ABSENT) {
        let value = f64::from(a.values[k][row]) * f64::from(b.values[k][at]);
        let exponent = i32::from(a.exponents[k][row] + b.exponents[k][at]);
        terms.push((value * scale_a * scale_b, exponent + shift_a + shift_b));
    }
    terms.push(c.into());
    adder.add(&terms)
}

#[cold]
#[inline(never)]
fn one_by_one(adder: &Adder, a: (&Band, usize), b: &Band, c: [Number; WIDTH]) -> Eight {
    let all: [_; WIDTH] = std::array::from_fn(|at| dot(adder, a, (b, at), c[at]));
    (all.map(|(bits, _)| bits), all.iter().all(|&(_, is_exact)| is_exact))
}

#[inline(always)]
fn powers_of_two(exponents: i16x8) -> f32x8 {
    cast(i32x8::from_i16x8(exponents + i16x8::splat(127)) << 23_i32)
}

/// The values of eight sums, and their exponents. `None` unless all are ordinary.
#[inline(always)]
fn addends(format: Format, sums: &[u32; WIDTH]) -> Option<(f32x8, i16x8)> {
    let singles = match format {
        F16 => sums.map(|bits| half_to_single(bits.into()) as u32),
        _ => *sums,
    };
    let values = f32x8::from(singles.map(f32::from_bits));
    let fields = i32x8::from(singles.map(u32::cast_signed)) >> 23_i32 & i32x8::splat(255);
    let exponents = i16x8::from_i32x8_saturate(fields) - i16x8::splat(127);
    let [least, most] =
        [-ORDINARY_SUM, ORDINARY_SUM].map(|it| f32x8::splat(power_of_two(it.into()) as f32));
    let is_within = values.abs().simd_ge(least) & values.abs().simd_le(most);
    let exponents = match format {
        F16 => exponents
            .simd_gt(i16x8::splat(-127))
            .select(exponents.max(i16x8::splat(-14)), exponents),
        _ => exponents,
    };
    (is_within | values.simd_eq(f32x8::ZERO)).all().then_some((values, exponents))
}

/// Eight whole numbers of more than 32 bits, in two parts that single precision holds exactly.
#[derive(Clone, Copy, Default)]
struct Wholes {
    high: i32x8,
    low: i32x8,
}

impl Wholes {
    const LOW_BITS: i32 = 12;

    #[inline(always)]
    fn plus(self, terms: i32x8) -> Self {
        let low = terms & i32x8::splat((1 << Self::LOW_BITS) - 1);
        Self { high: self.high + (terms >> Self::LOW_BITS), low: self.low + low }
    }

    /// Rounded towards zero, and a mask of those that have lost something by it.
    #[inline(always)]
    fn singles(self) -> (f32x8, i32x8) {
        let high = self.high.round_float() * f32x8::splat((1 << Self::LOW_BITS) as f32);
        let low = self.low.round_float();
        let nearest = high + low;
        let error = low - (nearest - high);
        // A mask is -1, and the next smaller magnitude has the next smaller bits.
        let is_beyond: i32x8 = cast((error * nearest).simd_lt(f32x8::ZERO));
        (cast(cast::<_, i32x8>(nearest) + is_beyond), cast(error.simd_ne(f32x8::ZERO)))
    }
}

/// From sums that were rounded towards zero.
#[inline(always)]
fn rounded(adder: &Adder, singles: f32x8, have_lost: i32x8) -> [u32; WIDTH] {
    let bits: i32x8 = cast(singles);
    if adder.result == F32 {
        return cast(bits & i32x8::splat(-1 << (23 - adder.fraction)));
    }
    // To odd, which makes the second rounding exact.
    let odd: [u32; WIDTH] = cast(bits | have_lost & i32x8::splat(1));
    odd.map(|single| match F32.convert(single.into(), F16, Rounding::Nearest) {
        0x8000 => 0,
        half => half as u32,
    })
}

/// Eight elements at once, for ordinary operands. Without `CHECKS`, they are said to be exact.
#[inline(always)]
fn dots<const CHECKS: bool>(
    adder: &Adder,
    (a, row): (&Band, usize),
    b: &Band,
    (addends, exponents): (f32x8, i16x8),
) -> Eight {
    let row = row % WIDTH;
    let offsets = b.scales.map_or(i16x8::ZERO, |all| all.map(|scale| scale.exponent).into())
        + i16x8::splat(a.scale(row).exponent);
    let mut largest = i16x8::splat(ABSENT);
    for (a, b) in a.exponents.iter().zip(b.exponents) {
        largest = largest.max(i16x8::splat(a[row]) + i16x8::from(*b));
    }
    let least = i16x8::splat(adder.least.max(-ORDINARY_SUM));
    let shifts = i16x8::splat(adder.kept as i16) - (largest + offsets).max(exponents).max(least);
    let scales = powers_of_two((shifts + offsets).max(i16x8::splat(-126)).min(i16x8::splat(127)));
    let mut is_exact = true;
    let mut cut = |terms: f32x8, scales: f32x8| {
        let whole = (terms * scales).fast_trunc_int();
        if CHECKS {
            let is_lost = whole.round_float().simd_eq(f32x8::ZERO) ^ terms.simd_eq(f32x8::ZERO);
            is_exact &= whole.round_float().simd_eq(terms * scales).all() && !is_lost.any();
        }
        whole
    };
    let mut wholes = Wholes::default().plus(cut(addends, powers_of_two(shifts)));
    for (a, b) in a.values.chunks(SAFE_TERMS).zip(b.values.chunks(SAFE_TERMS)) {
        let mut sums = i32x8::ZERO;
        for (a, b) in a.iter().zip(b) {
            sums += cut(f32x8::splat(a[row]) * f32x8::from(*b), scales);
        }
        wholes = wholes.plus(sums);
    }
    let (wholes, have_lost) = wholes.singles();
    let sums = wholes * powers_of_two(-shifts);
    let bits = rounded(adder, sums, have_lost);
    let is_kept = |at: usize| adder.result.value(bits[at].into()) == f64::from(sums.to_array()[at]);
    (bits, !CHECKS || is_exact && have_lost.none() && (0..WIDTH).all(is_kept))
}

/// Adds `step` products at a time. `given` is the format that the sums have at first.
pub fn accumulate<const CHECKS: bool>(
    (adder, step): (&Adder, usize),
    [a, b]: [&Factor; 2],
    sums: &mut [u32],
    given: Format,
) -> bool {
    let (step, across, mut is_exact) = (step.min(a.block).min(b.block), b.bands(), true);
    let sums = sums.as_chunks_mut::<WIDTH>().0;
    for first in (0..a.depth).step_by(step) {
        let along = first..a.depth.min(first + step);
        let format = if first == 0 { given } else { adder.result };
        for (down, sums) in sums.chunks_exact_mut(WIDTH * across).enumerate() {
            let a = a.band(down, along.clone());
            for band in 0..across {
                let b = b.band(band, along.clone());
                for row in 0..WIDTH {
                    let sums = &mut sums[row * across + band];
                    let (bits, exact) = match addends(format, sums) {
                        Some(c) if a.is_ordinary && b.is_ordinary => {
                            dots::<CHECKS>(adder, (&a, row), &b, c)
                        }
                        _ => one_by_one(adder, (&a, row), &b, sums.map(|it| addend(format, it))),
                    };
                    (*sums, is_exact) = (bits, is_exact & exact);
                }
            }
        }
    }
    is_exact
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        float::{BF16, E4M3, E5M2},
        tensor_core::elements::Elements,
    };
    use ptx_explorer_layout::warp::{Input, Scale};

    #[test]
    fn eight_at_once_give_what_each_gives_alone() {
        let kinds = [
            (Input::F16, F16, F32, 16, 25),
            (Input::Bf16, BF16, F32, 16, 25),
            (Input::F16, F16, F16, 8, 24),
            (Input::E4m3, E4M3, F32, 32, 13),
            (Input::E5m2, E5M2, F32, 32, 25),
        ];
        let (mut random, mut quick) = (fastrand::Rng::with_seed(5), 0);
        for round in 0..3000 {
            let (input, factor, result, depth, kept) = kinds[round % 5];
            let (least, fraction) = (if result == F16 { -20 } else { -133 }, kept.min(23) as u32);
            let adder = Adder { kept, least, result, fraction };
            let spread = [0, 1, 6, 14, 47, 120][round / 5 % 6];
            let mut scales = random.fork();
            let mut number = |format: Format, spread: i32| {
                let fraction =
                    [0.0, 1.0, 1.999, 1.0 + random.f64()][random.usize(..4).max(round % 4)];
                let sign = if round % 7 > 0 && random.bool() { -1.0 } else { 1.0 };
                format.nearest(sign * fraction * power_of_two(random.i32(-spread..=spread))) as u32
            };
            let [a, b] = [(); 2].map(|()| {
                let mut matrix = Elements::new(WIDTH, depth);
                matrix.cells().fill_with(|| number(factor, spread));
                let mut matrix = matrix.decode(input);
                if input == Input::E5m2 {
                    let bytes = [(); WIDTH].map(|()| scales.u8(127 - 32..=127 + 32));
                    matrix.scale(Scale::Ue8m0, depth, |strip, _| bytes[strip]);
                }
                matrix
            });
            let (a, b) = (a.band(0, 0..depth), b.band(0, 0..depth));
            for row in 0..WIDTH {
                let c = [(); WIDTH].map(|()| number(result, 2 * spread));
                if let Some(all) = addends(result, &c).filter(|_| a.is_ordinary && b.is_ordinary) {
                    let alone = one_by_one(&adder, (&a, row), &b, c.map(|it| addend(result, it)));
                    assert_eq!(dots::<true>(&adder, (&a, row), &b, all), alone, "{round}");
                    quick += 1;
                }
            }
        }
        assert!(quick > 12_000, "{quick}");
    }
}
