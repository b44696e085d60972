//! One change, as it is reported.

use crate::answer::Pick;
use ptx_explorer_ptx::Sm;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Operand,
    AddressSpace,
    VectorType,
    Type,
    Immediate,
    Ignored,
    Target,
    Ptxas,
    Ptx,
    Attribute,
}

impl Kind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::AddressSpace => "address space",
            Self::VectorType => "vector type",
            Self::Type => "type",
            Self::Immediate => "immediate",
            Self::Ignored => "spelling",
            Self::Target => "target",
            Self::Ptxas => "ptxas",
            Self::Ptx => "PTX",
            Self::Attribute => "attribute",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub kind: Kind,
    /// A caller that worked may not work now, if auto-upgrade does not save it.
    pub breaks: bool,
    /// The same for every intrinsic that changed in the same way.
    pub summary: String,
    /// The operand or the variant in which it shows, where the summary does not say.
    pub example: Option<String>,
    /// PTX for the kinds that have it, and otherwise one line or none.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// What shows the example in Explore.
    #[serde(skip)]
    pub showing: Option<(Sm, Pick)>,
}

impl Change {
    pub(super) fn new(kind: Kind, breaks: bool, summary: String) -> Self {
        Self {
            kind,
            breaks,
            summary,
            example: None,
            before: Vec::new(),
            after: Vec::new(),
            showing: None,
        }
    }

    pub fn has_ptx(&self) -> bool {
        matches!(self.kind, Kind::Ptx | Kind::Ptxas | Kind::Ignored)
    }
}
