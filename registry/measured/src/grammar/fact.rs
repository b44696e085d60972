//! What ptxas takes of a directive or a declaration.

use crate::Cells;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    /// That of its probe.
    pub name: String,
    pub on: Cells,
    /// For a probe that asks for too much memory: the most bytes that ptxas allows on those
    /// targets. Such a probe has a record for each limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
}
