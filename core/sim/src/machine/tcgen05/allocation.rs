//! `tcgen05.alloc` and `tcgen05.dealloc`. Each block has an SM's tensor memory to itself.

use super::{
    super::{Machine, Region, State, ThreadId, meeting::Party, memory::Owner, watch::Accessor},
    Pipe,
    cells::{Address, COLUMN_BYTES},
};
use crate::{
    lanes::{ALL_LANES, WARP},
    program::tcgen05::Blocks,
    race::{Kind, Operation, Record, Witness},
    span::Location,
    stop::{Result, Stop},
    timeline::EventKind,
};
use ptx_explorer_launch::Place;
use ptx_explorer_layout::tensor_memory::{CELL_BYTES, COLUMNS};
use ptx_explorer_source::{Code, Severity};
use std::{collections::BTreeSet, ops::Range};

/// Columns are given out in multiples of this.
pub(super) const SLICE: usize = 32;

/// Each with the instruction that made it so.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Slice {
    #[default]
    Unused,
    Held(Record),
    Freed(Record),
}

/// A warp that waits, for columns or for its peer.
#[derive(Clone, Copy)]
struct Request {
    warp: usize,
    blocks: Blocks,
    columns: usize,
    /// Where the address goes. `None` for a warp that has freed its columns.
    to: Option<Location>,
}

/// That of one block.
#[derive(Default)]
pub struct TensorMemory {
    /// In [`Machine::regions`]. It passes to the next block in the same place.
    pub region: Option<usize>,
    pub(super) slices: [Slice; COLUMNS / SLICE],
    requests: Vec<Request>,
    last_count: Option<usize>,
    relinquished: Option<Record>,
    /// What the block's first instruction named.
    pub(super) group: Option<(Blocks, Record)>,
    /// One for each thread that has issued to the tensor core.
    pub(super) pipes: Vec<Pipe>,
    /// The instructions that have read cells which nothing had written.
    pub early_readers: BTreeSet<u32>,
}

impl TensorMemory {
    /// For the next block in the same place.
    pub fn vacated(&self) -> Self {
        Self { region: self.region, ..Self::default() }
    }

    /// Each with its `tcgen05.alloc`.
    pub fn allocations(&self) -> impl Iterator<Item = (Range<usize>, Record)> {
        let mut end = 0;
        self.slices.chunk_by(Slice::eq).filter_map(move |alike| {
            end += SLICE * alike.len();
            let Slice::Held(record) = alike[0] else { return None };
            Some((end - SLICE * alike.len()..end, record))
        })
    }

    /// The first of so many free columns.
    fn room(&self, columns: usize) -> Option<usize> {
        let is_free = |slices: &[Slice]| !slices.iter().any(|it| matches!(it, Slice::Held(_)));
        self.slices.windows(columns / SLICE).position(is_free).map(|slice| SLICE * slice)
    }

    fn set(&mut self, columns: &Range<usize>, slice: Slice) {
        self.slices[columns.start / SLICE..columns.end / SLICE].fill(slice);
    }
}

pub(super) fn named(columns: &Range<usize>) -> String {
    match columns.len() {
        1 => format!("column {}", columns.start),
        _ => format!("columns {} to {}", columns.start, columns.end - 1),
    }
}

