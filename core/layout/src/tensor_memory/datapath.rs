//! How `tcgen05.mma` spreads one block's rows of a product over the lanes.
//!
//! Each quarter of the lanes computes a rectangle of D by itself. So it needs its own copy of the
//! rows of A, of the metadata and of the scales that this rectangle takes.

use crate::instruction_descriptor::{InstructionDescriptor, Issue};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Datapath {
    /// 128 rows, a lane for each.
    Full,
    /// 64 rows, in the lower or the upper 16 lanes of each quarter.
    Half,
    /// 64 or 32 rows. D is cut into so many parts along N, which lie under each other.
    Split(usize),
}

/// The rectangle of D that one quarter computes. It starts at the quarter's first lane, and at the
/// column of the address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quarter {
    pub first_lane: usize,
    /// Among the block's own.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// The 64 bits with which `.ws` shifts the columns of B, and takes some of them for zero.
#[derive(Debug, Clone, Copy, Default)]
pub struct ColumnMask(pub u64);

impl Datapath {
    /// For a descriptor that has passed its check.
    pub fn of(descriptor: &InstructionDescriptor, issue: Issue) -> Self {
        match (descriptor.m / issue.blocks(), issue) {
            (128, _) => Self::Full,
            (32, _) => Self::Split(4),
            (_, Issue::OneBlock) => Self::Half,
            (_, Issue::Pair) if descriptor.is_sparse => Self::Half,
            _ => Self::Split(2),
        }
    }

    pub fn parts(self) -> usize {
        if let Self::Split(parts) = self { parts } else { 1 }
    }

    pub fn quarters(self, n: usize) -> [Quarter; 4] {
        let (height, parts) = (if self == Self::Half { 16 } else { 32 }, self.parts());
        std::array::from_fn(|quarter| {
            let (part, band, width) = (quarter / (4 / parts), quarter % (4 / parts), n / parts);
            Quarter {
                first_lane: 32 * quarter,
                rows: band * height..(band + 1) * height,
                columns: part * width..(part + 1) * width,
            }
        })
    }
}

impl Quarter {
    /// The lane and the column of the cell that has the scales of a row of A.
    pub fn scales_of_row(&self, row: usize) -> (usize, usize) {
        (self.first_lane + row % 32, row / 32)
    }

    /// The same for a column of B.
    pub fn scales_of_column(&self, column: usize) -> (usize, usize) {
        self.scales_of_row(column - self.columns.start)
    }
}

/// Where the 4 bits of a group's metadata are, for the row of A in a lane: a lane, a column and a
/// shift. For elements of 16 or 32 bits, two lanes that are 8 apart exchange half of their bits.
pub fn metadata_place(slot_bits: u32, lane: usize, group: usize) -> (usize, usize, usize) {
    match slot_bits {
        16 | 32 => (lane & !8 | (group / 4 * 8), 0, group % 4 * 4 + (lane & 8) * 2),
        _ => (lane, group / 8, group % 8 * 4),
    }
}

impl ColumnMask {
    /// The first column of B that is read.
    pub fn shift(self) -> usize {
        (self.0 >> 56 & 63) as usize
    }

    /// Of a column, counted within its part of D.
    pub fn is_zero(self, part: usize, column: usize) -> bool {
        let byte = |shift: usize| (self.0 >> shift & 255) as usize;
        let (skipped, used) = (byte(40) + 1, byte(48) + 1);
        let start = byte(8 * part) + if self.0 >> (32 + part) & 1 == 1 { 0 } else { skipped };
        self.0 >> 39 & 1 == 1 && (start + column) % (skipped + used) < skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quarters_cover_each_element_once() {
        use Datapath::*;
        for (datapath, rows) in [(Full, 128), (Half, 64), (Split(2), 64), (Split(4), 32)] {
            let mut seen = vec![0; rows * 64];
            for Quarter { rows, columns, .. } in datapath.quarters(64) {
                rows.for_each(|row| columns.clone().for_each(|at| seen[64 * row + at] += 1));
            }
            assert!(seen.iter().all(|&count| count == 1), "{datapath:?}");
        }
    }

    #[test]
    fn each_part_has_its_own_start_in_a_mask() {
        // Three columns are skipped and four are used.
        let mask = ColumnMask(0x0102_0100 | 0b0011 << 32 | 1 << 39 | 2 << 40 | 3 << 48 | 2 << 56);
        let bits = |part| (0..9).map(|at| u32::from(mask.is_zero(part, at)) << at).sum::<u32>();
        assert_eq!([0, 1, 2, 3].map(bits), [0b110000111, 0b111000011, 0b000011100, 0b000111000]);
        assert_eq!(mask.shift(), 2);
        assert!(!ColumnMask(mask.0 & !(1 << 39)).is_zero(0, 0));
    }
}
