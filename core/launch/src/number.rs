//! A number as a launch file writes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A JSON number, or a string for what JSON cannot spell: `"0xff"`, `"nan"`, `"-inf"`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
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
