//! The groups in which threads wait for their asynchronous operations.

use super::{Group, Machine, ThreadId, copies::AsyncCopy, warp::Warp};
use crate::{
    lanes::{ALL_LANES, Lanes, PerLane, WARP},
    program::Queue,
    race::{Operation, Witness},
    stop::Result,
    timeline::EventKind,
};
use std::collections::VecDeque;

/// An operation, by the index of its reads. That of its writes is the next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Issued {
    number: usize,
    lanes: Lanes,
    /// How many groups had been committed before it.
    group: u64,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Groups {
    /// The operations that have not been waited for, oldest first.
    pending: VecDeque<Issued>,
    committed: u64,
    /// How many of those are known to have read their sources.
    read: usize,
}

/// Those of one warp.
#[derive(Default)]
pub struct Queues {
    /// One for each [`Queue`].
    groups: [PerLane<Groups>; 3],
    /// Every `cp.async` so far, with its lanes.
    copies: Vec<(usize, Lanes)>,
}

impl Queues {
    pub fn oldest_wgmma(&self) -> Option<usize> {
        self.groups[Queue::Wgmma as usize].of(0).pending.front().map(|oldest| oldest.number)
    }
}

impl Groups {
    /// Takes what is in all groups but the last `left`, and has not been waited for in this way.
    fn take(&mut self, left: u64, reads_only: bool) -> impl Iterator<Item = Issued> {
        let end = self.committed.saturating_sub(left);
        let done = self.pending.partition_point(|issued| issued.group < end);
        let first = if reads_only { self.read.min(done) } else { 0 };
        let taken: Vec<_> = self.pending.range(first..done).copied().collect();
        if reads_only {
            self.read = self.read.max(done);
        } else {
            self.pending.drain(..done);
            self.read = self.read.saturating_sub(done);
        }
        taken.into_iter()
    }
}

impl Machine<'_> {
    pub(super) fn join_group(&mut self, group: Group, queue: Queue, number: usize) -> Result {
        let (queues, lanes) = (&mut self.warps[group.warp].queues, group.lanes);
        queues.copies.extend((queue == Queue::Copy).then_some((number, lanes)));
        let join = |_, groups: &mut Groups| {
            groups.pending.push_back(Issued { number, lanes, group: groups.committed });
        };
        // Lanes that agree can stay so, for the operation names its own.
        queues.groups[queue as usize].update(lanes, 0, join);
        if queue == Queue::Wgmma && self.threads[group.first()].index.is_multiple_of(128) {
            self.start_work(group, number, || "a wgmma".into());
        }
        self.allocate(size_of::<Issued>())
    }

    pub(super) fn commit(&mut self, group: Group, queue: Queue) {
        let (Warp { queues, live, .. }, mut filled) = (&mut self.warps[group.warp], 0);
        let all = &mut queues.groups[queue as usize];
        all.update(group.lanes, *live, |lanes, groups| {
            let open = groups.pending.iter().rev().take_while(|it| it.group == groups.committed);
            filled |= open.fold(0, |all, issued| all | issued.lanes) & lanes;
            groups.committed += 1;
        });
        all.rejoin(*live, Groups::eq);
        if filled != 0 {
            self.warp_event(group.only(filled), EventKind::Group, |_| "commits a group".into());
            self.give_way();
        }
    }

    /// Waits until at most `left` committed groups are pending.
    pub(super) fn wait_for_groups(
        &mut self,
        group: Group,
        queue: Queue,
        left: u64,
        reads_only: bool,
    ) -> Result {
        let (Warp { queues, live, views, .. }, mut done) =
            (&mut self.warps[group.warp], Vec::new());
        queues.groups[queue as usize].update(group.lanes, *live, |lanes, groups| {
            let own = groups.take(left, reads_only).map(|it| (it.number, it.lanes & lanes));
            done.extend(own.filter(|(_, lanes)| *lanes != 0));
        });
        let now = views.now(group.first() % WARP);
        for &(number, lanes) in &done {
            self.land(number)?;
            self.end_work(|work| work.number == number);
            match queue {
                Queue::Wgmma => self.witness(number, reads_only, ALL_LANES, Witness::Stamp(now)),
                _ => self.witness(number, reads_only, lanes, Witness::Issuer(now.epoch)),
            }
        }
        let waiters = done.iter().fold(0, |all, (_, lanes)| all | lanes);
        if waiters != 0 {
            let what = if reads_only { "have read their sources" } else { "are complete" };
            self.warp_event(group.only(waiters), EventKind::Group, |_| {
                format!("waits until all but {left} groups {what}")
            });
            self.give_way();
        }
        Ok(())
    }

    /// `cp.async.mbarrier.arrive`: an arrival once the thread's `cp.async`s so far have landed.
    pub(super) fn arrive_after_copies(
        &mut self,
        id: ThreadId,
        address: u64,
        increments: bool,
    ) -> Result {
        self.require_own_barrier(id, address, "track its copies on")?;
        let (barrier, group) = (self.mbarrier(id, address)?, self.alone(id));
        self.mbarriers[barrier].pending += u64::from(increments);
        let number = self.new_operation(group.warp, Operation::Copy, Some(barrier))?;
        let copies = &self.warps[group.warp].queues.copies;
        // The last arrival on this barrier stands for the copies before it.
        let last = self.threads[id].ordering().covered.insert(address, (copies.len(), number));
        let (first, last) = last.map_or((0, None), |(count, last)| (count, Some(last)));
        let own = copies[first..].iter().filter(|(_, lanes)| lanes & group.lanes != 0);
        let after: Vec<_> = last.into_iter().chain(own.map(|(number, _)| *number)).collect();
        for &one in &after {
            self.async_accesses[one + 1].barrier.get_or_insert(barrier);
        }
        let copy = AsyncCopy::new(Operation::Copy, Default::default(), Some(barrier));
        self.take_off(group, number, copy, Some(after))
    }
}
