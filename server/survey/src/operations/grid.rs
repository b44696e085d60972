//! Finds the targets on which each probe fails, without trying them all.
//!
//! A target needs no trial if it lies between two, in sm and in PTX version, on which the probe has
//! the same opcodes and the same verdict. Every probe is followed so over a few landmarks. Of those
//! that fare alike there, the first is then followed over all plain sms and PTX versions.

use super::{
    probe::Probe,
    trial::{Outcome, Trial, Verdict},
};
use crate::Result;
use ptx_explorer_measured::{Cell, Cells, Fault, FaultKind, Faults, Targets};
use ptx_explorer_ptx::SmKind;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet, VecDeque};

/// Where LLVM starts to use other instructions for plain IR. The oldest and the newest sm are
/// landmarks too, and each is one with its oldest and with its newest PTX version.
const LANDMARK_SMS: [u16; 6] = [53, 70, 80, 86, 90, 100];

/// How many probes share a run of ptxas. It stops at an error of syntax, and must then start again.
const FUNCTIONS_TO_A_RUN: usize = 512;
const MODULES_TO_A_RUN: usize = 48;

pub struct Grid<'a> {
    trial: Trial<'a>,
    targets: &'a Targets,
    judges: &'a Cells,
    /// Those of plain sms that ptxas knows, in the order in which they are tried.
    cells: Vec<Cell>,
    landmarks: Vec<Cell>,
    /// By the verdicts on the landmarks.
    patterns: HashMap<Vec<Verdict>, Option<Faults>>,
}

/// The trials of one probe.
#[derive(Clone, Default)]
struct History(Vec<(Cell, Outcome)>);

fn is_below(low: Cell, high: Cell) -> bool {
    low.sm <= high.sm && low.ptx <= high.ptx
}

/// The ends, then the middle, then the middles of both halves.
fn bisecting<T: Clone>(items: &[T]) -> Vec<T> {
    let [first, .., last] = items else { return items.to_vec() };
    let mut order = vec![first.clone(), last.clone()];
    let mut open = VecDeque::from([(0, items.len() - 1)]);
    while let Some((low, high)) = open.pop_front() {
        let middle = usize::midpoint(low, high);
        if middle != low {
            order.push(items[middle].clone());
            open.extend([(low, middle), (middle, high)]);
        }
    }
    order
}

impl History {
    fn on(&self, cell: Cell) -> Option<&Outcome> {
        if let Some((_, outcome)) = self.0.iter().find(|(tried, _)| *tried == cell) {
            return Some(outcome);
        }
        let is_also_above =
            |outcome| self.0.iter().any(|(high, same)| is_below(cell, *high) && same == outcome);
        let mut below = self.0.iter().filter(|(low, _)| is_below(*low, cell));
        below.rfind(|(_, outcome)| is_also_above(outcome)).map(|(_, outcome)| outcome)
    }

    fn set_all(&mut self, same: &Outcome) {
        self.0.iter_mut().for_each(|(_, outcome)| outcome.clone_from(same));
    }

    /// Where a crash is a matter of luck, one stands for all targets.
    fn spread_crash(&mut self) {
        if let Some((_, crash)) = self.0.iter().find(|(_, outcome)| outcome.is_crash()).cloned() {
            self.set_all(&crash);
        }
    }

    fn was_refused(&self) -> bool {
        self.0.last().is_some_and(|(_, outcome)| outcome.is_refusal())
    }
}

impl<'a> Grid<'a> {
    pub fn new(trial: Trial<'a>, targets: &'a Targets, judges: &'a Cells) -> Self {
        let is_tried = |cell: &Cell| cell.sm.kind == SmKind::Plain && judges.contains(*cell);
        let all: Vec<Cell> = targets.cells().filter(is_tried).collect();
        let rows: Vec<&[Cell]> = all.chunk_by(|a, b| a.sm == b.sm).collect();
        let is_landmark = |&(at, row): &(usize, &&[Cell])| {
            at == 0 || at + 1 == rows.len() || LANDMARK_SMS.contains(&row[0].sm.number)
        };
        let landmark_rows: Vec<_> = rows.iter().enumerate().filter(is_landmark).collect();
        let mut landmarks: Vec<Cell> = bisecting(&all).into_iter().take(2).collect();
        for (_, row) in
            bisecting(&landmark_rows[..]).into_iter().cycle().skip(2).take(landmark_rows.len())
        {
            landmarks.extend(bisecting(row).into_iter().take(2));
        }
        let cells = bisecting(&rows).into_iter().flat_map(bisecting).collect();
        Self { trial, targets, judges, cells, landmarks, patterns: HashMap::new() }
    }

