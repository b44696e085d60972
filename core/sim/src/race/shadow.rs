//! Who last wrote each byte of a buffer or of a block's shared memory, and who has read it since.

use super::{
    Access, Record, Unordered,
    access::Judge,
    page::{Cursor, Last, Met, PAGE, Page},
};
use crate::span::Span;
use std::ops::Range;

/// An access gives no more than so many, each with another instruction.
const MOST_CONFLICTS: usize = 4;

#[derive(Default)]
pub struct Shadow {
    pages: Vec<Page>,
    /// What it has allocated.
    pub bytes: usize,
}

/// A lane, and the byte that it was at.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub lane: usize,
    pub offset: usize,
}

#[derive(Default)]
pub struct Found {
    pub conflicts: Vec<(Spot, Unordered)>,
    /// An unordered write of the same bytes.
    pub twin: Option<Spot>,
    pub unwritten: Option<Spot>,
}

impl Found {
    fn add(&mut self, spot: Spot, met: Met) {
        self.twin = self.twin.or(met.twin.then_some(spot));
        self.unwritten = self.unwritten.or(met.unwritten.then_some(spot));
        let Some(new) = met.unordered else { return };
        let is_new = self.conflicts.iter().all(|(_, old)| old.earlier.point != new.earlier.point);
        if is_new && self.conflicts.len() < MOST_CONFLICTS {
            self.conflicts.push((spot, new));
        }
    }
}

/// Visits the first span's part in a page, and the spans after it that start there. Gives those
/// that are left, and where to go on in the first of them.
fn visit_page<'s>(
    page: &mut Page,
    start: usize,
    spans: &'s [Span],
    access: &Access<'_>,
    found: &mut Found,
) -> (&'s [Span], usize) {
    page.is_written |= access.kind.writes();
    let all = Judge { access, own: if access.lanes.is_power_of_two() { access.lanes } else { 0 } };
    let (first, shift, mut last) = (page.admit(access), page.shift, Last::NONE);
    for (number, span) in spans.iter().enumerate() {
        let (bytes, lane) = (span.bytes(), usize::from(span.lane));
        if number > 0 && bytes.start.wrapping_sub(start) >= PAGE {
            return (&spans[number..], 0);
        }
        let cells =
            bytes.start.saturating_sub(start) >> shift..(bytes.end - start).min(PAGE) >> shift;
        let (each, mut mark) = (span.size as usize >> shift, first.in_lane(lane));
        let mut done = start.saturating_sub(bytes.start) >> shift;
        if done > 0 {
            (mark, done) = (first.in_lane(lane + done / each), done % each);
        }
        let mut cursor = Cursor::new(cells, mark, each, done);
        page.pass(&mut cursor, all, &mut last);
        while !cursor.is_done() {
            let spot = Spot { lane: cursor.mark.lane(), offset: start + (cursor.cell << shift) };
            let judge = Judge { access, own: 1 << spot.lane };
            let unchanged = span.unchanged != 0 && span.leaves_alone(spot.offset, 1 << shift);
            found.add(spot, page.visit(cursor.cell, cursor.mark, judge, unchanged));
            cursor.advance();
            page.pass(&mut cursor, all, &mut last);
        }
        if bytes.end > start + PAGE {
            return (&spans[number..], start + PAGE);
        }
    }
    (&[], 0)
}

impl Shadow {
    /// Forgets all, and keeps its memory.
    pub fn clear(&mut self) {
        self.pages.iter_mut().for_each(Page::clear);
        let pages: usize = self.pages.iter().map(Page::bytes).sum();
        self.bytes = pages + self.pages.capacity() * size_of::<Page>();
    }

    /// Forgets whole pages. Gives the memory that this frees.
    pub fn forget(&mut self, bytes: Range<usize>) -> usize {
        let pages = self.pages.iter_mut().take(bytes.end / PAGE).skip(bytes.start / PAGE);
        let freed = pages.map(|page| {
            let before = page.bytes();
            page.clear();
            before - page.bytes()
        });
        let freed: usize = freed.sum();
        self.bytes -= freed;
        freed
    }

    /// The last write to each of these bytes that has been written, with repeats.
    pub fn writes(&self, range: Range<usize>) -> impl Iterator<Item = Record> {
        let mut offset = range.start;
        let cells = std::iter::from_fn(move || {
            let page = self.pages.get(offset / PAGE).filter(|_| offset < range.end)?;
            let cell = (offset % PAGE) >> page.shift;
            let size = if page.is_written { 1 << page.shift } else { PAGE };
            offset = (offset + 1).next_multiple_of(size);
            Some(page.is_written.then(|| page.last_write(cell)).flatten())
        });
        cells.flatten()
    }

    /// Checks an access against the earlier ones, and records it. Leaves off once it takes more
    /// than `most_bytes`, for the run then ends.
    pub fn visit(&mut self, mut spans: &[Span], access: &Access<'_>, most_bytes: u64) -> Found {
        let (edges, mut found) =
            (spans.iter().fold(16, |all, it| all | it.offset | it.size), Found::default());
        // Where to go on in the first span.
        let mut from = 0;
        while let Some(span) = spans.first().filter(|_| self.bytes as u64 <= most_bytes) {
            if span.size == 0 {
                spans = &spans[1..];
                continue;
            }
            let start = span.bytes().start.max(from) / PAGE * PAGE;
            if self.pages.len() <= start / PAGE {
                let before = self.pages.capacity();
                self.pages.resize_with(start / PAGE + 1, Page::default);
                self.bytes += (self.pages.capacity() - before) * size_of::<Page>();
            }
            let page = &mut self.pages[start / PAGE];
            let before = page.bytes();
            page.refine(edges.trailing_zeros());
            (spans, from) = visit_page(page, start, spans, access, &mut found);
            self.bytes = self.bytes + page.bytes() - before;
        }
        found
    }

    /// For the shadows of one buffer in runs of different blocks: which of them wrote which bytes.
    /// `None` if one wrote what another used.
    pub fn writers(shadows: &[&Self]) -> Option<Vec<(usize, Range<usize>)>> {
        let (mut runs, mut users) = (Vec::new(), Vec::new());
        for number in 0..shadows.iter().map(|it| it.pages.len()).max().unwrap_or(0) {
            let pages = shadows.iter().enumerate();
            let pages = pages.filter_map(|(at, shadow)| Some((at, shadow.pages.get(number)?)));
            users.clear();
            users.extend(pages.filter(|(_, page)| page.is_touched()));
            let start = number * PAGE;
            for &(at, page) in users.iter().filter(|(_, page)| page.is_written) {
                if users.len() == 1 {
                    runs.push((at, start..start + PAGE));
                    continue;
                }
                let is_written = |byte: &usize| page.last_write(byte >> page.shift).is_some();
                for byte in (0..PAGE).filter(is_written) {
                    if users.iter().any(|(other, it)| *other != at && it.is_used(byte >> it.shift))
                    {
                        return None;
                    }
                    match runs.last_mut() {
                        Some((last, run)) if (*last, run.end) == (at, start + byte) => run.end += 1,
                        _ => runs.push((at, start + byte..start + byte + 1)),
                    }
                }
            }
        }
        Some(runs)
    }
}
