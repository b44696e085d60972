//! One access of a warp, and what must be known of an earlier one for the two to be in order.

use super::{
    Agent, AsyncAccess, Channel, Clock, Memory, Operation, Record, Stamp, View, record::Records,
};
use crate::lanes::{Lanes, WARP};
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

/// A new access, by lanes that have one view.
pub struct Access<'a> {
    pub kind: Kind,
    /// As lane 0 would have it.
    pub record: Record,
    pub lanes: Lanes,
    pub view: &'a View,
    pub async_accesses: &'a [AsyncAccess],
    /// The threads of the block whose shared memory it goes to.
    pub owners: Option<Range<Agent>>,
    pub uses_async_proxy: bool,
    /// For an access of `tcgen05`.
    pub pipelined: Option<Pipelined<'a>>,
    /// It has no proxies and no scopes: what is over there is visible.
    pub is_to_tensor_memory: bool,
    /// The memory holds nothing of use until it is written.
    pub needs_write: bool,
    /// It draws a ticket: an update that releases, and reads what earlier atomics left.
    pub takes_ticket: bool,
    /// The agents that it is atomic with, if not all.
    pub scope: Option<Range<Agent>>,
    /// Agents below this belong to clusters that have ended.
    pub first_live: Agent,
    /// For each warp: whether its cluster has ended and released nothing, so that no later access
    /// can be in order with its own.
    pub sealed: &'a [bool],
}

/// Which operations a `tcgen05` operation follows with no wait.
#[derive(Clone, Copy)]
pub enum Pipelined<'a> {
    /// The loads and stores of the warp with this lane 0.
    InWarp(Agent),
    /// Those whose witnesses this clock has.
    InPipe(&'a Clock),
    /// The same, but for what an `mma` writes: a product is not in time to be the next one's A.
    AsFactor(&'a Clock),
}

/// Holds an access against earlier ones.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub access: &'a Access<'a>,
    /// The one lane that asks. With none, an answer holds for every lane of the access.
    pub own: Lanes,
}

/// Why an earlier access is not in order with a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    /// Nothing says that it is over.
    Order,
    /// The same, of a `tcgen05` operation that is known to have been issued.
    Completion,
    /// It is over, and what says so does not publish its write.
    Publication,
    ProxyFence,
}

impl Kind {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::AtomicWrite)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Self::AtomicRead | Self::AtomicWrite)
    }
}

impl Access<'_> {
    pub(super) fn is_sealed(&self, earlier: Records) -> bool {
        let warp = earlier.first.agent(self.async_accesses) as usize / WARP;
        earlier.exist() && self.sealed.get(warp) == Some(&true)
    }

    fn memory_of(&self, earlier: Records) -> Memory {
        match &self.owners {
            None => Memory::Global,
            Some(owners) if owners.contains(&earlier.first.agent(self.async_accesses)) => {
                Memory::OwnShared
            }
            Some(_) => Memory::PeerShared,
        }
    }
}

