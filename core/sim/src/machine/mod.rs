//! The state of a running grid. Each file here adds one part of the hardware to [`Machine`].

mod atomics;
mod barriers;
mod copies;
mod events;
mod fences;
mod findings;
mod grid;
mod hang;
mod interpret;
mod map_fences;
mod mbarrier;
mod mbarrier_memory;
mod memory;
mod phases;
mod printf;
mod race_report;
mod register_pool;
mod schedule;
mod stall;
mod thread;
mod timer;
mod volatile;
mod warp;

pub use barriers::Reduction;
pub use copies::{AsyncCopy, Combine, Flight, Piece, Queue};
pub use grid::coordinates;
pub use mbarrier::{Arrival, Awaited, Mbarrier};
pub use memory::{Location, Region};
pub use thread::{State, Thread, ThreadId};
pub use warp::Lanes;

use crate::{
    Options,
    program::Program,
    race::{Agent, AsyncAccess, Memo, Pool},
    timeline::Recorder,
};
use ptx_explorer_launch::{Bytes, Outcome, RanOn, RunDiagnostic, RunResult};
use std::collections::{BTreeMap, HashMap, VecDeque};

/// For each atomic variable, what was released through it: by scope, and that scope's first agent.
type Released = HashMap<Location, HashMap<(usize, Agent), Pool>>;

pub struct Machine<'p> {
    pub program: &'p Program,
    options: Options,
    random: fastrand::Rng,
    pub steps: u64,
    pub timer: timer::Timer,

    /// These four hold the resident clusters. One that ends leaves its places to the next.
    pub threads: Vec<Thread>,
    warps: Vec<warp::Warp>,
    pub blocks: Vec<grid::Block>,
    clusters: Vec<grid::Cluster>,
    vacant: Vec<usize>,
    started_clusters: u64,
    /// The first agent and the number of every block that has started.
    roster: Vec<(Agent, u64)>,
    next_agent: Agent,
    first_live: Agent,

    ready: VecDeque<ThreadId>,
    running: ThreadId,
    pollers: Vec<ThreadId>,
    converging: Vec<ThreadId>,
    /// Counts what could end a wait: changes to memory and to barriers.
    changes: u64,
    stall: stall::Stall,

    /// The program's objects, and then each block's shared memory.
    pub regions: Vec<Region>,
    /// For each shared address: its variable's number from 1, or 0.
    owners: Vec<u16>,
    used_memory: usize,
    released: Released,
    map_releases: Vec<map_fences::MapRelease>,
    pub mbarriers: Vec<Mbarrier>,
    pub flights: BTreeMap<usize, copies::Flight>,
    pub async_accesses: Vec<AsyncAccess>,
    pub memo: Memo,

    /// The first thing that went wrong.
    pub outcome: Option<Outcome>,
    pub findings: Vec<RunDiagnostic>,
    /// The lines of each race that was reported.
    pub races: Vec<(u32, u32)>,
    pub printed: String,
    pub recorder: Option<Recorder>,
}

impl<'p> Machine<'p> {
    pub fn new(program: &'p Program, options: Options) -> Self {
        let mut owners = Vec::new();
        for (variable, number) in program.shared.iter().zip((1..=u16::MAX).cycle()) {
            owners.resize(variable.start, 0);
            owners.resize(variable.start + variable.size, number);
        }
        Self {
            program,
            options,
            random: fastrand::Rng::with_seed(options.seed),
            steps: 0,
            timer: timer::Timer::default(),
            threads: Vec::new(),
            warps: Vec::new(),
            blocks: Vec::new(),
            clusters: Vec::new(),
            vacant: Vec::new(),
            started_clusters: 0,
            roster: Vec::new(),
            next_agent: 0,
            first_live: 0,
            ready: VecDeque::new(),
            running: 0,
            pollers: Vec::new(),
            converging: Vec::new(),
            changes: 0,
            stall: stall::Stall::default(),
            regions: program.objects.iter().map(Region::of_object).collect(),
            owners,
            used_memory: program.objects.iter().map(|object| object.bytes.len()).sum(),
            released: Released::default(),
            map_releases: Vec::new(),
            mbarriers: Vec::new(),
            flights: BTreeMap::new(),
            async_accesses: Vec::new(),
            memo: Memo::default(),
            outcome: None,
            findings: Vec::new(),
            races: Vec::new(),
            printed: String::new(),
            recorder: None,
        }
    }

    pub fn finish(mut self) -> RunResult {
        self.run_until(u64::MAX);
        self.result()
    }

    pub fn result(mut self) -> RunResult {
        let objects = self.program.objects.iter().zip(self.regions);
        let buffers = objects.filter(|(object, _)| object.buffer);
        self.findings.sort_by_key(|finding| finding.severity as u8);
        RunResult {
            outcome: self.outcome.unwrap_or(Outcome::Completed),
            buffers: buffers.map(|(object, now)| (object.name.clone(), Bytes(now.bytes))).collect(),
            diagnostics: self.findings,
            on: RanOn::Sim,
            printed: self.printed,
            steps: Some(self.steps),
            counts: Vec::new(),
        }
    }
}
