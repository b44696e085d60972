//! The shapes in which `tcgen05.cp` fills tensor memory.

/// Rows of shared memory, and the lanes that each goes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CopyShape {
    /// A lane for each of 128 rows, which have so many bytes.
    Whole { bytes: usize },
    /// A row for one lane of each quarter: the lane that a shift leaves to be filled.
    FourRows,
    /// 64 rows, for quarters 0 and 1 and again for 2 and 3.
    Halves,
    /// 32 rows for quarters 0 and 1, and 32 for 2 and 3.
    Neighbours,
    /// 32 rows, for every quarter.
    Quarters,
}

impl CopyShape {
    /// From the modifiers for the shape, and for the multicast if there is one.
    pub fn parse(shape: &str, multicast: Option<&str>) -> Option<Self> {
        Some(match (shape, multicast) {
            ("128x256b", None) => Self::Whole { bytes: 32 },
            ("128x128b", None) => Self::Whole { bytes: 16 },
            ("4x256b", None) => Self::FourRows,
            ("64x128b", Some("warpx2::02_13")) => Self::Halves,
            ("64x128b", Some("warpx2::01_23")) => Self::Neighbours,
            ("32x128b", Some("warpx4")) => Self::Quarters,
            _ => return None,
        })
    }

    pub fn rows(self) -> usize {
        match self {
            Self::Whole { .. } => 128,
            Self::FourRows => 4,
            Self::Halves | Self::Neighbours => 64,
            Self::Quarters => 32,
        }
    }

    pub fn row_bytes(self) -> usize {
        match self {
            Self::Whole { bytes } => bytes,
            Self::FourRows => 32,
            _ => 16,
        }
    }

    /// The row that a lane gets, counted from the lane of the address.
    pub fn row_of(self, lane: usize) -> Option<usize> {
        match self {
            Self::FourRows => lane.is_multiple_of(32).then_some(lane / 32),
            Self::Neighbours => Some(lane / 64 * 32 + lane % 32),
            _ => Some(lane % self.rows()),
        }
    }
}
