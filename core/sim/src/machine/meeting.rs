//! Brings lanes together for an instruction that they execute as one.

use super::{Group, Machine, State, ThreadId};
use crate::{
    bits::mask,
    lanes::{self, ALL_LANES, Lanes, Row, WARP},
    program::{Collective, Op, Reach},
    race::{Pool, View},
    stop::{Result, Stop},
};
use ptx_explorer_source::{Code, Severity};
use smallvec::SmallVec;
use std::{borrow::Cow, ops::Range};

const WARPGROUP: usize = 4;

pub struct Meeting {
    /// The thread that came first, which stands at the instruction.
    host: ThreadId,
    members: Lanes,
    tag: u64,
    arrived: Lanes,
}

/// The lanes of a warp that have met. Each part has come to an instruction of its own.
pub struct Party<'p> {
    pub warp: usize,
    pub lanes: Lanes,
    pub parts: SmallVec<[(Group, &'p Collective); 1]>,
}

impl<'p> Party<'p> {
    pub fn first(&self) -> ThreadId {
        self.warp * WARP + lanes::first(self.lanes)
    }

    pub fn instruction(&self) -> &'p Collective {
        self.parts[0].1
    }

    /// For what does not depend on a frame.
    pub fn group(&self) -> Group {
        self.parts[0].0.only(self.lanes)
    }

    /// One operand, from every lane.
    #[inline]
    pub fn input<'m>(&self, machine: &'m Machine<'_>, at: usize) -> Cow<'m, Row> {
        let mut row = Cow::Borrowed(machine.row(self.parts[0].0, self.instruction().inputs[at]));
        for (group, own) in &self.parts[1..] {
            lanes::assign(row.to_mut(), group.lanes, machine.row(*group, own.inputs[at]));
        }
        row
    }

    /// One operand, from its first lane.
    pub fn scalar(&self, machine: &Machine<'_>, at: usize) -> u64 {
        machine.row(self.parts[0].0, self.instruction().inputs[at])[lanes::first(self.lanes)]
    }

    /// Sets one result of every lane that has it.
    #[inline]
    pub fn output(&self, machine: &mut Machine<'_>, at: usize, values: &Row) {
        for (group, own) in &self.parts {
            if let Some(&register) = own.outputs.get(at) {
                machine.set_row(*group, register, values);
            }
        }
    }
}

