//! Makes one report of one bug, however many copies of its code a compiler has made.
//!
//! With line information, two findings are one if they are at the same lines of the source. Without
//! it, they are one if they do the same to the same thing, and either nothing synchronises between
//! them, or the second lies as the first does, further on.

use super::{Machine, paths::Point};
use crate::{
    limits::{ALIKE, RACES, RACING_PAIRS},
    program::{Action, Op, Pc, Together, tcgen05::ByThread},
    race::{Kind, Operation, Record},
    span::Location,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::{Code, Severity, SourcePlace};
use std::{cell::OnceCell, collections::HashSet};

/// So many repeats of a race are kept, since a later one may be like one of those alone.
const KEPT_REPEATS: u32 = 16;

#[derive(Default)]
pub struct Folds {
    /// Where each thing has been remarked on.
    pub remarked: HashSet<(Code, Point)>,
    /// The line and the author's frames of each finding that was reported or counted.
    counted: HashSet<(Code, Option<u32>, Vec<SourcePlace>)>,
    /// Those that were reported, and the first that each was folded with, with its finding's number.
    pub races: Vec<(Race, usize)>,
    /// How many races were not repeats.
    reported: usize,
    /// The instructions of each race that was met: their lines, and the calls that led there.
    pairs: HashSet<[(u32, u32); 2]>,
    /// For each operation, how many before it synchronise.
    stretches: OnceCell<Vec<u32>>,
}

pub struct Race {
    code: Code,
    /// Which variable or buffer, whichever block has it.
    object: Object,
    /// An asynchronous operation comes first.
    sides: [Side; 2],
}

#[derive(PartialEq)]
enum Object {
    Region(usize),
    Shared(Option<usize>),
    TensorMemory,
}

struct Side {
    pc: Pc,
    kind: Kind,
    operation: Option<Operation>,
    /// The mbarrier on which that completes.
    barrier: Option<usize>,
    frames: Vec<SourcePlace>,
}

fn synchronises(op: &Op) -> bool {
    use Together::{Barrier, Synchronise, WgmmaWait};
    match op {
        Op::Collective(it) => matches!(it.action, Barrier { .. } | Synchronise | WgmmaWait),
        _ => matches!(
            op.action(),
            Some(
                Action::Mbarrier(..)
                    | Action::WaitForCluster
                    | Action::WaitForGroups { .. }
                    | Action::Tcgen05(ByThread::Commit(_))
                    | Action::Return
            )
        ),
    }
}

fn same_lines(ours: &[SourcePlace], theirs: &[SourcePlace]) -> bool {
    fn line(place: &SourcePlace) -> (&str, u32) {
        (&place.file, place.line)
    }
    ours.iter().map(line).eq(theirs.iter().map(line))
}

/// A message without its numbers, but with those that are part of a name.
fn wording(message: &str) -> Vec<&str> {
    let words = message.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words = words.filter(|word| word.starts_with(|c: char| !c.is_numeric()));
    words.map(|word| word.trim_end_matches('s')).collect()
}

/// The author's frames at a finding's own place.
fn frames(finding: &RunDiagnostic) -> Vec<SourcePlace> {
    let callers = finding.detail.own_place(finding.line).map_or(&[][..], |(_, it)| &it.callers);
    finding.detail.source.iter().chain(callers).cloned().collect()
}

fn is_repeat(first: &RunDiagnostic, later: &RunDiagnostic) -> bool {
    let is_worded_alike = || wording(&first.message) == wording(&later.message);
    match (&frames(first)[..], &frames(later)[..]) {
        (ours @ [_, ..], theirs @ [_, ..]) => {
            same_lines(ours, theirs) || same_lines(&ours[..1], &theirs[..1]) && is_worded_alike()
        }
        _ => first.line == later.line || is_worded_alike(),
    }
}

/// Whether two groups of waiting threads are at copies of one wait, and lack the same.
pub fn is_same_wait(first: &RunDiagnostic, later: &RunDiagnostic) -> bool {
    let (ours, theirs) = (frames(first), frames(later));
    same_lines(&ours, &theirs)
        && (!ours.is_empty() || first.line == later.line)
        && first.help == later.help
        && wording(&first.message) == wording(&later.message)
}

impl Machine<'_> {
    /// A note is made once for a run, but for what says that an instruction is unrecorded.
    pub(super) fn is_noted(&self, severity: Severity, code: Code) -> bool {
        severity == Severity::Note
            && code != Code::Unrecorded
            && self.findings.iter().any(|finding| finding.code == code)
    }

    /// Adds a finding, or counts it with the one that it repeats.
    pub fn add_once(&mut self, finding: RunDiagnostic) {
        let (severity, code) = (finding.severity, finding.code);
        if self.is_noted(severity, code)
            || !self.folds.counted.insert((code, finding.line, frames(&finding)))
        {
            return;
        }
        let has_room = self.findings.iter().filter(|old| old.code == code).count() < ALIKE;
        match self.findings.iter_mut().find(|old| old.code == code && is_repeat(old, &finding)) {
            // Each core makes its own notes, so their count would depend on the cores.
            Some(first) => first.detail.repeats += u32::from(severity != Severity::Note),
            None if has_room => self.findings.push(finding),
            None => {}
        }
    }

    /// Whether these two instructions have not been seen to race before.
    pub(super) fn is_new_pair(&mut self, records: [Record; 2]) -> bool {
        let line = |record| self.program.sites[self.pc_of(record)].line;
        let mut pair = records.map(|record| (line(record), self.paths.shift(record.point)));
        pair.sort_unstable();
        self.folds.pairs.len() < RACING_PAIRS && self.folds.pairs.insert(pair)
    }

    pub(super) fn race(&self, code: Code, at: Location, accesses: [(Record, Kind); 2]) -> Race {
        let mut sides = accesses.map(|(record, kind)| Side {
            pc: self.pc_of(record),
            kind,
            operation: record.async_access(&self.async_accesses).map(|it| it.operation),
            barrier: record.async_access(&self.async_accesses).and_then(|it| it.barrier),
            frames: self.frames(self.paths.stack(record.point)),
        });
        sides.sort_by_key(|side| side.operation.is_none());
        // A race within a helper is one bug, whoever calls the helper.
        while let [[_, .., ours], [_, .., theirs]] = sides.each_ref().map(|side| &side.frames[..])
            && ours == theirs
        {
            sides.iter_mut().for_each(|side| _ = side.frames.pop());
        }
        let object = match self.regions.get(at.region) {
            Some(region) if region.block().is_some() => {
                Object::Shared(self.program.variable_before(at.offset).map(|it| it.start))
            }
            Some(region) if region.tensor_memory_of().is_some() => Object::TensorMemory,
            _ => Object::Region(at.region),
        };
        Race { code, object, sides }
    }

    fn stretch(&self, pc: Pc) -> u32 {
        let count = |before: &mut u32, op| {
            *before += u32::from(synchronises(op));
            Some(*before - u32::from(synchronises(op)))
        };
        self.folds.stretches.get_or_init(|| self.program.ops.iter().scan(0, count).collect())[pc]
    }

    fn is_same_race(&self, first: &Race, later: &Race) -> bool {
        let is_of_same = first.code == later.code && first.object == later.object;
        let is_placed = |side: &Side| !side.frames.is_empty();
        let does_same = |ours: &Side, theirs: &Side| {
            (ours.kind, ours.operation) == (theirs.kind, theirs.operation)
        };
        let line = |side: &Side| self.program.sites[side.pc].line;
        let is_copy = |ours: &Side, theirs: &Side| match is_placed(ours) && is_placed(theirs) {
            true => same_lines(&ours.frames, &theirs.frames),
            false if line(ours) == line(theirs) => true,
            false => {
                let is_near = self.stretch(ours.pc) == self.stretch(theirs.pc);
                is_of_same && does_same(ours, theirs) && is_near
            }
        };
        let ([a, b], [c, d]) = (&first.sides, &later.sides);
        // One missing wait is one race, however many operations it was to cover, and however many
        // lines then touch what they do.
        let is_same_barrier = a.barrier.is_some() && a.barrier == c.barrier;
        let is_same_wait = a.operation.is_some()
            && a.operation == c.operation
            && (is_copy(a, c) || first.code == later.code && (is_same_barrier || is_copy(b, d)));
        let is_shifted = |c: &Side, d: &Side| {
            let is_blind = ![a, b, c, d].into_iter().all(is_placed);
            is_blind
                && is_of_same
                && does_same(a, c)
                && does_same(b, d)
                && a.pc + d.pc == b.pc + c.pc
        };
        let is_same_pair = |c, d| is_copy(a, c) && is_copy(b, d) || is_shifted(c, d);
        is_same_wait || is_same_pair(c, d) || is_same_pair(d, c)
    }

    /// Counts a race with the report that it repeats. Returns whether it needs one of its own, which
    /// must then be the next finding.
    pub(super) fn is_new_race(&mut self, race: Race) -> bool {
        let first = self.folds.races.iter().find(|(first, _)| self.is_same_race(first, &race));
        let Some(&(_, finding)) = first else {
            let has_room = self.folds.reported < RACES;
            self.folds.reported += 1;
            self.folds.races.extend(has_room.then_some((race, self.findings.len())));
            return has_room;
        };
        let repeats = &mut self.findings[finding].detail.repeats;
        *repeats += 1;
        self.folds.races.extend((*repeats < KEPT_REPEATS).then_some((race, finding)));
        false
    }

    /// Bytes that a race reads too early are often not written yet, which is then no second bug.
    pub(super) fn drop_notes_on_races(&mut self) {
        let places = self.folds.races.iter().flat_map(|(race, _)| &race.sides);
        let lines: HashSet<_> = places.map(|side| Some(self.program.sites[side.pc].line)).collect();
        self.findings.retain(|one| {
            (one.severity, one.code) != (Severity::Note, Code::Unwritten)
                || !lines.contains(&one.line)
        });
    }
}
