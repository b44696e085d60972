//! The sixteen barriers of a block, and the barrier of a cluster.

use super::{Lanes, Machine, Scope, State, ThreadId};
use crate::{
    debug::EventKind,
    race::{Clock, Pool},
    stop::{Result, Stop},
};
use ptx_explorer_core::api::Severity;

/// Counts whole warps, as the card does.
#[derive(Default)]
pub struct NamedBarrier {
    pub arrived_warps: u32,
    /// `None` for every warp that has not exited.
    pub wanted_warps: Option<u32>,
    waiting: Vec<(ThreadId, Option<Reduction>)>,
    pool: Pool,
    /// How many threads gave a predicate, and how many of those were true.
    votes: (u64, u64),
}

/// From how many threads voted and how many said yes.
pub type Reduction = fn(u64, u64) -> u64;

#[derive(Default)]
pub struct ClusterBarrier {
    generation: u64,
    pub arrived: usize,
    waiting: Vec<ThreadId>,
    pool: Pool,
    completed: Clock,
}

impl Machine<'_> {
    /// A warp arrives. `votes` are its threads' predicates, for a reduction.
    pub fn arrive_at_barrier(
        &mut self,
        lanes: &Lanes<'_>,
        (number, threads): (u64, Option<u64>),
        waits: bool,
        reduction: Option<(Reduction, Vec<u64>)>,
    ) -> Result {
        let (first, fault) = (lanes.first(), |message| Err(Stop::fault("barrier", message)));
        let block = self.threads[first].block;
        if number > 15 {
            return fault(format!("there is no barrier {number}: a block has 0 to 15"));
        }
        if let Some(count) = threads.filter(|count| *count == 0 || count % 32 != 0) {
            return fault(format!("a barrier's thread count is a multiple of 32, not {count}"));
        }
        let (number, wanted_warps) = (number as usize, threads.map(|count| (count / 32) as u32));
        let all = self.block_warps() as u32;
        let barrier = &mut self.blocks[block].barriers[number];
        let counts = [barrier.wanted_warps, wanted_warps].map(|warps| 32 * warps.unwrap_or(all));
        if barrier.arrived_warps > 0 && counts[0] != counts[1] {
            let [earlier, later] = counts;
            return fault(format!(
                "barrier {number} is used for {earlier} threads and for {later} at once"
            ));
        }
        (barrier.wanted_warps, barrier.arrived_warps) = (wanted_warps, barrier.arrived_warps + 1);
        if let Some((_, votes)) = &reduction {
            barrier.votes.0 += votes.len() as u64;
            barrier.votes.1 += votes.iter().map(|vote| vote & 1).sum::<u64>();
        }
        for thread in lanes.threads() {
            barrier.pool.release(&mut self.threads[thread].view);
            if waits {
                self.threads[thread].state = State::AtBarrier(number);
                barrier.waiting.push((thread, reduction.as_ref().map(|(reduce, _)| *reduce)));
            }
        }
        self.changes += u64::from(!waits);
        let verb = if waits { "syncs" } else { "arrives" };
        self.warp_event(lanes, EventKind::Barrier, || format!("{verb} at block barrier {number}"));
        self.open_barrier(block, number);
        Ok(())
    }

    pub fn warn_if_divergent(&mut self, lanes: &Lanes<'_>) {
        let pc = self.threads[lanes.first()].pc;
        if let Some(thread) = lanes.threads().find(|&thread| self.threads[thread].pc != pc) {
            self.remark(thread, Severity::Warning, "divergent", |_| {
                let message = "the lanes of a warp reach this aligned barrier at different places";
                (
                    message.into(),
                    "that is undefined: use the form without `.aligned`, or one barrier for all",
                )
            });
        }
    }

    pub(super) fn open_barrier(&mut self, block: usize, number: usize) {
        let block = &mut self.blocks[block];
        let barrier = &mut block.barriers[number];
        if barrier.arrived_warps < barrier.wanted_warps.unwrap_or(block.live_warps).max(1) {
            return;
        }
        let NamedBarrier { waiting, mut pool, votes, wanted_warps, .. } = std::mem::take(barrier);
        if wanted_warps.is_none() {
            pool.clock.join(&block.exited.clock);
        }
        for (thread, reduction) in waiting {
            self.threads[thread].view.acquire(&pool.clock, &mut self.memo);
            let result = self.collective(thread).and_then(|it| it.outputs.first());
            if let Some((reduce, &register)) = reduction.zip(result) {
                self.set(thread, register, reduce(votes.0, votes.1));
            }
            self.wake(thread);
        }
    }

    /// Releases into a pool what the thread knows, or for a relaxed arrival what it has fenced.
    pub(super) fn contribute(thread: &mut super::Thread, pool: &mut Pool, releases: bool) {
        if releases {
            return pool.release(&mut thread.view);
        }
        thread.fenced[Scope::Block as usize].iter().for_each(|fenced| pool.add(fenced));
        pool.pass(&mut thread.view);
    }

    pub fn arrive_at_cluster(&mut self, id: ThreadId, releases: bool) -> Result {
        let cluster = self.block_of(id).cluster;
        let (thread, barrier) = (&mut self.threads[id], &mut self.clusters[cluster].barrier);
        if thread.cluster_arrival.replace(barrier.generation).is_some() {
            return Err(Stop::fault("barrier", "the thread arrives twice at the cluster barrier")
                .help("each `barrier.cluster.arrive` needs its `barrier.cluster.wait`"));
        }
        Self::contribute(thread, &mut barrier.pool, releases);
        barrier.arrived += 1;
        self.changes += 1;
        self.event(id, EventKind::Barrier, |_| "arrives at the cluster barrier".into());
        self.give_way(id);
        self.open_cluster_barrier(cluster);
        Ok(())
    }

    pub fn wait_for_cluster(&mut self, id: ThreadId) {
        self.event(id, EventKind::Barrier, |_| "waits at the cluster barrier".into());
        let cluster = self.block_of(id).cluster;
        let (thread, barrier) = (&mut self.threads[id], &mut self.clusters[cluster].barrier);
        if thread.cluster_arrival.is_some_and(|generation| generation < barrier.generation) {
            thread.cluster_arrival = None;
            thread.view.acquire(&barrier.completed, &mut self.memo);
            self.give_way(id);
        } else {
            thread.state = State::AtClusterBarrier;
            barrier.waiting.push(id);
        }
    }

    /// A thread that has exited counts as arrived.
    pub(super) fn leave_cluster_barrier(&mut self, id: ThreadId) {
        let cluster = self.block_of(id).cluster;
        let barrier = &mut self.clusters[cluster].barrier;
        barrier.arrived -=
            usize::from(self.threads[id].cluster_arrival == Some(barrier.generation));
        self.open_cluster_barrier(cluster);
    }

    fn open_cluster_barrier(&mut self, at: usize) {
        let blocks = at * self.cluster_blocks()..(at + 1) * self.cluster_blocks();
        let cluster = &mut self.clusters[at];
        if cluster.barrier.arrived < cluster.live_threads.max(1) {
            return;
        }
        let ClusterBarrier { generation, waiting, pool, .. } = std::mem::take(&mut cluster.barrier);
        let mut completed = pool.clock;
        self.blocks[blocks].iter().for_each(|block| completed.join(&block.exited.clock));
        for thread in waiting {
            self.threads[thread].cluster_arrival = None;
            self.threads[thread].view.acquire(&completed, &mut self.memo);
            self.wake(thread);
        }
        let barrier = &mut self.clusters[at].barrier;
        (barrier.generation, barrier.completed) = (generation + 1, completed);
    }
}
