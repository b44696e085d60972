//! Who last wrote each byte, and who has read it since.

use super::{Access, Agent, Kind, Lack, Record};
use std::ops::Range;

const PAGE: usize = 256;
/// A set keeps so many accesses of clusters that have ended.
const RETIRED_KEPT: usize = 4;

/// An earlier access that nothing orders before the new one.
#[derive(Debug, Clone, Copy)]
pub struct Conflict {
    pub earlier: Record,
    pub kind: Kind,
    pub lack: Lack,
    pub offset: usize,
}

#[derive(Default)]
pub struct Found {
    pub conflict: Option<Conflict>,
    /// An unordered write of the same bytes.
    pub twin: bool,
    pub unwritten: bool,
}

#[derive(Clone, Default)]
struct Set {
    records: Vec<Record>,
    /// How long it was after it was last tidied.
    tidy: usize,
}

#[derive(Clone, Default)]
struct Rare {
    reads: Set,
    atomic_reads: Set,
    atomic_writes: Set,
    /// Wrote the same bytes as [`Cell::write`], unordered with it.
    twins: Set,
    /// The last atomic write with a narrow scope.
    narrow: Option<(Record, Range<Agent>)>,
}

#[derive(Clone, Default)]
struct Cell {
    write: Record,
    read: Record,
    rare: Option<Box<Rare>>,
}

/// Each cell stands for as many bytes as every access to the page so far allows.
#[derive(Clone, Default)]
struct Page {
    shift: u32,
    cells: Vec<Cell>,
}

#[derive(Default)]
pub struct Shadow {
    pages: Vec<Page>,
    /// Roughly what it has allocated.
    pub bytes: usize,
}

/// A [`Conflict`] without its place.
type Unordered = (Record, Kind, Lack);

impl Access<'_> {
    fn first_unordered(&self, earlier: &[Record], kind: Kind) -> Option<Unordered> {
        earlier.iter().find_map(|one| Some((*one, kind, self.lack(one, kind)?)))
    }
}

impl Set {
    /// Returns the bytes that it grew by.
    fn add(&mut self, record: Record, access: &Access<'_>) -> usize {
        let before = self.records.capacity();
        if self.records.len() >= 2 * self.tidy.max(4) {
            let mut retired = 0;
            self.records.retain(|one| {
                let has_ended = one.agent(access.async_accesses) < access.first_live;
                retired += usize::from(has_ended);
                !(has_ended && retired > RETIRED_KEPT || access.stands_for(one))
            });
            self.records.sort_unstable_by_key(|one| (one.who, !one.epoch));
            self.records.dedup_by_key(|one| one.who);
            self.tidy = self.records.len();
        }
        match self.records.last_mut() {
            Some(last) if last.who == record.who => *last = record,
            _ => self.records.push(record),
        }
        (self.records.capacity() - before) * size_of::<Record>()
    }
}

impl Rare {
    fn bytes(&self) -> usize {
        let sets = [&self.reads, &self.atomic_reads, &self.atomic_writes, &self.twins];
        let records: usize = sets.iter().map(|set| set.records.capacity()).sum();
        size_of::<Self>() + records * size_of::<Record>()
    }
}

impl Cell {
    fn twins(&self) -> &[Record] {
        self.rare.as_ref().map_or(&[], |rare| &rare.twins.records)
    }

    fn is_twin(&self, access: &Access<'_>) -> bool {
        access.unchanged
            && self.write.exists()
            && !self.write.is_async()
            && (!self.twins().is_empty() || !access.sees(&self.write))
    }

    fn conflict(&self, access: &Access<'_>) -> Option<Unordered> {
        let (writes, plain) =
            (access.kind.writes(), matches!(access.kind, Kind::Read | Kind::Write));
        let written = access.first_unordered(&[self.write], Kind::Write);
        let read = || access.first_unordered(&[self.read], Kind::Read).filter(|_| writes);
        let Some(rare) = &self.rare else { return written.or_else(read) };
        let twins = &rare.twins.records;
        let written = match writes {
            true => written.or_else(|| access.first_unordered(twins, Kind::Write)),
            // Whichever of the twins it follows, it reads the same.
            false => written.filter(|_| {
                let own = twins.iter().any(|twin| twin.who == access.record.who);
                !own && twins.iter().all(|twin| access.lack(twin, Kind::Write).is_some())
            }),
        };
        let among = |set: &Set, kind, applies: bool| {
            applies.then(|| access.first_unordered(&set.records, kind)).flatten()
        };
        let out_of_scope = || {
            let theirs =
                rare.narrow.iter().filter(|(_, scope)| !scope.contains(&access.view.agent));
            let ours = rare.atomic_writes.records.last().filter(|last| {
                access
                    .scope
                    .as_ref()
                    .is_some_and(|scope| !scope.contains(&last.agent(access.async_accesses)))
            });
            let earlier = theirs.map(|(record, _)| record).next().or(ours)?;
            access.first_unordered(&[*earlier], Kind::AtomicWrite)
        };
        written
            .or_else(read)
            .or_else(|| among(&rare.reads, Kind::Read, writes))
            .or_else(|| among(&rare.atomic_writes, Kind::AtomicWrite, plain))
            .or_else(|| among(&rare.atomic_reads, Kind::AtomicRead, writes && plain))
            .or_else(out_of_scope)
    }

