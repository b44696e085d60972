//! The state of a running grid. Each file here adds one part of the hardware to [`Machine`].

mod accumulators;
mod act;
mod atomics;
mod barriers;
mod bulk;
mod calls;
mod cluster_barrier;
mod compute;
mod copies;
mod delivery;
mod events;
mod exchange;
mod exits;
mod fences;
mod findings;
mod folding;
mod grid;
mod groups;
mod hang;
mod heap;
mod interpret;
mod launch_control;
mod map_fences;
mod matrix;
mod mbarrier;
mod mbarrier_memory;
mod meeting;
mod memory;
mod misses;
mod paths;
mod phases;
mod printf;
mod race_report;
mod register_pool;
mod schedule;
mod special;
mod stall;
mod strand;
mod tcgen05;
mod tensor;
mod thread;
mod timer;
mod together;
mod tracks;
mod transfer;
mod volatile;
mod warp;
mod watch;
mod wgmma;
mod work;

use mbarrier::Mbarrier;
use memory::Region;
pub use strand::State;
pub use tcgen05::COLUMN_BYTES;
use thread::Thread;
pub use thread::ThreadId;
use warp::Group;

use crate::{
    Options,
    counts::Counts,
    program::Program,
    race::{Agent, AsyncAccess, Clock, Pool},
    span::Location,
    timeline::Recorder,
};
use ptx_explorer_launch::{Bytes, Outcome, RanOn, RunDiagnostic, RunResult};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

/// For each atomic variable, what was released through it: by scope, and that scope's first agent.
type Released = HashMap<Location, HashMap<(usize, Agent), Pool>>;

pub struct Machine<'p> {
    pub program: &'p Program,
    options: Options,
    random: fastrand::Rng,
    pub steps: u64,
    timer: timer::Timer,

    /// These four hold the resident clusters. One that ends leaves its places to the next.
    pub threads: Vec<Thread>,
    warps: Vec<warp::Warp>,
    pub blocks: Vec<grid::Block>,
    clusters: Vec<grid::Cluster>,
    vacant: Vec<usize>,
    /// The next cluster, in the order in which they start.
    pub next_cluster: u64,
    /// The first agent and the number of every block that has started.
    roster: Vec<(Agent, u64)>,
    next_agent: Agent,
    /// The first agent of each cluster that is running.
    live: BTreeSet<Agent>,
    /// See [`Access::sealed`](crate::race::Access).
    sealed: Vec<bool>,

    /// The warps that may have a strand that is ready.
    ready: VecDeque<usize>,
    running: ThreadId,
    /// The running warp lets others go first, after this operation.
    gives_way: bool,
    /// The step at which those who wait for a quiet moment were last served.
    served: u64,
    converging: BTreeSet<usize>,
    /// Counts what could end a wait: changes to memory and to barriers.
    changes: u64,
    stall: stall::Stall,
    /// A thread has done something whose result may depend on the clusters before its own.
    pub is_entangled: bool,

    /// The program's objects, and then shared memory and what `malloc` gave.
    pub regions: Vec<Region<'p>>,
    /// For each shared address: its variable's number from 1, or 0.
    owners: Vec<u16>,
    heap: heap::Heap,
    /// Without that of clocks, which count themselves.
    used_memory: usize,
    clock_bytes_before: usize,
    released: Released,
    map_releases: Vec<map_fences::MapRelease>,
    pub mbarriers: Vec<Mbarrier>,
    pub flights: BTreeMap<usize, Box<copies::Flight>>,
    async_accesses: Vec<AsyncAccess>,

    /// The first thing that went wrong.
    pub outcome: Option<Outcome>,
    pub findings: Vec<RunDiagnostic>,
    folds: folding::Folds,
    paths: paths::Paths,
    pub printed: String,
    pub recorder: Option<Recorder>,
    pub counts: Option<Counts>,
    pub tracks: Option<Box<tracks::Tracks>>,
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
            next_cluster: 0,
            roster: Vec::new(),
            next_agent: 0,
            live: BTreeSet::new(),
            sealed: Vec::new(),
            ready: VecDeque::new(),
            running: 0,
            gives_way: false,
            served: 0,
            converging: BTreeSet::new(),
            changes: 0,
            stall: stall::Stall::default(),
            is_entangled: false,
            regions: program.objects.iter().map(Region::of_object).collect(),
            owners,
            heap: heap::Heap::default(),
            used_memory: program.object_bytes(),
            clock_bytes_before: Clock::live_bytes(),
            released: Released::default(),
            map_releases: Vec::new(),
            mbarriers: Vec::new(),
            flights: BTreeMap::new(),
            async_accesses: Vec::new(),
            outcome: None,
            findings: Vec::new(),
            folds: folding::Folds::default(),
            paths: paths::Paths::default(),
            printed: String::new(),
            recorder: None,
            counts: None,
            tracks: None,
        }
    }

    pub fn result(mut self) -> RunResult {
        self.drop_notes_on_races();
        let objects = self.program.objects.iter().zip(self.regions);
        let buffers = objects.filter(|(object, _)| object.buffer);
        self.findings.sort_by_key(|finding| finding.severity as u8);
        let mut counts = self.counts.map(Counts::into_lines).unwrap_or_default();
        counts.iter_mut().for_each(|one| one.source = self.program.source.place(one.line));
        RunResult {
            outcome: self.outcome.unwrap_or(Outcome::Completed),
            buffers: buffers.map(|(it, now)| (it.name.clone(), Bytes(now.bytes.into()))).collect(),
            diagnostics: self.findings,
            on: RanOn::Sim,
            printed: self.printed,
            steps: Some(self.steps),
            counts,
            expectations: Vec::new(),
        }
    }
}
