//! Atomic operations, and the order that they give.

use super::{Location, Machine, State, ThreadId, memory::Accessor};
use crate::{
    bits::{little_endian, mask},
    order::{Order, Scope},
    race::Kind,
    stop::Result,
    update::Update,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Store,
    /// `red`, which goes on with a release sequence and acquires nothing from it.
    Reduction,
    /// A load, or an update that returns the old value.
    Read,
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
