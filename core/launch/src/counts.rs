//! What the accesses of warps cost, line by line. These are counts, and no model of time.

use indexmap::IndexMap;
use ptx_explorer_source::SourcePlace;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Summed over every warp that ran the line.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LineCounts {
    pub line: u32,
    /// The author's own frame, where the module has line information.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<SourcePlace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared: Option<SharedCounts>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub global: Option<GlobalCounts>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SharedCounts {
    /// How many times a warp made an access.
    pub requests: u64,
    /// The passes over the 32 banks that those took.
    pub passes: u64,
    /// How many of the passes were needed only because lanes met in a bank.
    pub conflicts: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GlobalCounts {
    /// How many times a warp made an access.
    pub requests: u64,
    /// The sectors of 32 bytes that those touched.
    pub sectors: u64,
    /// The sectors that the same bytes would fill if they lay together.
    pub needed: u64,
}

impl LineCounts {
    pub fn add(&mut self, other: &Self) {
        if let Some(SharedCounts { requests, passes, conflicts }) = other.shared {
            let all = self.shared.get_or_insert_default();
            all.requests += requests;
            all.passes += passes;
            all.conflicts += conflicts;
        }
        if let Some(GlobalCounts { requests, sectors, needed }) = other.global {
            let all = self.global.get_or_insert_default();
            all.requests += requests;
            all.sectors += sectors;
            all.needed += needed;
        }
    }
}

/// One sum for each line of the source, under the first of its lines in the module, and in the
/// source's order. A line of the module that has no source stays by itself, after those.
pub fn by_source_line(counts: &[LineCounts]) -> Vec<LineCounts> {
    let mut sums = IndexMap::new();
    for one in counts {
        let key = one.source.as_ref().map(|place| (&place.file, place.line)).ok_or(one.line);
        sums.entry(key)
            .and_modify(|sum: &mut LineCounts| sum.add(one))
            .or_insert_with(|| one.clone());
    }
    sums.sort_keys();
    sums.into_values().collect()
}
