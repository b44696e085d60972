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
    pub fn source(self, lane: u32, b: u32, c: u32) -> Option<u32> {
        let (b, clamp, segment) = (b & 31, c & 31, c >> 8 & 31);
        let (first, last) = (lane & segment, lane & segment | clamp & !segment);
        match self {
            Self::Up => lane.checked_sub(b).filter(|&source| source >= last),
            Self::Down => Some(lane + b).filter(|&source| source <= last),
            Self::Butterfly => Some(lane ^ b).filter(|&source| source <= last),
            Self::Index => Some(first | b & !segment).filter(|&source| source <= last),
        }
    }
}
