//! Atomic operations and fences, and the order that they give.

use super::{Location, Machine, State, ThreadId, memory::Manner};
use crate::{
    debug::EventKind,
    float::{Arithmetic, F32, Unit},
    program::{little_endian, mask, signed},
    race::{Agent, Channel, Clock, Kind, Pool},
    stop::Result,
};
use std::{collections::HashMap, ops::Range};

/// The system is the same as the GPU here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Block,
    Cluster,
    Gpu,
}

const SCOPES: [Scope; 3] = [Scope::Block, Scope::Cluster, Scope::Gpu];

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub acquire: bool,
    pub release: bool,
    pub scope: Scope,
}

/// For each atomic variable, what was released through it: by scope, and that scope's first agent.
pub type Released = HashMap<Location, HashMap<(usize, Agent), Pool>>;

/// How an atomic or a reduction combines two values.
#[derive(Debug, Clone, Copy)]
pub enum Update {
    Exchange,
    Add,
    Sub,
    And,
    Nand,
    Or,
    Xor,
    Extreme {
        larger: bool,
        signed: bool,
    },
    Increment,
    Decrement,
    SubtractIfRoom,
    SubtractToZero,
    /// These two work on each lane of the width.
    Float(Unit, Arithmetic),
    FloatExtreme {
        unit: Unit,
        larger: bool,
        nan_wins: bool,
    },
}

impl Order {
    /// What `volatile` means in PTX.
    pub const RELAXED: Self = Self { acquire: false, release: false, scope: Scope::Gpu };
}

impl Update {
    pub fn apply(self, old: u64, new: u64, bits: u32) -> u64 {
        let new = new & mask(bits);
        let lanes = |unit: Unit, combine: &dyn Fn(u64, u64) -> u64| {
            let shifts = (0..bits).step_by(unit.format.bits() as usize);
            shifts.fold(0, |all, shift| all | combine(old >> shift, new >> shift) << shift)
        };
        mask(bits)
            & match self {
                Self::Exchange => new,
                Self::Add => old.wrapping_add(new),
                Self::Sub => old.wrapping_sub(new),
                Self::And => old & new,
                Self::Nand => !(old & new),
                Self::Or => old | new,
                Self::Xor => old ^ new,
                Self::Extreme { larger, signed: true } => {
                    if (signed(old, bits) > signed(new, bits)) == larger { old } else { new }
                }
                Self::Extreme { larger, .. } => {
                    if larger {
                        old.max(new)
                    } else {
                        old.min(new)
                    }
                }
                Self::Increment => {
                    if old >= new {
                        0
                    } else {
                        old + 1
                    }
                }
                Self::Decrement => {
                    if old == 0 || old > new {
                        new
                    } else {
                        old - 1
                    }
                }
                Self::SubtractIfRoom => old.checked_sub(new).unwrap_or(old),
                Self::SubtractToZero => old.saturating_sub(new),
                Self::Float(unit, operation) => {
                    lanes(unit, &|a, b| unit.compute(operation, [a, b, 0]))
                }
                Self::FloatExtreme { unit, larger, nan_wins } => {
                    lanes(unit, &|a, b| unit.extreme(a, b, larger, nan_wins))
                }
            }
    }
}

