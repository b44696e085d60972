//! Starts clusters, blocks and warps. One cluster runs at a time, and more only while it waits
//! for them.

use super::{
    Group, Machine, Region, State, Thread, ThreadId,
    barriers::NamedBarrier,
    cluster_barrier::ClusterBarrier,
    exits::Exited,
    map_fences::MapAcquire,
    memory::Owner,
    register_pool::RegisterPool,
    strand::{Frame, Strand, Strands},
    tcgen05::TensorMemory,
    volatile::Exchange,
    warp::Warp,
};
use crate::{
    bits::mask,
    lanes::{Lanes, WARP},
    limits::AGENTS,
    race::{Agent, Record, Views},
    span::Location,
    stop::{Result, Stop},
};
use ptx_explorer_launch::Shape;
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
};

/// What a block takes to remember one of its guests.
pub const GUEST_BYTES: usize = 2 * size_of::<(u32, Record)>();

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
    pub tensor_memory: TensorMemory,
    pub(super) exchanges: HashMap<Location, Exchange>,
    pub(super) acquired_maps: HashMap<Location, Vec<MapAcquire>>,
    pub(super) exited: Exited,
    /// Who must be done with its shared memory before it ends: each peer's last access, and the
    /// asynchronous operations between it and a peer.
    pub(super) guests: BTreeMap<u32, Record>,
}

#[derive(Default)]
pub struct Cluster {
    pub live_threads: usize,
    pub agents: Range<Agent>,
    pub barrier: ClusterBarrier,
    /// Whether it has released anything to the whole GPU.
    pub has_released: bool,
    /// Its first request to cancel another cluster that has failed.
    pub failed_request: Option<Record>,
    /// The entries of [`Machine::released`] that only its own threads can acquire.
    pub pools: HashSet<(Location, (usize, Agent))>,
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
        let first = self.warps_of(block).start * WARP;
        first..first + self.block_threads()
    }

    pub(super) fn warps_of(&self, block: usize) -> Range<usize> {
        block * self.block_warps()..(block + 1) * self.block_warps()
    }

    pub fn block_of(&self, thread: ThreadId) -> &Block {
        &self.blocks[self.threads[thread].block]
    }

    pub(super) fn waiting_clusters(&self) -> u64 {
        self.program.clusters() - self.next_cluster
    }

    /// Reserves agents in whole warps.
    pub(super) fn new_agents(&mut self, count: usize) -> Result<Agent> {
        let first = self.next_agent;
        self.next_agent += count.next_multiple_of(32) as Agent;
        match self.next_agent < AGENTS {
            true => Ok(first),
            false => Err(Stop::limit("the run has more than 2^30 threads")),
        }
    }

    /// The position of the first block of the next cluster.
    pub(super) fn next_corner(&self) -> [u32; 3] {
        let (backwards, shape) = (self.options.seed % 2 == 1, self.cluster_shape());
        let number = if backwards { self.waiting_clusters() - 1 } else { self.next_cluster };
        let clusters = Shape(std::array::from_fn(|at| self.program.grid.0[at] / shape.0[at]));
        let corner = coordinates(number, clusters);
        std::array::from_fn(|at| corner[at] * shape.0[at])
    }

    /// Whether there was one to start, and room for it.
    pub(super) fn start_cluster(&mut self) -> Result<bool> {
        let (blocks, shape) = (self.cluster_blocks(), self.cluster_shape());
        let live_threads = blocks * self.block_threads();
        let is_full = self.vacant.is_empty()
            && (self.clusters.len() + 1) * live_threads
                > self.program.architecture.resident_threads();
        if self.waiting_clusters() == 0 || is_full {
            return Ok(false);
        }
        let corner = self.next_corner();
        let cluster = self.vacant.pop().unwrap_or(self.clusters.len());
        if cluster == self.clusters.len() {
            let each = size_of::<Warp>() + WARP * Thread::BYTES;
            self.allocate(
                blocks * (size_of::<Block>() + self.owners.len() + self.block_warps() * each),
            )?;
        }
        let first = self.next_agent;
        for rank in 0..blocks {
            let within = coordinates(rank as u64, shape);
            let position = std::array::from_fn(|at| corner[at] + within[at]);
            self.start_block(cluster, rank, position)?;
        }
        let agents = first..self.next_agent;
        put(&mut self.clusters, cluster, Cluster { live_threads, agents, ..Cluster::default() });
        self.live.insert(first);
        self.next_cluster += 1;
        Ok(true)
    }

    /// Gives a block's place its shared memory, and frees what the last block there has left.
    fn fresh_region(&mut self, block: usize) -> usize {
        let Some(old) = self.blocks.get(block) else {
            self.regions.push(Region::zeroed(Owner::Block(block), self.owners.len()));
            return self.regions.len() - 1;
        };
        let (number, region) = (old.region, &mut self.regions[old.region]);
        let before = region.shadow.bytes
            + old.exchanges.len() * Exchange::BYTES
            + old.guests.len() * GUEST_BYTES;
        region.bytes.to_mut().fill(0);
        region.shadow.clear();
        let freed = before.saturating_sub(region.shadow.bytes);
        self.release_memory(freed);
        number
    }

    fn start_block(&mut self, cluster: usize, rank: usize, position: [u32; 3]) -> Result {
        let (block, threads) = (cluster * self.cluster_blocks() + rank, self.block_threads());
        let ([x, y, z], [width, height, _]) =
            (position.map(u64::from), self.program.grid.0.map(u64::from));
        let (number, first) = ((z * height + y) * width + x, self.new_agents(threads)?);
        let new = Block {
            number,
            position,
            rank,
            cluster,
            region: self.fresh_region(block),
            agents: first..first + threads as Agent,
            live_threads: threads,
            live_warps: self.block_warps() as u32,
            tensor_memory: self
                .blocks
                .get(block)
                .map(|it| it.tensor_memory.vacated())
                .unwrap_or_default(),
            ..Block::default()
        };
        put(&mut self.blocks, block, new);
        self.roster.push((first, number));
        for (warp, index) in self.warps_of(block).zip((0..).step_by(WARP)) {
            self.start_warp(warp, block, index, mask(threads as u32 - index) as Lanes);
        }
        self.allocate(2 * (size_of::<(Agent, u64)>() + self.block_warps()))?;
        self.warps_of(block).try_for_each(|warp| {
            let group = Group { warp, lanes: Lanes::MAX, base: 0 };
            self.open_frame(group, &self.program.routines[0])
        })
    }

    /// `index` is that of its first thread, in the block.
    fn start_warp(&mut self, warp: usize, block: usize, index: u32, live: Lanes) {
        self.threads.resize_with(self.threads.len().max((warp + 1) * WARP), Thread::default);
        for (thread, index) in self.threads[warp * WARP..][..WARP].iter_mut().zip(index..) {
            thread.restart(block, index);
        }
        let strand = Strand {
            lanes: live,
            frame: Frame { routine: 0, pc: self.program.routines[0].entry, base: 0, shift: 0 },
            callers: Vec::new(),
            state: State::Ready,
            since: self.steps,
            passed_over: 0,
        };
        let new = Warp {
            block,
            live,
            registers: self
                .warps
                .get_mut(warp)
                .map(|old| std::mem::take(&mut old.registers))
                .unwrap_or_default(),
            strands: Strands(vec![strand]),
            is_queued: true,
            views: Views::new(self.blocks[block].agents.start + index),
            ..Warp::default()
        };
        put(&mut self.warps, warp, new);
        self.ready.push_back(warp);
    }
}
