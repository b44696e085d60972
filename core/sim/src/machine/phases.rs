//! Finds the waits on an mbarrier that only this schedule has kept in step with its phases.
//!
//! A wait names its phase by one bit. So it must come after the phase before is over, or it passes
//! at once, and before the next one is over, or it blocks again. Both must follow from
//! happens-before.

use super::{Machine, ThreadId};
use crate::race::{Agent, Channel, Record};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::Code;
use std::collections::BTreeMap;

/// The last thing that each thread did, and the last asynchronous operation that each issued.
pub type Latest = BTreeMap<(bool, Agent), Record>;

/// What a [`History`] takes, at most, for each thread that uses its barrier.
const USER_BYTES: usize = 8 * size_of::<((bool, Agent), Record)>();

#[derive(Default)]
pub struct History {
    /// The successful waits for the last complete phase.
    waits: Latest,
    /// What has counted towards the current phase, and what completed the two before it.
    contributions: [Latest; 3],
    /// Every operation on the barrier, which must be over before its bytes are used again.
    uses: Latest,
}

impl Machine<'_> {
    fn key(&self, record: Record) -> (bool, Agent) {
        (record.is_async(), record.agent(&self.async_accesses))
    }

    pub(super) fn note_use(&mut self, barrier: usize, record: Record) {
        let key = self.key(record);
        if self.mbarriers[barrier].history.uses.insert(key, record).is_none() {
            self.used_memory += USER_BYTES;
        }
    }

    /// Of a barrier that is gone.
    pub(super) fn take_uses(&mut self, barrier: usize) -> Latest {
        let uses = std::mem::take(&mut self.mbarriers[barrier].history.uses);
        self.release_memory(uses.len() * USER_BYTES);
        uses
    }

    pub(super) fn note_contribution(&mut self, barrier: usize, record: Record) {
        let key = self.key(record);
        self.mbarriers[barrier].history.contributions[0].insert(key, record);
    }

    /// The first of `records` that the thread does not know to be over.
    pub(super) fn first_unknown(&self, id: ThreadId, records: &Latest) -> Option<Record> {
        let view = self.view(id);
        let known = |stamp| view.knows(stamp, Channel::Executed);
        records.values().copied().find(|record| !record.is_over(&self.async_accesses, known))
    }

    /// A wait has succeeded. One with a state, unlike one `by_parity`, follows its own arrival.
    pub(super) fn check_wait(&mut self, id: ThreadId, at: usize, by_parity: bool) {
        let wait = self.record_of_wait(id);
        let key = self.key(wait);
        self.mbarriers[at].history.waits.insert(key, wait);
        let barrier = &self.mbarriers[at];
        let Some(before) = barrier.phase.checked_sub(2).filter(|_| by_parity) else { return };
        if self.view(id).knows(barrier.end_of(before), Channel::Executed) {
            return;
        }
        let Some(late) = self.first_unknown(id, &barrier.history.contributions[2]) else { return };
        let (who, name, phase) = (self.thread_name(id), self.barrier_name(id, at), before + 1);
        let message = format!(
            "{who} passes its wait on {name} after phase {phase}, and nothing orders the wait \
             after phase {before}: on another schedule it passes a phase too early"
        );
        let finding = RunDiagnostic::error(Code::PhaseSkipped, message).help(
            "a parity tells only two phases apart: wait for every phase in turn, and let no phase \
             start before all have seen the one before",
        );
        let labels = [format!("phase {before} needs this"), format!("{who} waits here")];
        self.report_unordered(finding, [late, wait], labels);
    }

    /// Whether a thread that waits in vain probably means a phase that is long over.
    pub(super) fn is_lapped(&self, id: ThreadId, at: usize) -> bool {
        let (barrier, view) = (&self.mbarriers[at], self.view(id));
        let last_phase = &barrier.history.contributions[1];
        barrier.phase >= 2
            && !view.knows(barrier.end_of(barrier.phase - 1), Channel::Executed)
            && !last_phase.contains_key(&(false, view.agent()))
            && self.first_unknown(id, last_phase).is_some()
    }

    /// The current phase is about to end.
    pub(super) fn check_phase_end(&mut self, at: usize, last: Record) {
        let history = &mut self.mbarriers[at].history;
        let waits = std::mem::take(&mut history.waits);
        history.contributions.rotate_right(1);
        history.contributions[0].clear();
        let barrier = &self.mbarriers[at];
        let known = |stamp| barrier.near.clock.knows(stamp, Channel::Executed);
        let Some(&wait) = waits.values().find(|wait| !wait.is_over(&self.async_accesses, known))
        else {
            return;
        };
        let (who, phase) = (self.author(wait), barrier.phase);
        let message = format!(
            "{}{} can run a whole phase past {who}: nothing orders the end of phase {phase} \
             after that thread's wait for the phase before. If the thread is slow, it finds its \
             parity flipped back, and can hang",
            barrier.title,
            self.of_block(barrier.block_number),
        );
        let finding = RunDiagnostic::error(Code::PhaseOverrun, message).help(
            "the next phase must depend on every thread that waits: let each of them arrive on \
             the barrier that frees the slot, or put a barrier between their waits and the arrival \
             that is made for them all",
        );
        let labels = [format!("{who} waits here"), format!("this ends phase {phase}")];
        self.report_unordered(finding, [wait, last], labels);
    }
}
