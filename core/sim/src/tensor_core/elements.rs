//! The bits of a factor, before they are read as numbers.

use crate::stop::{Result, Stop};
use ptx_explorer_layout::warp::Sparsity;
use ptx_explorer_source::Code;

/// So many strips are computed at once. Every shape has a multiple of it.
pub const WIDTH: usize = 8;

/// A or B. A strip is a row of A or a column of B, and the depth is K.
#[derive(Debug, Clone)]
pub struct Elements {
    pub(super) depth: usize,
    /// In bands of eight strips, whose elements at one K lie side by side.
    pub(super) bits: Vec<u32>,
    /// Those that a sparse A does not store, in the same order. Empty for a dense one.
    pub(super) absent: Vec<bool>,
}

/// The two places that four bits of metadata name, if they are valid.
fn places(sparsity: Sparsity, is_ordered: bool, metadata: u8) -> Option<[usize; 2]> {
    let (first, second) = (usize::from(metadata & 3), usize::from(metadata >> 2));
    let is_valid = match sparsity {
        Sparsity::OneOfTwo => matches!(metadata, 0b0100 | 0b1110),
        _ => first < second || first > second && !is_ordered,
    };
    is_valid.then_some([first, second])
}

#[cold]
fn bad_metadata(sparsity: Sparsity, metadata: u8, row: usize, k: usize) -> Stop {
    let (fault, help) = match sparsity {
        Sparsity::OneOfTwo => {
            ("means nothing for tf32", "0b0100 names the first element, and 0b1110 the second")
        }
        _ if metadata & 3 == metadata >> 2 => {
            ("names one place twice", "give two different places, as in 0b0100 for 0 and 1")
        }
        _ => ("names the later place first", "the lower two bits must name the earlier place"),
    };
    let last = k + sparsity.group() - 1;
    let message = format!(
        "the metadata of row {row} of A, for columns {k} to {last}, is {metadata:#06b}, which {fault}"
    );
    Stop::fault(Code::SparseMetadata, message).help(help)
}

impl Elements {
    /// Zeros, for whole bands of 8 strips.
    pub fn new(strips: usize, depth: usize) -> Self {
        Self { depth, bits: vec![0; strips.next_multiple_of(WIDTH) * depth], absent: Vec::new() }
    }

    /// Where an element is among [`Self::cells`].
    #[inline]
    pub fn cell(depth: usize, strip: usize, k: usize) -> usize {
        (strip / WIDTH * depth + k) * WIDTH + strip % WIDTH
    }

    pub fn cells(&mut self) -> &mut [u32] {
        &mut self.bits
    }

    /// The element is in the low bits. Those above it do not count.
    #[inline]
    pub fn set(&mut self, strip: usize, k: usize, bits: u32) {
        self.bits[Self::cell(self.depth, strip, k)] = bits;
    }

    #[inline]
    pub fn get(&self, strip: usize, k: usize) -> u32 {
        self.bits[Self::cell(self.depth, strip, k)]
    }

    /// From the stored elements of a sparse A, the matrix of twice the depth. `metadata` gives the
    /// four bits of a strip and a group. A fault counts the strips from `first_row`.
    pub fn spread(
        &self,
        sparsity: Sparsity,
        is_ordered: bool,
        first_row: usize,
        metadata: impl Fn(usize, usize) -> u8,
    ) -> Result<Self> {
        let (strips, depth, length) = (self.bits.len() / self.depth, self.depth, sparsity.group());
        let mut dense = Self::new(strips, 2 * depth);
        dense.absent = vec![true; dense.bits.len()];
        for strip in 0..strips {
            for group in 0..2 * depth / length {
                let bits = metadata(strip, group) & 15;
                let stored = (0..length / 2).map(|at| self.get(strip, group * length / 2 + at));
                let Some(places) = places(sparsity, is_ordered, bits) else {
                    // TMA fills both A and its metadata with zeros beyond the edge of a matrix.
                    if bits == 0 && stored.clone().all(|element| element == 0) {
                        continue;
                    }
                    return Err(bad_metadata(sparsity, bits, first_row + strip, group * length));
                };
                for (at, element) in stored.enumerate() {
                    let within = match sparsity {
                        Sparsity::OneOfTwo => places[0] / 2,
                        Sparsity::TwoOfFour => places[at],
                        Sparsity::FourOfEight => 2 * places[at / 2] + at % 2,
                    };
                    let cell = Self::cell(2 * depth, strip, group * length + within);
                    (dense.bits[cell], dense.absent[cell]) = (element, false);
                }
            }
        }
        Ok(dense)
    }
}
