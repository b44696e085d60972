//! What ptxas says of the PTX that LLVM emits.

use crate::{Cells, Numbers};
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};

/// The surveyed ptxas. It `judges` the targets for which it takes a module with no code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assembler {
    pub version: String,
    /// The newest of the release's PTX versions that it knows.
    pub newest_ptx: PtxVersion,
    pub judges: Cells,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assembly {
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verdicts: Vec<Verdicts>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holes: Vec<HoleVerdicts>,
}

/// The verdicts that some variants share.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Verdicts {
    /// Indices into the lowering's variants.
    pub variants: Vec<usize>,
    #[serde(skip_serializing_if = "Cells::is_empty")]
    pub accepts: Cells,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rejects: Vec<Rejection>,
    /// Where ptxas went all the way to machine code. Elsewhere it ran only its checks of syntax,
    /// types and target.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compiled: Vec<Sm>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    pub on: Cells,
    /// In ptxas's words.
    pub reason: String,
}

/// Which values of a numeric immediate ptxas takes, in a call that it otherwise accepts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HoleVerdicts {
    pub operand: usize,
    pub accepts: Numbers,
    #[serde(default, skip_serializing_if = "Numbers::is_empty")]
    pub rejects: Numbers,
    /// What it said of the rejected value nearest to zero.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Assembly {
    pub fn of_variant(&self, index: usize) -> Option<&Verdicts> {
        self.verdicts.iter().find(|verdicts| verdicts.variants.contains(&index))
    }
}
