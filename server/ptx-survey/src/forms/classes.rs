//! Sorts forms into classes that have the same targets, by what ptxas says of them on a few.

use crate::{anywhere::landmarks, error::Result, prober::Prober};
use indexmap::IndexMap;
use ptx_explorer_measured::{Cell, Targets};
use ptx_explorer_ptx::SmKind;
use std::collections::BTreeSet;

/// It got some of Hopper's forms later, and ptxas still says that they require sm_90.
const ADA: u16 = 89;

/// The least sm or PTX version that an error asks for. What needs it does not matter.
fn lower_bound(error: &str) -> Option<&str> {
    Some(
        error
            .split_once(" requires ")
            .filter(|_| error.ends_with("higher") || error.ends_with("later"))?
            .1,
    )
}

/// The numbers of the statements in each class.
pub fn classes(
    prober: Prober<'_>,
    targets: &Targets,
    statements: &[&str],
) -> Result<Vec<Vec<usize>>> {
    let prober = prober.lightly();
    let Some(oldest) = targets.cells().next() else { return Ok(Vec::new()) };
    // There ptxas lists all that a form requires.
    let on_oldest = prober.judge(statements, oldest)?;
    let mut taken = vec![Vec::new(); statements.len()];
    let mut ask = |cell: Cell, among: &[usize]| -> Result<()> {
        let verdicts =
            prober.judge(&Vec::from_iter(among.iter().map(|&at| statements[at])), cell)?;
        among.iter().zip(verdicts).for_each(|(&at, verdict)| taken[at].push(verdict.accepts()));
        Ok(())
    };
    let all = Vec::from_iter(0..statements.len());
    let ada = targets.newest_cells().find(|cell| cell.sm.number == ADA);
    landmarks(targets).into_iter().chain(ada).try_for_each(|cell| ask(cell, &all))?;
    // Of a form that only some architectures have, it does not say which.
    let is_particular =
        |&at: &usize| on_oldest[at].errors.iter().any(|error| lower_bound(error).is_none());
    let particular: Vec<usize> = all.into_iter().filter(is_particular).collect();
    for sm in targets.sms.iter().filter(|one| one.sm.kind != SmKind::Plain) {
        sm.cells()
            .next()
            .into_iter()
            .chain(sm.cells().next_back())
            .try_for_each(|cell| ask(cell, &particular))?;
    }
    let mut classes = IndexMap::<_, Vec<usize>>::new();
    for (at, (verdict, taken)) in on_oldest.iter().zip(taken).enumerate() {
        let requires: BTreeSet<&str> =
            verdict.errors.iter().map(|error| lower_bound(error).unwrap_or(error)).collect();
        classes.entry((requires, taken)).or_default().push(at);
    }
    Ok(classes.into_values().collect())
}
