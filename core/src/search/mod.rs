//! Finds intrinsics by what a person types or pastes.

use ptx_explorer_registry::{PREFIX, Release};

/// Everything that searching one release needs.
#[derive(Debug, Clone)]
pub struct Index {
    names: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Results {
    /// Best first.
    pub hits: Vec<Hit>,
    /// An alias's note, or which typo was forgiven.
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hit {
    /// Into [`Release::intrinsics`].
    pub index: usize,
    /// Why it matched, when not by name.
    pub via: Option<String>,
}

impl Index {
    pub fn new(release: &Release) -> Self {
        Self { names: release.intrinsics.iter().map(|i| i.name().to_lowercase()).collect() }
    }

    /// An empty query gives every intrinsic, in the order of their names.
    pub fn search(&self, query: &str) -> Results {
        let query = query.trim().to_lowercase();
        let query = query.strip_prefix(PREFIX).unwrap_or(&query);
        let matches = |name: &str| query.split(['.', '_', ' ']).all(|part| name.contains(part));
        let mut found: Vec<_> =
            (0..self.names.len()).filter(|&i| matches(&self.names[i])).collect();
        found.sort_by_key(|&index| !self.names[index].starts_with(query));
        let hits = found.into_iter().map(|index| Hit { index, via: None }).collect();
        Results { hits, note: None }
    }
}
