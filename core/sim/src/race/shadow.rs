//! Who last wrote each byte of a buffer or of a block's shared memory, and who has read it since.

use super::{
    Access, Record, Unordered,
    access::Judge,
    page::{Mark, PAGE, Page},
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
    fn add(&mut self, spot: Spot, new: Unordered) {
        let is_new = self.conflicts.iter().all(|(_, old)| old.earlier.pc != new.earlier.pc);
        if is_new && self.conflicts.len() < MOST_CONFLICTS {
            self.conflicts.push((spot, new));
        }
    }
}

impl Shadow {
    /// Forgets all, and keeps its memory.
    pub fn clear(&mut self) {
        self.pages.iter_mut().for_each(Page::clear);
        let pages: usize = self.pages.iter().map(Page::bytes).sum();
        self.bytes = pages + self.pages.capacity() * size_of::<Page>();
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

    /// Checks an access against the earlier ones, and records it.
    pub fn visit(&mut self, spans: &[Span], access: &Access<'_>) -> Found {
        let (edges, end) = spans.iter().fold((16, 0), |(edges, end), span| {
            (edges | span.offset | span.size, end.max(span.bytes().end))
        });
        if self.pages.len() * PAGE < end {
            let before = self.pages.capacity();
            self.pages.resize(end.div_ceil(PAGE), Page::default());
            self.bytes += (self.pages.capacity() - before) * size_of::<Page>();
        }
        let all =
            Judge { access, own: if access.lanes.is_power_of_two() { access.lanes } else { 0 } };
        let (mut found, mut verdict) = (Found::default(), None);
        // The page that the access is in, its size before that, and the access's mark there.
        let (mut number, mut before, mut mark) = (usize::MAX, 0, Mark::default());
        for span in spans {
            let (Range { start: mut offset, end }, lane) = (span.bytes(), usize::from(span.lane));
            while offset < end {
                if offset / PAGE != number {
                    self.count_growth(number, before);
                    (number, verdict) = (offset / PAGE, None);
                    let page = &mut self.pages[number];
                    before = page.bytes();
                    page.refine(edges.trailing_zeros());
                    page.is_written |= access.kind.writes();
                    mark = page.admit(access);
                }
                let page = &mut self.pages[number];
                let (cell, size, mark) =
                    ((offset % PAGE) >> page.shift, 1 << page.shift, mark.in_lane(lane));
                let spot = Spot { lane, offset };
                let unwritten = page.pass(cell, mark, all, &mut verdict).unwrap_or_else(|| {
                    let judge = Judge { access, own: 1 << lane };
                    let met = page.visit(cell, mark, judge, span.leaves_alone(offset, size));
                    met.unordered.into_iter().for_each(|new| found.add(spot, new));
                    found.twin = found.twin.or(met.twin.then_some(spot));
                    met.unwritten
                });
                if unwritten && found.unwritten.is_none() {
                    found.unwritten = Some(spot);
                }
                offset += size;
            }
        }
        self.count_growth(number, before);
        found
    }

    fn count_growth(&mut self, page: usize, before: usize) {
        if let Some(page) = self.pages.get(page) {
            self.bytes = self.bytes + page.bytes() - before;
        }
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
