//! Brings lanes together for an instruction that they execute as one.

use super::{Machine, State, ThreadId, barriers::Passing};
use crate::{
    bits::mask,
    program::{Collective, Op, Reach},
    race::{Memo, Pool, View},
    stop::{Result, Stop},
};
use ptx_explorer_source::{Code, Severity};

pub struct Warp {
    /// The lanes that exist and have not exited.
    pub live: u32,
    meetings: Vec<Meeting>,
    /// It is waiting for the rest of its warpgroup.
    in_warpgroup: bool,
    /// At most one for each barrier.
    pub passed: Vec<Passing>,
}

struct Meeting {
    /// The thread that came first, which stands at the instruction.
    host: ThreadId,
    members: u32,
    tag: u64,
    arrived: u32,
}

/// The threads that have met, in the order of their lanes, each with its own instruction.
pub struct Lanes<'p>(pub Vec<(ThreadId, &'p Collective)>);

impl Warp {
    pub fn new(threads: usize) -> Self {
        Self {
            live: mask(threads.min(32) as u32) as u32,
            meetings: Vec::new(),
            in_warpgroup: false,
            passed: Vec::new(),
        }
    }
}

impl Lanes<'_> {
    pub fn threads(&self) -> impl Iterator<Item = ThreadId> {
        self.0.iter().map(|(thread, _)| *thread)
    }

    pub fn first(&self) -> ThreadId {
        self.0[0].0
    }

    pub fn mask(&self, machine: &Machine<'_>) -> u32 {
        self.threads().fold(0, |mask, thread| mask | 1 << machine.threads[thread].lane())
    }

    /// One operand, from every thread.
    pub fn inputs(&self, machine: &Machine<'_>, at: usize) -> Vec<u64> {
        self.0.iter().map(|(thread, own)| machine.get(*thread, own.inputs[at])).collect()
    }

    /// Sets one result of every thread that has it. `value` takes a position in the list.
    pub fn output(&self, machine: &mut Machine<'_>, at: usize, value: impl Fn(usize) -> u64) {
        for (position, (thread, own)) in self.0.iter().enumerate() {
            if let Some(&register) = own.outputs.get(at) {
                machine.set(*thread, register, value(position));
            }
        }
    }

    pub fn require(&self, count: usize) -> Result {
        let (opcode, present) = (&self.0[0].1.opcode, self.0.len());
        match present == count {
            true => Ok(()),
            false => Err(Stop::fault(
                Code::PartialWarp,
                format!("`{opcode}` needs {count} threads, and has {present}"),
            )
            .help("launch whole warps, and let none of their threads exit before it")),
        }
    }

    /// Orders every thread's past before every thread's future.
    pub fn synchronise(&self, machine: &mut Machine<'_>) {
        self.share(machine, |pool, view, _| pool.add(view));
    }

    /// Tells every thread that the others have come this far, and orders none of their writes. What
    /// one of them has acquired, all now have: cooperative groups rely on that.
    pub fn pass(&self, machine: &mut Machine<'_>) {
        self.share(machine, |pool, view, _| pool.pass_on(view));
    }

    /// Tells every thread that the others have come this far, and nothing more.
    pub fn signal(&self, machine: &mut Machine<'_>) {
        self.share(machine, Pool::signal);
    }

    fn share(&self, machine: &mut Machine<'_>, add: fn(&mut Pool, &View, &mut Memo)) {
        let mut pool = Pool::default();
        for thread in self.threads() {
            add(&mut pool, &machine.threads[thread].view.publish(), &mut machine.memo);
        }
        for thread in self.threads() {
            machine.threads[thread].view.acquire(&pool.clock, &mut machine.memo);
        }
    }
}

impl<'p> Machine<'p> {
    pub(super) fn warp_of(&self, thread: ThreadId) -> usize {
        let thread = &self.threads[thread];
        thread.block * self.block_warps() + thread.index as usize / 32
    }

    fn members(&self, thread: ThreadId, lanes: u32) -> impl Iterator<Item = ThreadId> + use<> {
        let first = thread - self.threads[thread].lane() as usize;
        (0..32).filter(move |lane| lanes >> lane & 1 == 1).map(move |lane| first + lane)
    }

