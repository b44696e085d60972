//! The support grid: a question's verdicts on every sm and PTX version of its release.

use super::{Ptxas, Question, Status};
use ptx_explorer_measured::{Cell, Targets};
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub versions: Vec<PtxVersion>,
    pub rows: Vec<GridRow>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridRow {
    pub sm: Sm,
    /// One for each of the grid's versions.
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GridCell {
    /// The PTX version is too old for the sm: LLVM refuses the pair, or raises the version.
    NoSuchTarget,
    Unsupported,
    Unknown,
    Lowers(Ptxas),
}

impl Grid {
    /// `verdict` is asked only of the pairs that are targets.
    pub(crate) fn new(targets: &Targets, verdict: impl Fn(Cell) -> GridCell) -> Self {
        let rows = targets.sms.iter().map(|support| {
            let cells = targets.versions.iter().map(|&ptx| match support.takes.contains(&ptx) {
                true => verdict(Cell { sm: support.sm, ptx }),
                false => GridCell::NoSuchTarget,
            });
            GridRow { sm: support.sm, cells: cells.collect() }
        });
        Self { versions: targets.versions.clone(), rows: rows.collect() }
    }
}

impl Question<'_> {
    pub fn grid(&self) -> Grid {
        Grid::new(&self.release.targets, |cell| match self.status_on(cell) {
            Status::Unsupported => GridCell::Unsupported,
            Status::Unknown => GridCell::Unknown,
            Status::Lowers => GridCell::Lowers(self.ptxas_on(cell).0),
        })
    }
}
