//! A warp: its registers, lane beside lane, and what its lanes do and know.

use super::{
    Machine, ThreadId,
    barriers::Passing,
    groups::Queues,
    meeting::Meeting,
    strand::{State, Strand, Strands},
    tcgen05::Unawaited,
};
use crate::{
    lanes::{self, Lanes, Row, WARP},
    program::{Pc, Reg},
    race::{Agent, Clock, Record, View, Views},
};

#[derive(Default)]
pub struct Warp {
    /// An index into [`Machine::blocks`].
    pub block: usize,
    /// The lanes that exist and have not exited.
    pub live: Lanes,
    /// The frames of all calls. Strands that are in different calls use different lanes of a row.
    pub registers: Vec<Row>,
    pub strands: Strands,
    /// It is in [`Machine::ready`], or has its turn.
    pub is_queued: bool,
    pub views: Views,
    pub queues: Queues,
    pub meetings: Vec<Meeting>,
    /// It is waiting for the rest of its warpgroup.
    pub in_warpgroup: bool,
    /// At most one for each barrier.
    pub passed: Vec<Passing>,
    pub wgmma_fenced: bool,
    pub unawaited: Unawaited,
    /// For each register: the last `wgmma` or `tcgen05.ld` whose result it holds.
    pub accumulating: Vec<Option<u32>>,
}

/// Lanes that execute an operation together.
#[derive(Debug, Clone, Copy)]
pub struct Group {
    pub warp: usize,
    pub lanes: Lanes,
    /// Of their frame.
    pub base: Reg,
}

impl Warp {
    /// The oldest operation in flight that writes its registers.
    #[inline]
    pub fn oldest_writer(&self) -> Option<usize> {
        self.queues.oldest_wgmma().or(self.unawaited.loads.front().copied())
    }
}

impl Group {
    pub fn thread(self, lane: usize) -> ThreadId {
        self.warp * WARP + lane
    }

    pub fn first(self) -> ThreadId {
        self.thread(lanes::first(self.lanes))
    }

    pub fn threads(self) -> impl Iterator<Item = ThreadId> {
        lanes::each(self.lanes).map(move |lane| self.thread(lane))
    }

    pub fn further_lanes(self) -> u64 {
        u64::from(self.lanes.count_ones()) - 1
    }

    pub fn only(self, lanes: Lanes) -> Self {
        Self { lanes, ..self }
    }
}

/// A thread's warp, and the set of its lane alone.
pub fn lane_of(thread: ThreadId) -> (usize, Lanes) {
    (thread / WARP, 1 << (thread % WARP))
}

impl Machine<'_> {
    #[inline]
    pub(super) fn row(&self, group: Group, register: Reg) -> &Row {
        &self.warps[group.warp].registers[group.base + register]
    }

    #[inline]
    pub(super) fn set_row(&mut self, group: Group, register: Reg, values: &Row) {
        let row = &mut self.warps[group.warp].registers[group.base + register];
        lanes::assign(row, group.lanes, values);
    }

    /// In the frame that the thread is in.
    pub fn get(&self, thread: ThreadId, register: Reg) -> u64 {
        let base = self.strand(thread).frame.base;
        self.warps[thread / WARP].registers[base + register][thread % WARP]
    }

    /// The last warp of a block may lack some lanes.
    pub(super) fn exists(&self, thread: ThreadId) -> bool {
        self.warps.get(thread / WARP).is_some_and(|warp| warp.strands.of(thread % WARP).is_some())
    }

    pub fn strand(&self, thread: ThreadId) -> &Strand {
        self.warps[thread / WARP].strands.of(thread % WARP).expect("every thread is in a strand")
    }

    pub(super) fn alone(&self, thread: ThreadId) -> Group {
        let (warp, lanes) = lane_of(thread);
        Group { warp, lanes, base: self.strand(thread).frame.base }
    }

    pub fn state(&self, thread: ThreadId) -> State {
        self.strand(thread).state
    }

    /// The operation that the thread is in, or has just finished.
    pub fn at(&self, thread: ThreadId) -> Pc {
        self.strand(thread).frame.at()
    }

    pub(super) fn set_state(&mut self, (warp, lanes): (usize, Lanes), state: State) {
        let (now, own) = (self.steps, &mut self.warps[warp]);
        own.strands.change(lanes, |strand| {
            if strand.state == State::Running {
                strand.since = now;
            }
            strand.state = state;
        });
        if state == State::Ready && !std::mem::replace(&mut own.is_queued, true) {
            self.ready.push_back(warp);
        }
    }

    pub(super) fn agent(&self, thread: ThreadId) -> Agent {
        self.warps[thread / WARP].views.now(thread % WARP).agent
    }

    /// What the thread knows.
    pub(super) fn view(&self, thread: ThreadId) -> View {
        let (warp, lane) = lane_of(thread);
        self.warps[warp].views.of(lane)
    }

    pub(super) fn acquire(&mut self, (warp, lanes): (usize, Lanes), clock: &Clock) {
        let Warp { views, live, .. } = &mut self.warps[warp];
        views.acquire(lanes, *live, clock);
    }

    /// What the thread is doing now.
    pub(super) fn record(&self, thread: ThreadId) -> Record {
        let now = self.warps[thread / WARP].views.now(thread % WARP);
        Record::by_thread(now, self.strand(thread).frame.point(), self.steps)
    }
}
