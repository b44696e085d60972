//! Products that are first summed exactly: those of integers, and those of packed fp4 with scales.

use super::{
    adder::{Adder, Term},
    elements::WIDTH,
    factor::{Band, Factor, NO_EXPONENT, Number},
};
use smallvec::SmallVec;

/// A row times eight columns. No shape has a sum that single precision cannot hold.
#[inline(always)]
fn exact_sums((a, row): (&Band, usize), b: &Band) -> [f32; WIDTH] {
    let mut sums = [0.0; WIDTH];
    for (a, b) in a.values.iter().zip(b.values) {
        sums.iter_mut().zip(b).for_each(|(sum, b)| *sum += a[row % WIDTH] * b);
    }
    sums
}

/// Gives `add` each eight sums, with their row and the number of their band of B.
#[inline(always)]
fn each_eight(b: &Factor, sums: &mut [u32], mut add: impl FnMut(usize, usize, &mut [u32; WIDTH])) {
    for (row, sums) in sums.chunks_exact_mut(WIDTH * b.bands()).enumerate() {
        for (band, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            add(row, band, sums);
        }
    }
}

pub fn add_integers([a, b]: [&Factor; 2], sums: &mut [u32], add: impl Fn(i32, i32) -> i32) {
    each_eight(b, sums, |row, band, sums| {
        let (a, b) = (a.band(row / WIDTH, 0..a.depth), b.band(band, 0..a.depth));
        for (sum, product) in sums.iter_mut().zip(exact_sums((&a, row), &b)) {
            *sum = add(sum.cast_signed(), product as i32).cast_unsigned();
        }
    });
}

pub fn count_differences([a, b]: [&Factor; 2], sums: &mut [u32]) {
    each_eight(b, sums, |row, band, sums| {
        let (a, b) = (a.band(row / WIDTH, 0..a.depth), b.band(band, 0..a.depth));
        for (a, b) in a.values.iter().zip(b.values) {
            for (sum, &b) in sums.iter_mut().zip(b) {
                *sum = sum.wrapping_add((a[row % WIDTH] != b).into());
            }
        }
    });
}

/// The adder gets a term for each `group` of products, and aligns it by its scales alone. Gives
/// whether all is exact.
pub fn add_scaled((adder, group): (&Adder, usize), [a, b]: [&Factor; 2], sums: &mut [u32]) -> bool {
    let (group, mut is_exact) = (group.min(a.block).min(b.block), true);
    let mut terms: [SmallVec<[Term; 8]>; WIDTH] = Default::default();
    each_eight(b, sums, |row, band, sums| {
        for first in (0..a.depth).step_by(group) {
            let along = first..a.depth.min(first + group);
            let (a, b) = (a.band(row / WIDTH, along.clone()), b.band(band, along));
            let (scale_a, shift_a): Term = a.scale(row % WIDTH).into();
            for (at, sum) in exact_sums((&a, row), &b).into_iter().enumerate() {
                let (scale_b, shift_b): Term = b.scale(at).into();
                let mut products =
                    a.values.iter().zip(b.values).map(|(a, b)| a[row % WIDTH] * b[at]);
                let counts = sum != 0.0 || products.any(|product| product != 0.0);
                let exponent = if counts { shift_b + shift_a } else { NO_EXPONENT.into() };
                terms[at].push((f64::from(sum) * scale_b * scale_a, exponent));
            }
        }
        for (sum, terms) in sums.iter_mut().zip(&mut terms) {
            terms.push(Number::single(*sum).into());
            let (bits, exact) = adder.add(terms);
            (*sum, is_exact) = (bits, is_exact & exact);
            terms.clear();
        }
    });
    is_exact
}