impl Judge<'_> {
    pub fn records(&self) -> Records {
        Records { first: self.access.record, lanes: self.own }
    }

    fn knows(&self, earlier: Records, channel: Channel) -> bool {
        let Access { view, async_accesses, .. } = self.access;
        earlier.are_over(async_accesses, |stamp| view.known_lanes(stamp, channel, self.own))
    }

    fn is_behind_in_pipe(&self, earlier: Records, kind: Kind) -> bool {
        let all = self.access.async_accesses;
        let Some((pipelined, theirs)) = self.access.pipelined.zip(earlier.first.async_access(all))
        else {
            return false;
        };
        match pipelined {
            Pipelined::InWarp(warp) => theirs.operation.moves_cells() && theirs.issuer == warp,
            Pipelined::AsFactor(_)
                if kind.writes() && theirs.operation == Operation::Tcgen05Mma =>
            {
                false
            }
            Pipelined::InPipe(clock) | Pipelined::AsFactor(clock) => {
                earlier.are_over(all, |stamp| clock.known_lanes(stamp, Channel::Executed))
            }
        }
    }

    /// Whether another lane of the warp has issued the same store in bulk, as all do in CUTLASS.
    fn repeats_store(&self, earlier: Records) -> bool {
        let Access { record, lanes, async_accesses, .. } = *self.access;
        let both =
            record.async_access(async_accesses).zip(earlier.first.async_access(async_accesses));
        both.is_some_and(|(ours, theirs)| {
            (ours.issuer, ours.route, record.point)
                == (theirs.issuer, theirs.route, earlier.first.point)
                && ours.route.is_some()
                && lanes & earlier.lanes == 0
        })
    }

    /// For earlier accesses that are not known to be over.
    fn lack_of_order(&self, earlier: Records) -> Lack {
        let theirs = earlier.first.async_access(self.access.async_accesses);
        let is_issued = theirs.filter(|it| it.operation.is_tcgen05()).is_some_and(|it| {
            let issue = Stamp { agent: it.issuer, epoch: earlier.first.epoch };
            self.access.view.known_lanes(issue, Channel::Executed, self.own) & earlier.lanes != 0
        });
        if is_issued { Lack::Completion } else { Lack::Order }
    }

    /// Without what the one who asks did itself. `None` if that leaves nothing.
    pub fn foreign(&self, mut earlier: Records) -> Option<Records> {
        if earlier.first.who == self.access.record.who {
            earlier.lanes &= !self.own;
        }
        earlier.exist().then_some(earlier)
    }

    /// Whether the earlier accesses happen before, proxies aside.
    pub fn sees(&self, earlier: Records) -> bool {
        self.foreign(earlier).is_none_or(|it| {
            // No lane knows what another does at the same time.
            it.first != self.access.record
                && self.knows(it, Channel::Visible(self.access.memory_of(it)))
        })
    }

    /// Whether all that is in order with this access is so with the earlier ones of its kind.
    pub fn stands_for(&self, earlier: Records) -> bool {
        let outlives =
            self.access.record.is_async() && earlier.exist() && !earlier.first.is_async();
        self.sees(earlier) && (!outlives || self.knows(earlier, Channel::Drained))
            || self.is_behind_in_pipe(earlier, Kind::Read)
    }

    /// `None` if it is in order with all of them. For several lanes it may find a lack that no
    /// single one has.
    pub fn lack(&self, earlier: Records, kind: Kind) -> Option<Lack> {
        let (earlier, access) = (self.foreign(earlier)?, self.access);
        // The usual case takes one look at the clock.
        let plain_need = if kind.writes() {
            Channel::Visible(access.memory_of(earlier))
        } else {
            Channel::Executed
        };
        if !access.uses_async_proxy && self.knows(earlier, plain_need) {
            return None;
        }
        if self.is_behind_in_pipe(earlier, kind) || self.repeats_store(earlier) {
            return None;
        }
        if !self.knows(earlier, Channel::Executed) {
            return Some(self.lack_of_order(earlier));
        }
        if access.is_to_tensor_memory {
            return None;
        }
        let (memory, async_access) =
            (access.memory_of(earlier), earlier.first.async_access(access.async_accesses));
        let is_fenced = || self.knows(earlier, Channel::Fenced(memory));
        if !kind.writes() {
            let may_be_pending = access.uses_async_proxy
                && async_access.is_none()
                && !self.knows(earlier, Channel::Drained)
                && !is_fenced();
            return may_be_pending.then_some(Lack::ProxyFence);
        }
        let crosses_proxies = access.uses_async_proxy
            && async_access.is_none_or(|async_access| !async_access.operation.uses_async_proxy());
        // Bytes that have landed can be overwritten by one who does not see them. The tensor core
        // of their own SM sees them too, whichever block of the pair has issued.
        let has_landed = if crosses_proxies { is_fenced() } else { async_access.is_some() };
        if has_landed && (access.kind == Kind::Write || access.pipelined.is_some()) {
            None
        } else if !self.knows(earlier, Channel::Visible(memory)) {
            Some(Lack::Publication)
        } else {
            (crosses_proxies && !has_landed).then_some(Lack::ProxyFence)
        }
    }

    /// The first of these that it is not in order with.
    pub fn first_unordered(&self, earlier: &[Records], kind: Kind) -> Option<Unordered> {
        let suspects = earlier.iter().filter(|all| self.lack(**all, kind).is_some());
        suspects.flat_map(|all| all.each()).find_map(|one| {
            Some(Unordered { earlier: one.record(), kind, lack: self.lack(one, kind)? })
        })
    }
}

/// An earlier access that nothing orders before the new one.
#[derive(Debug, Clone, Copy)]
pub struct Unordered {
    pub earlier: Record,
    pub kind: Kind,
    pub lack: Lack,
}
