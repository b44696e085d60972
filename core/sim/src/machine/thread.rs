//! What each thread has for itself, beside its lane of the warp's registers.

use super::{Machine, stall::Starved};
use crate::{
    limits::LOCAL_BYTES,
    order::Scope,
    program::Stack,
    race::{Clock, View},
    stop::{Result, Stop},
};
use ptx_explorer_source::Code;
use std::collections::BTreeMap;

/// An index into [`Machine::threads`]: 32 times that of its warp, and its lane.
pub type ThreadId = usize;

/// No local variable has the null pointer.
pub const FIRST_LOCAL: usize = 16;

#[derive(Default)]
pub struct Thread {
    /// An index into [`Machine::blocks`].
    pub block: usize,
    /// Linear, in its block.
    pub index: u32,
    pub local: Vec<u8>,
    /// How long that was at each call that the thread is in.
    pub marks: Vec<usize>,
    /// Most threads never need it.
    ordering: Option<Box<Ordering>>,
    /// The step of its last volatile load that polls.
    pub last_poll: u64,
    /// The generation of the cluster barrier that it has arrived at and not waited for.
    pub cluster_arrival: Option<u64>,
    /// [`Machine::changes`] at its last atomic operation that changed nothing.
    pub last_idle: Option<u64>,
    pub starved: Option<Starved>,
}

/// What a thread's fences and arrivals have to remember.
#[derive(Default)]
pub struct Ordering {
    /// What it knew at its last fence of each scope, which a relaxed write releases.
    pub fenced: [Option<View>; 3],
    /// What its relaxed reads have seen, which a fence of each scope acquires.
    pub seen: [Clock; 3],
    /// The mbarriers that it has initialised.
    pub initialised: Clock,
    /// The scope of its last `fence.mbarrier_init`.
    pub fenced_initialisations: Option<Scope>,
    /// For each mbarrier's address: how many of the warp's `cp.async`s an arrival of this thread
    /// has covered, and the last such arrival.
    pub covered: BTreeMap<u64, (usize, usize)>,
    /// The operations that its next `tcgen05.mma`, `cp` or `shift` comes after.
    pub pipe_follows: Clock,
}

impl Thread {
    /// What one takes, at most, without its stack.
    pub const BYTES: usize = size_of::<Self>() + size_of::<Ordering>();

    pub fn pipe_follows(&self) -> Clock {
        self.ordering.as_ref().map(|it| it.pipe_follows.clone()).unwrap_or_default()
    }

    /// Keeps the memory of its stack.
    pub fn restart(&mut self, block: usize, index: u32) {
        let mut local = std::mem::take(&mut self.local);
        local.clear();
        *self = Self { block, index, local, ..Self::default() };
    }

    pub fn ordering(&mut self) -> &mut Ordering {
        self.ordering.get_or_insert_default()
    }

    pub fn fenced(&self, scope: crate::order::Scope) -> Option<&View> {
        self.ordering.as_ref()?.fenced[scope as usize].as_ref()
    }

    /// Where the stack ends, as a pointer into local memory.
    fn stack_top(&self) -> u64 {
        self.local.len().max(FIRST_LOCAL) as u64
    }
}

impl Machine<'_> {
    /// Gives the pointer that it makes, if any.
    pub(super) fn change_stack(
        &mut self,
        id: ThreadId,
        change: Stack,
        inputs: &[u64],
    ) -> Result<u64> {
        let thread = &mut self.threads[id];
        let top = thread.stack_top();
        match change {
            Stack::Save => Ok(top),
            Stack::Restore => {
                if !(thread.marks.last().map_or(0, |&mark| mark as u64)..=top).contains(&inputs[0])
                {
                    let message = "the stack is restored to where it was not saved";
                    return Err(Stop::fault(Code::Stack, message));
                }
                thread.local.truncate(inputs[0] as usize);
                Ok(inputs[0])
            }
            Stack::Allocate { alignment } => {
                let start = top.next_multiple_of(alignment);
                if start.saturating_add(inputs[0]) > LOCAL_BYTES {
                    let message =
                        format!("the thread's stack grows past {} KiB", LOCAL_BYTES >> 10);
                    return Err(Stop::fault(Code::Stack, message));
                }
                let room = thread.local.capacity();
                thread.local.resize((start + inputs[0]) as usize, 0);
                let grown = thread.local.capacity() - room;
                self.allocate(grown).map(|()| start)
            }
        }
    }
}
