//! The history of bytes that several threads use with no order between them: readers side by
//! side, atomics, and writers of one value.

use super::{
    Agent, Kind, Record,
    access::{Judge, Unordered},
    record::Records,
};
use std::ops::Range;

/// A set keeps so many accesses of clusters that have ended.
const RETIRED_KEPT: usize = 4;

#[derive(Clone, Default)]
pub struct Set {
    pub records: Vec<Records>,
    /// How long it was after it was last tidied.
    tidy: usize,
}

#[derive(Clone, Default)]
pub struct Crowd {
    pub reads: Set,
    atomic_reads: Set,
    pub atomic_writes: Set,
    /// Wrote the same bytes as the last write, unordered with it.
    pub twins: Set,
    /// The last atomic write with a narrow scope.
    narrow: Option<(Record, Range<Agent>)>,
}

impl Set {
    pub fn add(&mut self, new: Records, judge: Judge<'_>) {
        match self.records.last_mut() {
            Some(last) if last.first == new.first => return last.lanes |= new.lanes,
            Some(last) if (last.first.who, last.lanes) == (new.first.who, new.lanes) => {
                return *last = new;
            }
            _ => {}
        }
        if self.records.len() >= 2 * self.tidy.max(4) {
            self.tidy_up(judge);
        }
        self.records.push(new);
    }

    /// Drops what a later access stands for.
    fn tidy_up(&mut self, judge: Judge<'_>) {
        let mut retired = 0;
        self.records.retain(|one| {
            let has_ended = one.first.agent(judge.access.async_accesses) < judge.access.first_live;
            retired += usize::from(has_ended);
            !(has_ended && retired > RETIRED_KEPT || judge.stands_for(*one))
        });
        self.records.sort_unstable_by_key(|one| (one.first.who, !one.first.epoch, !one.first.step));
        for warp in self.records.chunk_by_mut(|a, b| a.first.who == b.first.who) {
            let mut later = 0;
            for one in warp {
                (one.lanes, later) = (one.lanes & !later, one.lanes | later);
            }
        }
        self.records.retain(Records::exist);
        self.tidy = self.records.len();
    }
}

impl Crowd {
    pub fn bytes(&self) -> usize {
        let sets = [&self.reads, &self.atomic_reads, &self.atomic_writes, &self.twins];
        let records: usize = sets.iter().map(|set| set.records.capacity()).sum();
        size_of::<Self>() + records * size_of::<Records>()
    }

    /// `written` is what the access lacks of the last write.
    pub fn unordered_write(
        &self,
        written: Option<Unordered>,
        judge: Judge<'_>,
    ) -> Option<Unordered> {
        let twins = &self.twins.records;
        match judge.access.kind.writes() {
            true => written.or_else(|| judge.first_unordered(twins, Kind::Write)),
            // Whichever of the twins it follows, it reads the same.
            false => written.filter(|_| {
                let mut all = twins.iter().flat_map(|twins| twins.each());
                all.all(|twin| judge.lack(twin, Kind::Write).is_some())
            }),
        }
    }

    /// Among its reads and its atomics.
    pub fn unordered(&self, judge: Judge<'_>) -> Option<Unordered> {
        let access = judge.access;
        let (writes, plain) = (access.kind.writes(), !access.kind.is_atomic());
        let among = |set: &Set, kind, applies: bool| {
            applies.then(|| judge.first_unordered(&set.records, kind)).flatten()
        };
        let out_of_scope = || {
            let theirs = self.narrow.as_ref().filter(|(_, it)| !it.contains(&access.view.agent()));
            let ours = self.atomic_writes.records.last().filter(|last| {
                let agent = last.first.agent(access.async_accesses);
                access.scope.as_ref().is_some_and(|scope| !scope.contains(&agent))
            });
            let earlier = theirs.map(|(record, _)| Records::of(*record)).or(ours.copied())?;
            judge.first_unordered(&[earlier], Kind::AtomicWrite)
        };
        among(&self.reads, Kind::Read, writes)
            .or_else(|| among(&self.atomic_writes, Kind::AtomicWrite, plain))
            .or_else(|| among(&self.atomic_reads, Kind::AtomicRead, writes && plain))
            .or_else(out_of_scope)
    }

    pub fn add_atomic(&mut self, judge: Judge<'_>) {
        let (access, own) = (judge.access, judge.records());
        if !access.kind.writes() {
            return self.atomic_reads.add(own, judge);
        }
        if access.takes_ticket {
            // They precede it in observation order, and so precede all that follows it.
            self.atomic_writes.records.retain(|one| one.first.is_async());
        }
        self.narrow = access.scope.clone().map(|scope| (own.record(), scope));
        self.atomic_writes.add(own, judge);
    }
}
