//! An mbarrier: its phases, its pending arrivals and its transaction count.

use super::{Location, Machine, Scope, State, ThreadId, memory::Manner};
use crate::{
    debug::EventKind,
    program::mask,
    race::{Agent, Channel, Clock, Kind, Pool, Record, Stamp},
    stop::{Result, Stop},
    words::{counted, grouped},
};

/// Counts have 20 bits.
const MOST: u64 = mask(20);
/// Where a state that an arrival returns keeps the phase's parity. Its low bits are the pending count.
const PARITY_SHIFT: u32 = 63;

pub struct Mbarrier {
    pub name: String,
    /// An index into [`Machine::blocks`].
    pub block: usize,
    pub block_number: u64,
    agent: Agent,
    /// How many phases are complete.
    pub phase: u64,
    pub count: u64,
    pub pending: u64,
    /// In this phase. Their difference is the transaction count.
    pub expected_bytes: u64,
    pub arrived_bytes: u64,
    pub init: Record,
    /// The last of each in this phase.
    pub last_expect: Option<Record>,
    pub last_arrival: Option<Record>,
    pub last_copy: Option<Record>,
    pub(super) pool: Pool,
    completed: Clock,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Arrival {
    pub count: u64,
    pub expected_bytes: Option<u64>,
    /// Later phases expect `count` fewer.
    pub drops: bool,
    pub must_not_complete: bool,
    pub releases: bool,
}

impl Mbarrier {
    /// Known to whoever has waited for the current phase.
    pub(super) fn stamp(&self) -> Stamp {
        Stamp { agent: self.agent, epoch: self.phase as u32 + 1 }
    }

    pub(super) fn forget(&mut self) {
        (self.pool, self.completed) = Default::default();
    }

    pub fn pending_count(state: u64) -> u64 {
        state & MOST
    }

    pub fn parity(state: u64) -> u64 {
        state >> PARITY_SHIFT
    }
}

fn out_of_range(message: String) -> Stop {
    Stop::fault("mbarrier-range", message)
}

impl Machine<'_> {
    fn barrier_place(&self, id: ThreadId, address: u64) -> Result<(Location, usize)> {
        let location = self.locate_bytes(id, address, 8)?;
        let Some(block) = self.block_at(location) else {
            let name = self.location_name(location);
            return Err(Stop::fault(
                "mbarrier",
                format!("an mbarrier is in shared memory, and {name} is not"),
            ));
        };
        match location.offset % 8 {
            0 => Ok((location, block)),
            _ => Err(self.misaligned("an mbarrier", location, 8)),
        }
    }

    /// Its name, with its block if that is not the thread's.
    pub fn barrier_name(&self, id: ThreadId, barrier: usize) -> String {
        let Mbarrier { name, block, block_number, .. } = &self.mbarriers[barrier];
        match *block == self.threads[id].block {
            true => format!("`{name}`"),
            false => format!("`{name}`{}", self.of_block(*block_number)),
        }
    }

    pub fn init_mbarrier(&mut self, id: ThreadId, address: u64, count: u64) -> Result {
        let (location, block) = self.barrier_place(id, address)?;
        if !(1..=MOST).contains(&count) {
            return Err(out_of_range(format!(
                "an mbarrier's count is 1 to {}, not {count}",
                grouped(MOST)
            )));
        }
        // Threads that initialise a fresh barrier alike do no harm.
        let fresh = self.blocks[block].mbarriers.get(&location.offset).is_some_and(|&old| {
            let old = &self.mbarriers[old];
            (old.phase, old.count, old.pending, old.expected_bytes) == (0, count, count, 0)
        });
        self.watch(id, location, 8, Kind::Write, Manner { unchanged: fresh, ..Manner::default() })?;
        let agent = match self.mbarriers.last().map(|last| last.agent + 1) {
            Some(next) if next % 32 != 0 => next,
            _ => self.new_agents(1)?,
        };
        self.blocks[block].mbarriers.insert(location.offset, self.mbarriers.len());
        self.mbarriers.push(Mbarrier {
            name: self.program.shared_name(location.offset),
            block,
            block_number: self.blocks[block].number,
            agent,
            phase: 0,
            count,
            pending: count,
            expected_bytes: 0,
            arrived_bytes: 0,
            init: self.record(id),
            last_expect: None,
            last_arrival: None,
            last_copy: None,
            pool: Pool::default(),
            completed: Clock::default(),
        });
        self.changes += 1;
        self.event(id, EventKind::Init, |machine| {
            let name = machine.barrier_name(id, machine.mbarriers.len() - 1);
            format!("initialises {name} for {}", counted(count, "arrival"))
        });
        self.allocate(size_of::<Mbarrier>())
    }

