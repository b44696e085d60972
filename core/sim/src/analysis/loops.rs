//! The loops of a routine.

use super::flow::Flow;
use crate::program::{Op, Pc};
use std::collections::HashSet;

/// For each operation: whether a backward jump spans it, as one does all that lie on a cycle.
pub fn spanned(flow: &Flow<'_>) -> Vec<bool> {
    let mut lowest_target = Pc::MAX;
    let is_spanned = |pc: Pc| {
        let backward = flow.ops[pc].successors(pc).filter(|&target| target <= pc);
        lowest_target = backward.fold(lowest_target, Pc::min);
        lowest_target <= pc
    };
    let mut all: Vec<_> = flow.range.clone().rev().map(is_spanned).collect();
    all.reverse();
    all
}

/// Each edge that closes a loop, from its latch to its header.
fn back_edges(successors: &[Vec<usize>]) -> Vec<(usize, usize)> {
    let (mut is_seen, mut is_open) = (vec![false; successors.len()], vec![false; successors.len()]);
    let (mut edges, mut path) = (Vec::new(), vec![(0, 0)]);
    while let Some((at, next)) = path.pop() {
        (is_seen[at], is_open[at]) = (true, next < successors[at].len());
        let Some(&target) = successors[at].get(next) else { continue };
        path.push((at, next + 1));
        if is_open[target] {
            edges.push((at, target));
        } else if !is_seen[target] {
            path.push((target, 0));
        }
    }
    edges
}

/// The branches that can leave a loop, and those that can skip one: a loop's first test is often
/// peeled off.
pub fn tests(flow: &Flow<'_>) -> Vec<Pc> {
    let entry = flow.range.start;
    let targets = |(pc, op): (Pc, &Op)| op.successors(pc).map(|target| target - entry).collect();
    let successors: Vec<Vec<_>> = flow.each().map(targets).collect();
    let mut predecessors = vec![Vec::new(); successors.len()];
    for (at, targets) in successors.iter().enumerate() {
        targets.iter().for_each(|&target| predecessors[target].push(at));
    }
    let mut edges = back_edges(&successors);
    edges.sort_by_key(|&(_, header)| header);
    let mut tests = Vec::new();
    for latches in edges.chunk_by(|a, b| a.1 == b.1) {
        let header = latches[0].1;
        let mut inside = HashSet::from([header]);
        let mut work: Vec<_> = latches.iter().map(|&(latch, _)| latch).collect();
        while let Some(at) = work.pop() {
            if inside.insert(at) {
                work.extend(&predecessors[at]);
            }
        }
        let leaves = |at: &&usize| successors[**at].iter().any(|it| !inside.contains(it));
        tests.extend(inside.iter().filter(leaves));
        for &way_in in predecessors[header].iter().filter(|at| !inside.contains(at)) {
            let before = |&at: &usize| match predecessors[at][..] {
                [only] if successors[at].len() == 1 => Some(only),
                _ => None,
            };
            let chain = std::iter::successors(Some(way_in), before).take(successors.len());
            tests.extend(chain.last().filter(|&at| successors[at].len() > 1));
        }
    }
    tests.into_iter().map(|at: usize| entry + at).collect()
}
