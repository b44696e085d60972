//! The data files beside the page, which the server and `export` write and the page fetches.
//! Paths are relative to the page.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A JSON list of [`Shipped`], oldest first.
pub const RELEASES_PATH: &str = "data/releases.json";

/// [`Names`] as JSON.
pub const NAMES_PATH: &str = "data/names.json";

/// A release's stage files, joined. It ends in `.txt` so that static hosts compress it.
pub fn release_path(llvm: u32) -> String {
    format!("data/llvm-{llvm}.txt")
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shipped {
    pub llvm: u32,
    pub version: String,
}

/// For each name without `llvm.nvvm.`, the releases that have it, ascending.
pub type Names = BTreeMap<String, Vec<u32>>;
