//! The fields of a tensor map that are one of a few words.

use ptx_explorer_ptx::InstructionName;
use serde::{Deserialize, Serialize};

/// The values in a row of a box of a padded type.
pub const PADDED_ROW: u64 = 128;

/// As a launch file has it.
fn spelling(choice: impl Serialize) -> String {
    serde_json::to_string(&choice).unwrap_or_default().trim_matches('"').into()
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Tile,
    Im2col,
    /// These two walk along W alone. The second always takes 128 pixels.
    #[serde(rename = "im2col_w")]
    Im2colW,
    #[serde(rename = "im2col_w128")]
    Im2colW128,
}

/// Each variant's number is its `CUtensorMapDataType`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DataType {
    U8,
    U16,
    #[default]
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
    Bf16,
    F32Ftz,
    Tf32,
    Tf32Ftz,
    /// Values of 4 bits, with no gaps in shared memory either.
    #[serde(rename = "16u4_align8b")]
    U4,
    /// In shared memory, each 16 values of these two start 16 bytes after the last.
    #[serde(rename = "16u4_align16b")]
    U4Padded,
    #[serde(rename = "16u6_align16b")]
    U6Padded,
}

/// Each variant's number is its `CUtensorMapInterleave`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Interleave {
    #[default]
    #[serde(rename = "none")]
    None,
    #[serde(rename = "16B")]
    B16,
    #[serde(rename = "32B")]
    B32,
}

/// Each variant's number is its `CUtensorMapSwizzle`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Swizzle {
    #[default]
    #[serde(rename = "none")]
    None,
    #[serde(rename = "32B")]
    B32,
    #[serde(rename = "64B")]
    B64,
    #[serde(rename = "128B")]
    B128,
    /// These three move wider pieces than 16 bytes.
    #[serde(rename = "128B-atom32B")]
    B128Atom32,
    #[serde(rename = "128B-atom32B-flip8B")]
    B128Atom32Flip8,
    #[serde(rename = "128B-atom64B")]
    B128Atom64,
}

/// Each variant's number is its `CUtensorMapFloatOOBfill`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OobFill {
    #[default]
    Zero,
    Nan,
}

impl Mode {
    pub const ALL: [Self; 4] = [Self::Tile, Self::Im2col, Self::Im2colW, Self::Im2colW128];

    /// That of the map which a tensor copy takes.
    pub fn of(copy: InstructionName<'_>) -> Self {
        let unnamed = if copy.has("im2col_no_offs") { Self::Im2col } else { Self::Tile };
        Self::ALL.into_iter().find(|mode| copy.has(mode.modifier())).unwrap_or(unnamed)
    }

    /// The modifier of a load in this mode.
    pub fn modifier(self) -> &'static str {
        ["tile", "im2col", "im2col::w", "im2col::w::128"][self as usize]
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Im2colW | Self::Im2colW128)
    }

    /// How many entries `lower` and `upper` have.
    pub fn corners(self, rank: usize) -> usize {
        match self {
            Self::Tile => 0,
            Self::Im2col => rank.saturating_sub(2),
            Self::Im2colW | Self::Im2colW128 => 1,
        }
    }

    /// How many numbers a load takes beside its coordinates. A wide one takes a halo and an offset.
    pub fn offsets(self, rank: usize) -> usize {
        if self.is_wide() { 2 } else { self.corners(rank) }
    }
}

impl DataType {
    pub const ALL: [Self; 16] = {
        use DataType::*;
        [
            U8, U16, U32, I32, U64, I64, F16, F32, F64, Bf16, F32Ftz, Tf32, Tf32Ftz, U4, U4Padded,
            U6Padded,
        ]
    };

    /// Of one value in global memory.
    pub fn bits(self) -> u64 {
        match self {
            Self::U4 | Self::U4Padded => 4,
            Self::U6Padded => 6,
            _ => 8 * self.element().bytes() as u64,
        }
    }

    /// Its share of shared memory, with the padding.
    pub fn shared_bits(self) -> u64 {
        if self.is_padded() { 8 } else { self.bits() }
    }

    pub fn is_packed(self) -> bool {
        self.bits() < 8
    }

    pub fn is_padded(self) -> bool {
        matches!(self, Self::U4Padded | Self::U6Padded)
    }

    /// The buffer type with the same bits, or that holds the packed ones.
    pub fn element(self) -> crate::Element {
        use crate::Element;
        match self {
            Self::U8 | Self::U4 | Self::U4Padded | Self::U6Padded => Element::U8,
            Self::U16 => Element::U16,
            Self::U32 => Element::U32,
            Self::I32 => Element::I32,
            Self::U64 => Element::U64,
            Self::I64 => Element::I64,
            Self::F16 => Element::F16,
            Self::Bf16 => Element::Bf16,
            Self::F32 | Self::F32Ftz | Self::Tf32 | Self::Tf32Ftz => Element::F32,
            Self::F64 => Element::F64,
        }
    }

    pub fn name(self) -> String {
        spelling(self)
    }
}

impl Interleave {
    pub fn bytes(self) -> Option<u64> {
        (self != Self::None).then(|| 8 << self as u64)
    }
}

impl Swizzle {
    pub const ALL: [Self; 7] = {
        use Swizzle::*;
        [None, B32, B64, B128, B128Atom32, B128Atom32Flip8, B128Atom64]
    };

    pub fn name(self) -> String {
        spelling(self)
    }

    pub fn has_wide_atoms(self) -> bool {
        self as u8 > Self::B128 as u8
    }

    /// The bytes of a row that it permutes.
    pub fn span(self) -> Option<u64> {
        (self != Self::None).then(|| 16 << (self as u64).min(3))
    }

    /// The bytes after which its pattern repeats.
    pub fn period(self) -> u64 {
        match self {
            Self::B128Atom32 | Self::B128Atom32Flip8 => 512,
            Self::B128Atom64 => 256,
            _ => 128 << self as u64,
        }
    }

    /// Where a byte lands. It depends on the shared-memory address, not on the place in the tile.
    pub fn apply(self, address: u64) -> u64 {
        let moved = match self {
            Self::B128Atom32 => address >> 2 & 96,
            Self::B128Atom32Flip8 => address >> 2 & 96 | address >> 4 & 8,
            Self::B128Atom64 => address >> 1 & 64,
            _ => address >> 3 & (self.span().unwrap_or(16) - 16),
        };
        address ^ moved
    }
}