impl Machine<'_> {
    fn column_count(&self, party: &Party<'_>) -> Result<usize> {
        let count = self.uniform(party, 1, "count of columns")? as usize;
        if count.is_power_of_two() && (SLICE..=COLUMNS).contains(&count) {
            return Ok(count);
        }
        let message = format!("a count of columns is a power of two from 32 to 512, not {count}");
        Err(Stop::fault(Code::Allocation, message))
    }

    pub(super) fn allocate_columns(&mut self, party: &Party<'_>, blocks: Blocks) -> Result {
        let (id, columns) = (party.first(), self.column_count(party)?);
        let to = self.locate_aligned(id, party.scalar(self, 0), CELL_BYTES, CELL_BYTES)?;
        self.require_own_shared(id, to)?;
        let memory = &mut self.blocks[self.threads[id].block].tensor_memory;
        let last = memory.last_count.replace(columns);
        if let Some(record) = memory.relinquished {
            let message = "the block allocates tensor memory after it has given up its permit";
            return Err(Stop::fault(Code::Allocation, message)
                .help("run `tcgen05.relinquish_alloc_permit` after the last allocation")
                .place(self.recorded_place(record, "it is given up here".into())));
        }
        if let Some(last) = last.filter(|&last| last < columns) {
            self.remark(id, Severity::Warning, Code::Allocation, |_| {
                (
                    format!("an allocation of {columns} columns follows one of {last}"),
                    "the ISA lets no allocation be larger than the one before: take the most first",
                )
            });
        }
        self.request(Request { warp: party.warp, blocks, columns, to: Some(to) })
    }

    pub(super) fn free_columns(&mut self, party: &Party<'_>, blocks: Blocks) -> Result {
        let (id, count) = (party.first(), self.column_count(party)?);
        let Address { lane, column } = Address::new(self.uniform(party, 0, "address")?);
        let (block, columns) = (self.threads[id].block, column..column + count);
        let mut held = self.blocks[block].tensor_memory.allocations();
        if lane != 0 || !held.any(|(it, _)| it.start == column) {
            let message = format!(
                "lane {lane}, column {column} is freed, and no allocation that the block holds \
                 starts there"
            );
            let stop = Stop::fault(Code::Allocation, message)
                .help("free once, from one warp, with the address that `tcgen05.alloc` stored");
            let slice = self.blocks[block].tensor_memory.slices.get(column / SLICE);
            return Err(match slice {
                Some(&Slice::Freed(it)) => stop.place(self.recorded_place(it, "freed here".into())),
                _ => stop,
            });
        }
        drop(held);
        self.pass_on(party);
        let accessor = Accessor::default();
        self.reach(id, block, (u128::MAX, columns.clone()), Kind::Write, &accessor)?;
        let record = self.record(id);
        self.blocks[block].tensor_memory.set(&columns, Slice::Freed(record));
        self.warp_event(party.group(), EventKind::Init, |_| format!("frees {}", named(&columns)));
        self.request(Request { warp: party.warp, blocks, columns: count, to: None })
    }

    pub(super) fn relinquish(&mut self, id: ThreadId, blocks: Blocks) -> Result {
        self.blocks_of(id, blocks)?;
        let record = self.record(id);
        self.blocks[self.threads[id].block].tensor_memory.relinquished.get_or_insert(record);
        Ok(())
    }

    /// Lets a warp wait, and serves all that can go on.
    fn request(&mut self, request: Request) -> Result {
        let blocks = self.blocks_of(request.warp * WARP, request.blocks)?;
        self.blocks[self.warps[request.warp].block].tensor_memory.requests.push(request);
        self.set_state((request.warp, ALL_LANES), State::Allocating);
        self.changes += 1;
        while let Some(served) = self.next_served(blocks.clone()) {
            for (block, at) in blocks.clone().zip(served) {
                let request = self.blocks[block].tensor_memory.requests.remove(at);
                request.to.into_iter().try_for_each(|to| self.grant(block, request, to))?;
                self.set_state((request.warp, ALL_LANES), State::Ready);
            }
        }
        Ok(())
    }

    /// A request of each block, by its position, if they are alike and there is room for them.
    fn next_served(&self, blocks: Range<usize>) -> Option<Vec<usize>> {
        self.blocks[blocks.start].tensor_memory.requests.iter().find_map(|first| {
            let alike = |block: usize| {
                let memory = &self.blocks[block].tensor_memory;
                let has_room = first.to.is_none() || memory.room(first.columns).is_some();
                let key = |it: &Request| (it.columns, it.to.is_some());
                memory.requests.iter().position(|it| has_room && key(it) == key(first))
            };
            blocks.clone().map(alike).collect()
        })
    }

    fn grant(&mut self, block: usize, request: Request, to: Location) -> Result {
        let party = self.party(request.warp, ALL_LANES);
        let (id, region) = (party.first(), self.tensor_region(block)?);
        let (record, memory) = (self.record(id), &mut self.blocks[block].tensor_memory);
        let first = memory.room(request.columns).unwrap_or_default();
        let columns = first..first + request.columns;
        memory.set(&columns, Slice::Held(record));
        let bytes = first * COLUMN_BYTES..columns.end * COLUMN_BYTES;
        self.regions[region].bytes.to_mut()[bytes.clone()].fill(0);
        let freed = self.regions[region].shadow.forget(bytes);
        self.release_memory(freed);
        self.pass_on(&party);
        self.store_address(id, to, first as u32)?;
        self.synchronise(&party);
        self.warp_event(party.group(), EventKind::Init, |_| {
            format!("allocates {}", named(&columns))
        });
        Ok(())
    }

    /// It has landed at once, so a copy may overwrite it with no proxy fence, as in Triton.
    fn store_address(&mut self, id: ThreadId, to: Location, address: u32) -> Result {
        let number = self.new_operation(id / WARP, Operation::Tcgen05Alloc, None)?;
        self.witness(number, false, ALL_LANES, Witness::Stamp(self.view(id).now()));
        let accessor = Accessor { is_generic: true, ..Accessor::asynchronous(number + 1) };
        self.bytes_mut(id, to, CELL_BYTES).copy_from_slice(&address.to_le_bytes());
        self.watch_one(id, to, CELL_BYTES, Kind::Write, accessor)
    }

    fn tensor_region(&mut self, block: usize) -> Result<usize> {
        if let Some(region) = self.blocks[block].tensor_memory.region {
            return Ok(region);
        }
        self.allocate(COLUMNS * COLUMN_BYTES)?;
        self.regions.push(Region::zeroed(Owner::TensorMemory(block), COLUMNS * COLUMN_BYTES));
        Ok(*self.blocks[block].tensor_memory.region.insert(self.regions.len() - 1))
    }

    /// Of a block that has ended.
    pub(in crate::machine) fn require_columns_freed(&self, block: usize) -> Result {
        let Some((columns, record)) = self.blocks[block].tensor_memory.allocations().next() else {
            return Ok(());
        };
        let (number, columns) = (self.blocks[block].number, named(&columns));
        let message = format!("block {number} exits, and has not freed {columns} of tensor memory");
        let stop = Stop::fault(Code::ColumnsLeaked, message).help(
            "one warp must run `tcgen05.dealloc` on every path to the end, with the count that \
             was allocated: the SM's next block needs those columns",
        );
        Err(stop.at(self.recorded_place(record, "allocated here".into())))
    }

    /// The allocations that keep a thread's warp waiting.
    pub(in crate::machine) fn holders(&self, id: ThreadId) -> Vec<Place> {
        let held = self.block_of(id).tensor_memory.allocations();
        held.map(|(it, record)| self.recorded_place(record, format!("this holds {}", named(&it))))
            .collect()
    }

    /// Why a thread's warp waits, and the way out.
    pub(in crate::machine) fn column_shortage(&self, id: ThreadId) -> (String, &'static str) {
        let (block, memory) = (self.threads[id].block, &self.block_of(id).tensor_memory);
        let own = memory.requests.iter().find(|it| it.warp == id / WARP);
        let short = own.filter(|it| it.to.is_some() && memory.room(it.columns).is_none());
        if let Some(Request { columns, .. }) = short {
            let held: usize = memory.allocations().map(|(it, _)| it.len()).sum();
            return (
                format!(
                    "it asks for {columns} columns in a row, the block holds {held} of the 512, \
                     and no warp that could free them is running"
                ),
                "allocate from one warp alone, and free what is held before asking for more",
            );
        }
        let rank = self.blocks[block].rank;
        let peer = self.blocks.get(block - rank + (rank ^ 1)).map_or(0, |it| it.number);
        (
            format!("no warp of block {peer}, its peer, comes to one with the same count"),
            "with `.cta_group::2`, one warp of each block of the pair must run it",
        )
    }
}
