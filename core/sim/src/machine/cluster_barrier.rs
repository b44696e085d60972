//! The barrier of a cluster.

use super::{Group, Machine, State, ThreadId, warp::lane_of};
use crate::{
    lanes::WARP,
    order::{Order, Scope},
    program::Pc,
    race::{Clock, Pool},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_source::Code;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct ClusterBarrier {
    generation: u64,
    pub arrived: usize,
    waiting: Vec<ThreadId>,
    pool: Pool,
    /// What relaxed arrivals give to their own block alone, by its index.
    near: BTreeMap<usize, Pool>,
    /// What the last generation gives to the threads of each block, by its rank.
    completed: Vec<Clock>,
    /// For each warp, where its first lane made an `.aligned` arrival.
    aligned_at: BTreeMap<usize, Pc>,
}

impl Machine<'_> {
    pub(super) fn arrive_at_cluster(
        &mut self,
        id: ThreadId,
        release: bool,
        is_aligned: bool,
    ) -> Result {
        let (cluster, (warp, lane), pc) = (self.block_of(id).cluster, lane_of(id), self.at(id));
        let (thread, barrier) = (&mut self.threads[id], &mut self.clusters[cluster].barrier);
        if thread.cluster_arrival.replace(barrier.generation).is_some() {
            return Err(Stop::fault(
                Code::Barrier,
                "the thread arrives twice at the cluster barrier",
            )
            .help("each `barrier.cluster.arrive` needs its `barrier.cluster.wait`"));
        }
        if release {
            let warp = &mut self.warps[warp];
            warp.views.drain(lane, warp.live);
        } else if let Some(fenced) = thread.fenced(Scope::Block) {
            barrier.near.entry(thread.block).or_default().add(fenced);
        }
        let order = Order { acquire: false, release, scope: Scope::Cluster };
        let given = self.arrival_gives(id, order, Scope::Cluster);
        let barrier = &mut self.clusters[cluster].barrier;
        barrier.pool.add(&given);
        barrier.arrived += 1;
        if is_aligned && *barrier.aligned_at.entry(id / WARP).or_insert(pc) != pc {
            self.warn_of_divergence(id);
        }
        self.changes += 1;
        self.event(id, EventKind::Barrier, |_| "arrives at the cluster barrier".into());
        self.give_way();
        self.open_cluster_barrier(cluster);
        Ok(())
    }

    pub(super) fn wait_for_cluster(&mut self, id: ThreadId) {
        self.event(id, EventKind::Barrier, |_| "waits at the cluster barrier".into());
        let cluster = self.block_of(id).cluster;
        let (thread, barrier) = (&self.threads[id], &mut self.clusters[cluster].barrier);
        if thread.cluster_arrival.is_some_and(|generation| generation < barrier.generation) {
            self.pass_cluster_barrier(id, cluster);
            self.give_way();
        } else {
            barrier.waiting.push(id);
            self.set_state(lane_of(id), State::AtClusterBarrier);
        }
    }

    fn pass_cluster_barrier(&mut self, id: ThreadId, cluster: usize) {
        self.threads[id].cluster_arrival = None;
        let given = self.clusters[cluster].barrier.completed[self.block_of(id).rank].clone();
        self.acquire(lane_of(id), &given);
    }

    /// A thread that has exited counts as arrived.
    pub(super) fn leave_cluster_barrier(&mut self, group: Group) {
        let cluster = self.block_of(group.first()).cluster;
        let barrier = &mut self.clusters[cluster].barrier;
        if barrier.arrived > 0 {
            let has_arrived =
                |&id: &ThreadId| self.threads[id].cluster_arrival == Some(barrier.generation);
            barrier.arrived -= group.threads().filter(has_arrived).count();
            self.open_cluster_barrier(cluster);
        }
    }

    fn open_cluster_barrier(&mut self, at: usize) {
        let blocks = at * self.cluster_blocks()..(at + 1) * self.cluster_blocks();
        let cluster = &mut self.clusters[at];
        if cluster.barrier.arrived < cluster.live_threads.max(1) {
            return;
        }
        let ClusterBarrier { generation, waiting, pool, near, .. } =
            std::mem::take(&mut cluster.barrier);
        let mut all = pool.clock;
        self.blocks[blocks.clone()].iter_mut().for_each(|block| all.join(block.exited.clock()));
        let for_block = |block: usize| {
            let mut clock = near.get(&block).map(|pool| pool.clock.clone()).unwrap_or_default();
            clock.join(&all);
            clock
        };
        cluster.barrier.completed = blocks.map(for_block).collect();
        cluster.barrier.generation = generation + 1;
        for thread in waiting {
            self.pass_cluster_barrier(thread, at);
            self.set_state(lane_of(thread), State::Ready);
        }
    }
}
