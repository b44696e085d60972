//! Atomic operations, and the order that they give.

use super::{Location, Machine, Order, Scope, State, ThreadId, memory::Accessor};
use crate::{
    address::window,
    float::{Arithmetic, F32, Unit},
    program::{little_endian, mask, signed},
    race::{Agent, Kind, Pool},
    stop::Result,
};
use std::collections::HashMap;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Store,
    /// `red`, which goes on with a release sequence and acquires nothing from it.
    Reduction,
    /// A load, or an update that returns the old value.
    Read,
}

impl Update {
    /// As one instruction does it there: the adder in front of it has no subnormal floats.
    pub fn in_global_memory(self) -> Self {
        match self {
            Self::Float(unit @ Unit { format: F32, .. }, operation) => {
                Self::Float(Unit { flush: true, ..unit }, operation)
            }
            _ => self,
        }
    }

    /// As one instruction does it at a generic address.
    pub fn at(self, address: u64) -> Self {
        if address >> 32 >= window::OBJECTS { self.in_global_memory() } else { self }
    }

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
    pub(super) fn end_release_sequence(&mut self, location: Location) {
        if !self.released.is_empty() {
            self.released.remove(&location);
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
        for scope in order.scope.and_below() {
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
        role: Role,
        change: impl FnOnce(u64) -> Option<u64>,
    ) -> Result<u64> {
        let location = self.locate_aligned(id, address, size, size)?;
        let old = little_endian(self.bytes(id, location, size));
        let new = change(old).map(|new| new & mask(8 * size as u32));
        if !location.is_local() {
            let reads = role == Role::Read;
            // An acquire orders the access itself, too, after what was released.
            if reads && order.acquire {
                self.synchronise(id, location, order, true, false);
            }
            let kind = if new.is_some() { Kind::AtomicWrite } else { Kind::AtomicRead };
            let scope = (order.scope != Scope::Gpu).then(|| self.agents_in(id, order.scope));
            let releases = order.release || self.threads[id].fenced[order.scope as usize].is_some();
            let accessor =
                Accessor { scope, takes_ticket: reads && releases, ..Accessor::default() };
            self.watch(id, location, size, kind, accessor)?;
            if role == Role::Store {
                self.end_release_sequence(location);
            }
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

    pub fn atomic_load(&mut self, id: ThreadId, place: (u64, usize), order: Order) -> Result<u64> {
        self.atomic(id, place, order, Role::Read, |_| None)
    }

    pub fn atomic_store(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        value: u64,
    ) -> Result {
        self.atomic(id, place, order, Role::Store, |_| Some(value)).map(drop)
    }

    pub fn compare_and_swap(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        [expected, new]: [u64; 2],
    ) -> Result<u64> {
        let expected = expected & mask(8 * place.1 as u32);
        self.atomic(id, place, order, Role::Read, |old| (old == expected).then_some(new))
    }

    /// `returns` is false for `red`.
    pub fn update(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        (update, value): (Update, u64),
        returns: bool,
    ) -> Result<u64> {
        let role = if returns { Role::Read } else { Role::Reduction };
        self.atomic(id, place, order, role, |old| {
            Some(update.apply(old, value, 8 * place.1 as u32))
        })
    }
}
