//! The ptxas stage: whether ptxas accepts what LLVM emits.
//!
//! Its checks of syntax, types and target are cheap, so they are run on every sm, at both ends of
//! the PTX versions and by bisection between. Compiling is done on one sm of each kind, and on all
//! where one of those fails.

mod batch;
mod holes;
mod subjects;

use crate::{Error, Result, Tools, prober::Prober};
use ptx_explorer_registry::{Assembler, Assembly, Cell, Cells, Intrinsic, Targets};
use ptx_explorer_toolchain::{Depth, Ptxas};
use rayon::prelude::*;
use std::collections::BTreeSet;

pub struct AssemblyStage<'a> {
    prober: &'a Prober,
    targets: &'a Targets,
    ptxas: Ptxas,
    pub assembler: Assembler,
}

/// Asks ptxas about a module with no code on every target.
fn assembler(ptxas: &Ptxas, targets: &Targets) -> Result<Assembler> {
    let takes = |cell: Cell| -> Result<_> {
        Ok(ptxas.errors(&batch::header(cell), cell.sm, Depth::Program)?.is_empty().then_some(cell))
    };
    let cells: Vec<Cell> = targets.cells().collect();
    let judges: BTreeSet<Cell> =
        cells.into_par_iter().filter_map(|cell| takes(cell).transpose()).collect::<Result<_>>()?;
    let newest_ptx = judges.iter().map(|cell| cell.ptx).max();
    let newest_ptx =
        newest_ptx.ok_or_else(|| Error::Unexpected("ptxas takes none of LLVM's targets".into()))?;
    Ok(Assembler {
        version: ptxas.version()?,
        newest_ptx,
        judges: Cells::new(targets, |cell| judges.contains(&cell)),
    })
}

impl<'a> AssemblyStage<'a> {
    pub fn new(tools: &Tools, prober: &'a Prober, targets: &'a Targets) -> Result<Self> {
        let ptxas = Ptxas(tools.ptxas.clone());
        Ok(Self { prober, targets, assembler: assembler(&ptxas, targets)?, ptxas })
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
