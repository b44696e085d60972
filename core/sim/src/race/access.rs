//! One access to memory, and what must be known of an earlier one for the two to be in order.

use super::{Agent, AsyncAccess, Channel, Memory, Stamp, View};
use std::ops::Range;

/// Set in [`Record::who`] for the reads or the writes of an asynchronous operation.
const ASYNC: u32 = 1 << 31;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
}

/// Who did something, where and when.
#[derive(Debug, Clone, Copy, Default)]
pub struct Record {
    pub(super) who: u32,
    /// 0 where there was no access.
    pub(super) epoch: u32,
    pub pc: u32,
    pub step: u32,
}

/// A new access.
pub struct Access<'a> {
    pub kind: Kind,
    pub record: Record,
    pub view: &'a View,
    pub async_accesses: &'a [AsyncAccess],
    /// The threads of the block whose shared memory it goes to.
    pub owners: Option<Range<Agent>>,
    pub uses_async_proxy: bool,
    /// It writes the bytes that are there already.
    pub unchanged: bool,
    /// It draws a ticket: an update that releases, and reads what earlier atomics left.
    pub takes_ticket: bool,
    /// The agents that it is atomic with, if not all.
    pub scope: Option<Range<Agent>>,
    /// Agents below this belong to clusters that have ended.
    pub first_live: Agent,
}

/// Why an earlier access is not in order with a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lack {
    /// Nothing says that it is over.
    Order,
    /// It is over, and what says so does not publish its write.
    Publication,
    ProxyFence,
}

impl Kind {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::AtomicWrite)
    }
}

impl Record {
    pub fn by_thread(stamp: Stamp, pc: usize, step: u64) -> Self {
        let step = step.try_into().unwrap_or(u32::MAX);
        Self { who: stamp.agent, epoch: stamp.epoch, pc: pc as u32, step }
    }

    pub fn by_async_access(async_access: usize, pc: usize, step: u64) -> Self {
        Self::by_thread(Stamp { agent: async_access as u32 | ASYNC, epoch: 1 }, pc, step)
    }

    pub(super) fn exists(&self) -> bool {
        self.epoch != 0
    }

    pub fn is_async(&self) -> bool {
        self.who & ASYNC != 0
    }

    pub fn async_access<'s>(&self, async_accesses: &'s [AsyncAccess]) -> Option<&'s AsyncAccess> {
        self.is_async().then(|| &async_accesses[(self.who & !ASYNC) as usize])
    }

    /// The thread that made it, or that issued its operation.
    pub fn agent(&self, async_accesses: &[AsyncAccess]) -> Agent {
        self.async_access(async_accesses).map_or(self.who, |async_access| async_access.issuer)
    }

    /// Whether its own stamp is `known`, or else a witness of its operation.
    pub fn is_over(&self, async_accesses: &[AsyncAccess], known: impl Fn(Stamp) -> bool) -> bool {
        match self.async_access(async_accesses) {
            Some(async_access) => async_access.witnesses.iter().any(|&stamp| known(stamp)),
            None => known(Stamp { agent: self.who, epoch: self.epoch }),
        }
    }
}

impl Access<'_> {
    fn knows(&self, earlier: &Record, channel: Channel) -> bool {
        earlier.is_over(self.async_accesses, |stamp| self.view.knows(stamp, channel))
    }

    fn memory_of(&self, earlier: &Record) -> Memory {
        match &self.owners {
            None => Memory::Global,
            Some(owners) if owners.contains(&earlier.agent(self.async_accesses)) => {
                Memory::OwnShared
            }
            Some(_) => Memory::PeerShared,
        }
    }

    fn is_trivially_after(&self, earlier: &Record) -> bool {
        earlier.who == self.record.who || !earlier.exists()
    }

    /// Whether the earlier access happens before, proxies aside.
    pub(super) fn sees(&self, earlier: &Record) -> bool {
        self.is_trivially_after(earlier)
            || self.knows(earlier, Channel::Visible(self.memory_of(earlier)))
    }

    /// Whether all that is in order with this access is so with the earlier one of its kind.
    pub(super) fn stands_for(&self, earlier: &Record) -> bool {
        let outlives = self.record.is_async() && earlier.exists() && !earlier.is_async();
        self.sees(earlier) && (!outlives || self.knows(earlier, Channel::Drained))
    }

    /// `None` if the two are in order.
    pub(super) fn lack(&self, earlier: &Record, kind: Kind) -> Option<Lack> {
        if self.is_trivially_after(earlier) {
            return None;
        }
        if !self.knows(earlier, Channel::Executed) {
            return Some(Lack::Order);
        }
        let (memory, async_access) =
            (self.memory_of(earlier), earlier.async_access(self.async_accesses));
        let is_fenced = || self.knows(earlier, Channel::Fenced(memory));
        if !kind.writes() {
            let may_be_pending = self.uses_async_proxy
                && async_access.is_none()
                && !self.knows(earlier, Channel::Drained)
                && !is_fenced();
            return may_be_pending.then_some(Lack::ProxyFence);
        }
        let crosses_proxies = self.uses_async_proxy
            && async_access.is_none_or(|async_access| !async_access.operation.uses_async_proxy());
        // Bytes that have landed can be overwritten by one who does not see them.
        let has_landed = if crosses_proxies { is_fenced() } else { async_access.is_some() };
        if has_landed && self.kind == Kind::Write {
            None
        } else if !self.knows(earlier, Channel::Visible(memory)) {
            Some(Lack::Publication)
        } else {
            (crosses_proxies && !has_landed).then_some(Lack::ProxyFence)
        }
    }
}
