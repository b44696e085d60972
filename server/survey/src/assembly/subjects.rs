//! Takes each form of each variant through ptxas's checks, then through its compiler.

use super::{
    AssemblyStage,
    batch::{Unit, Verdict, judge, units},
};
use crate::{
    Error, Result,
    lowering::{call_for, midpoints},
};
use ptx_explorer_catalog::call::Call;
use ptx_explorer_measured::{
    Assembly, Cell, Cells, Hole, Intrinsic, Rejection, VariantKey, Verdicts,
};
use ptx_explorer_ptx::{Sm, SmKind};
use ptx_explorer_toolchain::Depth;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Functions to a run of ptxas.
const COMPILED_TOGETHER: usize = 200;
const CHECKED_TOGETHER: usize = 2000;
/// Of each kind of sm, the first from this on that takes a call compiles it.
const PREFERRED_SM: u16 = 90;

/// A construct with more variants than this is checked at the corners of its targets, and on all
/// only if one of those fails. It is not compiled.
const MOST_VARIANTS_IN_FULL: usize = 100;

/// One form of one variant.
pub struct Subject<'a> {
    pub owner: usize,
    pub variant: usize,
    call: Call<'a>,
    short: bool,
    in_full: bool,
    /// Where it lowers and ptxas can judge, ascending.
    cells: Vec<Cell>,
    checked: BTreeMap<Cell, Verdict>,
    compiled: BTreeMap<Sm, Verdict>,
}

/// A target, and the index of a subject.
type Want = (Cell, usize);

impl Subject<'_> {
    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.sm == b.sm)
    }

    /// What the checks said at the nearest version below.
    fn check_at(&self, cell: Cell) -> Option<&Verdict> {
        self.cells.binary_search(&cell).ok()?;
        self.checked.range(..=cell).next_back().map(|(_, verdict)| verdict)
    }

    /// On each sm, the newest version that passes the checks.
    fn passing(&self) -> impl Iterator<Item = Cell> {
        self.rows()
            .filter_map(|row| row.iter().copied().rfind(|&cell| self.check_at(cell) == Some(&None)))
    }

    fn verdict(&self, cell: Cell) -> Option<Option<&String>> {
        let compiled = self.compiled.get(&cell.sm).and_then(Option::as_ref);
        Some(self.check_at(cell)?.as_ref().or(compiled).map(|objection| &objection.reason))
    }
}

