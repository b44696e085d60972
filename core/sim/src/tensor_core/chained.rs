//! Products that are chains of ordinary multiply-adds.

use super::{elements::WIDTH, factor::Factor};
use crate::float::{Arithmetic, F32, F64, Format, Rounding, Unit};

/// A and B each have one strip of `depth` doubles after the other.
pub fn add_doubles([a, b]: [&[u64]; 2], depth: usize, sums: &mut [u64], rounding: Rounding) {
    let unit = Unit { rounding, ..Unit::new(F64) };
    for (a, sums) in a.chunks_exact(depth).zip(sums.chunks_exact_mut(b.len() / depth)) {
        for (b, sum) in b.chunks_exact(depth).zip(sums) {
            for (&a, &b) in a.iter().zip(b) {
                *sum = unit.compute(Arithmetic::Fma, [a, b, *sum]);
            }
        }
    }
}

/// Sums the products in single precision, and adds C last. Gives whether all is exact.
pub fn add_singles([a, b]: [&Factor; 2], sums: &mut [u32], [given, result]: [Format; 2]) -> bool {
    let (columns, mut is_exact) = (WIDTH * b.bands(), true);
    for (at, sum) in sums.iter_mut().enumerate() {
        let (row, column) = (at / columns, at % columns);
        let (a, b) = (a.band(row / WIDTH, 0..a.depth), b.band(column / WIDTH, 0..a.depth));
        let pairs = a.values.iter().zip(b.values).map(|(a, b)| (a[row % WIDTH], b[column % WIDTH]));
        let mut rounded = 0.0f32;
        for (a, b) in pairs.chain([(given.value((*sum).into()) as f32, 1.0)]) {
            let (before, term) = (f64::from(rounded), f64::from(a) * f64::from(b));
            rounded = a.mul_add(b, rounded);
            is_exact &= is_sum(rounded.into(), [before, term]);
        }
        *sum = F32.convert(F32.nearest(rounded.into()), result, Rounding::Nearest) as u32;
        is_exact &= result.value((*sum).into()) == f64::from(rounded);
    }
    is_exact
}

/// Adds `products` to `sums`, to nearest. Gives whether all is exact.
pub fn add_last(products: &[u32], sums: &mut [u32], format: Format) -> bool {
    let mut is_exact = true;
    for (sum, &product) in sums.iter_mut().zip(products) {
        let terms = [*sum, product].map(|bits| format.value(bits.into()));
        *sum = format.nearest(terms[0] + terms[1]) as u32;
        is_exact &= is_sum(format.value((*sum).into()), terms);
    }
    is_exact
}

/// Exactly: a term that a double's own addition loses does not pass.
fn is_sum(sum: f64, [first, second]: [f64; 2]) -> bool {
    sum - first == second && sum - second == first
}
