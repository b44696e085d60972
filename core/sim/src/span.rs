//! Places in memory, and the bytes that one lane of an access touches.

use crate::bits::mask;
use std::ops::Range;

/// The [`Location::region`] of the thread's own local memory.
pub const LOCAL: usize = u32::MAX as usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub region: usize,
    pub offset: usize,
}

/// A warp's access is a list of these. No region is larger than 32 bits can tell.
#[derive(Debug, Clone, Copy, Default)]
pub struct Span {
    pub region: u32,
    pub offset: u32,
    pub size: u32,
    pub lane: u8,
    /// For a write: a bit for each byte that keeps its value. The last stands for all later ones.
    pub unchanged: u32,
}

impl Location {
    pub fn is_local(self) -> bool {
        self.region == LOCAL
    }
}

impl Span {
    #[inline]
    pub fn new(lane: usize, Location { region, offset }: Location, size: usize) -> Self {
        let [region, offset, size] = [region, offset, size].map(|number| number as u32);
        Self { region, offset, size, lane: lane as u8, unchanged: 0 }
    }

    #[inline]
    pub fn location(&self) -> Location {
        Location { region: self.region as usize, offset: self.offset as usize }
    }

    #[inline]
    pub fn bytes(&self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.size as usize
    }

    /// Whether it writes what these bytes of the region hold already.
    pub fn leaves_alone(&self, offset: usize, size: usize) -> bool {
        let first = (offset - self.offset as usize).min(31);
        !self.unchanged & (mask(size as u32) << first) as u32 == 0
    }
}
