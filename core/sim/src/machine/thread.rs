//! One thread: its registers, its calls, and what it is waiting for.

use super::{Machine, copies::Groups, stall::Starved};
use crate::{
    limits::{CALL_DEPTH, LOCAL_BYTES},
    program::{Pc, Reg},
    race::{Clock, View},
    stop::{Result, Stop},
};
use ptx_explorer_source::Code;

/// An index into [`Machine::threads`].
pub type ThreadId = usize;

/// No local variable has the null pointer.
pub const FIRST_LOCAL: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Running,
    Ready,
    /// A test of this mbarrier failed. It goes on when the phase ends, or when nobody else can.
    Testing(usize),
    /// It keeps reading this address, and nothing changes.
    Spinning(u64),
    /// For other lanes, at a collective instruction.
    Gathering,
    AtBarrier(usize),
    AtClusterBarrier,
    /// At `setmaxnreg.inc`.
    ShortOfRegisters,
    Exited,
}

#[derive(Clone)]
pub struct Caller {
    pub routine: usize,
    /// After the call.
    pub pc: Pc,
    pub base: usize,
    /// Where the results go: consecutive registers.
    results: (Reg, usize),
    local_bytes: usize,
}

pub struct Thread {
    /// The next operation.
    pub pc: Pc,
    pub routine: usize,
    /// Where the running frame starts in `registers`.
    pub base: usize,
    pub registers: Vec<u64>,
    pub callers: Vec<Caller>,
    pub local: Vec<u8>,
    pub state: State,
    /// When it last stopped running.
    pub since: u64,
    /// An index into [`Machine::blocks`].
    pub block: usize,
    /// Linear, in its block.
    pub index: u32,
    pub view: View,
    /// What it knew at its last fence of each scope, which a relaxed write releases.
    pub fenced: [Option<View>; 3],
    /// What its relaxed reads have seen, which a fence of each scope acquires.
    pub seen: [Option<Clock>; 3],
    /// The mbarriers that it has initialised.
    pub initialised: Option<Clock>,
    /// The step of its last volatile load that polls.
    pub last_poll: u64,
    /// One for each [`Queue`](super::Queue).
    pub groups: [Groups; 3],
    pub wgmma_fenced: bool,
    /// The generation of the cluster barrier that it has arrived at and not waited for.
    pub cluster_arrival: Option<u64>,
    /// [`Machine::changes`] at its last atomic operation that changed nothing.
    pub last_idle: Option<u64>,
    pub starved: Option<Starved>,
}

impl Thread {
    pub fn lane(&self) -> u32 {
        self.index % 32
    }

    /// The operation that it is in, or has just finished.
    pub fn at(&self) -> Pc {
        self.pc.saturating_sub(1)
    }

    pub fn frame(&mut self) -> &mut [u64] {
        &mut self.registers[self.base..]
    }
}

impl Machine<'_> {
    pub fn get(&self, thread: ThreadId, register: Reg) -> u64 {
        let thread = &self.threads[thread];
        thread.registers[thread.base + register]
    }

    pub fn set(&mut self, thread: ThreadId, register: Reg, value: u64) {
        self.threads[thread].frame()[register] = value;
    }

    pub fn call(
        &mut self,
        id: ThreadId,
        routine: usize,
        arguments: &[Reg],
        results: (Reg, usize),
    ) -> Result {
        let (callee, thread) = (&self.program.routines[routine], &mut self.threads[id]);
        if callee.parameters.len() != arguments.len() {
            let message = format!("`{}` is called with arguments of other types", callee.name);
            return Err(Stop::fault(Code::BadCall, message));
        }
        if thread.callers.len() >= CALL_DEPTH {
            return Err(Stop::limit(format!("calls are nested more than {CALL_DEPTH} deep")));
        }
        let (base, top, room) = (thread.base, thread.registers.len(), thread.registers.capacity());
        let (pc, local_bytes) = (thread.pc, thread.local.len());
        thread.callers.push(Caller { routine: thread.routine, pc, base, results, local_bytes });
        thread.registers.extend_from_slice(&callee.frame);
        for (parameter, argument) in callee.parameters.iter().zip(arguments) {
            thread.registers[top + parameter] = thread.registers[base + argument];
        }
        (thread.pc, thread.routine, thread.base) = (callee.entry, routine, top);
        let grown = thread.registers.capacity() - room;
        self.allocate(grown * size_of::<u64>())
    }

    pub fn leave(&mut self, id: ThreadId, values: &[Reg]) -> Result {
        let thread = &mut self.threads[id];
        let Some(caller) = thread.callers.pop() else { return self.exit(id) };
        for (at, value) in values.iter().take(caller.results.1).enumerate() {
            thread.registers[caller.base + caller.results.0 + at] =
                thread.registers[thread.base + value];
        }
        thread.registers.truncate(thread.base);
        thread.local.truncate(caller.local_bytes);
        (thread.pc, thread.routine, thread.base) = (caller.pc, caller.routine, caller.base);
        Ok(())
    }

    /// Frees what was allocated after the stack ended at `top`.
    pub fn restore_stack(&mut self, thread: ThreadId, top: u64) -> Result {
        let (now, thread) = (self.stack_top(thread), &mut self.threads[thread]);
        let own = thread.callers.last().map_or(0, |caller| caller.local_bytes);
        if !(own as u64..=now).contains(&top) {
            let message = "the stack is restored to where it was not saved";
            return Err(Stop::fault(Code::Stack, message));
        }
        thread.local.truncate(top as usize);
        Ok(())
    }

    /// Where the stack ends, as a pointer into local memory.
    pub fn stack_top(&self, thread: ThreadId) -> u64 {
        self.threads[thread].local.len().max(FIRST_LOCAL) as u64
    }

    /// Returns a pointer into local memory.
    pub fn alloca(&mut self, thread: ThreadId, size: u64, alignment: u64) -> Result<u64> {
        let start = self.stack_top(thread).next_multiple_of(alignment);
        let local = &mut self.threads[thread].local;
        if start.saturating_add(size) > LOCAL_BYTES {
            let most = LOCAL_BYTES >> 10;
            let message = format!("the thread's stack grows past {most} KiB");
            return Err(Stop::fault(Code::Stack, message));
        }
        let room = local.capacity();
        local.resize((start + size) as usize, 0);
        let grown = local.capacity() - room;
        self.allocate(grown).map(|()| start)
    }
}
