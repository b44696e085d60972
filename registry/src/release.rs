//! One LLVM release, with every stage of its survey joined.

use crate::{Assembler, Assembly, Lowering, Signature, Targets};

/// What every name starts with in IR, and none does in the registry.
pub const PREFIX: &str = "llvm.nvvm.";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Release {
    /// The exact version that was surveyed: `22.1.2`.
    pub version: String,
    pub targets: Targets,
    pub assembler: Option<Assembler>,
    /// Sorted by name.
    pub intrinsics: Vec<Intrinsic>,
}

/// A stage that has not been run leaves its part empty, which reads as "unknown".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Intrinsic {
    pub signature: Signature,
    pub lowering: Lowering,
    pub assembly: Assembly,
}

impl Intrinsic {
    /// Without `llvm.nvvm.`.
    pub fn name(&self) -> &str {
        &self.signature.name
    }

    /// Whether an operand must be a constant: it is `immarg`, or was seen to lower only as one.
    pub fn is_immediate(&self, position: usize) -> bool {
        self.signature.immediates.contains_key(&position)
            || self.lowering.holes.iter().any(|hole| hole.operand == position)
            || self.lowering.choices.iter().any(|choice| choice.operand == position)
    }
}

impl Release {
    pub fn major(&self) -> u32 {
        self.version.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0)
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.intrinsics.binary_search_by(|intrinsic| intrinsic.name().cmp(name)).ok()
    }

    /// Takes the name with or without `llvm.nvvm.`.
    pub fn intrinsic(&self, name: &str) -> Option<&Intrinsic> {
        self.intrinsics.get(self.position(name.strip_prefix(PREFIX).unwrap_or(name))?)
    }
}