impl Machine<'_> {
    fn agents_in(&self, thread: ThreadId, scope: Scope) -> Range<Agent> {
        let first = self.threads[thread].view.agent - self.threads[thread].index;
        match scope {
            Scope::Block => first..first + self.block_threads() as Agent,
            Scope::Cluster => self.clusters[self.block_of(thread).cluster].agents.clone(),
            Scope::Gpu => 0..Agent::MAX,
        }
    }

    pub(super) fn end_release_sequence(&mut self, location: Location) {
        if !self.released.is_empty() {
            self.released.remove(&location);
        }
    }

    /// Takes in what an operation that read has seen: now, or at the thread's next fence.
    pub(super) fn observe(&mut self, thread: ThreadId, clock: &Clock, scope: Scope, acquire: bool) {
        let thread = &mut self.threads[thread];
        match acquire {
            true => thread.view.acquire(clock, &mut self.memo),
            false => thread.seen[scope as usize].get_or_insert_default().join(clock),
        }
    }

    fn synchronise(
        &mut self,
        id: ThreadId,
        location: Location,
        order: Order,
        reads: bool,
        writes: bool,
    ) {
        if writes && !reads {
            self.end_release_sequence(location);
        }
        for scope in SCOPES.into_iter().filter(|&scope| scope <= order.scope) {
            let key = (scope as usize, self.agents_in(id, scope).start);
            let pool = self.released.get(&location).and_then(|pools| pools.get(&key));
            if let Some(clock) = pool.filter(|_| reads).map(|pool| pool.clock.clone()) {
                self.observe(id, &clock, scope, order.acquire);
            }
            let thread = &mut self.threads[id];
            let fenced = &thread.fenced[scope as usize];
            if writes && (order.release || fenced.is_some()) {
                let pool = self.released.entry(location).or_default().entry(key).or_default();
                match fenced {
                    Some(fenced) if !order.release => pool.add(fenced),
                    _ => pool.release(&mut thread.view),
                }
            }
        }
    }

    /// Returns the old value. `change` gives the new one, or `None` only to read.
    fn atomic(
        &mut self,
        id: ThreadId,
        (address, size): (u64, usize),
        order: Order,
        reads: bool,
        change: impl FnOnce(u64) -> Option<u64>,
    ) -> Result<u64> {
        let location = self.locate_aligned(id, address, size, size)?;
        let old = little_endian(self.bytes(id, location, size));
        let new = change(old).map(|new| new & mask(8 * size as u32));
        if !location.is_local() {
            self.synchronise_before(id, location, order, reads);
            let kind = if new.is_some() { Kind::AtomicWrite } else { Kind::AtomicRead };
            let scope = (order.scope != Scope::Gpu).then(|| self.agents_in(id, order.scope));
            self.watch(id, location, size, kind, Manner { scope, ..Manner::default() })?;
            self.synchronise(id, location, order, reads, new.is_some());
            if new.is_some_and(|new| new != old) {
                self.changes += 1;
            } else if reads
                && self.threads[id].last_idle.replace(self.changes) == Some(self.changes)
                && self.threads[id].state == State::Running
            {
                self.park(id, State::Spinning(address));
            }
        }
        if let Some(new) = new {
            self.bytes(id, location, size).copy_from_slice(&new.to_le_bytes()[..size]);
        }
        Ok(old)
    }

    /// An acquire orders the access itself, too, after what was released.
    fn synchronise_before(&mut self, id: ThreadId, location: Location, order: Order, reads: bool) {
        if reads && order.acquire {
            self.synchronise(id, location, order, true, false);
        }
    }

    pub fn atomic_load(&mut self, id: ThreadId, place: (u64, usize), order: Order) -> Result<u64> {
        self.atomic(id, place, order, true, |_| None)
    }

    pub fn atomic_store(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        value: u64,
    ) -> Result {
        self.atomic(id, place, order, false, |_| Some(value)).map(drop)
    }

    pub fn compare_and_swap(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        [expected, new]: [u64; 2],
    ) -> Result<u64> {
        let expected = expected & mask(8 * place.1 as u32);
        self.atomic(id, place, order, true, |old| (old == expected).then_some(new))
    }

    pub fn update(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        mut update: Update,
        value: u64,
    ) -> Result<u64> {
        // The adder in front of global memory has no subnormal floats.
        if let Update::Float(unit @ Unit { format: F32, .. }, _) = &mut update {
            unit.flush = place.0 >> 32 >= crate::program::window::OBJECTS;
        }
        self.atomic(id, place, order, true, |old| {
            Some(update.apply(old, value, 8 * place.1 as u32))
        })
    }

    pub fn fence(&mut self, id: ThreadId, order: Order) {
        let (thread, scopes) = (&mut self.threads[id], ..=order.scope as usize);
        if order.acquire {
            for seen in thread.seen[scopes].iter_mut().filter_map(Option::take) {
                thread.view.acquire(&seen, &mut self.memo);
            }
        }
        if order.release {
            thread.fenced[scopes].fill(Some(thread.view.publish()));
        }
    }

    pub fn proxy_fence(&mut self, id: ThreadId, channels: &[Channel]) {
        for &channel in channels {
            self.threads[id].view.fence(channel, &mut self.memo);
        }
        self.event(id, EventKind::Fence, |_| "fences the async proxy".into());
        self.give_way(id);
    }
}
