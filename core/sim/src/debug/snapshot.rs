//! The state of the machine at one step, in the words and numbers that the debugger shows.

use crate::{
    limits::SHOWN_BYTES,
    machine::{COLUMN_BYTES, Machine, State, ThreadId},
    program::{Named, Shown, Variable},
    timeline::{Focus, Work},
    words::listed,
};
use ptx_explorer_launch::Bytes;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, ops::Range};

/// Of a vector or a struct.
const SHOWN_SCALARS: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// The line that the thread in focus ran last.
    pub line: Option<u32>,
    /// The lines of the calls that the thread in focus is in, outermost first.
    pub calls: Vec<u32>,
    /// Its values, the last defined first.
    pub values: Vec<Value>,
    /// Threads of the block in focus that are at the same place.
    pub threads: Vec<Company>,
    pub barriers: Vec<Barrier>,
    pub in_flight: Vec<String>,
    /// Of the block in focus.
    pub shared: Vec<Shared>,
    /// Its allocations.
    pub tensor_memory: Vec<Columns>,
    pub buffers: Vec<(String, Bytes)>,
    pub printed: String,
}

#[derive(Serialize, Deserialize)]
pub struct Value {
    pub name: String,
    pub line: u32,
    pub value: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Company {
    pub who: String,
    pub first: u32,
    pub threads: Vec<u32>,
    pub line: u32,
    pub doing: String,
}

#[derive(Serialize, Deserialize)]
pub struct Barrier {
    pub name: String,
    pub block: u64,
    pub phase: u64,
    pub count: u64,
    pub pending: u64,
    pub expected_bytes: u64,
    pub arrived_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Shared {
    pub name: String,
    /// In the block's shared memory.
    pub start: usize,
    pub bytes: Bytes,
    /// The runs that copies in flight will write or read: from the variable's start, and their sizes.
    pub busy: Vec<(usize, usize)>,
    /// It holds nothing but mbarriers.
    pub barriers: bool,
}

/// An allocation of tensor memory.
#[derive(Serialize, Deserialize)]
pub struct Columns {
    pub first: usize,
    pub count: usize,
    /// Of its `tcgen05.alloc`.
    pub line: u32,
    /// Column after column, each with 128 lanes of 4 bytes.
    pub bytes: Bytes,
    /// What operations in flight will write or read: from the start of `bytes`, and their sizes.
    pub busy: Vec<(usize, usize)>,
}

impl Machine<'_> {
    fn shown(&self, id: ThreadId, named: &Named) -> Value {
        let scalar = |&register: &usize| {
            let bits = self.get(id, register);
            match named.shown {
                Shown::Number(element) => element.show(&bits.to_le_bytes()[..element.bytes()]),
                Shown::Pointer(space) => match self.locate_bytes(id, space.to_generic(bits), 0) {
                    Ok(location) => self.location_name(location).replace('`', ""),
                    Err(_) => format!("{bits:#x}"),
                },
            }
        };
        let scalars: Vec<_> = named.registers.iter().take(SHOWN_SCALARS).map(scalar).collect();
        let more = if named.registers.len() > SHOWN_SCALARS { ", …" } else { "" };
        Value { name: named.name.clone(), line: named.line, value: scalars.join(", ") + more }
    }

    fn companies(&self, block: usize) -> Vec<Company> {
        let mut places: Vec<((u32, String), Vec<u32>)> = Vec::new();
        for id in self.threads_of(block) {
            let (thread, strand) = (&self.threads[id], self.strand(id));
            let (pc, doing) = match strand.state {
                State::Exited => (strand.frame.at(), "exited".into()),
                State::Ready | State::Running => (strand.frame.pc, "ready".into()),
                _ => (strand.frame.at(), format!("waiting {}", self.awaited(id))),
            };
            let pc = strand.callers.first().map_or(pc, |caller| caller.at());
            let key = (self.program.sites[pc].line, doing);
            match places.iter_mut().find(|(old, _)| *old == key) {
                Some((_, threads)) => threads.push(thread.index),
                None => places.push((key, vec![thread.index])),
            }
        }
        let company = |((line, doing), threads): (_, Vec<u32>)| Company {
            who: listed("thread", &threads),
            first: threads[0],
            threads,
            line,
            doing,
        };
        places.into_iter().map(company).collect()
    }

    fn working(&self) -> impl Iterator<Item = &Work> {
        self.recorder.iter().flat_map(|recorder| &recorder.working)
    }

