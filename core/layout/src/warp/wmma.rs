//! How the simulator lays out the fragments of `wmma`, which PTX leaves unspecified.
//!
//! A fragment is made of those of `mma`. For 16-bit floats, that is the layout in ptxas's code for
//! sm_90, which computes `m8n32k16` transposed, as an `m32n8k16` with the factors swapped.

use super::product::Shape;
use crate::Fragment;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Matrix {
    A,
    B,
    /// C or D.
    Accumulator,
}

impl Matrix {
    /// Whether a lane's neighbouring elements lie along a row.
    pub fn runs_along_rows(self, shape: Shape) -> bool {
        self == Self::A || self == Self::Accumulator && shape.m >= shape.n
    }

    /// How many neighbours a lane holds.
    pub fn run(self, bits: u32) -> usize {
        if self == Self::Accumulator { 2 } else { (32 / bits as usize).max(1) }
    }
}

/// The shape must be one of `wmma`, and have elements with so many bits.
pub fn fragment(shape: Shape, matrix: Matrix, bits: u32) -> Fragment {
    let Shape { m, n, k } = shape;
    let (strips, length) = match matrix {
        Matrix::A => (m, k),
        Matrix::B => (n, k),
        Matrix::Accumulator => (m.max(n), m.min(n)),
    };
    // What `mma` takes as its second factor comes 8 strips at a time, and all else 16.
    let is_second = matrix == if m < n { Matrix::A } else { Matrix::B };
    let (tile, run) = (if is_second { 8 } else { strips.min(16) }, matrix.run(bits));
    let (eights, steps) = (tile / 8, length / (4 * run));
    let fragment = Fragment::new([strips, length], bits, [32, strips * length / 32], |lane, at| {
        let block = at / run;
        let strip = tile * (block / (eights * steps)) + 8 * (block % eights) + lane / 4;
        (strip, run * (4 * (block / eights % steps) + lane % 4) + at % run)
    });
    if matrix.runs_along_rows(shape) { fragment } else { fragment.transposed() }
}
