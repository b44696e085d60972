//! Holds the swizzle that a matrix is read with against the one that a copy wrote it with. If they
//! differ, every access is in bounds and in order, and only the numbers are wrong.

use super::super::{Machine, ThreadId};
use crate::{
    race::{BoxLayout, Record},
    span::{Location, Span},
};
use ptx_explorer_launch::{RunDiagnostic, tensor_map::Swizzle};
use ptx_explorer_source::Code;

/// Of one matrix of an `ldmatrix`, at least.
const ROWS: usize = 8;

/// What says with which swizzle an instruction reads.
#[derive(Clone, Copy)]
pub enum Reading {
    Descriptor,
    /// Those that the lanes give to `ldmatrix`.
    Addresses,
    Wmma,
}

fn in_words(swizzle: Swizzle) -> String {
    match swizzle {
        Swizzle::None => "no swizzle".into(),
        _ => format!("the {} swizzle", swizzle.name()),
    }
}

/// Whether the rows would be the same columns of a box, had it been written with this swizzle.
fn line_up(rows: &[Location], swizzle: Swizzle, pitch: u32) -> bool {
    let column = |row: &Location| swizzle.apply(row.offset as u64) % u64::from(pitch);
    rows.iter().all(|row| column(row) == column(&rows[0]))
}

impl Machine<'_> {
    /// The TMA load that last wrote a byte, if nothing has since.
    fn loaded_by(&self, at: Location) -> Option<(Record, BoxLayout)> {
        let write = self.regions.get(at.region)?.shadow.writes(at.offset..at.offset + 1).next()?;
        Some((write, write.async_access(&self.async_accesses)?.layout?))
    }

    /// For an instruction that is told its swizzle, or that knows none.
    pub fn compare_swizzles(&mut self, id: ThreadId, spans: &[Span], read: (Reading, Swizzle)) {
        let differs = |at: &Location| self.loaded_by(*at).is_some_and(|it| it.1.swizzle != read.1);
        if let Some(at) = spans.iter().map(Span::location).find(differs) {
            self.report_swizzles(id, at, read);
        }
    }

    /// The lanes of an `ldmatrix` apply the swizzle themselves. They have used another if the rows
    /// of a matrix lie one under the other by that, and not by the copy's.
    pub(super) fn compare_rows_swizzles(&mut self, id: ThreadId, spans: &[Span]) {
        let Some((_, layout)) = spans.first().and_then(|it| self.loaded_by(it.location())) else {
            return;
        };
        let all: Vec<_> = spans.iter().flat_map(Span::each).map(|it| it.location()).collect();
        for rows in all.chunks(ROWS).filter(|rows| !line_up(rows, layout.swizzle, layout.pitch)) {
            let is_of_box = |row: &Location| self.loaded_by(*row).is_some_and(|it| it.1 == layout);
            let used = Swizzle::ALL.into_iter().find(|&other| line_up(rows, other, layout.pitch));
            if let Some(used) = used.filter(|_| rows.iter().all(is_of_box)) {
                return self.report_swizzles(id, rows[0], (Reading::Addresses, used));
            }
        }
    }

    fn report_swizzles(&mut self, id: ThreadId, at: Location, (by, used): (Reading, Swizzle)) {
        let read = self.record(id);
        let is_new = self.folds.remarked.insert((Code::SwizzleMismatch, read.point));
        let Some((write, layout)) = self.loaded_by(at).filter(|_| is_new) else { return };
        let (used, written) = (in_words(used), in_words(layout.swizzle));
        let (reader, help) = match by {
            Reading::Descriptor => (
                "a matrix descriptor",
                "give the descriptor the tensor map's `swizzle`, with the offsets that go with it",
            ),
            Reading::Addresses => {
                ("an `ldmatrix`", "apply the tensor map's `swizzle` to the address of each row")
            }
            Reading::Wmma => {
                ("a `wmma.load`", "`wmma` reads plain rows: give the tensor map no `swizzle`")
            }
        };
        let message = format!(
            "{reader} reads {} with {used}, and a TMA load wrote it with {written}, so the \
             matrix's elements are mixed up",
            self.location_name(at)
        );
        let labels = [
            format!("{} writes it with {written}", self.author(write)),
            format!("{} reads it with {used}", self.thread_name(id)),
        ];
        let finding = RunDiagnostic::warning(Code::SwizzleMismatch, message).help(help);
        self.report_unordered(finding, [write, read], labels);
    }
}
