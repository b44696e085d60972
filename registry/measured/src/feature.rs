//! Single facts of a release that are not about one NVVM intrinsic: what its reader takes, and what
//! its back end lowers.

use crate::Cells;
use serde::{Deserialize, Serialize};

/// What became of one small module. Its name is a kind and some words: `attribute captures`,
/// `flag or disjoint`, `cast 7 3`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Feature {
    pub name: String,
    /// LLVM's reader refuses it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unread: bool,
    /// `None` for a feature that was only read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lowers: Option<Cells>,
    /// LLVM's reason, where it does not lower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// ptxas's reason, on the default target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejection: Option<String>,
    /// Where ptxas rejects it, if that depends on the sm.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejected: Option<Cells>,
    /// For a probe that was tried against columns: those that LLVM takes, with commas between.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takes: Option<String>,
    /// For one of LLVM's own intrinsics: its results, `=`, and its operands, with commas between.
    /// `int`, `float`, `pointer` and `any` are overloads, and `$0` is the first of those again.
    /// `?` is a type that was not read, and `!` marks an immediate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
    /// The PTX is the same without it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignored: bool,
}

impl Feature {
    /// The columns that LLVM takes.
    pub fn taken(&self) -> impl Iterator<Item = &str> {
        self.takes.iter().flat_map(|all| all.split_terminator(','))
    }

    pub fn takes(&self, column: &str) -> bool {
        self.taken().any(|one| one == column)
    }
}
