//! Which warp goes next. Each gives way after it synchronises with others.

use super::{Machine, State};
use crate::{
    race::Clock,
    stop::{Result, Stop},
    words::grouped,
};
use std::ops::Range;

/// How often those who wait for a quiet moment are served although there is none.
const PATIENCE: u64 = 1 << 22;

impl Machine<'_> {
    /// Runs to the end, or until so many steps have been taken.
    pub fn run_until(&mut self, pause: u64) {
        self.run_while(pause, |_| true);
    }

    /// The same, and asks between two turns whether to go on. A run that is stopped there can be
    /// taken up again as if it had not been. Returns whether it was.
    pub fn run_while(&mut self, pause: u64, mut goes_on: impl FnMut(&Self) -> bool) -> bool {
        while self.steps < pause {
            if !goes_on(self) {
                return true;
            }
            match self.advance(pause.min(self.options.max_steps)) {
                Ok(true) => {}
                Ok(false) => break,
                Err(stop) => {
                    self.stopped(stop);
                    break;
                }
            }
        }
        false
    }

    /// Whether no cluster is running.
    pub fn is_between_clusters(&self) -> bool {
        self.live.is_empty()
    }

    /// Returns whether there is more to do.
    fn advance(&mut self, end: u64) -> Result<bool> {
        if self.is_between_clusters() {
            // So a cluster's schedule does not depend on those before it.
            let seed = self.options.seed ^ self.next_cluster.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (self.random, self.served) = (fastrand::Rng::with_seed(seed), self.steps);
            self.vacant.sort_unstable_by(|a, b| b.cmp(a));
            self.ready.clear();
            if !self.start_cluster()? {
                return Ok(false);
            }
        }
        if self.steps >= end {
            let message = format!("the run has not ended after {} steps", grouped(self.steps));
            return Err(Stop::limit(message).help("raise the limit, or shrink the launch"));
        }
        if self.steps - self.served > PATIENCE {
            self.served = self.steps;
            self.converge()?;
            self.wake_pollers(0..self.warps.len(), State::polls);
        }
        if !self.land_due()? {
            match self.next_ready() {
                Some(warp) => self.take_turn(warp, end)?,
                None if self.converge()? || self.land_any()? => {}
                None => return Ok(!self.stalled()?),
            }
        }
        Ok(true)
    }

    pub(super) fn is_random(&self) -> bool {
        self.options.seed != 0
    }

    /// A number below `bound`, the same on every platform.
    pub(super) fn draw(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn next_ready(&mut self) -> Option<usize> {
        if self.is_random() && !self.ready.is_empty() {
            let chosen = self.draw(self.ready.len());
            return self.ready.swap_remove_front(chosen);
        }
        self.ready.pop_front()
    }

    /// Lets other warps go first.
    pub(super) fn give_way(&mut self) {
        self.gives_way = true;
    }

    /// A thread whose poll found nothing new is set aside. So a loop with a count spends it only
    /// while nobody else can move.
    pub(super) fn wake_pollers(&mut self, warps: Range<usize>, wakes: impl Fn(State) -> bool) {
        for warp in warps {
            let woken = self.warps[warp].strands.lanes_where(&wakes);
            if woken != 0 {
                self.set_state((warp, woken), State::Ready);
            }
        }
    }

    pub fn used_memory(&self) -> u64 {
        let clocks = Clock::live_bytes().saturating_sub(self.clock_bytes_before);
        self.used_memory.saturating_add(clocks) as u64
    }

    pub(super) fn release_memory(&mut self, bytes: usize) {
        self.used_memory = self.used_memory.saturating_sub(bytes);
    }

    /// Counts memory against the limit.
    #[inline]
    pub(super) fn allocate(&mut self, bytes: usize) -> Result {
        self.used_memory = self.used_memory.saturating_add(bytes);
        match self.used_memory() <= self.options.max_memory {
            true => Ok(()),
            false => Err(self.out_of_memory()),
        }
    }

    #[cold]
    fn out_of_memory(&self) -> Stop {
        Stop::limit(format!("the run needs more than {} MiB", self.options.max_memory >> 20))
            .help("finding races takes several times the memory that is touched: shrink the launch")
    }
}
