//! The ways to write down a buffer's contents.

use crate::{Element, Number, random::Range};
use serde::{Deserialize, Serialize};

/// Bytes, which JSON holds as hex.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "hex")] pub Vec<u8>);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r#"`fill` is a number, a list of numbers, {"start", "step"}, {"hex"} with pairs of digits, {"random": SEED, "min", "max"} with a seed from 0, or {"file": NAME}, and no field twice; so is `expect`"#
)]
pub enum Fill {
    Same(Number),
    /// Repeated, if it is shorter than the buffer.
    List(Vec<Number>),
    /// Repeated too.
    Hex {
        hex: Bytes,
    },
    /// What a file held. The name is only a label.
    Carried {
        from: String,
        hex: Bytes,
    },
    /// Nothing runs with it, until [`Launch::read_files`](crate::Launch::read_files) has made it
    /// [`Self::Carried`].
    File {
        file: String,
    },
    Random {
        #[serde(rename = "random")]
        seed: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min: Option<Number>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        max: Option<Number>,
    },
    /// Integers wrap.
    Ramp {
        #[serde(default = "whole::<0>")]
        start: Number,
        #[serde(default = "whole::<1>")]
        step: Number,
    },
}

/// Which of a buffer's two contents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    Fill,
    Expect,
}

fn whole<const N: i64>() -> Number {
    N.into()
}

impl Default for Fill {
    fn default() -> Self {
        Self::Same(0.into())
    }
}

impl Contents {
    pub const BOTH: [Self; 2] = [Self::Fill, Self::Expect];

    pub fn field(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Expect => "expect",
        }
    }
}

impl Fill {
    /// How many elements it spells out. A part of one counts.
    pub(crate) fn count(&self, element: Element) -> Option<u64> {
        match self {
            Self::List(numbers) if !numbers.is_empty() => Some(numbers.len() as u64),
            Self::Hex { hex } if hex.0.is_empty() => None,
            Self::Hex { hex } | Self::Carried { hex, .. } => {
                Some((8 * hex.0.len() as u64).div_ceil(element.width() as u64))
            }
            _ => None,
        }
    }

    /// Whether it can give so many elements.
    pub(crate) fn check(&self, of: Contents, element: Element, count: u64) -> Result<(), String> {
        let (field, room) = (of.field(), element.size_of(count));
        let given = match self {
            Self::List(numbers) => element.size_of(numbers.len() as u64),
            Self::Hex { hex } | Self::Carried { hex, .. } => hex.0.len() as u64,
            _ => return self.first(element, 0).map(drop),
        };
        let (spelt, is_whole) =
            (self.count(element).unwrap_or(0), given.is_multiple_of(element.bytes() as u64));
        match self {
            Self::Carried { from, .. } if !is_whole => Err(format!(
                "`{from}` has {given} bytes, which is no whole number of {element}; state the `type`"
            )),
            Self::Carried { from, .. } if given != room => {
                Err(format!("`{from}` has {given} bytes, and {count} of {element} take {room}"))
            }
            Self::Carried { .. } => Ok(()),
            _ if count == 0 => self.first(element, 0).map(drop),
            _ if given == 0 || !is_whole => Err(format!(
                "`{field}` has {given} bytes, which is not one or more {element} elements"
            )),
            _ if given > room || matches!(self, Self::List(_)) && spelt > count => {
                Err(format!("`{field}` has {spelt} elements, and `count` is only {count}"))
            }
            _ => self.first(element, 0).map(drop),
        }
    }

    /// The bytes of its first elements. The caller has held their size against its own limit.
    pub(crate) fn first(&self, element: Element, count: u64) -> Result<Vec<u8>, String> {
        let size = usize::try_from(element.size_of(count)).map_err(|_| "it is too large")?;
        let repeated = |pattern: &[u8]| {
            let mut bytes = pattern.repeat(size.div_ceil(pattern.len().max(1)));
            bytes.truncate(size);
            bytes
        };
        let listed = |numbers: &[Number]| -> Result<Vec<u8>, String> {
            let bits: Vec<_> = numbers.iter().map(|n| element.bits(n)).collect::<Result<_, _>>()?;
            // Twice, so that the pattern ends with a whole byte.
            let mut bytes = repeated(&element.packed(bits.iter().chain(&bits).copied()));
            if let Some(last) = bytes.last_mut().filter(|_| !element.is_scalar() && count % 2 == 1)
            {
                *last &= 0xf;
            }
            Ok(bytes)
        };
        Ok(match self {
            Self::Same(number) => listed(std::slice::from_ref(number))?,
            Self::List(numbers) => listed(numbers)?,
            Self::Hex { hex } | Self::Carried { hex, .. } => repeated(&hex.0),
            Self::File { file } => {
                return Err(format!(
                    "it names the file `{}`, and only the command line reads a launch's files. On \
                     the page, drop the file on the buffer",
                    file.escape_debug()
                ));
            }
            Self::Random { seed, min, max } => {
                let range = Range::new(element, [min.as_ref(), max.as_ref()])?;
                element.packed((0..count).map(|at| range.bits(*seed, at)))
            }
            Self::Ramp { start, step } if element.is_float() => {
                let both = start.real().zip(step.real());
                let (start, step) = both.ok_or("`start` and `step` must be numbers")?;
                element.packed((0..count).map(|at| element.rounded(start + step * at as f64)))
            }
            Self::Ramp { start, step } => {
                let (start, step) = start.integer().zip(step.integer()).ok_or_else(|| {
                    format!("`start` and `step` must be whole numbers for {element}")
                })?;
                let value = |at| (step as u64).wrapping_mul(at).wrapping_add(start as u64);
                element.packed((0..count).map(value))
            }
        })
    }
}
