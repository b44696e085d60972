//! An mbarrier as eight bytes of shared memory: how it comes to be there, and how it goes.

use super::{Machine, Mbarrier, ThreadId, warp::lane_of, watch::Accessor};
use crate::{
    lanes::WARP,
    limits::COUNT_LIMIT,
    race::{Channel, Clock, Kind, Memory, Record},
    span::{Location, Span},
    stop::{Result, Stop},
    timeline::EventKind,
    words::{counted, grouped},
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

const BYTES: usize = 8;

impl Machine<'_> {
    /// For the mbarrier that the thread initialises. One with no name goes by its line of source.
    fn new_title(&self, id: ThreadId, offset: usize) -> String {
        let Some(byte) = self.program.shared_byte(offset) else {
            return self.program.shared_title(offset);
        };
        let is_dynamic = self.program.variable_before(offset).is_some_and(|it| it.is_dynamic);
        let frames = self.frames(self.paths.stack(self.record(id).point));
        match &frames[..] {
            [own] if is_dynamic => format!("the mbarrier from {} at {byte}", own.brief()),
            // A helper initialises many.
            [own, caller, ..] if is_dynamic => {
                format!("the mbarrier from {} (via {}) at {byte}", own.brief(), caller.brief())
            }
            _ => format!("the mbarrier at {byte}"),
        }
    }

    fn barrier_place(&self, id: ThreadId, address: u64) -> Result<(Location, usize)> {
        let location = self.locate_bytes(id, address, BYTES)?;
        let Some(block) = self.block_at(location) else {
            let name = self.location_name(location);
            let message = format!("an mbarrier is in shared memory, and {name} is not");
            return Err(Stop::fault(Code::Mbarrier, message));
        };
        match location.offset % BYTES {
            0 => Ok((location, block)),
            _ => Err(self.misaligned("an mbarrier", location, BYTES)),
        }
    }

    /// Only arrivals and transactions reach another block's barrier. `verb` says what else is tried.
    pub(super) fn require_own_barrier(&self, id: ThreadId, address: u64, verb: &str) -> Result {
        let (location, block) = self.barrier_place(id, address)?;
        if block == self.threads[id].block {
            return Ok(());
        }
        let name = self.location_name(location);
        Err(Stop::fault(Code::Mbarrier, format!("a thread cannot {verb} {name}, in another block")))
    }

    pub fn init_mbarrier(&mut self, id: ThreadId, address: u64, count: u64) -> Result {
        self.require_own_barrier(id, address, "initialise")?;
        let (location, block) = self.barrier_place(id, address)?;
        if !(1..=COUNT_LIMIT).contains(&count) {
            let message =
                format!("an mbarrier's count is 1 to {}, not {count}", grouped(COUNT_LIMIT));
            return Err(Stop::fault(Code::MbarrierRange, message));
        }
        // Threads that initialise a fresh barrier alike do no harm.
        let old = self.blocks[block].mbarriers.get(&location.offset);
        let unchanged = old.is_some_and(|&old| self.mbarriers[old].is_fresh(count));
        if unchanged {
            self.blocks[block].mbarriers.remove(&location.offset);
        }
        let span = Span::new(id % WARP, location, BYTES);
        let span = Span { unchanged: if unchanged { u32::MAX } else { 0 }, ..span };
        self.watch(id / WARP, &[span], Kind::Write, &Accessor::default())?;
        let agent = match self.mbarriers.last().map(|last| last.agent + 1) {
            Some(next) if next % 32 != 0 => next,
            _ => self.new_agents(1)?,
        };
        let names =
            (self.program.shared_name(location.offset), self.new_title(id, location.offset));
        let owner = (block, self.blocks[block].number);
        let barrier = Mbarrier::new(names, owner, agent, count, self.record(id));
        let mut beginning = Clock::default();
        beginning.learn(barrier.beginning());
        self.acquire(lane_of(id), &beginning);
        self.threads[id].ordering().initialised.join(&beginning);
        // CUTLASS initialises one barrier after its last fence, just before the cluster's barrier.
        if let Some(scope) = self.threads[id].ordering().fenced_initialisations {
            self.fence_initialisations(id, scope);
        }
        let block = &mut self.blocks[block];
        block.overwritten.remove(&location.offset);
        block.mbarriers.insert(location.offset, self.mbarriers.len());
        self.mbarriers.push(barrier);
        self.changes += 1;
        self.event(id, EventKind::Init, |machine| {
            let name = machine.barrier_name(id, machine.mbarriers.len() - 1);
            format!("initialises {name} for {}", counted(count, "arrival"))
        });
        self.allocate(2 * size_of::<Mbarrier>())
    }

    pub fn invalidate_mbarrier(&mut self, id: ThreadId, address: u64) -> Result {
        self.require_own_barrier(id, address, "invalidate")?;
        self.mbarrier(id, address)?;
        let (location, block) = self.barrier_place(id, address)?;
        self.end_mbarrier(id, block, location.offset, self.record(id), "invalidates");
        // Whoever uses the bytes next must come after this.
        self.watch_one(id, location, BYTES, Kind::Read, Accessor::default())
    }

    fn end_mbarrier(&mut self, id: ThreadId, block: usize, offset: usize, end: Record, verb: &str) {
        let Some(at) = self.blocks[block].mbarriers.remove(&offset) else { return };
        let uses = self.take_uses(at);
        let Some(unordered) = self.first_unknown(id, &uses) else { return };
        let (who, other, name) =
            (self.author(end), self.author(unordered), self.barrier_name(id, at));
        let message = format!("{who} {verb} the mbarrier {name} while {other} may still use it");
        let finding = RunDiagnostic::error(Code::MbarrierInUse, message)
            .help("wait for its last phase, and put a barrier after every thread's last use of it");
        let labels = [format!("{other} uses it"), format!("{who} {verb} it")];
        self.report_unordered(finding, [unordered, end], labels);
    }

    /// Whether there is one in these bytes of a block.
    pub(super) fn has_mbarrier(&self, block: usize, bytes: Range<usize>) -> bool {
        self.blocks[block]
            .mbarriers
            .range(bytes.start.saturating_sub(BYTES - 1)..bytes.end)
            .next()
            .is_some()
    }

    /// An access that is no operation on an mbarrier goes to these bytes of a block.
    pub(super) fn disturb_mbarriers(
        &mut self,
        id: ThreadId,
        block: usize,
        bytes: Range<usize>,
        (record, kind): (Record, Kind),
    ) {
        let starts = bytes.start.saturating_sub(BYTES - 1)..bytes.end;
        while let Some((&offset, &at)) = self.blocks[block].mbarriers.range(starts.clone()).next() {
            let verb = if kind.writes() { "overwrites" } else { "reads the bytes of" };
            self.remark(id, Severity::Warning, Code::MbarrierBytes, |machine| {
                let (who, name) = (machine.author(record), machine.barrier_name(id, at));
                (
                    format!("{who} {verb} the mbarrier {name}, which has not been invalidated"),
                    "its bytes are opaque: run `mbarrier.inval` before they serve for anything \
                     else, another mbarrier included",
                )
            });
            if !kind.writes() {
                return;
            }
            self.end_mbarrier(id, block, offset, record, verb);
            self.blocks[block].overwritten.insert(offset, record);
        }
    }

    /// The barrier at an address, which the thread must know to be initialised.
    pub fn mbarrier(&mut self, id: ThreadId, address: u64) -> Result<usize> {
        let (location, block) = self.barrier_place(id, address)?;
        let found = self.blocks[block].mbarriers.get(&location.offset).copied();
        let is_known = |&at: &usize| {
            let beginning = self.mbarriers[at].beginning();
            self.view(id).knows(beginning, Channel::Visible(Memory::OwnShared))
        };
        found.filter(is_known).ok_or_else(|| self.no_barrier(id, location, block, found))
    }

    #[cold]
    fn no_barrier(
        &self,
        id: ThreadId,
        location: Location,
        block: usize,
        found: Option<usize>,
    ) -> Stop {
        let (name, who) = (self.location_name(location), self.thread_name(id));
        if let Some(&write) = self.blocks[block].overwritten.get(&location.offset) {
            let other = self.author(write);
            let message = format!("{who} uses the mbarrier {name}, which {other} has overwritten");
            return Stop::fault(Code::MbarrierOverwritten, message)
                .help("an mbarrier lives in its eight bytes: keep stores and copies off them")
                .place(self.recorded_place(write, "it is overwritten here".into()));
        }
        let help = match block == self.threads[id].block {
            true => "initialise it in one thread, and put a block barrier before any other uses it",
            false => {
                "initialise it in one thread, and put a cluster barrier before any other uses it. \
                 A relaxed arrival there needs `fence.mbarrier_init.release.cluster` before it"
            }
        };
        let stop = |message: String| Stop::fault(Code::MbarrierBeforeInit, message).help(help);
        match found.map(|at| self.mbarriers[at].init) {
            Some(init) => stop(format!(
                "{who} uses {name}, and nothing orders that after its `mbarrier.init`"
            ))
            .place(self.recorded_place(init, "it is initialised here".into())),
            None => {
                stop(format!("{who} uses {name} before `mbarrier.init`, or after `mbarrier.inval`"))
            }
        }
    }
}
