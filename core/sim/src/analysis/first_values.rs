//! Finds the registers whose first value may be read, so that a new frame need set no others.

use super::flow::Flow;
use crate::program::Reg;

/// A write stands before a read for certain if both are in one basic block, or if no jump passes
/// over the write.
pub fn needed(flow: &Flow<'_>) -> Vec<Reg> {
    let mut is_written = vec![false; flow.routine.frame.len()];
    let (mut is_needed, mut furthest_target) = (is_written.clone(), 0);
    for (pc, op) in flow.each() {
        op.reads(|register| {
            is_needed[register] |=
                !is_written[register] && flow.local_writer(register, pc).is_none();
        });
        op.writes(|register| is_written[register] |= furthest_target <= pc);
        furthest_target = op.successors(pc).fold(furthest_target, usize::max);
    }
    (0..is_needed.len()).filter(|&register| is_needed[register]).collect()
}
