//! The release and the target that a module is held against, and what comes of that.

use crate::{Releases, finding::Finding, settings::Hint};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_measured::{Cell, FeatureName, Release};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Setup<'s, 'r> {
    pub releases: &'s Releases<'r>,
    pub release: &'r Release,
    /// The nearest to what was asked for that the release knows.
    pub target: Target,
    /// `None` where LLVM refuses what was asked for. Nothing is then held against the target.
    pub cell: Option<Cell>,
    pub short_ptr: bool,
    pub in_memory: bool,
    pub is_fragment: bool,
    /// The module is a fix that is being tried, for which no further fix is sought.
    pub is_trial: bool,
    /// The whole checker, to which a fix is put before it is offered.
    pub examine: fn(&str, &Setup<'_, '_>) -> Examination,
}

#[derive(Debug, Clone, Default)]
pub struct Examination {
    pub findings: Vec<Finding>,
    /// For each of the release's cells, whether nothing in the module rules it out.
    pub viable: Vec<bool>,
    /// The opcodes that each intrinsic and construct becomes.
    pub instructions: BTreeMap<String, Vec<String>>,
    pub hint: Option<Hint>,
}

impl Examination {
    pub fn new(release: &Release) -> Self {
        Self { viable: vec![true; release.targets.cells().count()], ..Self::default() }
    }

    pub fn fails(&self) -> bool {
        self.findings.iter().any(Finding::is_error)
    }

    pub fn require(&mut self, release: &Release, works: impl Fn(Cell) -> bool) {
        let cells = self.viable.iter_mut().zip(release.targets.cells());
        cells.for_each(|(viable, cell)| *viable = *viable && works(cell));
    }

    /// Takes on all but the findings of a part.
    pub fn absorb(&mut self, part: &Self) {
        self.viable.iter_mut().zip(&part.viable).for_each(|(viable, there)| *viable &= there);
        self.instructions.extend(part.instructions.clone());
    }
}

impl Setup<'_, '_> {
    /// `LLVM 22`
    pub fn llvm(&self) -> String {
        format!("LLVM {}", self.release.id)
    }

    pub fn is_unread(&self, feature: FeatureName<'_>) -> bool {
        self.release.feature(feature).is_some_and(|feature| feature.unread)
    }

    /// `None` for a feature that was not measured.
    pub fn lowers_anywhere(&self, feature: FeatureName<'_>) -> Option<bool> {
        Some(!self.release.feature(feature)?.lowers.as_ref()?.is_empty())
    }
}

/// The release whose operations answer. An own LLVM that was surveyed without operations has the nearest one's.
pub fn surveyed<'r>(setup: &Setup<'_, 'r>) -> &'r Release {
    let has_operations = |release: &&Release| !release.operations.is_empty();
    let nearest = || setup.releases.around(setup.release.major()).find(has_operations);
    Some(setup.release).filter(has_operations).or_else(nearest).unwrap_or(setup.release)
}
