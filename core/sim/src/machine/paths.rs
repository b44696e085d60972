//! Numbers each operation together with the calls by which a thread came to it.
//!
//! An access is remembered by one such number, its point. So a race can name the author's line
//! long after the thread has returned from the library's function that made the access.

use crate::{
    limits::CALL_PATHS,
    program::{Pc, Program},
};
use std::{collections::HashMap, iter::successors};

/// A point below the number of operations is that operation, with no calls.
pub type Point = u32;

/// One chain of calls, which has a point for each operation of the routine that it ends in.
struct Path {
    first: Point,
    /// What an operation's number is short of its point.
    shift: u32,
    call: Point,
}

#[derive(Default)]
pub struct Paths {
    /// In the order of their points.
    all: Vec<Path>,
    /// By the call and the routine that it enters.
    shifts: HashMap<(Point, usize), u32>,
    /// The first point that none has.
    end: Point,
}

impl Paths {
    /// The shift of the frame that a call opens. It is 0, which forgets the calls, past the limit.
    pub fn enter(&mut self, program: &Program, call: Point, routine: usize) -> u32 {
        if let Some(&shift) = self.shifts.get(&(call, routine)) {
            return shift;
        }
        // A thread that has just entered is at the operation before the routine's first.
        let before = program.routines[routine].entry.saturating_sub(1) as u32;
        let after = program.routines.get(routine + 1).map_or(program.ops.len(), |next| next.entry);
        let first = self.end.max(program.ops.len() as Point);
        let end = first.checked_add(after as u32 - before).filter(|_| self.all.len() < CALL_PATHS);
        let Some(end) = end else { return 0 };
        let shift = first - before;
        self.end = end;
        self.all.push(Path { first, shift, call });
        self.shifts.insert((call, routine), shift);
        shift
    }

    fn path(&self, point: Point) -> Option<&Path> {
        self.all[..self.all.partition_point(|path| path.first <= point)].last()
    }

    pub fn shift(&self, point: Point) -> u32 {
        self.path(point).map_or(0, |path| path.shift)
    }

    pub fn pc(&self, point: Point) -> Pc {
        (point - self.shift(point)) as Pc
    }

    /// The operation, and then the calls that led to it.
    pub fn stack(&self, point: Point) -> impl Iterator<Item = Pc> {
        successors(Some(point), |&point| Some(self.path(point)?.call)).map(|point| self.pc(point))
    }
}
