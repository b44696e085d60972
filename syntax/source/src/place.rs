//! A place in the source that a module was compiled from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The front end's place, from `!dbg` or `.loc`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct SourcePlace {
    /// As the module names it.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, as the front end counts.
    pub column: Option<u32>,
}

/// Without its folders, whichever system the path is from.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl SourcePlace {
    /// Such as `kernel.cu:12`: with no folder and no column, for use in a sentence.
    pub fn brief(&self) -> String {
        format!("{}:{}", base_name(&self.file), self.line)
    }
}

impl fmt::Display for SourcePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}
