//! Where a compiler's source names intrinsics and targets.

use super::{Timeline, attributes::ATTRIBUTE};
use ptx_explorer_measured::full_name;
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    /// `None` for a text that was pasted or piped in.
    pub file: Option<String>,
    /// From 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}:{}", self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}

/// Why an sm and a PTX version are taken to go together. Links hold these words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pairing {
    /// One of the two is judged by itself.
    Alone,
    /// One line has both.
    Line,
    /// One file has both, and does not tell which goes with which.
    File,
    /// Neither has a partner in its own file.
    OtherFile,
    /// A version whose sm is not spelt out, and so may be any.
    AnySm,
}

impl Pairing {
    pub fn is_guess(self) -> bool {
        self > Self::Line
    }
}

/// An sm, a PTX version, or both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct NamedTarget {
    pub pairing: Pairing,
    pub ptx: Option<PtxVersion>,
    pub sm: Option<Sm>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Uses {
    /// By the names and patterns as they were found.
    pub names: BTreeMap<String, BTreeSet<Place>>,
    pub targets: BTreeMap<NamedTarget, BTreeSet<Place>>,
}

/// The places of one name or pattern.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct NameUse {
    /// As it was found: it may have overload suffixes or `*`.
    pub name: String,
    /// The names of the report that it stands for. One that no release has stands for itself.
    pub stands_for: Vec<String>,
    pub places: BTreeSet<Place>,
}

impl Timeline<'_> {
    pub(super) fn name_uses(&self, uses: &Uses) -> Vec<NameUse> {
        let name_use = |(name, places): (&String, &BTreeSet<Place>)| {
            let expanded = self.expand(std::slice::from_ref(name));
            let subjects = expanded.subjects.iter().map(|one| full_name(&one.name));
            let attributes = expanded.attributes.iter().map(|one| format!("{ATTRIBUTE}{one}"));
            let stands_for = subjects.chain(attributes).chain(expanded.unknown).collect();
            NameUse { name: full_name(name), stands_for, places: places.clone() }
        };
        uses.names.iter().map(name_use).collect()
    }
}
