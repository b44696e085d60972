//! Finds whether ptxas takes a probe on any target, while giving most probes to only one.

use crate::{
    error::Result,
    prober::{Prober, Verdict},
};
use ptx_explorer_measured::{Cell, Targets};
use ptx_explorer_ptx::{PtxVersion, SmKind};
use std::collections::HashMap;

/// The last versions in which `wmma` may lack `.aligned`, and may saturate floats.
const BEFORE_WITHDRAWALS: [PtxVersion; 2] = [PtxVersion(62), PtxVersion(64)];
/// So many probes with the same errors are tried elsewhere, to see whether those are of the target.
const SCOUTS: usize = 2;

/// Targets that have between them all that any target has.
pub fn landmarks(targets: &Targets) -> Vec<Cell> {
    let mut all: Vec<Cell> =
        targets.newest_cells().filter(|cell| cell.sm.kind == SmKind::Architecture).collect();
    // The first is to have the most.
    all.sort_by_key(|cell| cell.sm.number != 100);
    all.extend(
        BEFORE_WITHDRAWALS.iter().filter_map(|&ptx| targets.cells().rfind(|cell| cell.ptx == ptx)),
    );
    all
}

fn blames_target(verdict: &Verdict) -> bool {
    let names_target =
        |error: &String| [".target", "sm_", "PTX ISA"].iter().any(|word| error.contains(word));
    !verdict.accepts() && verdict.errors.iter().all(names_target)
}

pub struct Anywhere<'a> {
    pub prober: Prober<'a>,
    /// The first is asked first.
    pub cells: Vec<Cell>,
}

/// A verdict, and the target that gave it.
pub type Placed = (Verdict, Cell);

impl<'a> Anywhere<'a> {
    pub fn starting_at(&self, first: Cell) -> Self {
        let mut cells = self.cells.clone();
        cells.sort_by_key(|&cell| cell != first);
        Self { cells, ..*self }
    }

    pub fn with(&self, prober: Prober<'a>) -> Self {
        Self { prober, cells: self.cells.clone() }
    }

    /// Gives `pending` to each other target in turn, until one takes them.
    fn go_round(
        &self,
        probes: &[&str],
        mut pending: Vec<usize>,
        placed: &mut [Placed],
    ) -> Result<()> {
        for &cell in &self.cells[1..] {
            let texts: Vec<&str> = pending.iter().map(|&at| probes[at]).collect();
            for (&at, verdict) in pending.iter().zip(self.prober.judge(&texts, cell)?) {
                if verdict.accepts() {
                    placed[at] = (verdict, cell);
                }
            }
            pending.retain(|&at| !placed[at].0.accepts());
        }
        Ok(())
    }

    /// A probe goes on to the other targets if all its errors name the target.
    pub fn judge(&self, probes: &[impl AsRef<str>]) -> Result<Vec<Placed>> {
        let (probes, home): (Vec<&str>, _) =
            (probes.iter().map(AsRef::as_ref).collect(), self.cells[0]);
        let mut placed: Vec<Placed> =
            self.prober.judge(&probes, home)?.into_iter().map(|verdict| (verdict, home)).collect();
        let pending = (0..probes.len()).filter(|&at| blames_target(&placed[at].0)).collect();
        self.go_round(&probes, pending, &mut placed)?;
        Ok(placed)
    }

    /// Also finds errors that are of the target and do not say so. `known` remembers for each list
    /// of errors whether another target took a probe that had it.
    pub fn judge_with_scouts(
        &self,
        probes: &[&str],
        known: &mut HashMap<Vec<String>, bool>,
    ) -> Result<Vec<Placed>> {
        let mut placed = self.judge(probes)?;
        let mut by_errors = HashMap::<Vec<String>, Vec<usize>>::new();
        for (at, (verdict, _)) in placed.iter().enumerate() {
            if !verdict.accepts()
                && !verdict.is_fatal
                && !blames_target(verdict)
                && known.get(&verdict.errors) != Some(&false)
            {
                by_errors.entry(verdict.errors.clone()).or_default().push(at);
            }
        }
        let unknown = by_errors.iter().filter(|(errors, _)| !known.contains_key(*errors));
        let mut scouts: Vec<usize> =
            unknown.flat_map(|(_, all)| all.iter().take(SCOUTS).copied()).collect();
        scouts.sort_unstable();
        self.go_round(probes, scouts, &mut placed)?;
        let mut pending = Vec::new();
        for (errors, all) in by_errors {
            let is_taken = |&at: &usize| placed[at].0.accepts();
            if *known.entry(errors).or_insert_with(|| all.iter().any(is_taken)) {
                pending.extend(all.into_iter().filter(|at| !is_taken(at)));
            }
        }
        pending.sort_unstable();
        self.go_round(probes, pending, &mut placed)?;
        Ok(placed)
    }
}