    /// Tries each probe on those of `cells` of which its history says nothing.
    fn follow(&self, probes: &mut [(&Probe, History)], cells: &[Cell]) -> Result<()> {
        for &cell in cells {
            let due = probes.iter_mut().filter(|(_, history)| history.on(cell).is_none());
            let (mut modules, mut functions): (Vec<_>, Vec<_>) =
                due.partition(|one| one.0.is_module);
            // Those that are likely to lower can then share batches.
            functions.sort_by_key(|one| one.1.was_refused());
            let runs = functions.par_chunks_mut(FUNCTIONS_TO_A_RUN);
            runs.chain(modules.par_chunks_mut(MODULES_TO_A_RUN)).try_for_each(|run| {
                let given: Vec<_> = run.iter().map(|one| (one.0, one.1.was_refused())).collect();
                for (one, outcome) in run.iter_mut().zip(self.trial.outcomes(&given, cell)?) {
                    one.1.0.push((cell, outcome));
                }
                Result::Ok(())
            })?;
        }
        Ok(())
    }

    /// An `a` or `f` sm goes as its plain one does, and what ptxas does not know as the target before.
    fn stand_in(&self, cell: Cell) -> Cell {
        self.cells.iter().copied().filter(|&one| is_below(one, cell)).max().unwrap_or(cell)
    }

    /// `None` if LLVM cannot read the probe.
    fn faults_of(&self, history: &History, stand_ins: &HashMap<Cell, Cell>) -> Option<Faults> {
        let mut failing: Vec<(&Verdict, HashSet<Cell>)> = Vec::new();
        for cell in self.targets.cells() {
            let verdict = &history.on(stand_ins[&cell])?.verdict;
            match failing.iter_mut().find(|(known, _)| *known == verdict) {
                Some((_, cells)) => _ = cells.insert(cell),
                None => failing.push((verdict, HashSet::from([cell]))),
            }
        }
        let mut faults = Vec::new();
        for (verdict, cells) in failing {
            match verdict {
                Verdict::Works => {}
                Verdict::Unread => return None,
                Verdict::Fails(kind, reason) => {
                    let is_judged =
                        |cell| *kind != FaultKind::Rejected || self.judges.contains(cell);
                    let on =
                        Cells::new(self.targets, |cell| cells.contains(&cell) && is_judged(cell));
                    faults.push(Fault { on, kind: *kind, reason: reason.clone() });
                }
            }
        }
        Some(faults.into())
    }

    /// For each probe, in order.
    pub fn faults(&mut self, probes: &[Probe]) -> Result<Vec<Option<Faults>>> {
        let mut followed: Vec<_> = probes.iter().map(|probe| (probe, History::default())).collect();
        self.follow(&mut followed, &self.landmarks)?;
        for (_, history) in followed.iter_mut().filter(|(probe, _)| probe.is_fragile) {
            history.spread_crash();
        }
        let pattern = |(_, history): &(&Probe, History)| -> Vec<Verdict> {
            let outcomes = self.landmarks.iter().filter_map(|&cell| history.on(cell));
            outcomes.map(|outcome| outcome.verdict.clone()).collect()
        };
        let patterns: Vec<_> = followed.iter().map(pattern).collect();
        let (mut seen, mut leaders, mut new) = (HashSet::new(), Vec::new(), Vec::new());
        for (pattern, (probe, mut history)) in patterns.iter().zip(followed) {
            if self.patterns.contains_key(pattern) || !seen.insert(pattern) {
                continue;
            }
            if pattern.iter().all(|verdict| *verdict == pattern[0]) {
                // Where the verdict never changes, it does not matter where the opcodes do.
                history.set_all(&history.0[0].1.clone());
            }
            leaders.push((probe, history));
            new.push(pattern);
        }
        self.follow(&mut leaders, &self.cells)?;
        let stand_ins = self.targets.cells().map(|cell| (cell, self.stand_in(cell))).collect();
        for (pattern, (_, history)) in new.into_iter().zip(&leaders) {
            self.patterns.insert(pattern.clone(), self.faults_of(history, &stand_ins));
        }
        Ok(patterns.iter().map(|pattern| self.patterns[pattern].clone()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::bisecting;

    #[test]
    fn bisecting_takes_every_item_once_and_the_ends_first() {
        assert_eq!(bisecting(&[0, 1, 2, 3, 4]), [0, 4, 2, 1, 3]);
        for length in 0..40 {
            let items: Vec<u32> = (0..length).collect();
            let mut order = bisecting(&items);
            order.sort_unstable();
            assert_eq!(order, items);
        }
    }
}
