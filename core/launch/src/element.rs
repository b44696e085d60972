//! The types of a buffer's elements and of scalar arguments, and numbers as their bytes.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Element {
    I8,
    U8,
    I16,
    U16,
    I32,
    #[default]
    U32,
    I64,
    U64,
    F16,
    Bf16,
    F32,
    F64,
}

/// A JSON number, or a string for what JSON cannot spell: `"0xff"`, `"nan"`, `"-inf"`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number")]
pub enum Number {
    Plain(serde_json::Number),
    Spelt(String),
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::Plain(value.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(number) => number.fmt(f),
            Self::Spelt(text) => text.fmt(f),
        }
    }
}

impl Number {
    /// As it was typed into a field.
    pub fn typed(text: &str) -> Self {
        // JSON would lose the last digits of a long whole number, and the sign of a zero.
        let is_whole = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let is_kept = |number: &serde_json::Number| !(is_whole && number.is_f64());
        text.parse().ok().filter(is_kept).map_or_else(|| Self::Spelt(text.into()), Self::Plain)
    }

    pub(super) fn integer(&self) -> Option<i128> {
        match self {
            Self::Plain(number) => number.as_i128().or_else(|| {
                number.as_f64().filter(|real| real.fract() == 0.0).map(|real| real as i128)
            }),
            Self::Spelt(text) => match text.strip_prefix("0x") {
                Some(digits) => i128::from_str_radix(digits, 16).ok(),
                None => text.parse().ok(),
            },
        }
    }

    pub(super) fn real(&self) -> Option<f64> {
        match self {
            Self::Plain(number) => number.as_f64(),
            Self::Spelt(text) => text.parse().ok(),
        }
    }
}

impl Element {
    pub const ALL: [Self; 12] = {
        use Element::*;
        [I8, U8, I16, U16, I32, U32, I64, U64, F16, Bf16, F32, F64]
    };

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|element| element.to_string() == name)
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::Bf16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::Bf16 | Self::F32 | Self::F64)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// The bits of the nearest value of a float type.
    pub(super) fn rounded(self, real: f64) -> u64 {
        match self {
            Self::F16 => half::f16::from_f64(real).to_bits().into(),
            Self::Bf16 => half::bf16::from_f64(real).to_bits().into(),
            Self::F32 => (real as f32).to_bits().into(),
            _ => real.to_bits(),
        }
    }

    /// An integer may be given signed or unsigned, as in IR. `"0x…"` gives a float's bits.
    pub fn bits(self, number: &Number) -> Result<u64, String> {
        let is_bits = matches!(number, Number::Spelt(text) if text.starts_with("0x"));
        if self.is_float() && !is_bits {
            let real = number.real().ok_or_else(|| format!("`{number}` is not a number"))?;
            return Ok(self.rounded(real));
        }
        let width = 8 * self.bytes();
        let value = number
            .integer()
            .ok_or_else(|| format!("`{number}` is not a whole number, which {self} needs"))?;
        match (-(1 << (width - 1))..1 << width).contains(&value) {
            true => Ok(value as u64 & (u64::MAX >> (64 - width))),
            false => Err(format!("{number} does not fit in {self}")),
        }
    }

    fn bits_of(bytes: &[u8]) -> u64 {
        bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
    }

    fn whole(self, bytes: &[u8]) -> i128 {
        let (bits, unused) = (Self::bits_of(bytes), 64 - 8 * self.bytes());
        match self.is_signed() {
            true => ((bits << unused).cast_signed() >> unused).into(),
            false => bits.into(),
        }
    }

    /// The value of one element's bytes, to the precision of a double.
    pub fn value(self, bytes: &[u8]) -> f64 {
        let bits = Self::bits_of(bytes);
        match self {
            Self::F16 => half::f16::from_bits(bits as u16).to_f64(),
            Self::Bf16 => half::bf16::from_bits(bits as u16).to_f64(),
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
            _ => self.whole(bytes) as f64,
        }
    }

    /// One element's bytes, for people.
    pub fn show(self, bytes: &[u8]) -> String {
        match self {
            Self::F64 => format!("{:?}", self.value(bytes)),
            _ if self.is_float() => format!("{:?}", self.value(bytes) as f32),
            _ => self.whole(bytes).to_string(),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
