//! `setmaxnreg`: the warps of a block share the registers that it was launched with.

use super::{Machine, State, ThreadId, meeting::Party};
use crate::{
    lanes::{Lanes, WARP},
    limits::{QUARTER_REGISTERS, THREAD_REGISTERS},
    stop::{Result, Stop},
    words::grouped,
};
use ptx_explorer_source::Code;

#[derive(Default)]
pub struct RegisterPool {
    /// Counted for one lane, as all numbers of registers are here.
    free: u32,
    /// For each warp, every count that it has asked for.
    requests: Vec<Vec<u32>>,
    /// Each warp that waits and its lanes, with the registers that it lacks.
    waiting: Vec<((usize, Lanes), u32)>,
}

fn undefined(message: String) -> Stop {
    Stop::fault(Code::Setmaxnreg, message)
}

fn unlike(warp: usize, other: usize) -> Stop {
    undefined(format!(
        "warps {other} and {warp} are in one warpgroup, and set other register counts"
    ))
    .help("all four warps of a warpgroup must run the same `setmaxnreg`s")
}

impl Machine<'_> {
    /// Does nothing where ptxas cannot tell the count at entry, for it then drops the instruction.
    pub fn set_register_count(&mut self, party: &Party<'_>, count: u64, increases: bool) -> Result {
        let Some(count) = u32::try_from(count)
            .ok()
            .filter(|count| (24..=THREAD_REGISTERS).contains(count) && count % 8 == 0)
        else {
            return Err(undefined(format!(
                "a count is a multiple of 8 from 24 to 256, not {count}"
            )));
        };
        let Some(at_entry) = self.program.registers_at_entry else { return Ok(()) };
        let (warps, thread) = (self.block_warps(), &self.threads[party.first()]);
        if at_entry * warps.div_ceil(4) as u32 > QUARTER_REGISTERS {
            let message = format!("an SM has no room for {warps} warps of {at_entry} registers");
            return Err(Stop::fault(Code::Launch, message).help("lower the kernel's `maxnreg`"));
        }
        let (block, warp) = (thread.block, thread.index as usize / 32);
        let pool = &mut self.blocks[block].registers;
        pool.requests.resize(warps, Vec::new());
        let (turn, held) = (pool.requests[warp].len(), pool.requests[warp].last().copied());
        let held = held.unwrap_or(at_entry);
        if if increases { count < held } else { count > held } {
            let action = if increases { "inc" } else { "dec" };
            let message = format!("`setmaxnreg.{action}` goes from {held} registers to {count}");
            return Err(undefined(message).help("`inc` cannot lower the count, nor `dec` raise it"));
        }
        let differs =
            |&other: &usize| pool.requests[other].get(turn).is_some_and(|&it| it != count);
        if let Some(other) = (warp / 4 * 4..warps).take(4).find(differs) {
            return Err(unlike(warp, other));
        }
        pool.requests[warp].push(count);
        pool.free += held.saturating_sub(count);
        pool.waiting.push(((party.warp, party.lanes), count.saturating_sub(held)));
        self.set_state((party.warp, party.lanes), State::ShortOfRegisters);
        self.changes += 1;
        self.grant_registers(block);
        self.allocate(size_of::<u32>())
    }

    fn grant_registers(&mut self, block: usize) {
        loop {
            let RegisterPool { free, waiting, .. } = &mut self.blocks[block].registers;
            let Some(at) = waiting.iter().position(|(_, lack)| lack <= free) else { return };
            let (threads, lack) = waiting.remove(at);
            *free -= lack;
            self.set_state(threads, State::Ready);
        }
    }

    /// Of a block that has ended.
    pub(super) fn check_register_requests(&self, block: usize) -> Result {
        let requests = &self.blocks[block].registers.requests;
        let differs = |&warp: &usize| requests[warp].len() != requests[warp / 4 * 4].len();
        (0..requests.len()).find(differs).map_or(Ok(()), |warp| Err(unlike(warp, warp / 4 * 4)))
    }

    /// Why a thread's warp waits, and the way out.
    pub(super) fn register_shortage(&self, thread: ThreadId) -> (String, &'static str) {
        let RegisterPool { free, waiting, .. } = &self.block_of(thread).registers;
        let own = waiting.iter().find(|((warp, _), _)| *warp == thread / WARP);
        let (lack, at_entry) =
            (own.map_or(0, |(_, lack)| *lack), self.program.registers_at_entry.unwrap_or(0));
        let [lack, free] = [lack, *free].map(|count| grouped(32 * u64::from(count)));
        (
            format!(
                "a warp needs {lack} more, the block's pool has {free}, and each thread started \
                 with {at_entry}"
            ),
            "the pool holds only what other warps give up with `setmaxnreg.dec`: the counts of all \
             warps must add up to no more than they started with",
        )
    }
}
