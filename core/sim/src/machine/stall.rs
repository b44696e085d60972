//! Decides, when nobody can move and nothing is in flight, whether that is for good.
//!
//! The threads that poll are run again and again. If memory and barriers stay as they are, and every
//! thread comes back to a state that it was in before, the run is in a cycle: a hang, with no
//! time-out. A loop with a count never repeats a state, and so runs to its exit. `timer` says how
//! one that reads the clock is judged.

use super::{Machine, State, ThreadId, paths::Point, strand::Strand, timer::Trial};
use crate::{
    lanes::{self, WARP},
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
    /// Each with its warp, and all that decides where its lanes go. Those that poll come first:
    /// they are the likeliest to differ.
    strands: Vec<(usize, Strand, Steering)>,
}

/// From the registers, and from the stacks.
type Steering = (Vec<u64>, Vec<u8>);

impl Snapshot {
    fn bytes(&self) -> usize {
        let own = |(.., (registers, stacks)): &(_, _, Steering)| 8 * registers.len() + stacks.len();
        size_of_val(&self.strands[..]) + self.strands.iter().map(own).sum::<usize>()
    }
}

/// A thread has polled a barrier again and again while nothing could complete it.
pub struct Starved {
    pub barrier: usize,
    /// Where it polled in the round before.
    point: Point,
    explanation: Option<Rc<RunDiagnostic>>,
}

impl Machine<'_> {
    fn steering(&self, warp: usize, strand: &Strand) -> Steering {
        let (mut registers, mut stacks, rows) =
            (Vec::new(), Vec::new(), &self.warps[warp].registers);
        for lane in lanes::each(strand.lanes) {
            let bottom = stacks.len();
            stacks.extend_from_slice(&self.threads[warp * WARP + lane].local);
            registers.push((stacks.len() - bottom) as u64);
            for frame in strand.frames() {
                let facts = &self.program.routines[frame.routine].facts;
                registers.extend(facts.steering.iter().map(|at| rows[frame.base + at][lane]));
                for slot in &facts.idle {
                    // It is null until the variable has been made.
                    let variable = rows[frame.base + slot.variable][lane] as usize;
                    let start = bottom + variable + slot.offset;
                    let made = stacks.get_mut(start..start + slot.size).filter(|_| variable > 0);
                    made.into_iter().for_each(|bytes| bytes.fill(0));
                }
            }
        }
        (registers, stacks)
    }

    fn strands(&self) -> impl Iterator<Item = (usize, &Strand)> {
        let warps = self.warps.iter().enumerate().filter(|(_, warp)| warp.live != 0);
        warps.flat_map(|(number, warp)| warp.strands.0.iter().map(move |strand| (number, strand)))
    }

    /// Counts its memory, in the place of that of the one before.
    fn snapshot(&mut self, before: Option<Snapshot>) -> Result<Snapshot> {
        self.release_memory(before.map_or(0, |it| it.bytes()));
        let mut live: Vec<_> = self.strands().filter(|(_, it)| it.state != State::Exited).collect();
        live.sort_by_key(|(_, strand)| !strand.state.polls());
        let kept =
            |(warp, strand): (_, &Strand)| (warp, strand.clone(), self.steering(warp, strand));
        let snapshot = Snapshot {
            timer_reads: self.timer.reads,
            strands: live.into_iter().map(kept).collect(),
        };
        self.allocate(snapshot.bytes()).map(|()| snapshot)
    }

    fn repeats(&self, snapshot: &Snapshot) -> bool {
        snapshot.strands.iter().all(|(warp, old, steering)| {
            let now = self.strand(warp * WARP + lanes::first(old.lanes));
            now.lanes == old.lanes && now.is_with(old) && self.steering(*warp, now) == *steering
        })
    }

    /// As many again as are running, so that a grid which waits for all its blocks stalls only a
    /// few times. Returns whether there was any.
    fn start_more_clusters(&mut self) -> Result<bool> {
        self.is_entangled = true;
        let running = self.live.len();
        while self.live.len() < 2 * running && self.start_cluster()? {}
        Ok(self.live.len() > running)
    }

    /// Returns whether the run hangs.
    pub(super) fn stalled(&mut self) -> Result<bool> {
        if self.stall.changes != self.changes {
            let new = Stall { changes: self.changes, ..Stall::default() };
            let Stall { snapshot, timeless, .. } = std::mem::replace(&mut self.stall, new);
            self.release_memory([snapshot, timeless].iter().flatten().map(Snapshot::bytes).sum());
        }
        self.stall.rounds += 1;
        let rounds = self.stall.rounds;
        let polls = self.strands().any(|(_, strand)| strand.state.polls());
        let spins = self.strands().any(|(_, strand)| matches!(strand.state, State::Spinning(_)));
        if spins && rounds > PERSISTENT && self.start_more_clusters()? {
            self.changes += 1;
            return Ok(false);
        }
        let trial = self.pass_time(rounds);
        let untimed = self.stall.snapshot.iter().filter(|old| old.timer_reads == self.timer.reads);
        let timeless = self.stall.timeless.iter().filter(|_| trial == Trial::Compare);
        if !polls || untimed.chain(timeless).any(|old| self.repeats(old)) {
            if spins && self.waiting_clusters() > 0 {
                let most = self.program.architecture.resident_threads();
                let message =
                    format!("the grid waits for itself, and has more than {most} threads");
                return Err(Stop::limit(message).help("no card holds all those blocks at once"));
            }
            self.outcome.get_or_insert(Outcome::Hang);
            self.findings.extend(self.explain_hang());
            return Ok(true);
        }
        if rounds > PERSISTENT && rounds.is_power_of_two() {
            let before = self.stall.snapshot.take();
            self.stall.snapshot = Some(self.snapshot(before)?);
        }
        if trial == Trial::Remember {
            let before = self.stall.timeless.take();
            self.stall.timeless = Some(self.snapshot(before)?);
        }
        self.mark_starved(rounds);
        self.wake_pollers(0..self.warps.len(), State::polls);
        Ok(false)
    }

    fn mark_starved(&mut self, rounds: u64) {
        let mut last: Option<((usize, Point), Rc<RunDiagnostic>)> = None;
        let mut testers = Vec::new();
        for (warp, strand) in self.strands() {
            if let State::Testing(barrier) = strand.state {
                let threads = lanes::each(strand.lanes).map(|lane| warp * WARP + lane);
                testers.extend(threads.map(|id| (id, barrier, strand.frame.point())));
            }
        }
        for (id, barrier, point) in testers {
            let old = self.threads[id]
                .starved
                .as_ref()
                .filter(|old| (old.barrier, old.point) == (barrier, point));
            let explanation = match old.map(|old| old.explanation.is_some()) {
                Some(true) => continue,
                Some(false) if rounds > PERSISTENT => {
                    last.take_if(|(key, _)| *key != (barrier, point));
                    let explain =
                        || ((barrier, point), Rc::new(self.explain_wait(&self.alike(id))));
                    Some(last.get_or_insert_with(explain).1.clone())
                }
                _ => None,
            };
            self.give_up(id);
            self.threads[id].starved = Some(Starved { barrier, point, explanation });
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
