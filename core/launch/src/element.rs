//! The types of a buffer's elements and of scalar arguments, and numbers as their bytes.

use crate::{
    Number,
    float::{self, Format, POWER_BIAS, POWER_NAN},
};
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
    E4m3,
    E5m2,
    /// A power of two, which scales a block of narrow floats.
    Ue8m0,
    /// Two to a byte, the first in its low half.
    E2m1,
}

impl Element {
    pub const ALL: [Self; 16] = {
        use Element::*;
        [I8, U8, I16, U16, I32, U32, I64, U64, F16, Bf16, F32, F64, E4m3, E5m2, Ue8m0, E2m1]
    };

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|element| element.to_string() == name)
    }

    /// In bits.
    pub fn width(self) -> usize {
        match self {
            Self::E2m1 => 4,
            Self::I8 | Self::U8 | Self::E4m3 | Self::E5m2 | Self::Ue8m0 => 8,
            Self::I16 | Self::U16 | Self::F16 | Self::Bf16 => 16,
            Self::I32 | Self::U32 | Self::F32 => 32,
            Self::I64 | Self::U64 | Self::F64 => 64,
        }
    }

    /// What one takes alone. For several there is [`Self::size_of`].
    pub fn bytes(self) -> usize {
        self.width().div_ceil(8)
    }

    /// Whether it fills whole bytes, and so can be an argument.
    pub fn is_scalar(self) -> bool {
        self != Self::E2m1
    }

    /// In bytes.
    pub fn size_of(self, count: u64) -> u64 {
        if self.is_scalar() { count.saturating_mul(self.bytes() as u64) } else { count.div_ceil(2) }
    }

    /// How many whole ones so many bytes hold.
    pub fn count_in(self, bytes: usize) -> usize {
        if self.is_scalar() { bytes / self.bytes() } else { 2 * bytes }
    }

    /// `None` for an integer, and for `ue8m0`.
    pub(crate) fn format(self) -> Option<Format> {
        Some(match self {
            Self::F16 => float::F16,
            Self::Bf16 => float::BF16,
            Self::F32 => float::F32,
            Self::F64 => float::F64,
            Self::E4m3 => float::E4M3,
            Self::E5m2 => float::E5M2,
            Self::E2m1 => float::E2M1,
            _ => return None,
        })
    }

    pub fn is_float(self) -> bool {
        self == Self::Ue8m0 || self.format().is_some()
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// The bits of the nearest value of a float type. One without infinities saturates.
    pub(crate) fn rounded(self, real: f64) -> u64 {
        match (self, self.format()) {
            // These three keep the sign and the usual bits of a NaN.
            (Self::F16, _) => half::f16::from_f64(real).to_bits().into(),
            (Self::Bf16, _) => half::bf16::from_f64(real).to_bits().into(),
            (Self::F32, _) => (real as f32).to_bits().into(),
            (_, Some(format)) => format.nearest(real),
            (_, None) if real.is_nan() => POWER_NAN,
            (_, None) if real <= 0.0 => 0,
            (_, None) => {
                let below = float::F64.exponent_of(real.to_bits());
                let nearest = below + i32::from(real >= 1.5 * float::power_of_two(below));
                ((nearest + POWER_BIAS).max(0) as u64).min(POWER_NAN - 1)
            }
        }
    }

    /// Whether rounding gives a neighbour of the number, or an infinity.
    fn reaches(self, real: f64) -> bool {
        match self {
            Self::E4m3 => real.is_nan() || real.abs() <= float::E4M3.value(float::E4M3.largest()),
            Self::E2m1 => real.abs() <= float::E2M1.value(float::E2M1.largest()),
            Self::Ue8m0 => {
                real.is_nan() || (0.0..=float::power_value(POWER_NAN - 1)).contains(&real)
            }
            _ => true,
        }
    }

    /// An integer may be given signed or unsigned, as in IR. `"0x…"` gives a float's bits.
    pub fn bits(self, number: &Number) -> Result<u64, String> {
        let does_not_fit = || format!("{number} does not fit in {self}");
        let is_bits = matches!(number, Number::Spelt(text) if text.starts_with("0x"));
        if self.is_float() && !is_bits {
            let real = number.real().ok_or_else(|| format!("`{number}` is not a number"))?;
            return self.reaches(real).then(|| self.rounded(real)).ok_or_else(does_not_fit);
        }
        let width = self.width();
        let value = number
            .integer()
            .ok_or_else(|| format!("`{number}` is not a whole number, which {self} needs"))?;
        match (-(1 << (width - 1))..1 << width).contains(&value) {
            true => Ok(value as u64 & (u64::MAX >> (64 - width))),
            false => Err(does_not_fit()),
        }
    }

    /// The bits of an array's element.
    pub fn get(self, bytes: &[u8], at: usize) -> Option<u64> {
        if !self.is_scalar() {
            return Some((bytes.get(at / 2)? >> (at % 2 * 4) & 0xf).into());
        }
        bytes.chunks_exact(self.bytes()).nth(at).map(little_endian)
    }

    /// The bits of each element of an array.
    pub fn each(self, bytes: &[u8]) -> impl Iterator<Item = u64> + Clone {
        (0..).map_while(move |at| self.get(bytes, at))
    }

    /// An array, from the bits of each element. Those above an element's own are dropped.
    pub(crate) fn packed(self, elements: impl Iterator<Item = u64>) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size_of(elements.size_hint().0 as u64) as usize);
        for (at, bits) in elements.enumerate() {
            match bytes.last_mut() {
                _ if self.is_scalar() => bytes.extend(&bits.to_le_bytes()[..self.bytes()]),
                Some(byte) if at % 2 == 1 => *byte |= (bits as u8) << 4,
                _ => bytes.push(bits as u8 & 0xf),
            }
        }
        bytes
    }

    /// The value of an integer's bits.
    pub(crate) fn whole(self, bits: u64) -> i128 {
        let unused = 64 - self.width();
        match self.is_signed() {
            true => ((bits << unused).cast_signed() >> unused).into(),
            false => bits.into(),
        }
    }

    /// To the precision of a double.
    pub fn value_of(self, bits: u64) -> f64 {
        match self.format() {
            Some(format) => format.value(bits),
            None if self == Self::Ue8m0 => float::power_value(bits),
            None => self.whole(bits) as f64,
        }
    }

    /// For people.
    pub fn text_of(self, bits: u64) -> String {
        match self {
            Self::F64 => format!("{:?}", self.value_of(bits)),
            _ if self.is_float() => format!("{:?}", self.value_of(bits) as f32),
            _ => self.whole(bits).to_string(),
        }
    }

    /// [`Self::value_of`] one element's bytes.
    pub fn value(self, bytes: &[u8]) -> f64 {
        self.value_of(little_endian(bytes))
    }

    /// [`Self::text_of`] one element's bytes.
    pub fn show(self, bytes: &[u8]) -> String {
        self.text_of(little_endian(bytes))
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
