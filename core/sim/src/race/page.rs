//! The history of a few hundred bytes.
//!
//! A warp's access is stored once, and each cell that it touched names it and a lane. So the next
//! warp that comes is held against it once, and not once for each lane.

use super::{
    Access, Kind, Record,
    access::{Judge, Unordered},
    crowd::Crowd,
    record::Records,
};
use crate::lanes::WARP;
use std::ops::Range;

pub const PAGE: usize = 512;
/// As many as a [`Mark`] can name.
const MOST_ACCESSES: usize = (1 << 16) / WARP - 1;

/// One of a page's accesses, counted from 1, and a lane. 0 is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Mark(u16);

#[derive(Clone, Copy, Default)]
struct Cell {
    write: Mark,
    read: Mark,
}

/// Each cell stands for as many bytes as every access to the page so far allows.
#[derive(Clone, Default)]
pub struct Page {
    pub shift: u32,
    pub is_written: bool,
    cells: Vec<Cell>,
    accesses: Vec<Records>,
    /// How many of those were in use when they were last counted.
    in_use: usize,
    /// Empty, or one for each cell.
    crowds: Vec<Option<Box<Crowd>>>,
    crowd_bytes: usize,
}

/// What an access does in a cell with a certain last write and last read, whichever its lane.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// It is a write that is in order with both.
    ReplacesBoth,
    /// It is a read that follows the write, and stands for the last read.
    ReplacesRead,
    /// It is a read, and every write that races with it races with the last read too.
    AddsNothing,
    /// It is a read that follows the write, and nothing orders it after the last read.
    ReadsBeside,
    /// Each lane must be judged by itself.
    Unclear,
}

/// Runs through the cells of a span.
pub struct Cursor {
    pub cell: usize,
    end: usize,
    /// That of the access, in the lane that has this cell.
    pub mark: Mark,
    /// How many cells that lane has left, and how many each has.
    left: usize,
    each: usize,
}

impl Cursor {
    /// `done` of the first lane's cells lie before.
    #[inline(always)]
    pub fn new(cells: Range<usize>, mark: Mark, each: usize, done: usize) -> Self {
        Self { cell: cells.start, end: cells.end, mark, left: each - done, each }
    }

    pub fn is_done(&self) -> bool {
        self.cell >= self.end
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        (self.cell, self.left) = (self.cell + 1, self.left - 1);
        if self.left == 0 {
            (self.mark.0, self.left) = (self.mark.0.wrapping_add(1), self.each);
        }
    }
}

/// The last verdict in a page.
pub struct Last {
    accesses: u32,
    verdict: Verdict,
}

impl Last {
    pub const NONE: Self = Self { accesses: u32::MAX, verdict: Verdict::Unclear };
}

impl Cell {
    /// Its marks without their lanes.
    #[inline(always)]
    fn accesses(self) -> u32 {
        const LANES: u32 = (WARP as u32 - 1) * 0x1_0001;
        (u32::from(self.read.0) << 16 | u32::from(self.write.0)) & !LANES
    }
}

/// What an access met in one cell.
#[derive(Default)]
pub struct Met {
    pub unordered: Option<Unordered>,
    /// An unordered write of the same bytes.
    pub twin: bool,
    pub unwritten: bool,
}

impl Mark {
    fn access(self) -> usize {
        usize::from(self.0) / WARP
    }

    pub fn lane(self) -> usize {
        usize::from(self.0) % WARP
    }

    fn new(access: usize, lane: usize) -> Self {
        Self((access * WARP + lane) as u16)
    }

    /// Of the mark of lane 0.
    pub fn in_lane(self, lane: usize) -> Self {
        Self(self.0 | lane as u16)
    }
}

impl Page {
    pub fn is_touched(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cell>()
            + self.accesses.capacity() * size_of::<Records>()
            + self.crowds.capacity() * size_of::<usize>()
            + self.crowd_bytes
    }