    pub fn invalidate_mbarrier(&mut self, id: ThreadId, address: u64) -> Result {
        let (location, block) = self.barrier_place(id, address)?;
        self.blocks[block].mbarriers.remove(&location.offset);
        Ok(())
    }

    /// The barrier at an address, which the thread must know to be initialised.
    pub fn mbarrier(&mut self, id: ThreadId, address: u64) -> Result<usize> {
        let (location, block) = self.barrier_place(id, address)?;
        let found = self.blocks[block].mbarriers.get(&location.offset).copied();
        let (view, remote) = (&self.threads[id].view, block != self.threads[id].block);
        let init = found.map(|barrier| self.mbarriers[barrier].init);
        let known = |stamp, channel| view.knows(stamp, channel);
        if let Some(barrier) =
            found.filter(|_| init.is_some_and(|init| init.is_over(&[], Channel::Executed, known)))
        {
            return Ok(barrier);
        }
        let (name, who) = (self.location_name(location), self.thread_name(id));
        let message = match init {
            Some(_) => {
                format!("{who} uses {name}, and nothing orders that after its `mbarrier.init`")
            }
            None => format!("{who} uses {name} before `mbarrier.init`, or after `mbarrier.inval`"),
        };
        let between = if remote { "a cluster barrier" } else { "a block barrier" };
        let mut stop = Stop::fault("mbarrier-before-init", message).help(format!(
            "initialise it in one thread, and put {between} before any other uses it"
        ));
        let init = init.map(|init| self.recorded_place(init, "it is initialised here".into()));
        stop.0.finding.places.extend(init);
        Err(stop)
    }

    /// As [`Self::mbarrier`], for a thread that is about to change it.
    fn touched_mbarrier(&mut self, id: ThreadId, address: u64) -> Result<usize> {
        let barrier = self.mbarrier(id, address)?;
        let block = self.mbarriers[barrier].block;
        if block != self.threads[id].block {
            self.visit(block, (false, id), self.record(id))?;
        }
        Ok(barrier)
    }

    /// Ends the phase if nothing is pending any more.
    pub(super) fn settle(&mut self, at: usize) -> Result {
        self.changes += 1;
        let barrier = &mut self.mbarriers[at];
        let outstanding = barrier.expected_bytes.abs_diff(barrier.arrived_bytes);
        if outstanding > MOST {
            let (name, bytes, most) = (&barrier.name, grouped(outstanding), grouped(MOST));
            return Err(out_of_range(format!(
                "`{name}` is {bytes} bytes off zero, and counts to {most}"
            )));
        }
        if barrier.pending > 0 || outstanding > 0 {
            return Ok(());
        }
        barrier.pool.clock.learn(barrier.stamp());
        barrier.completed = barrier.pool.clock.clone();
        (barrier.phase, barrier.pending) = (barrier.phase + 1, barrier.count);
        (barrier.expected_bytes, barrier.arrived_bytes) = (0, 0);
        (barrier.last_expect, barrier.last_arrival, barrier.last_copy) = (None, None, None);
        self.phase_event(at);
        self.wake_pollers(|state| state == State::Testing(at));
        Ok(())
    }

    pub(super) fn count_down(&mut self, at: usize, count: u64, record: Record) -> Result {
        let barrier = &mut self.mbarriers[at];
        if count <= barrier.pending {
            (barrier.pending, barrier.last_arrival) = (barrier.pending - count, Some(record));
            return Ok(());
        }
        let Mbarrier { name, phase, pending, count: all, init, .. } = &self.mbarriers[at];
        let message = format!(
            "an arrival too many: phase {phase} of `{name}` has {pending} of its {} pending, and gets {count} more",
            counted(*all, "arrival"),
        );
        let mut stop = Stop::fault("arrival-too-many", message).help(
            "make the count of `mbarrier.init` the number of arrivals in a phase, and do not arrive \
             for the next phase before this one is over",
        );
        stop.0.finding.places.push(self.recorded_place(*init, "the count is set here".into()));
        Err(stop)
    }