    fn rare(&mut self, bytes: &mut usize) -> &mut Rare {
        self.rare.get_or_insert_with(|| {
            *bytes += size_of::<Rare>();
            Box::default()
        })
    }

    fn visit(&mut self, access: &Access<'_>, offset: usize, found: &mut Found, bytes: &mut usize) {
        if self.is_twin(access) {
            found.twin = true;
            *bytes += self.rare(bytes).twins.add(access.record, access);
            return;
        }
        if found.conflict.is_none() {
            let conflict = self.conflict(access);
            found.conflict =
                conflict.map(|(earlier, kind, lack)| Conflict { earlier, kind, lack, offset });
        }
        match access.kind {
            Kind::Write => {
                *bytes = bytes.saturating_sub(self.rare.as_ref().map_or(0, |rare| rare.bytes()));
                *self = Self { write: access.record, ..Self::default() };
            }
            Kind::Read => {
                found.unwritten |= !self.write.exists()
                    && self.rare.as_ref().is_none_or(|rare| rare.atomic_writes.records.is_empty());
                let earlier = std::mem::replace(&mut self.read, access.record);
                if !access.stands_for(&earlier) {
                    *bytes += self.rare(bytes).reads.add(earlier, access);
                }
            }
            Kind::AtomicRead => *bytes += self.rare(bytes).atomic_reads.add(access.record, access),
            Kind::AtomicWrite => {
                let rare = self.rare(bytes);
                if access.takes_ticket {
                    // They precede it in observation order, and so precede all that follows it.
                    rare.atomic_writes.records.retain(Record::is_async);
                }
                rare.narrow = access.scope.clone().map(|scope| (access.record, scope));
                *bytes += rare.atomic_writes.add(access.record, access);
            }
        }
    }
}

impl Page {
    /// Makes its cells no larger than `1 << shift` bytes, and returns the bytes that it grew by.
    #[cold]
    fn refine(&mut self, shift: u32) -> usize {
        let size = |page: &Self| -> usize {
            let rare = page.cells.iter().filter_map(|cell| cell.rare.as_ref());
            size_of_val(&page.cells[..]) + rare.map(|rare| rare.bytes()).sum::<usize>()
        };
        let before = size(self);
        let cell =
            |at: usize| self.cells.get(at << shift >> self.shift).cloned().unwrap_or_default();
        *self = Self { cells: (0..PAGE >> shift).map(cell).collect(), shift };
        size(self).saturating_sub(before)
    }
}

impl Shadow {
    /// The last write to each of these bytes that has been written, with repeats.
    pub fn writes(&self, range: Range<usize>) -> impl Iterator<Item = Record> {
        let mut offset = range.start;
        let cells = std::iter::from_fn(move || {
            let page = self.pages.get(offset / PAGE).filter(|_| offset < range.end)?;
            let cell = page.cells.get((offset % PAGE) >> page.shift);
            let size = if cell.is_some() { 1 << page.shift } else { PAGE };
            offset = (offset + 1).next_multiple_of(size);
            Some(cell)
        });
        cells.flatten().filter_map(|cell| {
            let atomic = cell.rare.as_ref().and_then(|rare| rare.atomic_writes.records.last());
            atomic.copied().or(Some(cell.write).filter(Record::exists))
        })
    }

    /// Checks an access against the earlier ones, and records it.
    pub fn visit(&mut self, range: Range<usize>, access: &Access<'_>) -> Found {
        let mut found = Found::default();
        let shift = (range.start | range.end | 16).trailing_zeros();
        if self.pages.len() * PAGE < range.end {
            self.pages.resize(range.end.div_ceil(PAGE), Page::default());
        }
        let mut offset = range.start;
        while offset < range.end {
            let page = &mut self.pages[offset / PAGE];
            if page.cells.is_empty() || page.shift > shift {
                self.bytes += page.refine(shift);
            }
            let cell = &mut page.cells[(offset % PAGE) >> page.shift];
            cell.visit(access, offset, &mut found, &mut self.bytes);
            offset += 1 << page.shift;
        }
        found
    }
}
