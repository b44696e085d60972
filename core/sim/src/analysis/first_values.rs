//! Finds the registers whose first value may be read, so that a new frame need set no others.

use super::flow::Flow;
use crate::program::Reg;

/// A write stands before a read for certain if both are in one basic block, or if no jump passes
/// over the write.
pub fn needed(flow: &Flow<'_>) -> Vec<Reg> {
    const EVERYWHERE: usize = usize::MAX;
    let mut starts_block = vec![false; flow.range.len()];
    for (pc, op) in flow.each() {
        for target in op.successors(pc).filter(|&target| target != pc + 1) {
            starts_block[target - flow.range.start] = true;
        }
    }
    // For each register, the number of the block in which it is known to be written.
    let mut written = vec![0; flow.routine.frame.len()];
    let mut is_needed = vec![false; written.len()];
    let (mut block, mut furthest_target) = (1, 0);
    for (pc, op) in flow.each() {
        block += usize::from(starts_block[pc - flow.range.start]);
        op.reads(|register| is_needed[register] |= written[register] < block);
        let known = if furthest_target <= pc { EVERYWHERE } else { block };
        op.writes(|register| written[register] = written[register].max(known));
        furthest_target = op.successors(pc).fold(furthest_target, usize::max);
    }
    (0..is_needed.len()).filter(|&register| is_needed[register]).collect()
}
