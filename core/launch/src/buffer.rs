//! A buffer in global memory, and what it holds at the start.

use super::{Element, Number};
use serde::{Deserialize, Serialize};

/// Bytes, which JSON holds as hex.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buffer {
    #[serde(rename = "type", default)]
    pub element: Element,
    /// May be left to a list or to hex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(default)]
    pub fill: Fill,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"`fill` is a number, a list of numbers, {"start", "step"} or {"hex"} with pairs of digits, and no field twice"#
)]
pub enum Fill {
    Same(Number),
    /// Repeated, if it is shorter than the buffer.
    List(Vec<Number>),
    Hex {
        hex: Bytes,
    },
    /// Integers wrap.
    Ramp {
        #[serde(default = "whole::<0>")]
        start: Number,
        #[serde(default = "whole::<1>")]
        step: Number,
    },
}

fn whole<const N: i64>() -> Number {
    N.into()
}

impl Default for Fill {
    fn default() -> Self {
        Self::Same(0.into())
    }
}

impl Buffer {
    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        let width = self.element.bytes() as u64;
        match (self.count, &self.fill) {
            (Some(count), _) => count.saturating_mul(width),
            (None, Fill::List(numbers)) => numbers.len() as u64 * width,
            (None, Fill::Hex { hex }) => hex.0.len() as u64,
            (None, _) => 0,
        }
    }

    pub fn check(&self) -> Result<(), String> {
        if self.count.is_none() && self.size() == 0 {
            return Err("it needs a `count`".into());
        }
        self.first_bytes(self.size().min(8) as usize).map(drop)
    }

    /// What it holds at the start. The caller has held [`Self::size`] against its own limit.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        self.first_bytes(usize::try_from(self.size()).map_err(|_| "it is too large")?)
    }

    fn first_bytes(&self, size: usize) -> Result<Vec<u8>, String> {
        let (element, width) = (self.element, self.element.bytes());
        let encode = |bits: u64| bits.to_le_bytes().into_iter().take(width);
        let indices = 0..(size / width) as u64;
        let pattern: Vec<u8> = match &self.fill {
            Fill::Same(number) => encode(element.bits(number)?).collect(),
            Fill::List(numbers) => {
                let bits: Result<Vec<_>, _> = numbers.iter().map(|n| element.bits(n)).collect();
                bits?.into_iter().flat_map(encode).collect()
            }
            Fill::Hex { hex } => hex.0.clone(),
            Fill::Ramp { start, step } if element.is_float() => {
                let both = start.real().zip(step.real());
                let (start, step) = both.ok_or("`start` and `step` must be numbers")?;
                let value = |at| element.rounded(start + step * at as f64);
                return Ok(indices.map(value).flat_map(encode).collect());
            }
            Fill::Ramp { start, step } => {
                let (start, step) = start.integer().zip(step.integer()).ok_or_else(|| {
                    format!("`start` and `step` must be whole numbers for {element}")
                })?;
                let value = |at| (step as u64).wrapping_mul(at).wrapping_add(start as u64);
                return Ok(indices.map(value).flat_map(encode).collect());
            }
        };
        let (given, room) = (pattern.len(), self.size());
        if room == 0 {
            Ok(Vec::new())
        } else if given == 0 || given % width != 0 {
            Err(format!("`fill` has {given} bytes, which is not one or more {element} elements"))
        } else if given as u64 > room {
            let (given, room) = (given / width, room / width as u64);
            Err(format!("`fill` has {given} elements, and `count` is only {room}"))
        } else {
            let mut bytes = pattern.repeat(size.div_ceil(given));
            bytes.truncate(size);
            Ok(bytes)
        }
    }
}