    /// The runs in some bytes of a region that operations in flight use, from the start of those.
    fn busy(&self, region: usize, bytes: &Range<usize>) -> Vec<(usize, usize)> {
        let pieces = self.flights.values().map(|flight| &flight.copy.pieces);
        let spans = pieces.flat_map(|pieces| pieces.from.iter().chain(&pieces.to));
        let spans = spans.chain(self.working().flat_map(|work| &work.spans));
        let runs = spans.map(|span| (span.location(), span.size as usize));
        let own = runs.filter(|(at, _)| at.region == region && bytes.contains(&at.offset));
        let own: BTreeSet<_> = own.map(|(at, size)| (at.offset - bytes.start, size)).collect();
        own.into_iter().collect()
    }

    fn tensor_memory(&self, block: usize) -> Vec<Columns> {
        let memory = &self.blocks[block].tensor_memory;
        let Some(region) = memory.region else { return Vec::new() };
        let shown = memory.allocations().map(|(columns, record)| {
            let bytes = columns.start * COLUMN_BYTES..columns.end * COLUMN_BYTES;
            Columns {
                first: columns.start,
                count: columns.len(),
                line: self.program.sites[self.pc_of(record)].line,
                busy: self.busy(region, &bytes),
                bytes: Bytes(self.regions[region].bytes[bytes].to_vec()),
            }
        });
        shown.collect()
    }

    fn shared(&self, block: usize, variable: &Variable) -> Shared {
        let (block, range) = (&self.blocks[block], variable.start..variable.start + variable.size);
        Shared {
            name: variable.name.clone(),
            start: variable.start,
            busy: self.busy(block.region, &range),
            barriers: variable.size > 0
                && block.mbarriers.range(range.clone()).count() * 8 == variable.size,
            bytes: Bytes(self.regions[block.region].bytes[range].to_vec()),
        }
    }

    pub(super) fn describe(&self, focus: Focus) -> Snapshot {
        let objects =
            self.program.objects.iter().zip(&self.regions).filter(|(object, _)| object.buffer);
        let first_bytes = |bytes: &[u8]| Bytes(bytes[..bytes.len().min(SHOWN_BYTES)].to_vec());
        let barriers = self.blocks.iter().flat_map(|block| block.mbarriers.values()).map(|&at| {
            let it = &self.mbarriers[at];
            Barrier {
                name: it.name.clone(),
                block: it.block_number,
                phase: it.phase,
                count: it.count,
                pending: it.pending,
                expected_bytes: it.expected_bytes,
                arrived_bytes: it.arrived_bytes,
            }
        });
        let flights = self.flights.values().filter(|flight| !flight.copy.pieces.to.is_empty());
        let copies = flights.map(|flight| self.copy_name(&flight.copy));
        let in_flight = copies.chain(self.working().map(|work| work.event.text.clone()));
        let mut snapshot = Snapshot {
            barriers: barriers.collect(),
            in_flight: in_flight.take(64).collect(),
            buffers: objects
                .map(|(object, now)| (object.name.clone(), first_bytes(&now.bytes)))
                .collect(),
            printed: self.printed.clone(),
            ..Snapshot::default()
        };
        let Some(block) = self.blocks.iter().position(|block| block.number == focus.block) else {
            return snapshot;
        };
        snapshot.threads = self.companies(block);
        snapshot.tensor_memory = self.tensor_memory(block);
        snapshot.shared =
            self.program.shared.iter().map(|variable| self.shared(block, variable)).collect();
        if let Some((id, recorder)) =
            self.threads_of(block).nth(focus.thread as usize).zip(self.recorder.as_ref())
        {
            let strand = self.strand(id);
            snapshot.line = recorder.last_line;
            snapshot.calls =
                strand.callers.iter().map(|caller| self.program.sites[caller.at()].line).collect();
            let values = self.program.routines[strand.frame.routine].values.iter().rev();
            // An instruction may be several operations, of which only the last gives its value.
            let next = self.program.sites.get(strand.frame.pc).map(|site| site.line);
            let unfinished = recorder.last_line.filter(|&line| next == Some(line));
            let has_run = |line| recorder.visited.contains(&line) && unfinished != Some(line);
            let defined = values.filter(|named| named.line == 0 || has_run(named.line));
            snapshot.values = defined.map(|named| self.shown(id, named)).collect();
        }
        snapshot
    }
}
