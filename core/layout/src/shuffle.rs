//! Which lane a shuffle reads.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shuffle {
    Up,
    Down,
    Butterfly,
    Index,
}

impl Shuffle {
    /// The lane whose value `lane` gets, from the instruction's operands `b` and `c`. `None` if
    /// that is out of range, so that it keeps its own.
    #[inline(always)]
    pub fn source(self, lane: u32, b: u32, c: u32) -> Option<u32> {
        let (b, clamp, segment) = (b & 31, c & 31, c >> 8 & 31);
        let (first, bound) = (lane & segment, lane & segment | clamp & !segment);
        // With no branch on a lane's values, a loop over the warp becomes vector instructions.
        let (source, is_in_range) = match self {
            Self::Up => (lane.wrapping_sub(b), lane >= bound + b),
            Self::Down => (lane + b, lane + b <= bound),
            Self::Butterfly => (lane ^ b, lane ^ b <= bound),
            Self::Index => (first | b & !segment, first | b & !segment <= bound),
        };
        is_in_range.then_some(source)
    }
}
