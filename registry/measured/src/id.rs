//! What a release is called on the command line, in links and in JSON.

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{fmt, str::FromStr};

const LONGEST_NAME: usize = 32;

/// A number for a shipped release, such as `22`, and a name for a user's own, such as `22.1.8` or
/// `trunk`. A name is safe in a path and in a URL.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, schemars::JsonSchema,
)]
#[schemars(with = "serde_json::Value", extend("type" = ["integer", "string"]))]
pub struct ReleaseId(ArrayString<LONGEST_NAME>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "a release is a number such as 22, or a name of up to {LONGEST_NAME} letters, digits, `.`, `-` \
     and `_` that starts with a letter or a digit"
)]
pub struct BadReleaseId;

impl ReleaseId {
    /// `None` for a user's own.
    pub fn shipped(self) -> Option<u32> {
        self.0.parse().ok()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<u32> for ReleaseId {
    fn from(major: u32) -> Self {
        Self(ArrayString::from(&major.to_string()).unwrap_or_default())
    }
}

impl FromStr for ReleaseId {
    type Err = BadReleaseId;

    fn from_str(text: &str) -> Result<Self, BadReleaseId> {
        let is_safe = text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        match text.parse::<u32>() {
            _ if !is_safe => Err(BadReleaseId),
            Ok(major) => Ok(major.into()),
            Err(_) => ArrayString::from(text).map(Self).map_err(|_| BadReleaseId),
        }
    }
}

impl fmt::Display for ReleaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for ReleaseId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.shipped() {
            Some(major) => serializer.serialize_u32(major),
            None => serializer.serialize_str(&self.0),
        }
    }
}

impl<'de> Deserialize<'de> for ReleaseId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = ReleaseId;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a release such as 22, or the name of your own")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<ReleaseId, E> {
                text.parse().map_err(E::custom)
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<ReleaseId, E> {
                self.visit_str(&number.to_string())
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// The numbers of `22.1.8` or `24.0.0git`, by which versions are ordered.
pub fn version_numbers(version: &str) -> [u32; 3] {
    let mut numbers = version.split(|c: char| !c.is_ascii_digit());
    [(); 3].map(|()| numbers.next().and_then(|number| number.parse().ok()).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shipped_release_is_a_number_in_json_and_an_own_one_a_string() {
        let json = |text: &str| serde_json::to_string(&text.parse::<ReleaseId>().unwrap()).unwrap();
        assert_eq!([json("22"), json("022"), json("22.1.8")], ["22", "22", "\"22.1.8\""]);
        assert_eq!(serde_json::from_str::<ReleaseId>("\"22\"").unwrap(), 22.into());
    }

    #[test]
    fn a_name_cannot_leave_its_folder() {
        for text in ["", "..", "../x", "a/b", "a b", "-x", "+22", &"x".repeat(33)] {
            assert_eq!(text.parse::<ReleaseId>(), Err(BadReleaseId), "{text}");
        }
    }
}
