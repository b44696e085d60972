//! Starts and ends clusters, blocks and threads. One cluster runs at a time, and more only while
//! it waits for them.

use super::{
    Location, Machine, Region, State, Thread, ThreadId,
    barriers::{ClusterBarrier, NamedBarrier},
    map_fences::MapAcquire,
    register_pool::RegisterPool,
    volatile::Exchange,
    warp::Warp,
};
use crate::{
    limits::RESIDENT_THREADS,
    race::{Agent, Channel, Clock, Pool, Record, View},
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_launch::Shape;
use ptx_explorer_source::Code;
use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

#[derive(Default)]
pub struct Block {
    /// Linear, in the grid.
    pub number: u64,
    pub position: [u32; 3],
    /// In its cluster.
    pub rank: usize,
    pub(super) cluster: usize,
    /// Its shared memory, in [`Machine::regions`].
    pub region: usize,
    /// Its threads.
    pub(super) agents: Range<Agent>,
    pub(super) live_threads: usize,
    pub(super) live_warps: u32,
    pub(super) barriers: [NamedBarrier; 16],
    /// The first of an agent for each of those, once one needs it.
    pub(super) barrier_agents: Option<Agent>,
    /// Indices into [`Machine::mbarriers`], by shared address.
    pub mbarriers: BTreeMap<usize, usize>,
    /// The writes that have destroyed one, by the same.
    pub(super) overwritten: BTreeMap<usize, Record>,
    pub(super) registers: RegisterPool,
    pub(super) exchanges: HashMap<Location, Exchange>,
    pub(super) acquired_maps: HashMap<Location, Vec<MapAcquire>>,
    /// The signals of its threads that have exited.
    pub(super) exited: Pool,
    /// Who must be done with its shared memory before it ends: each peer's last access, and the
    /// asynchronous operations between it and a peer.
    pub(super) guests: BTreeMap<(bool, usize), Record>,
}

#[derive(Default)]
pub struct Cluster {
    pub live_threads: usize,
    pub agents: Range<Agent>,
    pub barrier: ClusterBarrier,
}

pub fn coordinates(linear: u64, shape: Shape) -> [u32; 3] {
    let [x, y, _] = shape.0.map(u64::from);
    [linear % x, linear / x % y, linear / x / y].map(|coordinate| coordinate as u32)
}

/// Puts an item into a place that may be one past the end.
fn put<T>(items: &mut Vec<T>, at: usize, item: T) {
    match items.get_mut(at) {
        Some(place) => *place = item,
        None => items.push(item),
    }
}

impl Machine<'_> {
    pub fn block_threads(&self) -> usize {
        self.program.block.count() as usize
    }

    pub fn block_warps(&self) -> usize {
        self.block_threads().div_ceil(32)
    }

    pub fn cluster_shape(&self) -> Shape {
        self.program.cluster.unwrap_or(Shape::ONE)
    }

    pub fn cluster_blocks(&self) -> usize {
        self.cluster_shape().count() as usize
    }

    pub fn threads_of(&self, block: usize) -> Range<ThreadId> {
        block * self.block_threads()..(block + 1) * self.block_threads()
    }

    pub fn block_of(&self, thread: ThreadId) -> &Block {
        &self.blocks[self.threads[thread].block]
    }

    pub(super) fn waiting_clusters(&self) -> u64 {
        self.program.grid.count() / self.cluster_shape().count() - self.started_clusters
    }

    /// Reserves agents in whole chunks.
    pub(super) fn new_agents(&mut self, count: usize) -> Result<Agent> {
        let first = self.next_agent;
        self.next_agent += count.next_multiple_of(32) as Agent;
        match self.next_agent < 1 << 30 {
            true => Ok(first),
            false => Err(Stop::limit("the run has more than 2^30 threads")),
        }
    }

    /// Whether there was one to start, and room for it.
    pub(super) fn start_cluster(&mut self) -> Result<bool> {
        let (blocks, shape) = (self.cluster_blocks(), self.cluster_shape());
        let live_threads = blocks * self.block_threads();
        let is_full =
            self.vacant.is_empty() && self.threads.len() + live_threads > RESIDENT_THREADS;
        if self.waiting_clusters() == 0 || is_full {
            return Ok(false);
        }
        let backwards = self.options.seed % 2 == 1;
        let number = if backwards { self.waiting_clusters() - 1 } else { self.started_clusters };
        let clusters = Shape(std::array::from_fn(|at| self.program.grid.0[at] / shape.0[at]));
        let corner = coordinates(number, clusters);
        let cluster = self.vacant.pop().unwrap_or(self.clusters.len());
        if cluster == self.clusters.len() {
            let each = size_of::<Thread>() + size_of_val(&self.program.routines[0].frame[..]);
            self.allocate((each * live_threads).saturating_add(blocks * self.owners.len()))?;
        }
        let first = self.next_agent;
        for rank in 0..blocks {
            let within = coordinates(rank as u64, shape);
            let position = std::array::from_fn(|at| corner[at] * shape.0[at] + within[at]);
            self.start_block(cluster, rank, position)?;
        }
        let agents = first..self.next_agent;
        put(&mut self.clusters, cluster, Cluster { live_threads, agents, ..Cluster::default() });
        let live = self.clusters.iter().filter(|cluster| cluster.live_threads > 0);
        self.first_live = live.map(|cluster| cluster.agents.start).min().unwrap_or(first);
        self.started_clusters += 1;
        Ok(true)
    }

    fn start_block(&mut self, cluster: usize, rank: usize, position: [u32; 3]) -> Result {
        let (block, threads, warps) =
            (cluster * self.cluster_blocks() + rank, self.block_threads(), self.block_warps());
        let ([x, y, z], [width, height, _]) =
            (position.map(u64::from), self.program.grid.0.map(u64::from));
        let (number, region) = ((z * height + y) * width + x, self.program.objects.len() + block);
        let (live_threads, live_warps) = (threads, warps as u32);
        let (first, nothing) = (self.new_agents(threads)?, Clock::default());
        let freed = self.blocks.get(block).map_or(0, |old| {
            self.regions[region].shadow.bytes + old.exchanges.len() * Exchange::BYTES
        });
        let new = Block {
            number,
            position,
            rank,
            cluster,
            region,
            agents: first..first + threads as Agent,
            live_threads,
            live_warps,
            ..Block::default()
        };
        put(&mut self.blocks, block, new);
        self.used_memory = self.used_memory.saturating_sub(freed);
        put(&mut self.regions, region, Region::of_block(block, self.owners.len()));
        for warp in 0..warps {
            put(&mut self.warps, block * warps + warp, Warp::new(threads - warp * 32));
        }
        self.roster.push((first, number));
        self.allocate(size_of::<(Agent, u64)>())?;
        let kernel = &self.program.routines[0];
        for (id, index) in self.threads_of(block).zip(0..) {
            let old = self.threads.get_mut(id);
            let (mut registers, mut local) = old.map_or_else(Default::default, |old| {
                (std::mem::take(&mut old.registers), std::mem::take(&mut old.local))
            });
            registers.clone_from(&kernel.frame);
            local.clear();
            let thread = Thread {
                pc: kernel.entry,
                routine: 0,
                base: 0,
                registers,
                callers: Vec::new(),
                local,
                state: State::Ready,
                since: self.steps,
                block,
                index,
                view: View::new(first + index, nothing.clone()),
                fenced: Default::default(),
                seen: Default::default(),
                initialised: None,
                last_poll: 0,
                groups: Default::default(),
                wgmma_fenced: false,
                cluster_arrival: None,
                last_idle: None,
                starved: None,
            };
            put(&mut self.threads, id, thread);
            self.ready.push_back(id);
        }
        Ok(())
    }

    pub fn exit(&mut self, id: ThreadId) -> Result {
        self.event(id, EventKind::Exit, |_| "exits".into());
        self.give_up(id);
        let thread = &mut self.threads[id];
        thread.state = State::Exited;
        let (block, cluster) = (thread.block, self.blocks[thread.block].cluster);
        thread.view.drain();
        self.blocks[block].exited.signal(&thread.view, &mut self.memo);
        self.blocks[block].live_threads -= 1;
        self.clusters[cluster].live_threads -= 1;
        self.changes += 1;
        self.leave_warp(id)?;
        self.leave_cluster_barrier(id);
        if self.blocks[block].live_threads == 0 {
            self.end_block(block, id)?;
        }
        if self.clusters[cluster].live_threads == 0 {
            self.land_cluster(cluster)?;
            self.vacant.push(cluster);
        }
        Ok(())
    }

    fn end_block(&mut self, block: usize, last: ThreadId) -> Result {
        let Block { exited, guests, number, .. } = &self.blocks[block];
        let known = |stamp| exited.clock.knows(stamp, Channel::Executed);
        if let Some(&guest) = guests.values().find(|one| !one.is_over(&self.async_accesses, known))
        {
            let who = self.author(guest);
            let message =
                format!("block {number} exits while {who} may still use its shared memory");
            let mut stop = self.placed(last, Self::exited_too_early(message));
            let place = self.recorded_place(guest, format!("{who} uses it"));
            stop.0.finding.detail.places.insert(0, place);
            return Err(stop);
        }
        self.check_register_requests(block)?;
        self.warn_of_unawaited(block);
        for &barrier in self.blocks[block].mbarriers.values() {
            self.mbarriers[barrier].forget();
        }
        Ok(())
    }

    pub(super) fn exited_too_early(message: String) -> Stop {
        Stop::fault(Code::PeerExited, message).help(
            "a block's shared memory goes when the block does: end the kernel with \
             `barrier.cluster.arrive` and `barrier.cluster.wait`, after the last remote access",
        )
    }
}
