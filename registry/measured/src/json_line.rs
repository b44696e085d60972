//! One line of a stage file, which is one JSON value.

use serde::de::DeserializeOwned;

/// Lines of a stage file, without their endings.
pub type StoredLines = &'static [&'static [u8]];

pub fn json<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|error| error.to_string())
}

pub fn json_bytes<T: DeserializeOwned>(line: &[u8]) -> Result<T, String> {
    json(str::from_utf8(line).map_err(|error| error.to_string())?)
}
