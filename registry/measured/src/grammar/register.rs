//! A special register.

use super::kind::Kinds;
use crate::Cells;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpecialRegister {
    /// With its `%`. `%tid` and `%tid.x` are two records.
    pub name: String,
    /// The registers that `mov` copies it to. There are none for a whole vector, such as `%tid`.
    pub moves_to: Kinds,
    pub on: Cells,
}
