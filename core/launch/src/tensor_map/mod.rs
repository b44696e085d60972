//! A tensor map: what the driver accepts, and where TMA puts each element.

mod rules;
mod walk;

pub use rules::{Problem, Verdict};
pub use walk::{CHUNK, Chunk};

use serde::{Deserialize, Serialize};

/// The size of a `CUtensorMap`.
pub const ENCODED_BYTES: usize = 128;

/// Dimensions are listed innermost first. Numbers are wider than the driver's, so that one which is
/// out of range gets its rule and not a parse error.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a tensor map, which is a JSON object")]
pub struct TensorMap {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buffer: Option<String>,
    /// Bytes into the buffer.
    #[serde(skip_serializing_if = "is_zero")]
    pub offset: u64,
    pub mode: Mode,
    #[serde(rename = "type")]
    pub element: DataType,
    pub dims: Vec<u64>,
    /// In bytes, from the second dimension on. See [`Self::strides`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strides: Option<Vec<u64>>,
    #[serde(rename = "box", skip_serializing_if = "Vec::is_empty")]
    pub box_dims: Vec<u64>,
    /// For im2col: one for each dimension but the first and the last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lower: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upper: Vec<i64>,
    #[serde(skip_serializing_if = "is_zero")]
    pub channels: u64,
    #[serde(skip_serializing_if = "is_zero")]
    pub pixels: u64,
    /// See [`Self::element_strides`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_strides: Option<Vec<u64>>,
    pub interleave: Interleave,
    pub swizzle: Swizzle,
    pub oob_fill: OobFill,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Tile,
    Im2col,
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

impl DataType {
    pub const ALL: [Self; 13] = {
        use DataType::*;
        [U8, U16, U32, I32, U64, I64, F16, F32, F64, Bf16, F32Ftz, Tf32, Tf32Ftz]
    };

    pub fn bytes(self) -> u64 {
        self.element().bytes() as u64
    }

    /// The buffer type with the same bits.
    pub fn element(self) -> crate::Element {
        use crate::Element;
        match self {
            Self::U8 => Element::U8,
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
        format!("{self:?}").to_lowercase().replace("ftz", "_ftz")
    }
}

impl Interleave {
    pub fn bytes(self) -> Option<u64> {
        (self != Self::None).then(|| 8 << self as u64)
    }
}

impl Swizzle {
    pub const ALL: [Self; 4] = [Self::None, Self::B32, Self::B64, Self::B128];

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

impl TensorMap {
    /// Reads a map by itself, or as a launch's argument has it.
    pub fn parse(text: &str) -> Result<Self, serde_json::Error> {
        #[derive(Deserialize)]
        struct Wrapped {
            tensor_map: serde_json::Value,
        }
        match serde_json::from_str(text) {
            Ok(Wrapped { tensor_map }) => serde_json::from_value(tensor_map),
            Err(_) => serde_json::from_str(text),
        }
    }

    pub fn rank(&self) -> usize {
        self.dims.len()
    }

    /// The bytes that one step along the first dimension covers.
    pub fn unit_bytes(&self) -> u64 {
        self.interleave.bytes().unwrap_or(self.element.bytes())
    }

    /// As given, or those of a tensor with no padding.
    pub fn strides(&self) -> Vec<u64> {
        self.strides.clone().unwrap_or_else(|| {
            let inner = self.dims.iter().take(self.rank().saturating_sub(1));
            let strides = inner.scan(self.unit_bytes(), |stride, &size| {
                *stride = stride.saturating_mul(size);
                Some(*stride)
            });
            strides.collect()
        })
    }

    /// As given, or all ones.
    pub fn element_strides(&self) -> Vec<u64> {
        self.element_strides.clone().unwrap_or_else(|| vec![1; self.rank()])
    }

    /// From the tensor's first byte to its last.
    pub fn extent_bytes(&self) -> u64 {
        let strides = [self.unit_bytes()].into_iter().chain(self.strides());
        let reach = |(size, stride): (&u64, u64)| size.saturating_sub(1).saturating_mul(stride);
        self.dims.iter().zip(strides).map(reach).fold(self.unit_bytes(), u64::saturating_add)
    }
}