    /// Returns the state before it.
    pub fn arrive(&mut self, id: ThreadId, address: u64, arrival: Arrival) -> Result<u64> {
        let (at, record) = (self.touched_mbarrier(id, address)?, self.record(id));
        if !(1..=MOST).contains(&arrival.count) {
            return Err(out_of_range(format!(
                "an arrival counts 1 to {}, not {}",
                grouped(MOST),
                arrival.count
            )));
        }
        self.event(id, EventKind::Arrive, |machine| {
            let bytes = arrival
                .expected_bytes
                .map(|bytes| format!(", expecting {}", counted(bytes, "byte")));
            format!("arrives on {}{}", machine.barrier_name(id, at), bytes.unwrap_or_default())
        });
        let Mbarrier { phase, pending, .. } = self.mbarriers[at];
        self.count_down(at, arrival.count, record)?;
        let barrier = &mut self.mbarriers[at];
        if let Some(bytes) = arrival.expected_bytes {
            (barrier.expected_bytes, barrier.last_expect) =
                (barrier.expected_bytes + bytes, Some(record));
        }
        if arrival.drops {
            barrier.count = barrier.count.saturating_sub(arrival.count);
        }
        Self::contribute(&mut self.threads[id], &mut barrier.pool, arrival.releases);
        self.give_way(id);
        self.settle(at)?;
        if arrival.must_not_complete && self.mbarriers[at].phase != phase {
            let message = format!(
                "a `noComplete` arrival completes phase {phase} of {}",
                self.barrier_name(id, at)
            );
            return Err(Stop::fault("mbarrier", message));
        }
        Ok((phase & 1) << PARITY_SHIFT | pending)
    }

    /// `expect_tx`, or `complete_tx`.
    pub fn transact(&mut self, id: ThreadId, address: u64, bytes: u64, expects: bool) -> Result {
        let (at, record) = (self.touched_mbarrier(id, address)?, self.record(id));
        let barrier = &mut self.mbarriers[at];
        match expects {
            true => {
                (barrier.expected_bytes, barrier.last_expect) =
                    (barrier.expected_bytes + bytes, Some(record))
            }
            false => barrier.arrived_bytes += bytes,
        }
        Self::contribute(&mut self.threads[id], &mut barrier.pool, false);
        self.event(id, EventKind::Arrive, |machine| {
            let verb = if expects { "expects" } else { "completes" };
            format!("{verb} {} on {}", counted(bytes, "byte"), machine.barrier_name(id, at))
        });
        self.settle(at)
    }

    /// Whether the phase with this parity is over. It never blocks.
    pub fn test_phase(
        &mut self,
        id: ThreadId,
        address: u64,
        parity: u64,
        acquires: bool,
    ) -> Result<bool> {
        let at = self.mbarrier(id, address)?;
        let Mbarrier { phase, block, .. } = self.mbarriers[at];
        if block != self.threads[id].block {
            let message =
                format!("a thread cannot wait on {}, in another block", self.barrier_name(id, at));
            return Err(Stop::fault("mbarrier", message));
        }
        let is_over = phase & 1 != parity & 1;
        if is_over {
            self.threads[id].starved.take_if(|starved| starved.barrier == at);
            self.observe(id, &self.mbarriers[at].completed.clone(), Scope::Block, acquires);
            self.event(id, EventKind::Pass, |machine| match phase {
                0 => format!(
                    "passes {} at once: parity 1 is the phase before the first",
                    machine.barrier_name(id, at)
                ),
                _ => {
                    format!("sees phase {} of {} complete", phase - 1, machine.barrier_name(id, at))
                }
            });
            self.give_way(id);
        } else {
            self.wait_event(id, at);
            self.park(id, State::Testing(at));
        }
        Ok(is_over)
    }
}
