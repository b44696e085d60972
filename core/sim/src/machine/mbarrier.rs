//! An mbarrier: its phases, its pending arrivals and its transaction count.

use super::{Machine, State, ThreadId, phases::History, warp::lane_of};
use crate::{
    limits::COUNT_LIMIT,
    order::{Order, Scope},
    race::{Agent, Change, Clock, Pool, Record, Stamp},
    stop::{Result, Stop},
    timeline::EventKind,
    words::{counted, grouped},
};
use ptx_explorer_source::Code;

/// Where a state that an arrival returns keeps the phase's parity. Its low bits are the pending count.
const PARITY_SHIFT: u32 = 63;

pub struct Mbarrier {
    pub name: String,
    /// What a sentence calls it, with its backticks.
    pub title: String,
    /// An index into [`Machine::blocks`].
    pub block: usize,
    pub block_number: u64,
    pub(super) agent: Agent,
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
    /// What a wait of any scope acquires: the releases of the block's own threads, the copies
    /// that complete on it, and every signal.
    pub(super) near: Pool,
    /// What other blocks have released to the cluster.
    far: Pool,
    /// Those two, when the last phase ended.
    completed: [Clock; 2],
    pub(super) history: History,
}

#[derive(Debug, Clone, Copy)]
pub struct Arrival {
    pub count: u64,
    pub expected_bytes: Option<u64>,
    /// Later phases expect `count` fewer.
    pub drops: bool,
    pub must_not_complete: bool,
    pub order: Order,
}

/// How a wait names its phase.
#[derive(Debug, Clone, Copy)]
pub enum Awaited {
    Parity(u64),
    /// By what an arrival in it returned.
    State(u64),
}

impl Mbarrier {
    /// Its block comes by its index and its number.
    pub(super) fn new(
        (name, title): (String, String),
        (block, block_number): (usize, u64),
        agent: Agent,
        count: u64,
        init: Record,
    ) -> Self {
        Self {
            name,
            title,
            block,
            block_number,
            agent,
            phase: 0,
            count,
            pending: count,
            expected_bytes: 0,
            arrived_bytes: 0,
            init,
            last_expect: None,
            last_arrival: None,
            last_copy: None,
            near: Pool::default(),
            far: Pool::default(),
            completed: Default::default(),
            history: History::default(),
        }
    }

    /// Whether `mbarrier.init` with this count would leave it as it is.
    pub(super) fn is_fresh(&self, count: u64) -> bool {
        (self.phase, self.count, self.pending, self.expected_bytes) == (0, count, count, 0)
    }

    /// Known to whoever sees its `mbarrier.init`.
    pub(super) fn beginning(&self) -> Stamp {
        Stamp { agent: self.agent, epoch: 1 }
    }

    /// Known to whoever has waited for this phase.
    pub(super) fn end_of(&self, phase: u64) -> Stamp {
        Stamp { agent: self.agent, epoch: phase as u32 + 2 }
    }

    pub(super) fn forget(&mut self) {
        (self.near, self.far, self.completed, self.history) = Default::default();
    }
}

fn out_of_range(message: String) -> Stop {
    Stop::fault(Code::MbarrierRange, message)
}

