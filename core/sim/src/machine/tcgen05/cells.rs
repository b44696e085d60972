//! The cells of tensor memory. They lie column after column, so that a warp's lanes are one span.

use super::{
    super::{Machine, ThreadId, meeting::Party, watch::Accessor},
    allocation::{SLICE, Slice, named},
};
use crate::{
    bits::mask,
    lanes::{self, ALL_LANES, WARP},
    race::Kind,
    span::{Location, Span},
    stop::{Result, Stop},
};
use ptx_explorer_layout::tensor_memory::{CELL_BYTES, LANES};
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

pub const COLUMN_BYTES: usize = LANES * CELL_BYTES;

/// A bit for each lane of tensor memory, and some columns.
pub(super) type Area = (u128, Range<usize>);

pub(super) type Column = [[u8; CELL_BYTES]; LANES];

#[derive(Debug, Clone, Copy)]
pub(super) struct Address {
    pub lane: usize,
    pub column: usize,
}

impl Address {
    /// CUTLASS keeps the byte of a scale in the two highest bits, so they do not count.
    pub fn new(bits: u64) -> Self {
        Self { lane: (bits >> 16 & mask(14)) as usize, column: (bits & mask(16)) as usize }
    }

    /// For what must start in one of a few lanes.
    pub fn in_lanes(self, what: &str, allowed: &[usize]) -> Result<Self> {
        if allowed.contains(&self.lane) {
            return Ok(self);
        }
        let allowed = Vec::from_iter(allowed.iter().map(usize::to_string)).join(" or ");
        let message = format!("{what} starts in lane {}, and must in lane {allowed}", self.lane);
        Err(Stop::fault(Code::WrongLanes, message)
            .help("an address in tensor memory has the lane in its upper 16 bits"))
    }

    pub fn columns(self, count: usize) -> Range<usize> {
        self.column..self.column + count
    }
}

/// So many lanes, from the first on.
pub(super) fn lanes_from(first: usize, count: usize) -> u128 {
    (u128::MAX >> (LANES - count)) << first
}

/// The runs of lanes in a set.
fn runs(mut lanes: u128) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let first = lanes.trailing_zeros() as usize;
        let count = lanes.checked_shr(first as u32)?.trailing_ones() as usize;
        lanes &= !lanes_from(first, count);
        Some(first..first + count)
    })
}

impl Machine<'_> {
    /// A 32-bit operand that all lanes must agree on.
    pub(super) fn uniform(&self, party: &Party<'_>, at: usize, what: &str) -> Result<u64> {
        let (alike, value) = lanes::with_first(&party.input(self, at), ALL_LANES, mask(32));
        if alike == ALL_LANES {
            return Ok(value);
        }
        let (opcode, other) = (&party.instruction().opcode, lanes::first(!alike));
        let message = format!("lanes 0 and {other} give `{opcode}` another {what}");
        Err(Stop::fault(Code::Divergent, message)
            .help("the instruction is the whole warp's: every lane must give the same"))
    }

    /// Checks that a block holds some cells, and shows the access to the search for races. After
    /// it, their [`Self::columns`] exist.
    pub(super) fn reach(
        &mut self,
        id: ThreadId,
        block: usize,
        (lanes, columns): Area,
        kind: Kind,
        by: &Accessor,
    ) -> Result {
        let memory = &self.blocks[block].tensor_memory;
        let is_held =
            |column: &usize| matches!(memory.slices.get(column / SLICE), Some(Slice::Held(_)));
        let missing = columns.clone().find(|column| !is_held(column));
        let (Some(region), None) = (memory.region, missing) else {
            return Err(self.not_held(id, block, &columns, missing.unwrap_or(columns.start)));
        };
        let mut spans = Vec::with_capacity(columns.len());
        for column in columns {
            spans.extend(runs(lanes).map(|run| {
                let offset = column * COLUMN_BYTES + run.start * CELL_BYTES;
                Span::new(id % WARP, Location { region, offset }, run.len() * CELL_BYTES)
            }));
        }
        self.watch_work(id, &spans, kind, by)
    }

    /// Whether the first or the last of some cells has not been written since its allocation.
    fn is_unwritten(&self, block: usize, (lanes, columns): Area) -> bool {
        let memory = &self.blocks[block].tensor_memory;
        let is_held = memory.allocations().any(|(held, _)| held.contains(&(columns.end - 1)));
        let Some(region) = memory.region.filter(|_| lanes != 0 && is_held) else { return false };
        [(columns.start, lanes.trailing_zeros()), (columns.end - 1, lanes.ilog2())].into_iter().any(
            |(column, lane)| {
                let offset = column * COLUMN_BYTES + lane as usize * CELL_BYTES;
                self.regions[region].shadow.writes(offset..offset + CELL_BYTES).next().is_none()
            },
        )
    }

    /// `verb` says what the instruction does with the cells.
    pub(super) fn warn_of_leftovers(
        &mut self,
        id: ThreadId,
        block: usize,
        area: Area,
        (verb, help): (&str, &'static str),
    ) {
        if self.is_unwritten(block, area.clone()) {
            self.remark(id, Severity::Warning, Code::Unwritten, |_| {
                (
                    format!("this {verb} {} of tensor memory, which nothing wrote", named(&area.1)),
                    help,
                )
            });
        }
    }

    #[cold]
    fn not_held(&self, id: ThreadId, block: usize, wanted: &Range<usize>, column: usize) -> Stop {
        let (memory, who) = (&self.blocks[block].tensor_memory, self.thread_name(id));
        let of_block = self.of_block(self.blocks[block].number);
        let access = format!("{who} uses {} of the tensor memory{of_block}", named(wanted));
        let held = Vec::from_iter(memory.allocations().map(|(columns, _)| named(&columns)));
        match memory.slices.get(column / SLICE) {
            Some(&Slice::Freed(record)) => {
                Stop::fault(Code::ColumnsFreed, format!("{access}, after they were freed"))
                    .help("free them last, after a barrier that every user of them comes to")
                    .place(self.recorded_place(record, "they are freed here".into()))
            }
            _ if held.is_empty() => {
                Stop::fault(Code::OutOfBounds, format!("{access}, and none is allocated")).help(
                    "one warp runs `tcgen05.alloc`, and the others read the address from shared \
                     memory after a barrier",
                )
            }
            _ => {
                let message = format!("{access}, and the block holds {}", held.join(" and "));
                Stop::fault(Code::OutOfBounds, message)
                    .help("a column has 32 bits of each lane: an f32 accumulator takes N of them")
            }
        }
    }

    pub(super) fn columns(&self, block: usize) -> &[Column] {
        let region = self.blocks[block].tensor_memory.region;
        region.map_or(&[], |region| self.regions[region].bytes.as_chunks().0.as_chunks().0)
    }

    pub(super) fn columns_mut(&mut self, block: usize) -> &mut [Column] {
        let Some(region) = self.blocks[block].tensor_memory.region else { return &mut [] };
        self.regions[region].bytes.to_mut().as_chunks_mut().0.as_chunks_mut().0
    }

    pub(in crate::machine) fn cell_name(&self, block: usize, offset: usize) -> String {
        let (column, lane) = (offset / COLUMN_BYTES, offset % COLUMN_BYTES / CELL_BYTES);
        let of_block = self.of_block(self.blocks[block].number);
        format!("lane {lane}, column {column} of the tensor memory{of_block}")
    }
}
