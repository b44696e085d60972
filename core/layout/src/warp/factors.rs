//! Which thread holds which element of a product's matrices.
//!
//! Four neighbouring lanes, a quad, share a row of A or C, or a column of B. A warp has up to 16
//! rows, and the warps of a `wgmma` follow each other down the matrix.

use super::{
    product::{Family, Product, Shape},
    types::Sum,
    wmma::{self, Matrix},
};
use crate::Fragment;

const WARP: usize = 32;

/// The elements of so many bits that a register holds.
fn per_register(bits: u32) -> usize {
    (32 / bits as usize).max(1)
}

fn threads(rows: usize) -> usize {
    WARP * rows.div_ceil(16)
}

/// The first of the rows that a thread's quad has. The other is 8 further down.
fn first_row(thread: usize) -> usize {
    16 * (thread / WARP) + thread % WARP / 4
}

/// The registers go down the rows in eights, and then along them. In each, a lane has a `run` of
/// neighbours.
fn by_quads([rows, columns]: [usize; 2], bits: u32, run: usize) -> Fragment {
    let (threads, eights) = (threads(rows), rows.min(16) / 8);
    Fragment::new([rows, columns], bits, [threads, rows * columns / threads], |thread, element| {
        let (down, along) = (element / run % eights, element / run / eights);
        (first_row(thread) + 8 * down, run * (4 * along + thread % 4) + element % run)
    })
}

/// The four matrices of `m8n8k4`, one below the other. `at` gives the place in one of them, from
/// the lane's number in its quad, 4 for the upper 16 lanes or else 0, and the element.
fn four_products(
    [rows, columns]: [usize; 2],
    bits: u32,
    at: impl Fn(usize, usize, usize) -> (usize, usize),
) -> Fragment {
    Fragment::new([4 * rows, columns], bits, [WARP, rows * columns / 8], |lane, element| {
        let (row, column) = at(lane % 4, 4 * (lane / 16), element);
        (rows * (lane / 4 % 4) + row, column)
    })
}

impl Product {
    /// What one warp of it does.
    pub fn of_one_warp(self) -> Self {
        let m = if self.family == Family::Wgmma { 16 } else { self.shape.m };
        Self { shape: Shape { m, ..self.shape }, ..self }
    }

    /// Of a sparse A, the stored elements side by side.
    pub fn fragment_of_a(&self) -> Fragment {
        match self.family {
            Family::Wmma => wmma::fragment(self.shape, Matrix::A, self.bits),
            _ if self.is_four_products() => four_products([8, 4], 16, |lane, upper, at| {
                if self.by_rows[0] { (upper + lane, at) } else { (upper + at, lane) }
            }),
            _ => by_quads([self.shape.m, self.stored_depth()], self.bits, per_register(self.bits)),
        }
    }

    /// `None` for `wgmma`, whose B is in shared memory.
    pub fn fragment_of_b(&self) -> Option<Fragment> {
        let Shape { n, k, .. } = self.shape;
        Some(match self.family {
            Family::Wgmma => return None,
            Family::Wmma => wmma::fragment(self.shape, Matrix::B, self.bits),
            _ if self.is_four_products() => four_products([4, 8], 16, |lane, upper, at| {
                if self.by_rows[1] { (lane, upper + at) } else { (at, upper + lane) }
            }),
            Family::Mma => by_quads([n, k], self.bits, per_register(self.bits)).transposed(),
        })
    }

    /// Of C or D, with that type.
    pub fn fragment_of_sums(&self, sum: Sum) -> Fragment {
        match self.family {
            Family::Wmma => wmma::fragment(self.shape, Matrix::Accumulator, sum.bits()),
            _ if !self.is_four_products() => by_quads([self.shape.m, self.shape.n], sum.bits(), 2),
            _ if sum == Sum::F16 => four_products([8, 8], 16, |lane, upper, at| (upper + lane, at)),
            _ => four_products([8, 8], 32, |lane, upper, at| {
                (upper + (lane & 1) + (at & 2), (at & 5) + (lane & 2))
            }),
        }
    }

    /// A column is a group of A's elements, and the selector is 0.
    pub fn metadata(&self) -> Option<Selected> {
        let (rows, groups) = (self.shape.m, self.shape.k / self.sparsity?.group());
        let fragment = Fragment::new([rows, groups], 4, [threads(rows), 8], |thread, element| {
            let (row, lane) = (first_row(thread), thread % 4);
            match self.bits {
                16.. => (row + 8 * (element / 4), 4 * lane + element % 4),
                _ => (row + 8 * (lane % 2), 8 * (lane / 2) + element),
            }
        });
        Some(Selected::new(fragment, groups / 4))
    }

    /// Those of A and of B. A row is a row of A or a column of B, and a column is a block along K.
    /// The byte id and the thread id are 0.
    pub fn scales(&self) -> Option<[Selected; 2]> {
        let blocks = self.scaling?.blocks;
        Some([2, 1].map(|lanes| {
            let at = |lane: usize, block| (lane / 4 + 8 * (lane % 4), block);
            Selected::new(Fragment::new([8 * lanes, blocks], 8, [WARP, blocks], at), lanes)
        }))
    }
}

/// A matrix that only some lanes of each quad give. An operand selects which.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selected {
    /// With the selector 0.
    pub fragment: Fragment,
    /// So many of a quad give it, and each step of the selector moves on by as many.
    pub lanes: usize,
}

impl Selected {
    fn new(mut fragment: Fragment, lanes: usize) -> Self {
        fragment.places.retain(|place| usize::from(place.thread % 4) < lanes);
        Self { fragment, lanes }
    }

    /// The selector must be less.
    pub fn choices(&self) -> usize {
        4 / self.lanes
    }
}
