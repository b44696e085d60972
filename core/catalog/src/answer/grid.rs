//! The support grid: a question's verdicts on every sm and PTX version of its release.

use super::{Ptxas, Question, Status};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{PtxVersion, Sm};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    pub versions: Vec<PtxVersion>,
    pub rows: Vec<GridRow>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GridRow {
    pub sm: Sm,
    /// One for each of the grid's versions.
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GridCell {
    /// The PTX version is too old for the sm: LLVM refuses the pair, or raises the version.
    NoSuchTarget,
    Unsupported,
    Unknown,
    Lowers(Ptxas),
}

impl Question<'_> {
    pub fn grid(&self) -> Grid {
        let targets = &self.release.targets;
        let rows = targets.sms.iter().map(|support| {
            let cells = targets.versions.iter().map(|&ptx| {
                let cell = Cell { sm: support.sm, ptx };
                match support.takes.contains(&ptx).then(|| self.status_on(cell)) {
                    None => GridCell::NoSuchTarget,
                    Some(Status::Unsupported) => GridCell::Unsupported,
                    Some(Status::Unknown) => GridCell::Unknown,
                    Some(Status::Lowers) => GridCell::Lowers(self.ptxas_on(cell).0),
                }
            });
            GridRow { sm: support.sm, cells: cells.collect() }
        });
        Grid { versions: targets.versions.clone(), rows: rows.collect() }
    }
}
