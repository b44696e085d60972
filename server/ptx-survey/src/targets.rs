//! The pairs of sm and PTX version that ptxas takes, and on which of them it takes a probe.

use crate::{
    error::Result,
    prober::{Prober, Verdict, header},
};
use ptx_explorer_measured::{Cell, Cells, SmSupport, Targets};
use ptx_explorer_ptx::{PtxVersion, Sm, SmKind};
use ptx_explorer_toolchain::{Depth, Ptxas};
use rayon::prelude::*;
use std::{collections::HashMap, ops::RangeInclusive};

/// Nothing older has 64-bit addresses and functions with parameters.
const SMS: RangeInclusive<u16> = 20..=139;
const VERSIONS: RangeInclusive<u16> = 23..=99;
/// No sm before this has a suffix.
const FIRST_WITH_SUFFIX: u16 = 90;

fn takes(ptxas: &Ptxas, cell: Cell) -> Result<bool> {
    let module = header(cell) + ".visible .entry kernel() { ret; }\n";
    Ok(ptxas.probe(&module, cell.sm, Depth::Read)?.errors.is_empty())
}

/// Those of `all` that ptxas takes, each in the cell that `cell` makes of it.
fn taken<T: Copy + Send + Sync>(
    ptxas: &Ptxas,
    all: &[T],
    cell: impl Fn(T) -> Cell + Sync,
) -> Result<Vec<T>> {
    let judged = all.par_iter().map(|&one| Ok(takes(ptxas, cell(one))?.then_some(one)));
    judged.filter_map(Result::transpose).collect()
}

pub fn measure(ptxas: &Ptxas) -> Result<Vec<SmSupport>> {
    let oldest = Sm::new(*SMS.start(), SmKind::Plain);
    let versions =
        taken(ptxas, &Vec::from_iter(VERSIONS.map(PtxVersion)), |ptx| Cell { sm: oldest, ptx })?;
    let Some(&newest) = versions.last() else { return Ok(Vec::new()) };
    let kinds = [SmKind::Plain, SmKind::Architecture, SmKind::Family];
    let sms = SMS.flat_map(|number| kinds.map(|kind| Sm::new(number, kind)));
    let sms: Vec<Sm> =
        sms.filter(|sm| sm.kind == SmKind::Plain || sm.number >= FIRST_WITH_SUFFIX).collect();
    let support = |sm| {
        let takes = taken(ptxas, &versions, |ptx| Cell { sm, ptx })?;
        Ok(SmSupport { sm, default_ptx: takes[0], takes, raises: Vec::new() })
    };
    taken(ptxas, &sms, |sm| Cell { sm, ptx: newest })?.into_iter().map(support).collect()
}

/// Tries each probe on every target.
pub fn supports(prober: Prober<'_>, targets: &Targets, probes: &[&str]) -> Result<Vec<Cells>> {
    let on_cell = |cell| {
        Ok((cell, prober.lightly().judge(probes, cell)?.iter().map(Verdict::accepts).collect()))
    };
    let taken: HashMap<Cell, Vec<bool>> =
        Vec::from_iter(targets.cells()).into_par_iter().map(on_cell).collect::<Result<_>>()?;
    Ok((0..probes.len()).map(|at| Cells::new(targets, |cell| taken[&cell][at])).collect())
}