    /// Keeps its memory.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.accesses.clear();
        self.crowds.clear();
        (self.in_use, self.crowd_bytes, self.is_written) = (0, 0, false);
    }

    /// Makes its cells no larger than `1 << shift` bytes.
    #[inline]
    pub fn refine(&mut self, shift: u32) {
        if self.cells.is_empty() {
            self.cells.resize(PAGE >> shift, Cell::default());
            self.shift = shift;
        } else if self.shift > shift {
            self.split_cells(shift);
        }
    }

    #[cold]
    fn split_cells(&mut self, shift: u32) {
        fn repeated<T: Clone>(items: &[T], times: usize) -> Vec<T> {
            items.iter().flat_map(|item| std::iter::repeat_n(item.clone(), times)).collect()
        }
        let times = 1 << (self.shift - shift);
        (self.cells, self.crowds) = (repeated(&self.cells, times), repeated(&self.crowds, times));
        self.crowd_bytes = self.crowds.iter().flatten().map(|crowd| crowd.bytes()).sum();
        self.shift = shift;
    }

    /// Makes room for an access, and gives the mark of its lane 0.
    pub fn admit(&mut self, access: &Access<'_>) -> Mark {
        match self.accesses.last_mut() {
            Some(last) if last.first == access.record => last.lanes |= access.lanes,
            _ => {
                if self.accesses.len() >= (2 * self.in_use + 16).min(MOST_ACCESSES) {
                    self.drop_unused();
                }
                self.accesses.push(Records { first: access.record, lanes: access.lanes });
            }
        }
        Mark::new(self.accesses.len(), 0)
    }

    fn drop_unused(&mut self) {
        let mut numbers = vec![0; self.accesses.len() + 1];
        for cell in &self.cells {
            (numbers[cell.write.access()], numbers[cell.read.access()]) = (1, 1);
        }
        (numbers[0], self.in_use) = (0, 0);
        for (old, number) in numbers.iter_mut().enumerate().filter(|(_, used)| **used == 1) {
            self.accesses[self.in_use] = self.accesses[old - 1];
            self.in_use += 1;
            *number = self.in_use;
        }
        self.accesses.truncate(self.in_use);
        for mark in self.cells.iter_mut().flat_map(|cell| [&mut cell.write, &mut cell.read]) {
            *mark = Mark::new(numbers[mark.access()], mark.lane());
        }
    }

    /// With all the lanes that took part.
    fn whole(&self, mark: Mark) -> Records {
        mark.access().checked_sub(1).map(|at| self.accesses[at]).unwrap_or_default()
    }

    fn one(&self, mark: Mark) -> Records {
        let whole = self.whole(mark);
        Records { lanes: whole.lanes & 1 << mark.lane(), ..whole }
    }

    fn crowd(&self, cell: usize) -> Option<&Crowd> {
        self.crowds.get(cell)?.as_deref()
    }

    fn change_crowd(&mut self, cell: usize, change: impl FnOnce(&mut Crowd)) {
        if self.crowds.is_empty() {
            self.crowds.resize(self.cells.len(), None);
        }
        let before = self.crowd(cell).map_or(0, Crowd::bytes);
        let crowd = self.crowds[cell].get_or_insert_default();
        change(crowd);
        self.crowd_bytes = self.crowd_bytes + crowd.bytes() - before;
    }

    /// The last write to a cell, atomic or not.
    pub fn last_write(&self, cell: usize) -> Option<Record> {
        let atomic = self.crowd(cell).and_then(|crowd| crowd.atomic_writes.records.last());
        let plain = self.one(self.cells.get(cell)?.write);
        atomic.copied().or(plain.exist().then_some(plain)).map(|it| it.record())
    }

    pub fn is_used(&self, cell: usize) -> bool {
        let is_marked = |cell: &Cell| cell.write.access() + cell.read.access() > 0;
        self.cells.get(cell).is_some_and(is_marked) || self.crowd(cell).is_some()
    }

    #[inline(never)]
    fn verdict(&self, Cell { write, read }: Cell, judge: Judge<'_>) -> Verdict {
        let (write, read) = (self.whole(write), self.whole(read));
        let is_missing =
            !write.exist() && judge.access.kind == Kind::Read && judge.access.needs_write;
        let follows_write = !is_missing && judge.lack(write, Kind::Write).is_none();
        match judge.access.kind {
            Kind::Write if follows_write && judge.lack(read, Kind::Read).is_none() => {
                Verdict::ReplacesBoth
            }
            Kind::Read if follows_write && judge.access.is_sealed(read) => Verdict::AddsNothing,
            Kind::Read if follows_write && judge.stands_for(read) => Verdict::ReplacesRead,
            Kind::Read if follows_write => Verdict::ReadsBeside,
            _ => Verdict::Unclear,
        }
    }

    /// Records an access to some cells, up to the first that takes a look at single lanes. `last`
    /// keeps a verdict for the next cells.
    #[inline(always)]
    pub fn pass(&mut self, cursor: &mut Cursor, judge: Judge<'_>, last: &mut Last) {
        while cursor.cell < cursor.end {
            let cell = self.cells[cursor.cell];
            if cell.accesses() != last.accesses {
                *last = Last { accesses: cell.accesses(), verdict: self.verdict(cell, judge) };
            }
            let crowds = self.crowds.get(cursor.cell..cursor.end).unwrap_or_default();
            let end =
                crowds.iter().position(Option::is_some).map_or(cursor.end, |at| cursor.cell + at);
            if end == cursor.cell || matches!(last.verdict, Verdict::ReadsBeside | Verdict::Unclear)
            {
                let has_atomics =
                    self.crowd(cursor.cell).is_some_and(|it| !it.atomic_writes.records.is_empty());
                if judge.access.kind.writes() || last.verdict == Verdict::Unclear || has_atomics {
                    return;
                }
                self.add_read(
                    cursor.cell,
                    cursor.mark,
                    Judge { own: 1 << cursor.mark.lane(), ..judge },
                );
                cursor.advance();
                continue;
            }
            for cell in self.cells[cursor.cell..end]
                .iter_mut()
                .take_while(|it| it.accesses() == last.accesses)
            {
                match last.verdict {
                    Verdict::ReplacesBoth => *cell = Cell { write: cursor.mark, read: Mark(0) },
                    Verdict::ReplacesRead => cell.read = cursor.mark,
                    _ => {}
                }
                cursor.advance();
            }
        }
    }

    #[inline(never)]
    fn add_read(&mut self, at: usize, mark: Mark, judge: Judge<'_>) {
        let last = self.one(self.cells[at].read);
        if !judge.access.is_sealed(last) {
            self.cells[at].read = mark;
            if !judge.stands_for(last) {
                self.change_crowd(at, |crowd| crowd.reads.add(last, judge));
            }
        }
    }

    /// Checks one lane's access to a cell against the earlier ones, and records it. `unchanged`
    /// says that it writes the bytes that are there already.
    #[inline(never)]
    pub fn visit(&mut self, at: usize, mark: Mark, judge: Judge<'_>, unchanged: bool) -> Met {
        let (kind, crowd) = (judge.access.kind, self.crowd(at));
        let (write, read) = (self.one(self.cells[at].write), self.one(self.cells[at].read));
        let has_twins = crowd.is_some_and(|crowd| !crowd.twins.records.is_empty());
        if unchanged
            && write.exist()
            && !write.first.is_async()
            && (has_twins || !judge.sees(write))
        {
            self.change_crowd(at, |crowd| crowd.twins.add(judge.records(), judge));
            return Met { twin: true, ..Met::default() };
        }
        let written = judge.first_unordered(&[write], Kind::Write);
        let unordered = crowd
            .map_or(written, |crowd| crowd.unordered_write(written, judge))
            .or_else(|| kind.writes().then(|| judge.first_unordered(&[read], Kind::Read))?)
            .or_else(|| crowd?.unordered(judge));
        let unwritten =
            kind == Kind::Read && judge.access.needs_write && self.last_write(at).is_none();
        match kind {
            Kind::Write => {
                let crowd = self.crowds.get_mut(at).and_then(Option::take);
                self.crowd_bytes -= crowd.map_or(0, |crowd| crowd.bytes());
                self.cells[at] = Cell { write: mark, read: Mark(0) };
            }
            Kind::Read => self.add_read(at, mark, judge),
            _ => self.change_crowd(at, |crowd| crowd.add_atomic(judge)),
        }
        Met { unordered, twin: false, unwritten }
    }
}
