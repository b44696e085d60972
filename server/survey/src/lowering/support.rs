//! Finds where each probe lowers without trying every pair of sm and PTX version.
//!
//! Each probe is tried on a few *columns*, which gives its fingerprint. The first probe with a new
//! fingerprint is tried everywhere, which gives a *pattern*. Another probe takes a pattern only
//! after it has been tried on both sides of each of that pattern's edges.

use super::probes::{Probe, Probes, Role, Want, hash};
use crate::Result;
use ptx_explorer_measured::{Cell, Targets};
use ptx_explorer_ptx::{PtxVersion, SmKind};
use std::{collections::BTreeSet, ops::RangeInclusive, sync::Arc};

/// The last PTX version before something was withdrawn from some sms: warp instructions without
/// `.sync`, and sm_101's name. The newest version shows nothing of what lowers only up to these.
const WITHDRAWALS: [(RangeInclusive<u16>, PtxVersion); 2] =
    [(70..=75, PtxVersion(63)), (101..=101, PtxVersion(88))];

struct Pattern {
    cells: Arc<BTreeSet<Cell>>,
    fingerprint: Vec<bool>,
    /// The cells on either side of each change along an sm's versions, and its oldest if it lowers.
    edges: Vec<Cell>,
}

pub struct Search<'a> {
    targets: &'a Targets,
    columns: Vec<Cell>,
    patterns: Vec<Pattern>,
}

/// The cells midway between neighbours on one sm that were measured, and that differ.
pub fn midpoints<T: PartialEq>(
    versions: &[Cell],
    measured: impl Fn(Cell) -> Option<T>,
) -> Vec<Cell> {
    let known: Vec<(usize, T)> =
        versions.iter().enumerate().filter_map(|(at, &cell)| Some((at, measured(cell)?))).collect();
    let gaps = known.windows(2).filter(|pair| pair[1].0 - pair[0].0 > 1 && pair[0].1 != pair[1].1);
    gaps.map(|pair| versions[pair[0].0.midpoint(pair[1].0)]).collect()
}

impl<'a> Search<'a> {
    pub fn new(targets: &'a Targets) -> Self {
        let withdrawn = |cell: &Cell| {
            WITHDRAWALS.iter().any(|(sms, last)| sms.contains(&cell.sm.number) && cell.ptx == *last)
        };
        let newest = targets.newest_cells();
        let columns: BTreeSet<Cell> = newest.chain(targets.cells().filter(withdrawn)).collect();
        let mut search =
            Self { targets, columns: columns.into_iter().rev().collect(), patterns: Vec::new() };
        search.add_pattern(BTreeSet::new());
        search
    }

    fn add_pattern(&mut self, cells: BTreeSet<Cell>) {
        let mut edges = Vec::new();
        for sm in &self.targets.sms {
            let row: Vec<Cell> = sm.cells().collect();
            edges.extend(row.first().filter(|oldest| cells.contains(oldest)));
            edges.extend(
                row.windows(2)
                    .filter(|pair| cells.contains(&pair[0]) != cells.contains(&pair[1]))
                    .flatten(),
            );
        }
        let fingerprint = self.columns.iter().map(|column| cells.contains(column)).collect();
        self.patterns.push(Pattern { cells: Arc::new(cells), fingerprint, edges });
    }

    fn fingerprint(&self, probe: &Probe<'_>) -> Vec<bool> {
        self.columns.iter().map(|&column| probe.seen_lowering(column)).collect()
    }

    /// Column by column, so that what the earlier ones showed can group the probes for the next.
    fn sweep(&self, probes: &mut Probes<'_>, wanted: impl Fn(usize, Cell) -> bool) -> Result<()> {
        for &cell in &self.columns {
            let chosen = probes.all.iter().enumerate().filter(|&(probe, _)| wanted(probe, cell));
            let wants = chosen.map(|(probe, state)| Want {
                cell,
                group: hash(self.fingerprint(state)),
                probe,
            });
            probes.measure(wants.collect())?;
        }
        Ok(())
    }

    /// A few columns on which a change of pointers shows: of those on which the anchor lowers, or
    /// else the ends of the list and the `a` sms.
    fn sentinels(&self, anchor: &Probe<'_>) -> Vec<Cell> {
        let mut columns: Vec<Cell> =
            self.columns.iter().copied().filter(|&cell| anchor.seen_lowering(cell)).collect();
        let mut sentinels = Vec::new();
        if columns.is_empty() {
            columns.clone_from(&self.columns);
            sentinels.extend(
                columns.iter().rev().filter(|cell| cell.sm.kind == SmKind::Architecture).take(2),
            );
        }
        sentinels.extend([0, columns.len() / 2, columns.len() - 1].map(|at| columns[at]));
        sentinels
    }