    /// The instruction at which a thread has stopped.
    pub fn collective(&self, thread: ThreadId) -> Option<&'p Collective> {
        match &self.program.ops[self.threads[thread].at()] {
            Op::Collective(collective) => Some(collective),
            _ => None,
        }
    }

    /// The threads that one which is gathering still waits for, by their number in the block.
    pub(super) fn absent(&self, thread: ThreadId) -> Vec<u32> {
        let (warp, bit) = (&self.warps[self.warp_of(thread)], 1 << self.threads[thread].lane());
        let absent: Vec<_> = match warp.meetings.iter().find(|one| one.arrived & bit != 0) {
            Some(one) => self.members(thread, one.members & warp.live & !one.arrived).collect(),
            None => self
                .warpgroup(thread)
                .filter(|&one| !self.warps[self.warp_of(one)].in_warpgroup)
                .collect(),
        };
        absent.into_iter().map(|thread| self.threads[thread].index).collect()
    }

    fn warpgroup(&self, thread: ThreadId) -> std::ops::Range<ThreadId> {
        let first = thread - self.threads[thread].index as usize % 128;
        first..(first + 128).min(self.threads_of(self.threads[thread].block).end)
    }

    pub(super) fn gather(&mut self, id: ThreadId, collective: &'p Collective) -> Result {
        let (warp, lane) = (self.warp_of(id), self.threads[id].lane());
        self.threads[id].state = State::Gathering;
        let (members, tag) = match collective.reach {
            Reach::Mask(register) => (self.get(id, register) as u32, 0),
            Reach::WarpOn(register) => (u32::MAX, self.get(id, register)),
            Reach::Warp | Reach::Warpgroup => (u32::MAX, 0),
            Reach::Converged => {
                self.converging.push(id);
                return Ok(());
            }
        };
        if members >> lane & 1 == 0 {
            let opcode = &collective.opcode;
            let message =
                format!("lane {lane} runs `{opcode}`, and its mask {members:#010x} leaves it out");
            return Err(Stop::fault(Code::MemberMask, message));
        }
        let is_same = |one: &Meeting| {
            let same_opcode = || {
                let theirs = self.collective(one.host);
                theirs.is_some_and(|theirs| {
                    std::ptr::eq(theirs, collective)
                        || theirs.opcode == collective.opcode
                            && theirs.inputs.len() == collective.inputs.len()
                })
            };
            (one.members, one.tag) == (members, tag) && same_opcode()
        };
        let at = self.warps[warp].meetings.iter().position(is_same).unwrap_or_else(|| {
            self.warps[warp].meetings.push(Meeting { host: id, members, tag, arrived: 0 });
            self.warps[warp].meetings.len() - 1
        });
        self.warps[warp].meetings[at].arrived |= 1 << lane;
        self.hold_meetings(warp)
    }

    fn hold_meetings(&mut self, warp: usize) -> Result {
        loop {
            let Warp { live, meetings, .. } = &mut self.warps[warp];
            let is_full = |one: &Meeting| one.members & *live & !one.arrived == 0;
            let Some(at) = meetings.iter().position(is_full) else { return Ok(()) };
            let Meeting { host, arrived, .. } = meetings.remove(at);
            if self.collective(host).is_none_or(|it| it.reach != Reach::Warpgroup) {
                self.execute(self.members(host, arrived))?;
                continue;
            }
            self.warps[warp].in_warpgroup = true;
            let warps: Vec<_> =
                self.warpgroup(host).step_by(32).map(|one| self.warp_of(one)).collect();
            if warps.iter().all(|&warp| self.warps[warp].in_warpgroup || self.warps[warp].live == 0)
            {
                warps.iter().for_each(|&warp| self.warps[warp].in_warpgroup = false);
                let threads =
                    self.warpgroup(host).filter(|&one| self.threads[one].state == State::Gathering);
                self.execute(threads.collect::<Vec<_>>().into_iter())?;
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

    fn execute(&mut self, threads: impl Iterator<Item = ThreadId>) -> Result {
        let lanes = Lanes(threads.filter_map(|one| Some((one, self.collective(one)?))).collect());
        let first = lanes.0[0].1;
        let differs = |own: &&Collective| {
            !std::ptr::eq(*own, first)
                && (own.opcode != first.opcode || own.inputs.len() != first.inputs.len())
        };
        if let Some(other) = lanes.0.iter().map(|(_, own)| *own).find(differs) {
            let message =
                format!("a warpgroup runs `{}` and `{}` at once", first.opcode, other.opcode);
            return Err(Stop::fault(Code::Divergent, message));
        }
        // The warps of a warpgroup may each have their own place.
        let is_apart = |pair: &&[(ThreadId, &Collective)]| {
            !std::ptr::eq(pair[0].1, pair[1].1)
                && self.warp_of(pair[0].0) == self.warp_of(pair[1].0)
        };
        if first.is_aligned
            && let Some(pair) = lanes.0.windows(2).find(is_apart)
        {
            self.warn_of_divergence(pair[1].0);
        }
        (first.run)(self, &lanes).map_err(|stop| self.placed(lanes.first(), stop))?;
        for thread in lanes.threads() {
            if self.threads[thread].state == State::Gathering {
                self.wake(thread);
            }
        }
        Ok(())
    }

    /// Once nobody else can come, lets go the lanes of each warp that are earliest in the program,
    /// so that they can catch up with the rest. Returns whether there were any.
    pub(super) fn converge(&mut self) -> Result<bool> {
        if self.converging.is_empty() {
            return Ok(false);
        }
        let place = |&id: &ThreadId| {
            let thread = &self.threads[id];
            let calls = thread.callers.iter().map(|caller| caller.pc);
            (self.warp_of(id), calls.chain([thread.pc]).collect::<Vec<_>>(), id)
        };
        let mut waiting: Vec<_> = self.converging.iter().map(place).collect();
        waiting.sort();
        self.converging.clear();
        for warp in waiting.chunk_by(|a, b| a.0 == b.0) {
            let (earliest, later) = warp.split_at(warp.partition_point(|one| one.1 == warp[0].1));
            self.converging.extend(later.iter().map(|one| one.2));
            self.execute(earliest.iter().map(|one| one.2))?;
        }
        Ok(true)
    }

    pub(super) fn leave_warp(&mut self, thread: ThreadId) -> Result {
        let warp = self.warp_of(thread);
        self.warps[warp].live &= !(1 << self.threads[thread].lane());
        if self.warps[warp].live == 0 {
            let block = self.threads[thread].block;
            self.blocks[block].live_warps -= 1;
            (0..16).for_each(|barrier| self.open_barrier(block, barrier));
        }
        self.hold_meetings(warp)
    }
}
