//! Products that go straight to the adder, a step along K at a time. Most floats are summed so.

use super::{
    adder::{Adder, Term, addend},
    elements::WIDTH,
    factor::{ABSENT, Band, Factor, Number, ORDINARY_SUM},
};
use crate::float::{F16, F32, Format};
use smallvec::SmallVec;
use wide::{f32x4, i16x8, i32x4};

/// So many aligned products cannot overflow 32 bits.
const SAFE_TERMS: usize = 16;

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

#[inline(always)]
fn halves(all: &[f32; WIDTH]) -> [f32x4; 2] {
    [0, 4].map(|at| f32x4::from([all[at], all[at + 1], all[at + 2], all[at + 3]]))
}

#[inline(always)]
fn powers_of_two(exponents: i16x8) -> [f32x4; 2] {
    halves(&exponents.to_array().map(|it| f32::from_bits(((127 + i32::from(it)) as u32) << 23)))
}

/// Eight elements at once, for ordinary operands. With `CHECKS`, gives whether all are exact.
#[inline(always)]
fn dots<const CHECKS: bool>(
    adder: &Adder,
    (a, row): (&Band, usize),
    b: &Band,
    c: &[Number; WIDTH],
) -> ([u32; WIDTH], bool) {
    let row = row % WIDTH;
    let offsets = b.scales.map_or(i16x8::ZERO, |all| all.map(|scale| scale.exponent).into())
        + i16x8::splat(a.scale(row).exponent);
    let mut largest = i16x8::splat(ABSENT);
    for (a, b) in a.exponents.iter().zip(b.exponents) {
        largest = largest.max(i16x8::splat(a[row]) + i16x8::from(*b));
    }
    let least = i16x8::splat(adder.least.max(-ORDINARY_SUM));
    let largest = (largest + offsets).max(c.map(|c| c.exponent).into()).max(least);
    let shifts = i16x8::splat(adder.kept as i16) - largest;
    let scales = powers_of_two((shifts + offsets).max(i16x8::splat(-126)).min(i16x8::splat(127)));
    let mut is_exact = true;
    let mut cut = |terms: f32x4, scale: f32x4| {
        let whole = (terms * scale).fast_trunc_int();
        if CHECKS {
            let is_lost = whole.round_float().simd_eq(f32x4::ZERO) ^ terms.simd_eq(f32x4::ZERO);
            is_exact &= whole.round_float().simd_eq(terms * scale).all() && !is_lost.any();
        }
        whole
    };
    let doubles = |[low, high]: [i32x4; 2]| -> [f64; WIDTH] {
        let all = [low.to_array(), high.to_array()];
        std::array::from_fn(|at| all[at / 4][at % 4].into())
    };
    let (addends, alignments) = (halves(&c.map(|c| c.value)), powers_of_two(shifts));
    let mut wholes = doubles([0, 1].map(|at| cut(addends[at], alignments[at])));
    for (a, b) in a.values.chunks(SAFE_TERMS).zip(b.values.chunks(SAFE_TERMS)) {
        let mut sums = [i32x4::ZERO; 2];
        for (a, b) in a.iter().zip(b) {
            let (a, b) = (f32x4::splat(a[row]), halves(b));
            sums[0] += cut(a * b[0], scales[0]);
            sums[1] += cut(a * b[1], scales[1]);
        }
        wholes.iter_mut().zip(doubles(sums)).for_each(|(whole, sum)| *whole += sum);
    }
    let (shifts, dropped) = (shifts.to_array(), 52 - adder.fraction);
    let sums: [f64; WIDTH] = std::array::from_fn(|at| {
        wholes[at] * f64::from_bits(((1023 - i32::from(shifts[at])) as u64) << 52)
    });
    let bits = match adder.result {
        F32 => {
            sums.map(|sum| (f64::from_bits(sum.to_bits() >> dropped << dropped) as f32).to_bits())
        }
        _ => sums.map(|sum| adder.round(sum)),
    };
    let is_kept = |at: usize| adder.result.value(bits[at].into()) == sums[at];
    (bits, !CHECKS || is_exact && (0..WIDTH).all(is_kept))
}

#[cold]
#[inline(never)]
fn one_by_one(
    adder: &Adder,
    a: (&Band, usize),
    b: &Band,
    c: &[Number; WIDTH],
) -> ([u32; WIDTH], bool) {
    let all: [_; WIDTH] = std::array::from_fn(|at| dot(adder, a, (b, at), c[at]));
    (all.map(|(bits, _)| bits), all.iter().all(|&(_, is_exact)| is_exact))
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
                    let c = match format {
                        F16 => sums.map(|bits| addend(F16, bits)),
                        _ => sums.map(|bits| addend(F32, bits)),
                    };
                    let is_ordinary = c.iter().fold(true, |all, c| all & c.is_within(ORDINARY_SUM));
                    let (bits, exact) = match is_ordinary & a.is_ordinary & b.is_ordinary {
                        true => dots::<CHECKS>(adder, (&a, row), &b, &c),
                        false => one_by_one(adder, (&a, row), &b, &c),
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
        float::{BF16, E4M3, E5M2, power_of_two},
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
                let c = [(); WIDTH].map(|()| addend(result, number(result, 2 * spread)));
                if a.is_ordinary && b.is_ordinary && c.iter().all(|c| c.is_within(ORDINARY_SUM)) {
                    let alone = one_by_one(&adder, (&a, row), &b, &c);
                    assert_eq!(dots::<true>(&adder, (&a, row), &b, &c), alone, "{round}");
                    quick += 1;
                }
            }
        }
        assert!(quick > 12_000, "{quick}");
    }
}
