//! Who did something, where and when.

use super::{Agent, AsyncAccess, Stamp, Witness};
use crate::lanes::{self, Lanes, WARP};

/// Set in [`Record::who`] for the reads or the writes of an asynchronous operation.
const ASYNC: u32 = 1 << 31;
const LANE: u32 = WARP as u32 - 1;
/// So many fit into a record.
pub const MOST_ASYNC_ACCESSES: usize = ASYNC as usize / WARP;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Record {
    /// An agent, or an asynchronous access. The low bits of either are a lane.
    pub(super) who: u32,
    /// That of the thread, also for an operation that it issues. 0 where there was no access.
    pub(super) epoch: u32,
    /// The operation, with the calls that led to it.
    pub point: u32,
    pub step: u32,
}

/// One thing that several lanes of a warp did at once.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Records {
    /// As lane 0 would have it.
    pub first: Record,
    pub lanes: Lanes,
}

impl Record {
    pub fn by_thread(stamp: Stamp, point: u32, step: u64) -> Self {
        let step = step.try_into().unwrap_or(u32::MAX);
        Self { who: stamp.agent, epoch: stamp.epoch, point, step }
    }

    /// For the same lane, place and step.
    pub fn of_async_access(self, async_access: usize) -> Self {
        Self { who: ASYNC | (async_access * WARP) as u32 | self.who & LANE, ..self }
    }

    pub fn in_lane(self, lane: usize) -> Self {
        Self { who: self.who & !LANE | lane as u32, ..self }
    }

    /// The same for all that one thread, or one lane's part of an operation, does.
    pub fn author(&self) -> u32 {
        self.who
    }

    pub fn lane(&self) -> usize {
        (self.who & LANE) as usize
    }

    pub fn is_async(&self) -> bool {
        self.who & ASYNC != 0
    }

    pub fn async_access<'s>(&self, async_accesses: &'s [AsyncAccess]) -> Option<&'s AsyncAccess> {
        self.is_async().then(|| &async_accesses[(self.who & !ASYNC) as usize / WARP])
    }

    /// The thread that made it, or that issued its operation.
    pub fn agent(&self, async_accesses: &[AsyncAccess]) -> Agent {
        self.async_access(async_accesses).map_or(self.who, |it| it.issuer | self.who & LANE)
    }

    /// Whether its own stamp is `known`, or else a witness of its operation.
    pub fn is_over(&self, async_accesses: &[AsyncAccess], known: impl Fn(Stamp) -> bool) -> bool {
        let Some(async_access) = self.async_access(async_accesses) else {
            return known(Stamp { agent: self.who, epoch: self.epoch });
        };
        let own = async_access.witnesses.iter().filter(|(lanes, _)| lanes >> self.lane() & 1 == 1);
        own.into_iter().any(|&(_, witness)| match witness {
            Witness::Stamp(stamp) => known(stamp),
            Witness::Issuer(epoch) => known(Stamp { agent: self.agent(async_accesses), epoch }),
            Witness::AnyLane(epoch) => (0..WARP as u32)
                .any(|lane| known(Stamp { agent: async_access.issuer | lane, epoch })),
        })
    }
}

impl Records {
    pub fn of(record: Record) -> Self {
        Self { first: record.in_lane(0), lanes: 1 << record.lane() }
    }

    pub fn exist(&self) -> bool {
        self.lanes != 0
    }

    pub fn each(self) -> impl Iterator<Item = Self> {
        lanes::each(self.lanes).map(move |lane| Self { lanes: 1 << lane, ..self })
    }

    /// That of the lowest lane.
    pub fn record(&self) -> Record {
        self.first.in_lane(lanes::first(self.lanes))
    }

    /// As [`Record::is_over`], for all lanes. `known` gives the known lanes of a stamp's warp.
    #[inline]
    pub fn are_over(&self, async_accesses: &[AsyncAccess], known: impl Fn(Stamp) -> Lanes) -> bool {
        let Some(async_access) = self.first.async_access(async_accesses) else {
            return self.lanes & !known(Stamp { agent: self.first.who, epoch: self.first.epoch })
                == 0;
        };
        let mut left = self.lanes;
        for &(lanes, witness) in &async_access.witnesses {
            left &= !match witness {
                _ if lanes & left == 0 => 0,
                Witness::Stamp(stamp) if known(stamp) & stamp.lane() != 0 => lanes,
                Witness::AnyLane(epoch)
                    if known(Stamp { agent: async_access.issuer, epoch }) != 0 =>
                {
                    lanes
                }
                Witness::Stamp(_) | Witness::AnyLane(_) => 0,
                Witness::Issuer(epoch) => {
                    lanes & known(Stamp { agent: async_access.issuer, epoch })
                }
            };
        }
        left == 0
    }
}
