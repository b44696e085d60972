//! What every answer is made with.

use ptx_explorer_measured::{Release, ReleaseId};
use serde::Serialize;

/// An error is a message for the user.
pub type Result<T> = std::result::Result<T, String>;

pub fn message(error: impl ToString) -> String {
    error.to_string()
}

pub fn to_json(answer: impl Serialize) -> Result<String> {
    serde_json::to_string(&answer).map_err(message)
}

pub fn release(releases: &[&'static Release], llvm: Option<ReleaseId>) -> Result<&'static Release> {
    releases
        .iter()
        .copied()
        .find(|release| Some(release.id) == llvm)
        .ok_or_else(|| "There is no data for this LLVM here.".into())
}
