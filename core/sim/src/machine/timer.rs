//! The clock that kernels read, and how a poll loop that reads it is proven to hang all the same.
//!
//! A loop may read the clock for a deadline, or only to choose how long to sleep. So time first
//! flies, which brings any usual deadline. If the stall outlasts that, the clock is held, then runs
//! days ahead, and is then put back to where it was held. If all threads are as they were then, no
//! time made any of them leave.

use super::Machine;

/// The rounds of one such trial, in four equal parts: held, ahead, and two put back.
const TRIAL: u64 = 256;
const PART: u64 = TRIAL / 4;
/// The clock runs ahead by up to `1 << LEAP` nanoseconds.
const LEAP: u64 = 48;
/// Scatters the low 32 bits, which are all that `%clock` has.
const SCATTER: u64 = 0x9e37_79b1;

#[derive(Default)]
pub struct Timer {
    /// Nanoseconds that passed without steps.
    pub slept: u64,
    pub reads: u64,
    /// Its reads when the last trial began, and the time at which that holds it.
    trial: (u64, u64),
    /// [`Machine::changes`], and the time that is shown until those go on.
    shown: Option<(u64, u64)>,
}

/// What to do with the threads' states in a round of a stall.
#[derive(PartialEq, Eq)]
pub enum Trial {
    Idle,
    Remember,
    Compare,
}

impl Machine<'_> {
    fn true_time(&self) -> u64 {
        self.steps.saturating_add(self.timer.slept)
    }

    pub fn read_timer(&mut self) -> u64 {
        self.timer.reads += 1;
        self.is_entangled = true;
        let shown = self.timer.shown.filter(|(changes, _)| *changes == self.changes);
        shown.map_or(self.true_time(), |(_, time)| time)
    }

    /// Sets the clock for a round of a stall, counted from 1.
    pub(super) fn pass_time(&mut self, round: u64) -> Trial {
        let (now, phase) = (self.true_time(), round % TRIAL);
        let timer = &mut self.timer;
        let is_on = round > TRIAL && phase > 0 && timer.shown.is_some();
        let begins = phase == 0 && timer.reads != timer.trial.0;
        if begins {
            timer.trial = (timer.reads, now);
        } else if !is_on {
            timer.shown = None;
            timer.slept = timer.slept.saturating_add(1 << (round / 4).min(30));
            return Trial::Idle;
        }
        let ahead = match phase / PART {
            1 => (1 << (LEAP * (phase - PART + 1) / PART)) + phase * SCATTER,
            _ => 0,
        };
        timer.shown = Some((self.changes, timer.trial.1.saturating_add(ahead)));
        if phase == PART {
            timer.slept = timer.slept.saturating_add(2 << LEAP);
            return Trial::Remember;
        }
        if phase > 2 * PART { Trial::Compare } else { Trial::Idle }
    }
}
