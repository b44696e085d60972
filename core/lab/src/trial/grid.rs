//! Finds how many clusters have work along each axis, by running single ones.

use super::{
    attempt::{Attempt, Trouble},
    limits::CLUSTERS,
    runner::{Run, Runner},
};
use ptx_explorer_launch::{
    Outcome, Shape,
    fit::{Choice, Plan},
};
use ptx_explorer_sim::footprint::{Footprint, Touched};
use std::collections::BTreeMap;

/// Along y and z.
const LONGEST_SIDE: u64 = 65_535;

struct Search<'s, 'a> {
    runner: &'s mut Runner<'a>,
    plan: &'s mut Plan,
    /// What the first cluster touches.
    first: &'s BTreeMap<String, Touched>,
    /// In clusters.
    counts: [u32; 3],
}

fn reads(buffers: &BTreeMap<String, Touched>) -> bool {
    buffers.values().any(|touched| !touched.read.is_empty())
}

fn writes(buffers: &BTreeMap<String, Touched>) -> bool {
    buffers.values().any(|touched| !touched.written.is_empty())
}

impl Search<'_, '_> {
    fn set_grid(&mut self, counts: [u32; 3]) {
        let cluster = self.plan.one_cluster().0;
        self.plan.grid.value = Shape([0, 1, 2].map(|at| counts[at].saturating_mul(cluster[at])));
    }

    /// Runs the last cluster of a grid that has so many along one axis.
    fn last_of(&mut self, axis: usize, count: u32) -> Run {
        let mut counts = self.counts;
        counts[axis] = count;
        self.set_grid(counts);
        self.runner.settle(self.plan, Some(Shape(counts).count() - 1))
    }

    /// What that cluster touches, if it has work and stays inside the buffers.
    fn work(&mut self, axis: usize, count: u32) -> Option<BTreeMap<String, Touched>> {
        let Run { result, footprint: Footprint { buffers, .. }, .. } = self.last_of(axis, count);
        let is_long = result.outcome == Outcome::Limit;
        let has_work = reads(&buffers) >= reads(self.first)
            && (is_long || writes(&buffers) >= writes(self.first))
            && (reads(&buffers) || writes(&buffers));
        let is_sound = is_long || Trouble::of(&result) < Trouble::Address;
        (has_work && is_sound).then_some(buffers)
    }

    /// `None` if even the last of `most` has work of its own.
    fn count(&mut self, axis: usize, most: u32) -> Option<u32> {
        // Beyond the data, all clusters may still touch the same few bytes, such as a total.
        let idle = self.work(axis, most + 1);
        if idle.is_some() && idle != self.work(axis, most) {
            return None;
        }
        let (mut enough, mut too_many) = (1, most + 1);
        while too_many - enough > 1 && !self.runner.is_spent() {
            let count = enough.saturating_mul(4).min(enough.midpoint(too_many));
            match self.work(axis, count) {
                work @ Some(_) if work != idle => enough = count,
                _ => too_many = count,
            }
        }
        Some(enough)
    }

    /// The axes along which a second cluster has work. The one that moves furthest in memory is
    /// first, so that the others end at the end of a buffer, and not in its next row.
    fn axes(&mut self) -> Vec<usize> {
        let mut axes = Vec::new();
        for axis in (0..3).filter(|&axis| self.plan.traits.block_axes[axis]).collect::<Vec<_>>() {
            if let Some(work) = self.work(axis, 2).filter(|work| work != self.first) {
                let starts = work.values().map(|touched| touched.written.start);
                axes.push((starts.sum::<u64>(), axis));
            }
        }
        axes.sort_unstable();
        axes.into_iter().rev().map(|(_, axis)| axis).collect()
    }

    /// A last cluster that goes past the end of an array belongs to the grid, if the others leave
    /// that end alone: its fault is the kernel's.
    fn add_faulty(&mut self, axis: usize) {
        let before = self.last_of(axis, self.counts[axis]).footprint.buffers;
        let stops_short = self.plan.inputs.iter().any(|input| {
            let written = before.get(&input.name).map_or(0, |touched| touched.written.end);
            input.array().is_some_and(|array| (1..array.size()).contains(&written))
        });
        if stops_short && self.last_of(axis, self.counts[axis] + 1).footprint.miss.is_some() {
            self.counts[axis] += 1;
        }
    }
}

/// Gives a plan the grid that does all the work in the user's arrays.
pub fn cover(runner: &mut Runner<'_>, plan: &mut Plan, first: &Run) {
    let lengths = plan.inputs.iter().filter_map(|input| input.array()?.length());
    let elements = lengths.max().unwrap_or(1).max(2);
    let mut search = Search { runner, plan, first: &first.footprint.buffers, counts: [1; 3] };
    let axes = search.axes();
    for &axis in &axes {
        let longest = if axis == 0 { 1 << 26 } else { LONGEST_SIDE / 16 - 1 };
        search.counts[axis] = search.count(axis, elements.min(longest) as u32).unwrap_or(1);
    }
    if let [axis] = axes[..] {
        search.add_faulty(axis);
    }
    search.set_grid(search.counts);
    let why = match runner.is_spent() {
        true => "trial runs reached their limit here, and the arrays may need more blocks",
        false => "trial runs found no work in the arrays for a further block",
    };
    plan.grid.guess = Some(why.into());
}

/// The same attempt on a small grid, if that goes as well. No array says how large it must be.
pub fn widened(runner: &mut Runner<'_>, mut narrow: Attempt) -> Attempt {
    let (mut plan, first) = (narrow.plan.clone(), &narrow.footprint.buffers);
    let mut search = Search { runner, plan: &mut plan, first, counts: [1; 3] };
    for axis in search.axes() {
        search.counts[axis] = search.count(axis, CLUSTERS).unwrap_or(2);
    }
    if search.counts == [1; 3] {
        narrow.plan.grid.guess = Some("a trial run found no work for a further block".into());
        return narrow;
    }
    search.set_grid(search.counts);
    plan.grid.guess = Some("a few blocks, each of which had work in a trial run".into());
    let wide = Attempt::whole(runner, plan, Runner::settle);
    // Two blocks that ran apart show no race between them.
    if wide.is_partial {
        narrow.plan.grid.guess = Some("the least, since a larger one takes long to try".into());
        return narrow;
    }
    if wide.trouble <= narrow.trouble || wide.races_within_block() {
        return wide;
    }
    let (grid, outcome) = (wide.plan.grid.value.0, wide.result.outcome.name());
    let why = format!("the least; with {grid:?}, a trial run ended with `{outcome}`");
    narrow.plan.grid = Choice::guessed(narrow.plan.grid.value, why);
    narrow
}