    fn take_fingerprints(&self, probes: &mut Probes<'_>) -> Result<()> {
        let roles: Vec<(Role, usize)> =
            probes.all.iter().map(|probe| (probe.role, probe.owner)).collect();
        self.sweep(probes, |probe, _| roles[probe].0 == Role::Principal)?;

        // A combination lowers only where one of its parts does, if any of them lowers at all.
        let lowering = |probe: &Probe<'_>| {
            let cells = probe.outcomes.iter().filter(|(_, outcome)| outcome.is_ok());
            cells.map(|(&cell, _)| (probe.owner, cell)).collect::<Vec<_>>()
        };
        let likely: BTreeSet<(usize, Cell)> = probes.all.iter().flat_map(lowering).collect();
        let known: BTreeSet<usize> = likely.iter().map(|&(owner, _)| owner).collect();
        self.sweep(probes, |probe, cell| {
            let (role, owner) = roles[probe];
            role == Role::Combination
                && (likely.contains(&(owner, cell)) || !known.contains(&owner))
        })?;

        let mut wants = Vec::new();
        for (probe, state) in probes.all.iter().enumerate() {
            if let Role::Pointer { anchor } = state.role {
                let group = hash((&state.key.types, state.key.short));
                let (anchor, owner) = (&probes.all[anchor], state.owner);
                let sentinels = match likely.iter().rfind(|&&(other, _)| other == owner) {
                    // The fault is with the anchor's other types, which no pointer is likely to mend.
                    Some(&(_, cell)) if anchor.forms.is_empty() => vec![cell],
                    _ => self.sentinels(anchor),
                };
                wants.extend(sentinels.into_iter().map(|cell| Want { cell, group, probe }));
            }
        }
        probes.measure(wants)?;
        let alive: Vec<bool> = probes.all.iter().map(|probe| !probe.forms.is_empty()).collect();
        self.sweep(probes, |probe, _| {
            matches!(roles[probe].0, Role::Pointer { .. }) && alive[probe]
        })
    }

    fn settle_support(&mut self, probes: &mut Probes<'_>) -> Result<()> {
        while probes.all.iter().any(|probe| probe.support.is_none()) {
            let (mut wants, mut pioneers, mut new_fingerprints) =
                (Vec::new(), Vec::new(), BTreeSet::new());
            for (probe, state) in
                probes.all.iter_mut().enumerate().filter(|(_, state)| state.support.is_none())
            {
                let fingerprint = self.fingerprint(state);
                let pattern = self.patterns.iter().find(|pattern| {
                    pattern.fingerprint == fingerprint
                        && state
                            .outcomes
                            .iter()
                            .all(|(cell, outcome)| pattern.cells.contains(cell) == outcome.is_ok())
                });
                match pattern {
                    Some(pattern)
                        if pattern.edges.iter().all(|edge| state.outcomes.contains_key(edge)) =>
                    {
                        state.support = Some(pattern.cells.clone());
                    }
                    Some(Pattern { cells, edges, .. }) => {
                        wants.extend(edges.iter().map(|&cell| Want {
                            cell,
                            group: cells.contains(&cell).into(),
                            probe,
                        }));
                    }
                    None if new_fingerprints.insert(fingerprint) => {
                        wants.extend(self.targets.cells().map(|cell| Want {
                            cell,
                            group: 2 + probe as u64,
                            probe,
                        }));
                        pioneers.push(probe);
                    }
                    None => {}
                }
            }
            probes.measure(wants)?;
            for pioneer in pioneers {
                self.add_pattern(
                    self.targets
                        .cells()
                        .filter(|&cell| probes.all[pioneer].seen_lowering(cell))
                        .collect(),
                );
            }
        }
        Ok(())
    }

    /// Bisects for the version at which a probe's PTX changes.
    fn settle_forms(&self, probes: &mut Probes<'_>) -> Result<()> {
        let rows: Vec<Vec<Cell>> = self.targets.sms.iter().map(|sm| sm.cells().collect()).collect();
        loop {
            let mut wants = Vec::new();
            for (probe, state) in
                probes.all.iter().enumerate().filter(|(_, state)| state.forms.len() > 1)
            {
                let form = |cell| state.outcomes.get(&cell).map(|outcome| outcome.as_ref().ok());
                wants.extend(rows.iter().flat_map(|row| midpoints(row, form)).map(|cell| Want {
                    cell,
                    group: 0,
                    probe,
                }));
            }
            if wants.is_empty() {
                return Ok(());
            }
            probes.measure(wants)?;
        }
    }

    /// Leaves every probe with its support, and with an outcome at the start of each stretch of
    /// versions that has one form.
    pub fn run(&mut self, probes: &mut Probes<'_>) -> Result<()> {
        self.take_fingerprints(probes)?;
        self.settle_support(probes)?;
        self.settle_forms(probes)
    }
}
