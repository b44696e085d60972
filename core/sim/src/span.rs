//! Places in memory, and the bytes that the lanes of an access touch.

use crate::{bits::mask, lanes::Lanes};
use std::ops::Range;

/// The [`Location::region`] of the thread's own local memory.
pub const LOCAL: usize = u32::MAX as usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub region: usize,
    pub offset: usize,
}

/// The bytes of lanes that follow each other in the warp and in memory. A warp's access is a list
/// of these, and of only one if it is coalesced. No region is larger than 32 bits can tell.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub region: u32,
    pub offset: u32,
    /// Of each lane.
    pub size: u32,
    /// The first lane, and how many there are.
    pub lane: u8,
    pub count: u8,
    /// For a write: a bit for each byte of a lane that keeps its value. The last stands for all
    /// later ones.
    pub unchanged: u32,
}

impl Location {
    pub fn is_local(self) -> bool {
        self.region == LOCAL
    }
}

impl Span {
    /// Of one lane.
    #[inline]
    pub fn new(lane: usize, Location { region, offset }: Location, size: usize) -> Self {
        let [region, offset, size] = [region, offset, size].map(|number| number as u32);
        Self { region, offset, size, lane: lane as u8, count: 1, unchanged: 0 }
    }

    #[inline]
    pub fn location(&self) -> Location {
        Location { region: self.region as usize, offset: self.offset as usize }
    }

    #[inline]
    pub fn bytes(&self) -> Range<usize> {
        let start = self.offset as usize;
        start..start + self.size as usize * usize::from(self.count)
    }

    #[inline]
    pub fn lanes(&self) -> Lanes {
        (mask(self.count.into()) << self.lane) as Lanes
    }

    /// One for each lane.
    #[inline]
    pub fn each(&self) -> impl Iterator<Item = Self> + use<> {
        let all = *self;
        (0..all.count).map(move |at| Self {
            offset: all.offset + u32::from(at) * all.size,
            lane: all.lane + at,
            count: 1,
            ..all
        })
    }

    /// Whether it writes what these bytes of one lane hold already.
    pub fn leaves_alone(&self, offset: usize, size: usize) -> bool {
        let first = ((offset as u32 - self.offset) % self.size).min(31);
        !self.unchanged & (mask(size as u32) << first) as u32 == 0
    }
}
