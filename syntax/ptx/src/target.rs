//! `Sm` and `PtxVersion`: the two halves of a target, parsed once at the edge.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    #[error("`{0}` is not an sm: write it as sm_90a or 90a")]
    Sm(String),
    #[error("`{0}` is not a PTX version: write it as 8.6 or 86")]
    PtxVersion(String),
}

/// The suffix of an sm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SmKind {
    Plain,
    /// `a`: has the features of exactly this architecture.
    Architecture,
    /// `f`: has the features of this architecture's family.
    Family,
}

/// A GPU architecture, such as `sm_90a`. The order is by number, then suffix, and says nothing
/// about features.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, JsonSchema)]
#[schemars(with = "String")]
pub struct Sm {
    pub number: u16,
    pub kind: SmKind,
}

impl Sm {
    pub const fn new(number: u16, kind: SmKind) -> Self {
        Self { number, kind }
    }

    /// What CUDA 13 calls it: sm_101 became sm_110.
    #[must_use]
    pub fn renamed(self) -> Self {
        if self.number == 101 { Self::new(110, self.kind) } else { self }
    }

    /// The name without `sm_`.
    pub fn short(self) -> String {
        let suffix = match self.kind {
            SmKind::Plain => "",
            SmKind::Architecture => "a",
            SmKind::Family => "f",
        };
        format!("{}{suffix}", self.number)
    }
}

impl fmt::Display for Sm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("sm_{}", self.short()))
    }
}

fn digits(text: &str) -> Option<u16> {
    text.bytes().all(|b| b.is_ascii_digit()).then(|| text.parse().ok())?
}

impl FromStr for Sm {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let lower = text.trim().to_ascii_lowercase();
        let rest = lower.strip_prefix("sm_").or(lower.strip_prefix("sm")).unwrap_or(&lower);
        let (number, kind) = match (rest.strip_suffix('a'), rest.strip_suffix('f')) {
            (Some(number), _) => (number, SmKind::Architecture),
            (_, Some(number)) => (number, SmKind::Family),
            _ => (rest, SmKind::Plain),
        };
        digits(number)
            .filter(|number| (10..1000).contains(number))
            .map(|number| Self { number, kind })
            .ok_or_else(|| TargetError::Sm(text.to_owned()))
    }
}

impl Serialize for Sm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Sm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A version of the PTX ISA, held as LLVM numbers it: 86 is 8.6. In JSON it is that number.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct PtxVersion(pub u16);

impl fmt::Display for PtxVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for PtxVersion {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let rest = text.trim().trim_start_matches('+');
        let rest = rest.strip_prefix("ptx").unwrap_or(rest);
        let number = match rest.split_once('.') {
            Some((major, minor)) if minor.len() == 1 => digits(&format!("{major}{minor}")),
            Some(_) => None,
            None => digits(rest),
        };
        number
            .filter(|number| (10..1000).contains(number))
            .map(Self)
            .ok_or_else(|| TargetError::PtxVersion(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_sm_is_read_in_every_usual_spelling() {
        for text in ["sm_90a", "90a", "SM_90A", " sm90a "] {
            assert_eq!(text.parse(), Ok(Sm::new(90, SmKind::Architecture)), "{text}");
        }
        assert_eq!("100f".parse::<Sm>().unwrap().to_string(), "sm_100f");
        for text in ["", "sm_", "a", "9", "sm_90x", "sm_+90", "99999999", "sm_90af", "é"] {
            assert!(text.parse::<Sm>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_ptx_version_is_read_in_every_usual_spelling() {
        for text in ["86", "8.6", "ptx86", "+ptx86"] {
            assert_eq!(text.parse(), Ok(PtxVersion(86)), "{text}");
        }
        assert_eq!(PtxVersion(90).to_string(), "9.0");
        for text in ["", "8", "8.", "8.66", ".6", "-86", "8.6.1"] {
            assert!(text.parse::<PtxVersion>().is_err(), "{text}");
        }
    }
}
