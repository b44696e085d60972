//! Cluster launch control: a running cluster takes over the work of one that has not started.
//!
//! With seed 0 every request succeeds while a cluster is left, so the first does all the work. On a
//! random schedule a request may also fail early, as it may on a card.

use super::{
    Machine, ThreadId,
    copies::{AsyncCopy, Pieces, piece},
};
use crate::{
    address::in_rank,
    race::{Channel, Operation},
    stop::Result,
};
use ptx_explorer_source::{Code, Severity};

const ANSWER_BYTES: usize = 16;
/// On a random schedule, one request in so many fails although a cluster is left.
const FAILS_ONE_IN: usize = 4;

impl Machine<'_> {
    /// The position of the first block of the cluster that it cancels.
    fn take_cluster(&mut self, cluster: usize) -> Option<[u32; 3]> {
        let has_failed = self.clusters[cluster].failed_request.is_some();
        let is_unlucky = self.is_random() && self.draw(FAILS_ONE_IN) == 0;
        if has_failed || is_unlucky || self.waiting_clusters() == 0 {
            return None;
        }
        let position = self.next_corner();
        self.next_cluster += 1;
        Some(position)
    }

    fn warn_of_late_request(&mut self, id: ThreadId, cluster: usize) {
        let (failed, view) = (self.clusters[cluster].failed_request, self.view(id));
        let known = |stamp| view.knows(stamp, Channel::Executed);
        if failed.is_some_and(|request| request.is_over(&self.async_accesses, known)) {
            self.remark(id, Severity::Warning, Code::LaunchControl, |machine| {
                let who = machine.thread_name(id);
                (
                    format!("{who} asks to cancel a cluster after an earlier request has failed"),
                    "that is undefined once the block has seen the failure: stop asking then",
                )
            });
        }
    }

    pub(super) fn cancel_cluster(
        &mut self,
        id: ThreadId,
        to: u64,
        barrier: u64,
        multicasts: bool,
    ) -> Result {
        self.is_entangled = true;
        self.require_own_barrier(id, barrier, "get the answer on")?;
        self.require_own_shared(id, self.locate_bytes(id, to, ANSWER_BYTES)?)?;
        let (cluster, own) = (self.block_of(id).cluster, self.block_of(id).rank);
        self.warn_of_late_request(id, cluster);
        let (taken, mut fill) = (self.take_cluster(cluster), [0; ANSWER_BYTES]);
        if let Some([x, y, z]) = taken {
            fill.copy_from_slice([x, y, z, 1].map(u32::to_le_bytes).as_flattened());
        }
        for rank in if multicasts { 0..self.cluster_blocks() } else { own..own + 1 } {
            let barrier = self.mbarrier(id, in_rank(barrier, rank))?;
            let to = self.locate_aligned(id, in_rank(to, rank), ANSWER_BYTES, ANSWER_BYTES)?;
            if taken.is_none() && rank == own {
                let request = self.record(id).of_async_access(self.async_accesses.len());
                self.clusters[cluster].failed_request.get_or_insert(request);
            }
            let pieces = Pieces::from_iter([piece(id, (to, 0), (to, ANSWER_BYTES))]);
            let copy = AsyncCopy::new(Operation::Cancel, pieces, Some(barrier));
            self.issue(self.alone(id), AsyncCopy { fill, ..copy })?;
        }
        self.remark(id, Severity::Note, Code::Unrecorded, |_| {
            (
                "cluster launch control follows the PTX ISA here, and was not compared with a card"
                    .into(),
                "with seed 0 the first cluster takes all the work; other seeds share it out",
            )
        });
        Ok(())
    }
}