/// That the parties have so many threads.
pub fn require(parties: &[Party<'_>], count: u32) -> Result {
    let present: u32 = parties.iter().map(|party| party.lanes.count_ones()).sum();
    if present == count {
        return Ok(());
    }
    let opcode = &parties[0].instruction().opcode;
    Err(Stop::fault(
        Code::PartialWarp,
        format!("`{opcode}` needs {count} threads, and has {present}"),
    )
    .help("launch whole warps, and let none of their threads exit before it"))
}

impl<'p> Machine<'p> {
    /// Orders every lane's past before every lane's future.
    pub(super) fn synchronise(&mut self, party: &Party<'_>) {
        let warp = &mut self.warps[party.warp];
        if !warp.views.meet_at_once(party.lanes, warp.live, true) {
            self.share(std::slice::from_ref(party), Pool::add);
        }
    }

    /// Tells every lane that the others have come this far, and orders none of their writes. What
    /// one of them has acquired, all now have: cooperative groups rely on that.
    pub(super) fn pass_on(&mut self, party: &Party<'_>) {
        let warp = &mut self.warps[party.warp];
        if !warp.views.meet_at_once(party.lanes, warp.live, false) {
            self.share(std::slice::from_ref(party), Pool::pass_on);
        }
    }

    /// Each thread learns what `add` gives of all.
    pub(super) fn share(&mut self, parties: &[Party<'_>], add: fn(&mut Pool, &View)) {
        let mut pool = Pool::default();
        for party in parties {
            self.warps[party.warp].views.all(party.lanes).for_each(|view| add(&mut pool, &view));
        }
        for party in parties {
            let warp = &mut self.warps[party.warp];
            warp.views.meet(party.lanes, warp.live, &pool.clock);
        }
    }

    /// The instruction at which a thread has stopped.
    pub(super) fn collective(&self, thread: ThreadId) -> Option<&'p Collective> {
        match &self.program.ops[self.at(thread)] {
            Op::Collective(collective) => Some(collective),
            _ => None,
        }
    }

    /// Of lanes that stand at collective instructions.
    pub(super) fn party(&self, warp: usize, lanes: Lanes) -> Party<'p> {
        let strands = self.warps[warp].strands.0.iter().filter(|it| it.lanes & lanes != 0);
        let parts = strands.filter_map(|strand| {
            let group = Group { warp, lanes: strand.lanes & lanes, base: strand.frame.base };
            Some((group, self.collective(group.first())?))
        });
        let mut parts: SmallVec<_> = parts.collect();
        parts.sort_unstable_by_key(|(group, _): &(Group, _)| group.first());
        Party { warp, lanes, parts }
    }

    /// The threads that one which is gathering still waits for, by their number in the block.
    pub(super) fn absent(&self, thread: ThreadId) -> Vec<u32> {
        let (number, bit) = super::warp::lane_of(thread);
        let threads = |warp: usize, lanes| lanes::each(lanes).map(move |lane| warp * WARP + lane);
        let warp = &self.warps[number];
        let absent: Vec<_> = match warp.meetings.iter().find(|one| one.arrived & bit != 0) {
            Some(one) => threads(number, one.members & warp.live & !one.arrived).collect(),
            None => {
                let late = self.warpgroup(number).filter(|&it| !self.warps[it].in_warpgroup);
                late.flat_map(|warp| threads(warp, self.warps[warp].live)).collect()
            }
        };
        absent.into_iter().map(|thread| self.threads[thread].index).collect()
    }

    fn warpgroup(&self, warp: usize) -> Range<usize> {
        let block = self.warps_of(self.warps[warp].block);
        let first = warp - (warp - block.start) % WARPGROUP;
        first..block.end.min(first + WARPGROUP)
    }

    pub(super) fn gather(&mut self, group: Group, collective: &'p Collective) -> Result {
        let key = match collective.reach {
            Reach::Mask(register) | Reach::WarpOn(register) => Some(register),
            Reach::Warp | Reach::Warpgroup => None,
            Reach::Converged if group.lanes == self.warps[group.warp].live => None,
            Reach::Converged => {
                self.set_state((group.warp, group.lanes), State::Gathering);
                self.converging.insert(group.warp);
                return Ok(());
            }
        };
        let mut left = group.lanes;
        while left != 0 {
            let keys = key.map(|register| self.row(group, register));
            let (lanes, key) =
                keys.map_or((left, 0), |keys| lanes::with_first(keys, left, mask(32)));
            left &= !lanes;
            let (members, tag) = match collective.reach {
                Reach::Mask(_) => (key as Lanes, 0),
                _ => (ALL_LANES, key),
            };
            if let Some(lane) = lanes::each(lanes & !members).next() {
                let opcode = &collective.opcode;
                let message = format!(
                    "lane {lane} runs `{opcode}`, and its mask {members:#010x} leaves it out"
                );
                return Err(self.placed(group.thread(lane), Stop::fault(Code::MemberMask, message)));
            }
            let group = group.only(lanes);
            if members & self.warps[group.warp].live == lanes
                && collective.reach != Reach::Warpgroup
            {
                let parts = SmallVec::from_buf([(group, collective)]);
                self.hold(&[Party { warp: group.warp, lanes, parts }])?;
            } else {
                self.wait_for_others(group, collective, members, tag)?;
            }
        }
        Ok(())
    }

    fn wait_for_others(
        &mut self,
        group: Group,
        own: &Collective,
        members: Lanes,
        tag: u64,
    ) -> Result {
        self.set_state((group.warp, group.lanes), State::Gathering);
        let is_same = |one: &Meeting| {
            (one.members, one.tag) == (members, tag)
                && self.collective(one.host).is_some_and(|theirs| theirs.meets(own))
        };
        let found = self.warps[group.warp].meetings.iter().position(is_same);
        let meetings = &mut self.warps[group.warp].meetings;
        match found {
            Some(at) => meetings[at].arrived |= group.lanes,
            None => {
                meetings.push(Meeting { host: group.first(), members, tag, arrived: group.lanes })
            }
        }
        self.hold_meetings(group.warp)
    }

    pub(super) fn hold_meetings(&mut self, warp: usize) -> Result {
        loop {
            let own = &mut self.warps[warp];
            let is_full = |one: &Meeting| one.members & own.live & !one.arrived == 0;
            let Some(at) = own.meetings.iter().position(is_full) else { return Ok(()) };
            let Meeting { host, arrived, .. } = own.meetings.remove(at);
            if self.collective(host).is_none_or(|it| it.reach != Reach::Warpgroup) {
                self.hold_and_wake(&[self.party(warp, arrived)])?;
                continue;
            }
            self.warps[warp].in_warpgroup = true;
            let warps = self.warpgroup(warp).filter(|&warp| self.warps[warp].live != 0);
            if warps.clone().all(|warp| self.warps[warp].in_warpgroup) {
                let parties: Vec<_> = warps.map(|it| self.party(it, self.warps[it].live)).collect();
                parties.iter().for_each(|party| self.warps[party.warp].in_warpgroup = false);
                self.hold_and_wake(&parties)?;
            }
        }
    }

    pub(super) fn warn_of_divergence(&mut self, thread: ThreadId) {
        self.remark(thread, Severity::Warning, Code::Divergent, |_| {
            (
                "the lanes of a warp reach this aligned instruction at different places".into(),
                "that is undefined: let all lanes run one instruction, or for a barrier use the \
                 form without `.aligned`",
            )
        });
    }

    fn hold(&mut self, parties: &[Party<'p>]) -> Result {
        let done = self.do_together(parties).and_then(|()| self.allocate(0));
        done.map_err(|stop| self.placed(parties[0].first(), stop))
    }

    /// For lanes that may have come to different places.
    fn hold_and_wake(&mut self, parties: &[Party<'p>]) -> Result {
        let first = parties[0].instruction();
        if let Some(other) = parties.iter().map(Party::instruction).find(|it| !it.meets(first)) {
            let message =
                format!("a warpgroup runs `{}` and `{}` at once", first.opcode, other.opcode);
            return Err(Stop::fault(Code::Divergent, message));
        }
        // The warps of a warpgroup may each have their own place.
        for party in parties.iter().filter(|_| first.is_aligned) {
            let apart =
                party.parts.iter().find(|(_, own)| !std::ptr::eq(*own, party.instruction()));
            apart.into_iter().for_each(|(group, _)| self.warn_of_divergence(group.first()));
        }
        self.hold(parties)?;
        for party in parties {
            let gathering = self.warps[party.warp].strands.lanes_where(|it| it == State::Gathering);
            self.set_state((party.warp, party.lanes & gathering), State::Ready);
        }
        Ok(())
    }

    /// Once nobody else can come, lets go the lanes of each warp that are earliest in the program,
    /// so that they can catch up with the rest. Returns whether there were any.
    pub(super) fn converge(&mut self) -> Result<bool> {
        let warps = std::mem::take(&mut self.converging);
        for &warp in &warps {
            let converges = |lanes| {
                let instruction = self.collective(warp * WARP + lanes::first(lanes));
                instruction.is_some_and(|it| it.reach == Reach::Converged)
            };
            let strands = self.warps[warp].strands.0.iter();
            let waiting = strands.filter(|it| it.state == State::Gathering && converges(it.lanes));
            let Some(earliest) = waiting.clone().min_by(|a, b| a.order(b)) else { continue };
            let (party, others_wait) = (self.party(warp, earliest.lanes), waiting.count() > 1);
            self.converging.extend(others_wait.then_some(warp));
            self.hold_and_wake(&[party])?;
        }
        Ok(!warps.is_empty())
    }
}
