//! Decides, when nobody can move and nothing is in flight, whether that is for good.
//!
//! The threads that poll are run again and again. If memory and barriers stay as they are, and every
//! thread comes back to a state that it was in before, the run is in a cycle: a hang, with no
//! time-out. A loop with a count never repeats a state, and so runs to its exit. `timer` says how
//! one that reads the clock is judged.

use super::{Machine, State, Thread, ThreadId, timer::Trial};
use crate::{
    address::BASE,
    limits::RESIDENT_THREADS,
    stop::{Result, Stop},
};
use ptx_explorer_launch::{Outcome, RunDiagnostic};
use ptx_explorer_source::{Code, Severity};
use std::rc::Rc;

/// So many fruitless rounds tell a loop from a test that is made once or twice.
const PERSISTENT: u64 = 1;

#[derive(Default)]
pub struct Stall {
    /// [`Machine::changes`] when it began.
    changes: u64,
    rounds: u64,
    /// Taken at rounds that are powers of two, so that a cycle of any length is met.
    snapshot: Option<Snapshot>,
    /// Taken while the clock is held.
    timeless: Option<Snapshot>,
}

struct Snapshot {
    timer_reads: u64,
    /// Those that poll come first: they are the likeliest to differ.
    threads: Vec<(ThreadId, State, Vec<u64>, Vec<u8>)>,
}

/// A thread has polled a barrier again and again while nothing could complete it.
pub struct Starved {
    pub barrier: usize,
    /// Where it polled in the round before.
    pc: usize,
    explanation: Option<Rc<RunDiagnostic>>,
}

/// The routine, the place and the first register of each call that a thread is in.
fn frames(thread: &Thread) -> impl Iterator<Item = (usize, usize, usize)> {
    let callers = thread.callers.iter().map(|caller| (caller.routine, caller.pc, caller.base));
    callers.chain([(thread.routine, thread.pc, thread.base)])
}

impl Machine<'_> {
    /// All in the thread's registers that decides where it goes.
    fn steering<'t>(&'t self, thread: &'t Thread) -> impl Iterator<Item = u64> {
        frames(thread).flat_map(move |(routine, pc, base)| {
            let registers = self.program.routines[routine].steering.iter();
            [pc as u64].into_iter().chain(registers.map(move |at| thread.registers[base + at]))
        })
    }

    /// The same of its stack.
    fn steering_stack(&self, thread: &Thread) -> Vec<u8> {
        let mut stack = thread.local.clone();
        for (routine, _, base) in frames(thread) {
            for &(register, size) in &self.program.routines[routine].idle {
                let start = (thread.registers[base + register] % BASE) as usize;
                let made = stack.get_mut(start..start.saturating_add(size)).filter(|_| start > 0);
                made.into_iter().for_each(|variable| variable.fill(0));
            }
        }
        stack
    }

    fn snapshot(&self) -> Snapshot {
        let is_blocked = |&id: &ThreadId| {
            !matches!(
                self.threads[id].state,
                State::Exited | State::Testing(_) | State::Spinning(_)
            )
        };
        let live = self.pollers.iter().copied().chain((0..self.threads.len()).filter(is_blocked));
        let state = |id: ThreadId| {
            let thread = &self.threads[id];
            (id, thread.state, self.steering(thread).collect(), self.steering_stack(thread))
        };
        Snapshot { timer_reads: self.timer.reads, threads: live.map(state).collect() }
    }

    fn repeats(&self, snapshot: &Snapshot) -> bool {
        snapshot.threads.iter().all(|(id, state, steering, local)| {
            let thread = &self.threads[*id];
            thread.state == *state
                && self.steering(thread).eq(steering.iter().copied())
                && self.steering_stack(thread) == *local
        })
    }

    /// Returns whether the run hangs.
    pub(super) fn stalled(&mut self) -> Result<bool> {
        if self.stall.changes != self.changes {
            self.stall = Stall { changes: self.changes, ..Stall::default() };
        }
        self.stall.rounds += 1;
        let rounds = self.stall.rounds;
        let spins =
            self.pollers.iter().any(|&id| matches!(self.threads[id].state, State::Spinning(_)));
        if spins && rounds > PERSISTENT && self.start_cluster()? {
            self.changes += 1;
            return Ok(false);
        }
        let trial = self.pass_time(rounds);
        let untimed = self.stall.snapshot.iter().filter(|old| old.timer_reads == self.timer.reads);
        let timeless = self.stall.timeless.iter().filter(|_| trial == Trial::Compare);
        if self.pollers.is_empty() || untimed.chain(timeless).any(|old| self.repeats(old)) {
            if spins && self.waiting_clusters() > 0 {
                let message = format!(
                    "the grid waits for itself, and has more than {RESIDENT_THREADS} threads"
                );
                return Err(Stop::limit(message).help("no card holds all those blocks at once"));
            }
            self.outcome.get_or_insert(Outcome::Hang);
            self.findings.extend(self.explain_hang());
            return Ok(true);
        }
        if rounds > PERSISTENT && rounds.is_power_of_two() {
            self.stall.snapshot = Some(self.snapshot());
        }
        if trial == Trial::Remember {
            self.stall.timeless = Some(self.snapshot());
        }
        self.mark_starved(rounds);
        self.wake_pollers(|_| true);
        Ok(false)
    }

    fn mark_starved(&mut self, rounds: u64) {
        let mut last: Option<((usize, usize), Rc<RunDiagnostic>)> = None;
        for at in 0..self.pollers.len() {
            let id = self.pollers[at];
            let Thread { state: State::Testing(barrier), pc, .. } = self.threads[id] else {
                continue;
            };
            let old = self.threads[id]
                .starved
                .as_ref()
                .filter(|old| (old.barrier, old.pc) == (barrier, pc));
            let explanation = match old.map(|old| old.explanation.is_some()) {
                Some(true) => continue,
                Some(false) if rounds > PERSISTENT => {
                    last.take_if(|(key, _)| *key != (barrier, pc));
                    let explain = || ((barrier, pc), Rc::new(self.explain_wait(&self.alike(id))));
                    Some(last.get_or_insert_with(explain).1.clone())
                }
                _ => None,
            };
            self.give_up(id);
            self.threads[id].starved = Some(Starved { barrier, pc, explanation });
        }
    }

    /// Warns if the thread has left a wait that nothing could have ended.
    pub(super) fn give_up(&mut self, id: ThreadId) {
        let Some(hang) = self.threads[id].starved.take().and_then(|starved| starved.explanation)
        else {
            return;
        };
        let message =
            format!("a poll loop can end only by another way out. In it, {}", hang.message);
        self.add_once(RunDiagnostic {
            severity: Severity::Warning,
            code: Code::GaveUp,
            message,
            ..(*hang).clone()
        });
    }
}
