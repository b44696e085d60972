//! Divides the targets into classes, within which every probe gives the same PTX.
//!
//! Plain IR has thousands of variants, whose PTX changes on a few sms and versions. Scouts are tried
//! at the corners of each class. One that differs within a class is followed over all targets, and
//! divides the classes further.

use crate::{
    Result,
    lowering::{Probe, Probes, Want, midpoints},
};
use ptx_explorer_measured::{Cell, Targets};
use std::collections::{BTreeMap, BTreeSet};

/// Ascending, and never empty.
pub type Class = Vec<Cell>;

fn want(probes: &Probes<'_>, probe: usize, cell: Cell) -> Want {
    let Probe { call, owner, .. } = &probes.all[probe];
    // A kernel comes with metadata, of which a module has one list.
    let group = if call.is_kernel_property() { usize::MAX - probe } else { *owner };
    Want { cell, group: group as u64, probe }
}

/// The oldest and the newest version of the class's oldest and newest sm.
fn corners(class: &[Cell]) -> BTreeSet<Cell> {
    let rows = || class.chunk_by(|a, b| a.sm == b.sm);
    let ends = rows().next().into_iter().chain(rows().next_back());
    ends.flat_map(|row| [row[0], row[row.len() - 1]]).collect()
}

/// `None` where it was not tried; `Some(None)` where LLVM refused it.
fn form(probe: &Probe<'_>, cell: Cell) -> Option<Option<usize>> {
    probe.outcomes.get(&cell).map(|outcome| outcome.as_ref().ok().copied())
}

fn differs_within(probe: &Probe<'_>, class: &[Cell]) -> bool {
    let tried = probe.outcomes.keys().filter(|cell| class.binary_search(cell).is_ok());
    tried.map(|&cell| form(probe, cell)).collect::<BTreeSet<_>>().len() > 1
}

/// Tries both ends of each sm's versions, and bisects between those that differ.
fn follow(probes: &mut Probes<'_>, scout: usize, targets: &Targets) -> Result<()> {
    let rows: Vec<Vec<Cell>> = targets.sms.iter().map(|sm| sm.cells().collect()).collect();
    let mut cells: Vec<Cell> =
        rows.iter().flat_map(|row| [row.first(), row.last()]).flatten().copied().collect();
    while !cells.is_empty() {
        probes.measure(cells.iter().map(|&cell| want(probes, scout, cell)).collect())?;
        let between = |row: &Vec<Cell>| midpoints(row, |cell| form(&probes.all[scout], cell));
        cells = rows.iter().flat_map(between).collect();
    }
    Ok(())
}

fn divide(class: Class, scout: &Probe<'_>) -> Vec<Class> {
    let mut parts: BTreeMap<_, Class> = BTreeMap::new();
    for cell in class {
        let nearest = scout.outcomes.range(..=cell).next_back();
        parts.entry(nearest.and_then(|(&cell, _)| form(scout, cell))).or_default().push(cell);
    }
    parts.into_values().collect()
}

/// An annotation that only auto-upgrade should meet can have LLVM read memory that is not its own,
/// which it survives on about one try in three. So a module built in memory is tried on every sm.
pub fn provoke_crashes(probes: &mut Probes<'_>, targets: &Targets) -> Result<()> {
    let built = (0..probes.all.len()).filter(|&probe| probes.all[probe].call.is_in_memory());

    let wants = built.flat_map(|probe| targets.newest_cells().map(move |cell| (probe, cell)));
    probes.measure(wants.map(|(probe, cell)| want(probes, probe, cell)).collect())
}

/// Leaves every probe with an outcome on the last cell of each class. The classes are in the order
/// of those cells.
pub fn classes(probes: &mut Probes<'_>, scouts: &[usize], targets: &Targets) -> Result<Vec<Class>> {
    let mut classes: Vec<Class> = vec![targets.cells().collect()];
    // What is known already divides the classes at no cost, so it is used up before more is asked.
    let mut is_asked = false;
    loop {
        let differs =
            |&&scout: &&usize| classes.iter().any(|c| differs_within(&probes.all[scout], c));
        if let Some(&scout) = scouts.iter().find(differs) {
            follow(probes, scout, targets)?;
            classes = classes.into_iter().flat_map(|c| divide(c, &probes.all[scout])).collect();
            is_asked = false;
        } else if is_asked {
            break;
        } else {
            let cells = classes.iter().flat_map(|class| corners(class));
            let wants = cells.flat_map(|cell| scouts.iter().map(move |&scout| (scout, cell)));
            probes.measure(wants.map(|(scout, cell)| want(probes, scout, cell)).collect())?;
            is_asked = true;
        }
    }
    classes.sort_by_key(|class| class.last().copied());
    let last = classes.iter().filter_map(|class| class.last().copied());
    let wants = last.flat_map(|cell| (0..probes.all.len()).map(move |probe| (probe, cell)));
    probes.measure(wants.map(|(probe, cell)| want(probes, probe, cell)).collect())?;
    Ok(classes)
}