/// Runs `work` on runs of `wants` that share a target and a pointer size, and pairs up the results.
fn in_batches<T: Send>(
    subjects: &[Subject<'_>],
    mut wants: Vec<Want>,
    size: usize,
    work: impl Fn(Cell, &[Want]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<(Want, T)>> {
    let setting = |&(cell, subject): &Want| (subjects[subject].short, cell);
    wants.sort_unstable_by_key(|want| (setting(want), want.1));
    wants.dedup();
    let batches: Vec<&[Want]> = wants
        .chunk_by(|a, b| setting(a) == setting(b))
        .flat_map(|same| same.chunks(size))
        .collect();
    let results: Vec<Vec<T>> = batches
        .par_iter()
        .with_max_len(1)
        .map(|batch| work(batch[0].0, batch))
        .collect::<Result<_>>()?;
    Ok(wants.iter().copied().zip(results.into_iter().flatten()).collect())
}

fn wanted(subjects: &[Subject<'_>], cells: impl Fn(&Subject<'_>) -> Vec<Cell>) -> Vec<Want> {
    let of = |(index, subject)| cells(subject).into_iter().map(move |cell| (cell, index));
    subjects.iter().enumerate().flat_map(of).collect()
}

/// Numeric immediates take a value that ptxas accepts, so that no gap is down to a poor one.
pub fn accepted_call<'a>(
    intrinsic: &'a Intrinsic,
    record: &Assembly,
    key: &VariantKey,
) -> Result<Call<'a>> {
    let Intrinsic { signature, lowering, .. } = intrinsic;
    let value = |hole: &Hole| {
        let verdicts = record.holes.iter().find(|verdicts| verdicts.operand == hole.operand);
        Some((
            hole.operand,
            verdicts.map_or(&hole.lowers, |verdicts| &verdicts.accepts).simplest()?,
        ))
    };
    call_for(signature, &lowering.choices, key, lowering.holes.iter().filter_map(value))
}

impl AssemblyStage<'_> {
    pub(super) fn subjects<'a>(
        &self,
        intrinsics: &'a [Intrinsic],
        records: &[Assembly],
    ) -> Result<Vec<Subject<'a>>> {
        let judged: Vec<Cell> =
            self.targets.cells().filter(|&cell| self.assembler.judges.contains(cell)).collect();
        let mut subjects = Vec::new();
        for (owner, (intrinsic, record)) in intrinsics.iter().zip(records).enumerate() {
            let Intrinsic { signature, lowering, .. } = intrinsic;
            for (variant, measured) in lowering.variants.iter().enumerate() {
                for form in &measured.forms {
                    let cells: Vec<Cell> = judged
                        .iter()
                        .copied()
                        .filter(|&cell| lowering.supports[form.on].contains(cell))
                        .collect();
                    let call = accepted_call(intrinsic, record, &measured.key)?;
                    let (checked, compiled) = Default::default();
                    if !cells.is_empty() {
                        subjects.push(Subject {
                            owner,
                            variant,
                            call,
                            short: measured.key.short,
                            in_full: signature.pattern.is_none()
                                || lowering.variants.len() <= MOST_VARIANTS_IN_FULL,
                            cells,
                            checked,
                            compiled,
                        });
                    }
                }
            }
        }
        Ok(subjects)
    }

    fn lower(&self, subjects: &[Subject<'_>], cell: Cell, batch: &[Want]) -> Result<Vec<Unit>> {
        let calls: Vec<_> =
            batch.iter().map(|&(_, index)| (index, &subjects[index].call)).collect();
        let lowered = units(self.prober, &calls, cell, subjects[batch[0].1].short)?;
        let or_error = |(unit, (_, call)): (Option<Unit>, &(usize, &Call<'_>))| {
            let Cell { sm, ptx } = cell;
            unit.ok_or_else(|| {
                Error::Unexpected(format!(
                    "{} does not lower on {sm}, PTX {ptx}, as the lowering stage says",
                    call.callee()
                ))
            })
        };
        lowered.into_iter().zip(&calls).map(or_error).collect()
    }

    /// Each subject is lowered once, for its oldest target, and that text is checked on the others.
    pub(super) fn check(&self, subjects: &mut [Subject<'_>]) -> Result<()> {
        let oldest = wanted(subjects, |subject| vec![subject.cells[0]]);
        let lowered = in_batches(subjects, oldest.clone(), COMPILED_TOGETHER, |cell, batch| {
            self.lower(subjects, cell, batch)
        })?;
        let lowered: BTreeMap<usize, Unit> =
            lowered.into_iter().map(|((_, index), unit)| (index, unit)).collect();
        let mut wants = oldest;
        while !wants.is_empty() {
            let verdicts = in_batches(subjects, wants, CHECKED_TOGETHER, |cell, batch| {
                let units: Vec<&Unit> = batch.iter().map(|(_, index)| &lowered[index]).collect();
                judge(&self.ptxas, &units, cell, Depth::Program)
            })?;
            for ((cell, index), verdict) in verdicts {
                let subject = &mut subjects[index];
                // A general objection holds on every target, and costs runs of ptxas on each.
                if verdict.as_ref().is_some_and(|objection| objection.general) {
                    for &cell in &subject.cells {
                        subject.checked.entry(cell).or_insert_with(|| verdict.clone());
                    }
                }
                subject.checked.insert(cell, verdict);
            }
            wants = wanted(subjects, |subject| {
                if !subject.in_full && subject.checked.values().all(Option::is_none) {
                    let cells = || subject.cells.iter().copied();
                    let corners =
                        cells().min_by_key(|cell| cell.ptx).into_iter().chain(cells().last());
                    return corners.filter(|cell| !subject.checked.contains_key(cell)).collect();
                }
                let ends = subject.rows().flat_map(|row| [row[0], row[row.len() - 1]]);
                let between = subject
                    .rows()
                    .flat_map(|row| midpoints(row, |cell| subject.checked.get(&cell)));
                ends.chain(between).filter(|cell| !subject.checked.contains_key(cell)).collect()
            });
        }
        Ok(())
    }

    pub(super) fn compile(&self, subjects: &mut [Subject<'_>]) -> Result<()> {
        let one_of_each_kind = |subject: &Subject<'_>| {
            let of_kind = |kind| {
                let cells = subject.passing().filter(|cell| cell.sm.kind == kind);
                cells.min_by_key(|cell| {
                    (cell.sm.number < PREFERRED_SM, cell.sm.number.abs_diff(PREFERRED_SM))
                })
            };
            [SmKind::Plain, SmKind::Architecture, SmKind::Family]
                .into_iter()
                .filter(|_| subject.in_full)
                .filter_map(of_kind)
                .collect()
        };
        self.compile_on(subjects, wanted(subjects, one_of_each_kind), COMPILED_TOGETHER)?;
        let the_rest_after_a_failure = |subject: &Subject<'_>| {
            let failed = subject.compiled.values().any(Option::is_some);
            subject
                .passing()
                .filter(|cell| failed && !subject.compiled.contains_key(&cell.sm))
                .collect()
        };
        self.compile_on(subjects, wanted(subjects, the_rest_after_a_failure), 1)
    }

    fn compile_on(
        &self,
        subjects: &mut [Subject<'_>],
        wants: Vec<Want>,
        size: usize,
    ) -> Result<()> {
        let verdicts = in_batches(subjects, wants, size, |cell, batch| {
            let units = self.lower(subjects, cell, batch)?;
            judge(&self.ptxas, &units.iter().collect::<Vec<_>>(), cell, Depth::Object)
        })?;
        for ((cell, index), verdict) in verdicts {
            subjects[index].compiled.insert(cell.sm, verdict);
        }
        Ok(())
    }

    /// Joins the forms of one variant.
    pub(super) fn verdicts(&self, forms: &[Subject<'_>]) -> Verdicts {
        let verdict = |cell| forms.iter().find_map(|form| form.verdict(cell));
        let reasons: BTreeSet<&String> =
            self.targets.cells().filter_map(verdict).flatten().collect();
        let rejection = |reason: &String| Rejection {
            on: Cells::new(self.targets, |cell| verdict(cell) == Some(Some(reason))),
            reason: reason.clone(),
        };
        let compiled =
            forms.iter().flat_map(|form| &form.compiled).filter(|(_, verdict)| verdict.is_none());
        Verdicts {
            variants: vec![forms[0].variant],
            accepts: Cells::new(self.targets, |cell| verdict(cell) == Some(None)),
            rejects: reasons.into_iter().map(rejection).collect(),
            compiled: compiled.map(|(&sm, _)| sm).collect::<BTreeSet<_>>().into_iter().collect(),
        }
    }
}
