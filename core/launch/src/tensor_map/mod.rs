//! A tensor map: what the driver accepts, and where TMA puts each element.

mod choices;
mod rules;
mod walk;

pub use choices::{DataType, Interleave, Mode, OobFill, Swizzle};
pub use rules::{Problem, Verdict};
pub use walk::{CHUNK, Chunk, GATHERED_ROWS};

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
    /// For im2col: see [`Mode::corners`].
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
    /// It lies in global memory, and the kernel is given its address.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_pointer: bool,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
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

    /// The bits of the tensor that one step along the first dimension covers.
    pub fn unit_bits(&self) -> u64 {
        self.interleave.bytes().map_or(self.element.bits(), |bytes| 8 * bytes)
    }

    /// From the first byte of one of the tensor's rows to its last.
    pub fn tensor_row_bytes(&self) -> u64 {
        self.dims.first().map_or(0, |size| size.saturating_mul(self.unit_bits()).div_ceil(8))
    }

    /// The field that only sm_100 and later cards have, and its value.
    pub fn blackwell_field(&self) -> Option<(&'static str, String)> {
        if self.mode.is_wide() {
            Some(("mode", self.mode.modifier().into()))
        } else if self.element.is_packed() {
            Some(("type", self.element.name()))
        } else {
            self.swizzle.has_wide_atoms().then(|| ("swizzle", self.swizzle.name()))
        }
    }

    /// As given, or those of a tensor with no padding.
    pub fn strides(&self) -> Vec<u64> {
        self.strides.clone().unwrap_or_else(|| {
            let strides =
                self.dims.iter().skip(1).scan(self.tensor_row_bytes(), |stride, &size| {
                    Some(std::mem::replace(stride, stride.saturating_mul(size)))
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
        let reach = |(size, stride): (&u64, u64)| size.saturating_sub(1).saturating_mul(stride);
        let outer = self.dims.iter().skip(1).zip(self.strides());
        outer.map(reach).fold(self.tensor_row_bytes(), u64::saturating_add)
    }
}
