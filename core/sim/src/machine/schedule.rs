//! Who goes next. Threads are independent, as on the card; each gives way after it synchronises,
//! which keeps the lanes of a warp roughly together.

use super::{Machine, State, ThreadId};
use crate::{
    stop::{Result, Stop},
    words::grouped,
};

/// The steps that a thread takes before others get a turn.
const QUANTUM: u64 = 4096;
/// How often those who wait for a quiet moment are served although there is none.
const PATIENCE: u64 = 1 << 22;

impl Machine<'_> {
    /// Runs to the end, or until so many steps have been taken.
    pub fn run_until(&mut self, pause: u64) {
        if let Err(stop) = self.schedule(pause) {
            self.stopped(stop);
        }
    }

    fn schedule(&mut self, pause: u64) -> Result {
        let (end, mut served) = (pause.min(self.options.max_steps), 0);
        loop {
            if self.steps >= pause {
                return Ok(());
            }
            let has_ended = self.vacant.len() == self.clusters.len();
            if has_ended && !self.start_cluster()? {
                return Ok(());
            }
            if self.steps >= end {
                let message = format!("the run has not ended after {} steps", grouped(self.steps));
                return Err(Stop::limit(message).help("raise the limit, or shrink the launch"));
            }
            if self.steps - served > PATIENCE {
                served = self.steps;
                self.converge()?;
                self.wake_pollers(|_| true);
            }
            if !self.land_due()? {
                match self.next_ready() {
                    Some(thread) => self.take_turn(thread, end)?,
                    None if self.converge()? || self.land_any()? => {}
                    None if self.stalled()? => return Ok(()),
                    None => {}
                }
            }
        }
    }

    pub(super) fn is_random(&self) -> bool {
        self.options.seed != 0
    }

    /// A number below `bound`, the same on every platform.
    pub(super) fn draw(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn next_ready(&mut self) -> Option<ThreadId> {
        if self.is_random() && !self.ready.is_empty() {
            let chosen = self.draw(self.ready.len());
            return self.ready.swap_remove_front(chosen);
        }
        self.ready.pop_front()
    }

    fn take_turn(&mut self, thread: ThreadId, end: u64) -> Result {
        let quantum = if self.is_random() { 1 << self.draw(13) } else { QUANTUM };
        let end = end.min(self.steps + quantum);
        (self.running, self.threads[thread].state) = (thread, State::Running);
        if self.is_followed(thread) {
            while self.steps < end && self.threads[thread].state == State::Running {
                self.leave_trail(thread);
                self.interpret(thread, self.steps + 1)?;
            }
        } else {
            self.interpret(thread, end)?;
        }
        self.threads[thread].since = self.steps;
        self.give_way(thread);
        Ok(())
    }

    pub(super) fn wake(&mut self, thread: ThreadId) {
        self.threads[thread].state = State::Ready;
        self.ready.push_back(thread);
    }

    /// Lets others go first, if the thread is still running.
    pub fn give_way(&mut self, thread: ThreadId) {
        if self.threads[thread].state == State::Running {
            self.wake(thread);
        }
    }

    /// Sets a thread aside after a poll that found nothing new. So a loop with a count spends it
    /// only while nobody else can move.
    pub(super) fn park(&mut self, thread: ThreadId, state: State) {
        self.threads[thread].state = state;
        self.pollers.push(thread);
    }

    pub(super) fn wake_pollers(&mut self, wakes: impl Fn(State) -> bool) {
        let mut pollers = std::mem::take(&mut self.pollers);
        pollers.retain(|&thread| {
            let woken = wakes(self.threads[thread].state);
            if woken {
                self.wake(thread);
            }
            !woken
        });
        self.pollers = pollers;
    }

    pub(super) fn allocate(&mut self, bytes: usize) -> Result {
        self.used_memory = self.used_memory.saturating_add(bytes);
        if self.used_memory as u64 <= self.options.max_memory {
            return Ok(());
        }
        let most = self.options.max_memory >> 20;
        Err(Stop::limit(format!("the run needs more than {most} MiB")).help(
            "finding races takes several times the memory that is touched: shrink the launch",
        ))
    }
}
