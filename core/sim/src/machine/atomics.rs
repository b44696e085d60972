//! Atomic operations, and the order that they give.

use super::{Group, Machine, State, ThreadId, memory::Spans, warp::lane_of, watch::Accessor};
use crate::{
    bits::mask,
    order::{Order, Scope},
    program::{Atomic, AtomicKind, Effect},
    race::{Kind, Pool},
    span::{Location, Span},
    stop::Result,
};
use std::collections::hash_map::Entry;

/// What a hash table takes for one pool, and for a table of pools.
const POOL_BYTES: usize = 3 * size_of::<(u64, u64, Pool)>();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Store,
    /// `red`, which goes on with a release sequence and acquires nothing from it.
    Reduction,
    /// A load, or an update that returns the old value.
    Read,
}

impl Machine<'_> {
    fn end_release_sequence(&mut self, location: Location) {
        if let Some(pools) = self.released.remove(&location) {
            self.release_memory((1 + pools.len()) * POOL_BYTES);
        }
    }

    /// Of the words that a plain store writes.
    pub(super) fn end_release_sequences(&mut self, span: &Span) {
        for offset in span.bytes().step_by(4) {
            self.end_release_sequence(Location { offset, ..span.location() });
        }
    }

    /// Frees what a cluster that has ended released to its own threads alone.
    pub(super) fn drop_pools(&mut self, cluster: usize) {
        for (location, key) in std::mem::take(&mut self.clusters[cluster].pools) {
            let Some(pools) = self.released.get_mut(&location) else { continue };
            let (was_there, is_last) = (pools.remove(&key).is_some(), pools.is_empty());
            self.release_memory(if was_there { POOL_BYTES } else { 0 });
            if is_last {
                self.end_release_sequence(location);
            }
        }
    }

    fn take_released(&mut self, id: ThreadId, location: Location, order: Order) {
        for scope in order.scope.and_below() {
            let key = (scope as usize, self.agents_in(id, scope).start);
            let pool = self.released.get(&location).and_then(|pools| pools.get(&key));
            if let Some(clock) = pool.map(|pool| pool.clock.clone()) {
                self.observe(id, &clock, scope, order.acquire);
            }
        }
    }

    fn release_through(&mut self, id: ThreadId, location: Location, order: Order) {
        for scope in order.scope.and_below() {
            let given = match order.release {
                true => Some(self.view(id)),
                false => self.threads[id].fenced(scope).cloned(),
            };
            let Some(given) = given else { continue };
            let (key, cluster) =
                ((scope as usize, self.agents_in(id, scope).start), self.block_of(id).cluster);
            let cluster = &mut self.clusters[cluster];
            cluster.has_released |= scope == Scope::Gpu;
            let pools = self.released.entry(location);
            self.used_memory += if matches!(pools, Entry::Vacant(_)) { POOL_BYTES } else { 0 };
            let pool = pools.or_default().entry(key);
            if let Entry::Vacant(_) = pool {
                self.used_memory += POOL_BYTES;
                if scope != Scope::Gpu {
                    cluster.pools.insert((location, key));
                }
            }
            pool.or_default().add(&given);
        }
    }

    /// Returns the old value. `change` gives the new one, or `None` only to read.
    fn atomic(
        &mut self,
        id: ThreadId,
        (address, size): (u64, usize),
        order: Order,
        role: Role,
        change: impl FnOnce(u128) -> Option<u128>,
    ) -> Result<u128> {
        let (location, mut old) = (self.locate_aligned(id, address, size, size)?, [0; 16]);
        old[..size].copy_from_slice(self.bytes(id, location, size));
        let new = change(u128::from_le_bytes(old)).map(u128::to_le_bytes);
        if !location.is_local() {
            let reads = role == Role::Read;
            // An acquire orders the access itself, too, after what was released.
            if reads {
                self.take_released(id, location, order);
            }
            let kind = if new.is_some() { Kind::AtomicWrite } else { Kind::AtomicRead };
            let scope = (order.scope != Scope::Gpu).then(|| self.agents_in(id, order.scope));
            let releases = order.release || self.threads[id].fenced(order.scope).is_some();
            let accessor =
                Accessor { scope, takes_ticket: reads && releases, ..Accessor::default() };
            self.watch_one(id, location, size, kind, accessor)?;
            if role == Role::Store {
                self.end_release_sequence(location);
            }
            if new.is_some() {
                self.release_through(id, location, order);
                self.is_entangled |= self.block_at(location).is_none();
            }
            if new.is_some_and(|new| new[..size] != old[..size]) {
                self.changes += 1;
            } else if reads
                && self.threads[id].last_idle.replace(self.changes) == Some(self.changes)
                && self.state(id) == State::Running
            {
                self.set_state(lane_of(id), State::Spinning(address));
            }
        }
        if let Some(new) = new {
            self.bytes_mut(id, location, size).copy_from_slice(&new[..size]);
        }
        Ok(u128::from_le_bytes(old))
    }

    pub(super) fn atomic_load(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
    ) -> Result<u64> {
        self.atomic(id, place, order, Role::Read, |_| None).map(|old| old as u64)
    }

    pub(super) fn atomic_store(
        &mut self,
        id: ThreadId,
        place: (u64, usize),
        order: Order,
        value: u64,
    ) -> Result {
        self.atomic(id, place, order, Role::Store, |_| Some(value.into())).map(drop)
    }

    /// Holds the whole of each lane's vector to its place and its alignment.
    pub(super) fn check_atomics(
        &mut self,
        group: Group,
        atomic: Atomic,
        effect: &Effect,
    ) -> Result {
        let size = match atomic.kind {
            AtomicKind::CompareAndSwap => atomic.size,
            _ => atomic.size * (effect.inputs.len() - 1),
        };
        let alignment = if matches!(atomic.kind, AtomicKind::Update(_)) {
            size.next_power_of_two()
        } else {
            atomic.size
        };
        let mut spans = Spans::new();
        self.locate_all(group, self.row(group, effect.inputs[0]), size, alignment, &mut spans)?;
        self.count(group.warp, &spans);
        Ok(())
    }

    pub(super) fn act_atomically(
        &mut self,
        id: ThreadId,
        Atomic { kind, size, order }: Atomic,
        inputs: &[u64],
        outputs: &mut [u64],
    ) -> Result {
        let (address, operands, bits) = (inputs[0], &inputs[1..], 8 * size as u32);
        let update = match kind {
            AtomicKind::Update(update) => update.at(address),
            AtomicKind::Loop(update) => update,
            AtomicKind::CompareAndSwap => {
                let joined = |words: &[u64]| {
                    words
                        .iter()
                        .rev()
                        .fold(0, |all, word| all << 64 | u128::from(word & mask(bits)))
                };
                let (expected, new) = operands.split_at(operands.len() / 2);
                let swap = |old| (old == joined(expected)).then(|| joined(new));
                let old = self.atomic(id, (address, size), order, Role::Read, swap)?;
                outputs.iter_mut().zip([old, old >> 64]).for_each(|(to, word)| *to = word as u64);
                return Ok(());
            }
        };
        let role = if outputs.is_empty() { Role::Reduction } else { Role::Read };
        for (at, &value) in operands.iter().enumerate() {
            let change = |old: u128| Some(update.apply(old as u64, value, bits).into());
            let old = self.atomic(id, (address + (at * size) as u64, size), order, role, change)?;
            outputs.get_mut(at).into_iter().for_each(|to| *to = old as u64);
        }
        Ok(())
    }
}