impl Machine<'_> {
    /// Its name, with its block if that is not the thread's.
    pub fn barrier_name(&self, id: ThreadId, barrier: usize) -> String {
        let Mbarrier { title, block, block_number, .. } = &self.mbarriers[barrier];
        match *block == self.threads[id].block {
            true => title.clone(),
            false => format!("{title}{}", self.of_block(*block_number)),
        }
    }

    /// As [`Self::mbarrier`], for a thread that is about to change it.
    fn touched_mbarrier(&mut self, id: ThreadId, address: u64) -> Result<usize> {
        let barrier = self.mbarrier(id, address)?;
        let block = self.mbarriers[barrier].block;
        if block != self.threads[id].block {
            self.visit(id, block, self.record(id))?;
        }
        Ok(barrier)
    }

    fn give_to_phase(&mut self, id: ThreadId, at: usize, order: Order) {
        self.note_use(at, self.record(id));
        if self.mbarriers[at].block == self.threads[id].block {
            let given = self.arrival_gives(id, order, Scope::Block);
            self.mbarriers[at].near.add(&given);
        } else {
            let given = self.arrival_gives(id, order, Scope::Cluster);
            self.mbarriers[at].near.signal(&given);
            self.mbarriers[at].far.add(&given);
        }
    }

    /// Ends the phase if nothing is pending any more, after what `last` has done to it.
    pub(super) fn settle(&mut self, at: usize, last: Record) -> Result {
        self.changes += 1;
        self.note_contribution(at, last);
        let barrier = &self.mbarriers[at];
        let outstanding = barrier.expected_bytes.abs_diff(barrier.arrived_bytes);
        if outstanding > COUNT_LIMIT {
            let (name, bytes, most) = (&barrier.title, grouped(outstanding), grouped(COUNT_LIMIT));
            return Err(out_of_range(format!(
                "{name} is {bytes} bytes off zero, and counts to {most}"
            )));
        }
        if barrier.pending > 0 || outstanding > 0 {
            return Ok(());
        }
        self.check_phase_end(at, last);
        let barrier = &mut self.mbarriers[at];
        barrier.near.clock.learn(barrier.end_of(barrier.phase));
        barrier.completed = [barrier.near.clock.clone(), barrier.far.clock.clone()];
        (barrier.phase, barrier.pending) = (barrier.phase + 1, barrier.count);
        (barrier.expected_bytes, barrier.arrived_bytes) = (0, 0);
        (barrier.last_expect, barrier.last_arrival, barrier.last_copy) = (None, None, None);
        self.phase_event(at);
        self.wake_pollers(self.warps_of(self.mbarriers[at].block), |state| {
            state == State::Testing(at)
        });
        Ok(())
    }

    pub(super) fn count_down(&mut self, at: usize, count: u64, record: Record) -> Result {
        let barrier = &mut self.mbarriers[at];
        if count <= barrier.pending {
            (barrier.pending, barrier.last_arrival) = (barrier.pending - count, Some(record));
            return Ok(());
        }
        let Mbarrier { title, phase, pending, count: all, init, .. } = &self.mbarriers[at];
        let message = format!(
            "an arrival too many: phase {phase} of {title} has {pending} of its {} pending, and gets {count} more",
            counted(*all, "arrival"),
        );
        let stop = Stop::fault(Code::ArrivalTooMany, message).help(
            "make the count of `mbarrier.init` the number of arrivals in a phase, and do not arrive \
             for the next phase before this one is over",
        );
        Err(stop.place(self.recorded_place(*init, "the count is set here".into())))
    }

    /// Returns the state before it.
    pub fn arrive(&mut self, id: ThreadId, address: u64, arrival: Arrival) -> Result<u64> {
        let (at, record) = (self.touched_mbarrier(id, address)?, self.record(id));
        if !(1..=COUNT_LIMIT).contains(&arrival.count) {
            return Err(out_of_range(format!(
                "an arrival counts 1 to {}, not {}",
                grouped(COUNT_LIMIT),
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
        self.give_to_phase(id, at, arrival.order);
        self.give_way();
        self.settle(at, record)?;
        if arrival.must_not_complete && self.mbarriers[at].phase != phase {
            let message = format!(
                "a `noComplete` arrival completes phase {phase} of {}",
                self.barrier_name(id, at)
            );
            return Err(Stop::fault(Code::Mbarrier, message));
        }
        Ok((phase & 1) << PARITY_SHIFT | pending)
    }

    /// `expect_tx`, or `complete_tx`.
    pub fn transact(
        &mut self,
        id: ThreadId,
        address: u64,
        bytes: u64,
        expects: bool,
        order: Order,
    ) -> Result {
        let (at, record) = (self.touched_mbarrier(id, address)?, self.record(id));
        let barrier = &mut self.mbarriers[at];
        match expects {
            true => {
                (barrier.expected_bytes, barrier.last_expect) =
                    (barrier.expected_bytes + bytes, Some(record))
            }
            false => barrier.arrived_bytes += bytes,
        }
        self.give_to_phase(id, at, order);
        self.event(id, EventKind::Arrive, |machine| {
            let verb = if expects { "expects" } else { "completes" };
            format!("{verb} {} on {}", counted(bytes, "byte"), machine.barrier_name(id, at))
        });
        self.settle(at, record)
    }

    fn take_from_phase(&mut self, id: ThreadId, at: usize, order: Order) {
        let [near, far] = self.mbarriers[at].completed.clone();
        if !order.acquire {
            let signal = near.changed(&Change::SIGNAL);
            self.observe(id, &signal, Scope::Block, true);
        }
        self.observe(id, &near, Scope::Block, order.acquire);
        if order.scope >= Scope::Cluster {
            self.observe(id, &far, Scope::Cluster, order.acquire);
        }
    }

    /// Whether a phase is over. It never blocks.
    pub fn test_phase(
        &mut self,
        id: ThreadId,
        address: u64,
        awaited: Awaited,
        order: Order,
    ) -> Result<bool> {
        self.require_own_barrier(id, address, "wait on")?;
        let at = self.mbarrier(id, address)?;
        self.note_use(at, self.record(id));
        let phase = self.mbarriers[at].phase;
        let is_over = match awaited {
            Awaited::Parity(parity) => phase & 1 != parity & 1,
            Awaited::State(state) => phase & 1 != state >> PARITY_SHIFT,
        };
        if is_over {
            self.threads[id].starved.take_if(|starved| starved.barrier == at);
            self.check_wait(id, at, matches!(awaited, Awaited::Parity(_)));
            self.take_from_phase(id, at, order);
            self.event(id, EventKind::Pass, |machine| match phase {
                0 => format!(
                    "passes {} at once: parity 1 is the phase before the first",
                    machine.barrier_name(id, at)
                ),
                _ => {
                    format!("sees phase {} of {} complete", phase - 1, machine.barrier_name(id, at))
                }
            });
            self.give_way();
        } else {
            self.wait_event(id, at);
            self.set_state(lane_of(id), State::Testing(at));
        }
        Ok(is_over)
    }
}
