//! The sms and PTX versions that a release knows, and which it combines.

use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};

/// One sm with one PTX version: a cell of the support grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub sm: Sm,
    pub ptx: PtxVersion,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Targets {
    /// Ascending.
    pub versions: Vec<PtxVersion>,
    /// The address spaces whose pointers `--nvptx-short-ptr` makes narrower.
    pub short_spaces: Vec<u32>,
    /// Ascending.
    pub sms: Vec<SmSupport>,
}

/// What LLVM does with each PTX version on one sm. It refuses those that are in neither list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmSupport {
    pub sm: Sm,
    /// The version that LLVM writes when it is asked for none.
    pub default_ptx: PtxVersion,
    /// The versions that it writes as asked, ascending.
    pub takes: Vec<PtxVersion>,
    /// The versions that it replaces without a word, each with what it writes instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub raises: Vec<(PtxVersion, PtxVersion)>,
}

impl SmSupport {
    /// The version that LLVM writes when asked for `ptx`; `None` where it refuses.
    pub fn writes(&self, ptx: PtxVersion) -> Option<PtxVersion> {
        let raised = || self.raises.iter().find(|(asked, _)| *asked == ptx).map(|&(_, to)| to);
        self.takes.contains(&ptx).then_some(ptx).or_else(raised)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.takes.iter().map(|&ptx| Cell { sm: self.sm, ptx })
    }
}

impl Targets {
    pub fn sm(&self, sm: Sm) -> Option<&SmSupport> {
        self.sms.iter().find(|support| support.sm == sm)
    }

    /// Each sm with its newest version.
    pub fn newest_cells(&self) -> impl Iterator<Item = Cell> {
        self.sms.iter().filter_map(|sm| sm.cells().next_back())
    }

    /// Every pair that LLVM takes as it is, ascending.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> {
        self.sms.iter().flat_map(SmSupport::cells)
    }
}
