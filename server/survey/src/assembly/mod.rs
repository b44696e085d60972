//! The ptxas stage: whether ptxas accepts what LLVM emits.
//!
//! Its checks of syntax, types and target are cheap, so they are run on every sm, at both ends of
//! the PTX versions and by bisection between. Compiling is done on one sm of each kind, and on all
//! where one of those fails.

pub mod batch;
mod holes;
mod subjects;

use crate::{Error, Result, Tools, prober::Prober};
use ptx_explorer_measured::{Assembler, Assembly, Cell, Cells, Intrinsic, Release, Stage, Targets};
use ptx_explorer_ptx::PtxVersion;
use ptx_explorer_toolchain::{Depth, Ptxas};
use rayon::prelude::*;
use std::{cmp::Reverse, collections::BTreeSet};

pub struct AssemblyStage<'a> {
    prober: &'a Prober,
    targets: &'a Targets,
    pub ptxas: Ptxas,
    pub assembler: Assembler,
}

/// The cell, if ptxas takes a module with no code on it.
fn taken(ptxas: &Ptxas, cell: Cell) -> Option<Result<Cell>> {
    let errors = ptxas.errors(&batch::header(cell), cell.sm, Depth::Program);
    errors.map(|errors| errors.is_empty().then_some(cell)).map_err(Error::from).transpose()
}

/// The newest of LLVM's PTX versions that ptxas knows.
pub fn newest_ptx(ptxas: &Ptxas, targets: &Targets) -> Result<PtxVersion> {
    let mut cells: Vec<Cell> = targets.cells().collect();
    cells.sort_by_key(|cell| Reverse((cell.ptx, cell.sm)));
    let newest = cells.into_iter().find_map(|cell| taken(ptxas, cell));
    Ok(newest.ok_or_else(|| Error::Unexpected("ptxas takes none of LLVM's targets".into()))??.ptx)
}

fn assembler(ptxas: &Ptxas, targets: &Targets) -> Result<Assembler> {
    let newest_ptx = newest_ptx(ptxas, targets)?;
    let cells: Vec<Cell> = targets.cells().filter(|cell| cell.ptx <= newest_ptx).collect();
    let judges: BTreeSet<Cell> =
        cells.into_par_iter().filter_map(|cell| taken(ptxas, cell)).collect::<Result<_>>()?;
    Ok(Assembler {
        version: ptxas.version()?,
        newest_ptx,
        judges: Cells::new(targets, |cell| judges.contains(&cell)),
    })
}

impl<'a> AssemblyStage<'a> {
    /// What the release already knows of this same ptxas is not asked again.
    pub fn new(tools: &Tools, prober: &'a Prober, release: &'a Release) -> Result<Self> {
        let ptxas = tools.ptxas_for(Stage::Ptxas)?;
        let (targets, version) = (&release.targets, ptxas.version()?);
        let assembler = match &release.assembler {
            Some(known) if known.version == version => known.clone(),
            _ => assembler(&ptxas, targets)?,
        };
        Ok(Self { prober, targets, assembler, ptxas })
    }

    pub fn measure(&self, intrinsics: &[Intrinsic]) -> Result<Vec<Assembly>> {
        let with_holes = |intrinsic: &Intrinsic| {
            let holes = intrinsic
                .lowering
                .holes
                .iter()
                .filter_map(|hole| self.hole_verdicts(intrinsic, hole).transpose());
            Ok(Assembly {
                name: intrinsic.name().to_owned(),
                verdicts: Vec::new(),
                holes: holes.collect::<Result<_>>()?,
            })
        };
        let mut records: Vec<Assembly> =
            intrinsics.par_iter().map(with_holes).collect::<Result<_>>()?;
        let mut subjects = self.subjects(intrinsics, &records)?;
        self.check(&mut subjects)?;
        self.compile(&mut subjects)?;
        for forms in subjects.chunk_by(|a, b| (a.owner, a.variant) == (b.owner, b.variant)) {
            let (new, known) = (self.verdicts(forms), &mut records[forms[0].owner].verdicts);
            let same = known.iter_mut().find(|old| {
                (&old.accepts, &old.rejects, &old.compiled)
                    == (&new.accepts, &new.rejects, &new.compiled)
            });
            match same {
                Some(old) => old.variants.extend(new.variants),
                None => known.push(new),
            }
        }
        Ok(records)
    }
}
