//! What the accesses of warps cost, line by line. These are counts, and no model of time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Summed over every warp that ran the line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct LineCounts {
    pub line: u32,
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
