//! Lanes of a warp that are at one place and do the same. A warp starts as one strand, which splits
//! where its lanes part, and joins where they come to one place again.

use crate::{
    lanes::Lanes,
    program::{Pc, Reg},
};
use std::cmp::Ordering;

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
    /// At `tcgen05.alloc` or `tcgen05.dealloc`.
    Allocating,
    Exited,
}

/// A call of a routine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Frame {
    pub routine: usize,
    /// The next operation.
    pub pc: Pc,
    /// Where its registers start among the warp's.
    pub base: Reg,
    /// Stands for the calls that led to it: see [`Paths`](super::paths::Paths).
    pub shift: u32,
}

#[derive(Clone)]
pub struct Strand {
    pub lanes: Lanes,
    pub frame: Frame,
    /// Outermost first.
    pub callers: Vec<Frame>,
    pub state: State,
    /// When it last stopped running.
    pub since: u64,
    /// The steps that others of its warp have taken while it was ready.
    pub passed_over: u64,
}

/// Those of one warp. Every lane that exists is in one.
#[derive(Default)]
pub struct Strands(pub Vec<Strand>);

impl State {
    pub fn polls(self) -> bool {
        matches!(self, Self::Testing(_) | Self::Spinning(_))
    }
}

impl Frame {
    /// The operation that it is in, or has just finished.
    pub fn at(&self) -> Pc {
        self.pc.saturating_sub(1)
    }

    /// That operation, with the calls that led to it.
    pub fn point(&self) -> u32 {
        self.at() as u32 + self.shift
    }
}

impl Strand {
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.callers.iter().chain([&self.frame])
    }

    /// Where it is in the kernel itself.
    pub fn outermost(&self) -> Pc {
        self.callers.first().unwrap_or(&self.frame).at()
    }

    /// Which of two is earlier in the program, and so may catch up with the other.
    pub fn order(&self, other: &Self) -> Ordering {
        fn place(strand: &Strand) -> impl Iterator<Item = Pc> {
            strand.callers.iter().map(Frame::at).chain([strand.frame.pc])
        }
        place(self).cmp(place(other))
    }

    pub fn is_with(&self, other: &Self) -> bool {
        (self.state, self.frame) == (other.state, other.frame) && self.callers == other.callers
    }
}

impl Strands {
    pub fn of(&self, lane: usize) -> Option<&Strand> {
        self.0.iter().find(|strand| strand.lanes >> lane & 1 == 1)
    }

    /// With their positions.
    pub fn ready(&self) -> impl Iterator<Item = (usize, &Strand)> {
        self.0.iter().enumerate().filter(|(_, strand)| strand.state == State::Ready)
    }

    pub fn lanes_where(&self, test: impl Fn(State) -> bool) -> Lanes {
        self.0.iter().filter(|strand| test(strand.state)).fold(0, |all, strand| all | strand.lanes)
    }

    /// Changes what some lanes do, which splits them from the others of their strands.
    pub fn change(&mut self, lanes: Lanes, mut change: impl FnMut(&mut Strand)) {
        for at in 0..self.0.len() {
            let strand = &mut self.0[at];
            if strand.lanes & !lanes == 0 {
                change(strand);
            } else if strand.lanes & lanes != 0 {
                let mut part = Strand { lanes: strand.lanes & lanes, ..strand.clone() };
                strand.lanes &= !lanes;
                change(&mut part);
                self.0.push(part);
            }
        }
        self.join(lanes);
    }

    /// Joins the strands of these lanes with those that have come to be alike.
    fn join(&mut self, lanes: Lanes) {
        for at in (0..self.0.len()).rev() {
            let strand = &self.0[at];
            let is_twin = |&other: &usize| other != at && self.0[other].is_with(strand);
            if strand.lanes & lanes != 0
                && let Some(other) = (0..self.0.len()).find(is_twin)
            {
                let Strand { lanes, since, passed_over, .. } = self.0.remove(at.max(other));
                let kept = &mut self.0[at.min(other)];
                kept.lanes |= lanes;
                kept.since = kept.since.max(since);
                kept.passed_over = kept.passed_over.max(passed_over);
            }
        }
    }
}
