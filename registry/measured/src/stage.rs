//! The stages of a survey. Each has a file of its own, so that a new one reruns no other.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Targets,
    Signatures,
    Lowering,
    Ptxas,
    Optimizer,
    Constructs,
    ConstructLowering,
    Upgrades,
    Replacements,
    Features,
    Operations,
    /// No survey measures it, and its records are skipped. A stored registry file may have it.
    Instructions,
}

impl Stage {
    /// In the order in which they are measured and read.
    pub const ALL: [Self; 11] = [
        Self::Targets,
        Self::Signatures,
        Self::Lowering,
        Self::Ptxas,
        Self::Optimizer,
        Self::Constructs,
        Self::ConstructLowering,
        Self::Upgrades,
        Self::Replacements,
        Self::Features,
        Self::Operations,
    ];

    /// Whether the page can show an intrinsic without it.
    pub fn is_deferred(self) -> bool {
        self >= Self::ConstructLowering
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Targets => "targets",
            Self::Signatures => "signatures",
            Self::Lowering => "lowering",
            Self::Ptxas => "ptxas",
            Self::Optimizer => "optimizer",
            Self::Constructs => "constructs",
            Self::ConstructLowering => "construct-lowering",
            Self::Upgrades => "upgrades",
            Self::Replacements => "replacements",
            Self::Features => "features",
            Self::Operations => "operations",
            Self::Instructions => "instructions",
        }
    }

    pub fn file_name(self) -> String {
        format!("{}.jsonl", self.name())
    }

    /// Whether this stage is `other`, or is out of date once `other` is measured again.
    pub fn builds_on(self, other: Self) -> bool {
        let basis = match self {
            Self::Targets => None,
            Self::Signatures | Self::Constructs | Self::Features | Self::Operations => {
                Some(Self::Targets)
            }
            Self::Lowering | Self::Optimizer | Self::Upgrades => Some(Self::Signatures),
            Self::Ptxas => Some(Self::Lowering),
            Self::ConstructLowering => Some(Self::Constructs),
            Self::Instructions => Some(Self::Ptxas),
            Self::Replacements => Some(Self::Upgrades),
        };
        self == other || basis.is_some_and(|basis| basis.builds_on(other))
    }
}
