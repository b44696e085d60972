//! The sixteen barriers of a block, and the barrier of a cluster.

use super::{Lanes, Machine, State, ThreadId};
use crate::{
    order::{Order, Scope},
    program::Pc,
    race::{Agent, Channel, Clock, Pool, Record, Stamp},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::Code;
use std::collections::BTreeMap;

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
    /// How many times it has opened.
    phase: u32,
    /// Its last arrival, with what is known to whoever waits for this phase. It is kept unless every
    /// warp of the block must wait in it.
    end: Option<(Record, Stamp)>,
    /// That of the phase before.
    last_end: Option<(Record, Stamp)>,
}

/// A warp's `barrier.arrive`, whose phase must be over before the warp comes to that barrier again.
pub struct Passing {
    number: usize,
    record: Record,
    end: Stamp,
}

/// From how many threads voted and how many said yes.
pub type Reduction = fn(u64, u64) -> u64;

#[derive(Default)]
pub struct ClusterBarrier {
    generation: u64,
    pub arrived: usize,
    waiting: Vec<ThreadId>,
    pool: Pool,
    /// What relaxed arrivals give to their own block alone, by its index.
    near: BTreeMap<usize, Pool>,
    /// Those two, for the last generation.
    completed: (Clock, BTreeMap<usize, Pool>),
    /// For each warp, where its first lane made an `.aligned` arrival.
    aligned_at: BTreeMap<usize, Pc>,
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
        let (first, fault) = (lanes.first(), |message| Err(Stop::fault(Code::Barrier, message)));
        let block = self.threads[first].block;
        if number > 15 {
            return fault(format!("there is no barrier {number}: a block has 0 to 15"));
        }
        if let Some(count) = threads.filter(|count| *count == 0 || count % 32 != 0) {
            return fault(format!("a barrier's thread count is a multiple of 32, not {count}"));
        }
        let (number, wanted_warps) = (number as usize, threads.map(|count| (count / 32) as u32));
        let all = self.block_warps() as u32;
        let barrier = &self.blocks[block].barriers[number];
        let counts = [barrier.wanted_warps, wanted_warps].map(|warps| 32 * warps.unwrap_or(all));
        if barrier.arrived_warps > 0 && counts[0] != counts[1] {
            let [earlier, later] = counts;
            return fault(format!(
                "barrier {number} is used for {earlier} threads and for {later} at once"
            ));
        }
        if barrier.arrived_warps > 0 && (barrier.votes.0 > 0) != reduction.is_some() {
            return fault(format!("barrier {number} is used with and without `.red` at once"));
        }
        self.check_arrival(lanes, number, waits, wanted_warps.is_some_and(|warps| warps < all))?;
        let barrier = &mut self.blocks[block].barriers[number];
        (barrier.wanted_warps, barrier.arrived_warps) = (wanted_warps, barrier.arrived_warps + 1);
        if let Some((_, votes)) = &reduction {
            barrier.votes.0 += votes.len() as u64;
            barrier.votes.1 += votes.iter().map(|vote| vote & 1).sum::<u64>();
        }
        for thread in lanes.threads() {
            self.threads[thread].view.drain();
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

    /// A barrier counts arrivals, not warps. So a warp takes the place of another if it can come
    /// before the phase of its last `barrier.arrive` is over, or before one that is for others.
    fn check_arrival(
        &mut self,
        lanes: &Lanes<'_>,
        number: usize,
        waits: bool,
        is_partial: bool,
    ) -> Result {
        let first = lanes.first();
        let (warp, block, record) =
            (self.warp_of(first), self.threads[first].block, self.record(first));
        let own = self.warps[warp].passed.extract_if(.., |it| it.number == number).next();
        let is_open = |&(_, end): &(Record, Stamp)| {
            !lanes.threads().any(|lane| self.threads[lane].view.knows(end, Channel::Executed))
        };
        let own = own.map(|it| (it.record, it.end)).filter(is_open);
        let others = self.blocks[block].barriers[number].last_end.filter(is_open);
        if let Some((earlier, _)) = own.or(others) {
            self.report_early_arrival(first, number, [earlier, record], own.is_some());
        }
        if !waits || is_partial {
            let agents = match self.blocks[block].barrier_agents {
                Some(agents) => agents,
                None => self.new_agents(16)?,
            };
            self.blocks[block].barrier_agents = Some(agents);
            let barrier = &mut self.blocks[block].barriers[number];
            let end = Stamp { agent: agents + number as Agent, epoch: barrier.phase + 1 };
            barrier.end = Some((record, end));
            self.warps[warp].passed.extend((!waits).then_some(Passing { number, record, end }));
        }
        Ok(())
    }

    #[cold]
    fn report_early_arrival(
        &mut self,
        id: ThreadId,
        number: usize,
        arrivals: [Record; 2],
        is_twice: bool,
    ) {
        let warp = format!(
            "warp {}{}",
            self.threads[id].index / 32,
            self.of_block(self.block_of(id).number)
        );
        let (code, cause, earlier) = match is_twice {
            true => (
                Code::BarrierArrivedTwice,
                format!(
                    "can arrive twice in one phase of block barrier {number}: nothing orders this \
                     after the end of the phase that it last arrived in"
                ),
                "the warp arrives",
            ),
            false => (
                Code::BarrierShared,
                format!(
                    "can arrive at block barrier {number} in a phase that is for other warps: \
                     nothing orders this after the end of that phase"
                ),
                "that phase ends here",
            ),
        };
        let message =
            format!("{warp} {cause}. The barrier then opens without another warp, which can hang");
        let finding = RunDiagnostic::error(code, message).help(
            "before it comes, the warp must hear from one that has waited there, as through a \
             second barrier. Groups of warps that go their own ways need a barrier each",
        );
        self.report_unordered(finding, arrivals, [earlier.into(), format!("{warp} arrives")]);
    }

    pub(super) fn open_barrier(&mut self, block: usize, number: usize) {
        let block = &mut self.blocks[block];
        let barrier = &mut block.barriers[number];
        if barrier.arrived_warps < barrier.wanted_warps.unwrap_or(block.live_warps).max(1) {
            return;
        }
        let next = NamedBarrier {
            phase: barrier.phase + 1,
            last_end: barrier.end,
            ..NamedBarrier::default()
        };
        let NamedBarrier { waiting, mut pool, votes, wanted_warps, end, .. } =
            std::mem::replace(barrier, next);
        if let Some((_, end)) = end {
            pool.clock.learn(end);
        }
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

    pub fn arrive_at_cluster(&mut self, id: ThreadId, release: bool, is_aligned: bool) -> Result {
        let cluster = self.block_of(id).cluster;
        let (thread, barrier) = (&mut self.threads[id], &mut self.clusters[cluster].barrier);
        if thread.cluster_arrival.replace(barrier.generation).is_some() {
            return Err(Stop::fault(
                Code::Barrier,
                "the thread arrives twice at the cluster barrier",
            )
            .help("each `barrier.cluster.arrive` needs its `barrier.cluster.wait`"));
        }
        if release {
            thread.view.drain();
        } else if let Some(fenced) = &thread.fenced[Scope::Block as usize] {
            barrier.near.entry(thread.block).or_default().add(fenced);
        }
        let order = Order { acquire: false, release, scope: Scope::Cluster };
        let given = self.arrival_gives(id, order, Scope::Cluster);
        let (warp, pc) = (self.warp_of(id), self.threads[id].pc);
        let barrier = &mut self.clusters[cluster].barrier;
        barrier.pool.add(&given);
        barrier.arrived += 1;
        if is_aligned && *barrier.aligned_at.entry(warp).or_insert(pc) != pc {
            self.warn_of_divergence(id);
        }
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
            self.pass_cluster_barrier(id, cluster);
            self.give_way(id);
        } else {
            thread.state = State::AtClusterBarrier;
            barrier.waiting.push(id);
        }
    }

    fn pass_cluster_barrier(&mut self, id: ThreadId, cluster: usize) {
        let (thread, (all, near)) =
            (&mut self.threads[id], &self.clusters[cluster].barrier.completed);
        thread.cluster_arrival = None;
        thread.view.acquire(all, &mut self.memo);
        if let Some(near) = near.get(&thread.block) {
            thread.view.acquire(&near.clock, &mut self.memo);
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
        let ClusterBarrier { generation, waiting, pool, near, .. } =
            std::mem::take(&mut cluster.barrier);
        let mut all = pool.clock;
        self.blocks[blocks].iter().for_each(|block| all.join(&block.exited.clock));
        (cluster.barrier.generation, cluster.barrier.completed) = (generation + 1, (all, near));
        for thread in waiting {
            self.pass_cluster_barrier(thread, at);
            self.wake(thread);
        }
    }
}
