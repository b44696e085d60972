//! The copy engine: asynchronous copies in flight, and the groups that threads wait for.
//!
//! A copy's accesses are checked when it is issued, and last until a witness. Its bytes move when
//! it lands.

use super::{Location, Machine, ThreadId, memory::Accessor};
use crate::{
    bits::little_endian,
    float::{F32, Rounding, TF32},
    race::{AsyncAccess, Channel, Kind, Operation, Record, View},
    stop::Result,
    timeline::EventKind,
    update::Update,
    words::counted,
};
use ptx_explorer_launch::{Places, RunDiagnostic, tensor_map::ENCODED_BYTES};
use ptx_explorer_source::Code;
use std::collections::{BTreeMap, VecDeque};

/// With seed 0, the steps after which a copy lands although threads still have work.
const LATENCY: u64 = 1 << 16;

/// A run of bytes that is copied.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub from: Location,
    pub to: Location,
    /// So many come from the source, and the rest of `size` from the fill.
    pub taken: usize,
    pub size: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Combine {
    Overwrite,
    RoundToTf32,
    /// With the width of an element in bytes.
    Reduce(Update, usize),
}

/// One copy into one block or into global memory. A multicast is several.
pub struct AsyncCopy {
    pub operation: Operation,
    pub pieces: Vec<Piece>,
    pub fill: [u8; 16],
    pub combine: Combine,
    /// The mbarrier that counts its bytes; without one, it joins the thread's open group.
    pub barrier: Option<usize>,
    /// TMA may read its tensor map for as long as its source.
    pub map: Option<Location>,
}

pub struct Flight {
    pub copy: AsyncCopy,
    pub thread: ThreadId,
    pub record: Record,
    due: u64,
    /// What the issuer knew. The barrier's waiters get a signal of it, and see only the copy.
    issuer: View,
    /// For `cp.async.mbarrier.arrive`: the copies after which it arrives.
    arrives_after: Option<Vec<usize>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Copy,
    Bulk,
    Wgmma,
}

/// Operations by the index of their reads. That of their writes is the next.
#[derive(Default)]
pub struct Groups {
    open: Vec<usize>,
    committed: VecDeque<Vec<usize>>,
    /// How many of the oldest committed groups are known to have read their sources.
    read: usize,
    /// Every `cp.async` so far. For each mbarrier's address: how many of them an arrival on it has
    /// covered, and the last such arrival.
    issued: Vec<usize>,
    covered: BTreeMap<u64, (usize, usize)>,
}

impl AsyncCopy {
    /// One that overwrites, with zeros for a fill.
    pub fn new(operation: Operation, pieces: Vec<Piece>, barrier: Option<usize>) -> Self {
        Self { operation, pieces, fill: [0; 16], combine: Combine::Overwrite, barrier, map: None }
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.iter().map(|piece| piece.size as u64).sum()
    }
}

impl Machine<'_> {
    /// Makes the reads and the writes of an operation, and returns the first.
    pub fn new_operation(
        &mut self,
        id: ThreadId,
        operation: Operation,
        barrier: Option<usize>,
    ) -> Result<usize> {
        let issuer = self.threads[id].view.agent;
        self.async_accesses.extend([(); 2].map(|()| AsyncAccess {
            operation,
            issuer,
            barrier,
            witnesses: Vec::new(),
        }));
        self.allocate(4 * size_of::<AsyncAccess>()).map(|()| self.async_accesses.len() - 2)
    }

    pub fn join_group(&mut self, id: ThreadId, queue: Queue, operation: usize) {
        self.threads[id].groups[queue as usize].open.push(operation);
    }

    pub fn issue(&mut self, id: ThreadId, copy: AsyncCopy) -> Result {
        let number = self.new_operation(id, copy.operation, copy.barrier)?;
        let kind = if matches!(copy.combine, Combine::Reduce(..)) {
            Kind::AtomicWrite
        } else {
            Kind::Write
        };
        if let Some(map) = copy.map {
            let accessor =
                Accessor { async_access: Some(number), is_of_map: true, ..Accessor::default() };
            self.watch(id, map, ENCODED_BYTES, Kind::Read, accessor)?;
            self.check_map_fences(id, map);
        }
        for piece in &copy.pieces {
            if piece.taken > 0 {
                self.watch_async_access(id, number, piece.from, piece.taken, Kind::Read)?;
            }
            self.watch_async_access(id, number + 1, piece.to, piece.size, kind)?;
        }
        if copy.operation == Operation::BulkSend {
            let record = Record::by_async_access(number, self.threads[id].at(), self.steps);
            self.visit(id, self.threads[id].block, (true, number), record)?;
        }
        match (copy.barrier, copy.operation) {
            (Some(_), _) => {}
            (None, Operation::Copy) => {
                self.join_group(id, Queue::Copy, number);
                self.threads[id].groups[Queue::Copy as usize].issued.push(number);
            }
            (None, _) => self.join_group(id, Queue::Bulk, number),
        }
        self.event(id, EventKind::Issue, |machine| format!("issues {}", machine.copy_name(&copy)));
        self.take_off(id, number, copy, None)
    }

    pub fn copy_name(&self, copy: &AsyncCopy) -> String {
        let (name, bytes) = (copy.operation.name(), counted(copy.bytes(), "byte"));
        match copy.pieces.iter().map(|piece| piece.to).min_by_key(|to| to.offset) {
            Some(to) if copy.operation != Operation::Copy => {
                format!("a {name} of {bytes} to {}", self.location_name(to))
            }
            _ => format!("a {name} of {bytes}"),
        }
    }

    fn take_off(
        &mut self,
        thread: ThreadId,
        number: usize,
        copy: AsyncCopy,
        arrives_after: Option<Vec<usize>>,
    ) -> Result {
        let due = self.steps + if self.is_random() { 1 << self.draw(14) } else { LATENCY };
        let (record, bytes) = (self.record(thread), size_of_val(&copy.pieces[..]));
        let issuer = self.threads[thread].view.publish();
        if let Some(barrier) = copy.barrier {
            self.note_use(barrier, Record::by_async_access(number, record.pc as usize, self.steps));
        }
        self.flights.insert(number, Flight { copy, thread, record, due, issuer, arrives_after });
        self.changes += 1;
        self.give_way(thread);
        self.allocate(bytes)
    }

    /// `cp.async.mbarrier.arrive`: an arrival once the thread's `cp.async`s so far have landed.
    pub fn arrive_after_copies(&mut self, id: ThreadId, address: u64, increments: bool) -> Result {
        self.require_own_barrier(id, address, "track its copies on")?;
        let barrier = self.mbarrier(id, address)?;
        self.mbarriers[barrier].pending += u64::from(increments);
        let number = self.new_operation(id, Operation::Copy, Some(barrier))?;
        let Groups { issued, covered, .. } = &mut self.threads[id].groups[Queue::Copy as usize];
        // The last arrival on this barrier stands for the copies before it.
        let last = covered.insert(address, (issued.len(), number));
        let (first, last) = last.map_or((0, None), |(count, last)| (count, Some(last)));
        let after: Vec<_> = last.into_iter().chain(issued[first..].iter().copied()).collect();
        for &one in &after {
            self.async_accesses[one + 1].barrier.get_or_insert(barrier);
        }
        let copy = AsyncCopy::new(Operation::Copy, Vec::new(), Some(barrier));
        self.take_off(id, number, copy, Some(after))
    }

    fn move_bytes(&mut self, thread: ThreadId, copy: &AsyncCopy) {
        let mut bytes = Vec::new();
        for piece in &copy.pieces {
            bytes.clear();
            if piece.taken > 0 {
                bytes.extend_from_slice(self.bytes(thread, piece.from, piece.taken));
            }
            if let Combine::RoundToTf32 = copy.combine {
                for word in bytes.chunks_exact_mut(4) {
                    let rounded = F32.convert(little_endian(word), TF32, Rounding::Nearest) << 13;
                    word.copy_from_slice(&rounded.to_le_bytes()[..4]);
                }
            }
            bytes.extend((piece.taken..piece.size).map(|at| copy.fill[at % 16]));
            let target = self.bytes(thread, piece.to, piece.size);
            let Combine::Reduce(update, width) = copy.combine else {
                target.copy_from_slice(&bytes);
                continue;
            };
            for (old, new) in target.chunks_exact_mut(width).zip(bytes.chunks_exact(width)) {
                let value = update.apply(little_endian(old), little_endian(new), 8 * width as u32);
                old.copy_from_slice(&value.to_le_bytes()[..width]);
            }
        }
    }

    /// Does nothing for an operation that has landed.
    fn land(&mut self, number: usize) -> Result {
        let Some(flight) = self.flights.remove(&number) else { return Ok(()) };
        self.used_memory = self.used_memory.saturating_sub(size_of_val(&flight.copy.pieces[..]));
        self.move_bytes(flight.thread, &flight.copy);
        self.changes += 1;
        self.landing_event(&flight);
        let Some(at) = flight.copy.barrier else { return Ok(()) };
        let covered = flight.arrives_after.as_deref().unwrap_or_default();
        covered.iter().try_for_each(|&one| self.land(one))?;
        let stamp = self.mbarriers[at].end_of(self.mbarriers[at].phase);
        for &one in covered.iter().chain([&number]) {
            self.async_accesses[one..one + 2]
                .iter_mut()
                .for_each(|async_access| async_access.witnesses.push(stamp));
        }
        let barrier = &mut self.mbarriers[at];
        barrier.near.signal(&flight.issuer, &mut self.memo);
        barrier.arrived_bytes += flight.copy.bytes();
        let counted = match flight.arrives_after {
            Some(_) => self.count_down(at, 1, flight.record),
            None => {
                barrier.last_copy = Some(flight.record);
                Ok(())
            }
        };
        let landing =
            Record::by_async_access(number, flight.record.pc as usize, flight.record.step.into());
        counted.and_then(|()| self.settle(at, landing)).map_err(|mut stop| {
            let (place, finding) =
                (self.recorded_place(flight.record, "issued here".into()), &mut stop.0.finding);
            (finding.line, finding.column) = (Some(place.line), Some(place.column));
            finding.detail.places.insert(0, place);
            stop
        })
    }

    /// One of the oldest flights. Landing it takes a step, so that the debugger can stop there.
    fn land_if(&mut self, is_wanted: impl Fn(&Flight) -> bool) -> Result<bool> {
        if self.flights.is_empty() {
            return Ok(false);
        }
        let skipped = if self.is_random() { self.draw(self.flights.len().min(8)) } else { 0 };
        let Some((&number, _)) =
            self.flights.iter().nth(skipped).filter(|(_, flight)| is_wanted(flight))
        else {
            return Ok(false);
        };
        self.steps += 1;
        self.land(number).map(|()| true)
    }

    pub(super) fn land_due(&mut self) -> Result<bool> {
        let now = self.steps;
        self.land_if(|flight| flight.due <= now)
    }

    pub(super) fn land_any(&mut self) -> Result<bool> {
        self.land_if(|_| true)
    }

    pub(super) fn land_cluster(&mut self, cluster: usize) -> Result {
        let own =
            self.flights.iter().filter(|(_, one)| self.block_of(one.thread).cluster == cluster);
        own.map(|(&number, _)| number)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|number| self.land(number))
    }

    pub fn commit(&mut self, id: ThreadId, queue: Queue) {
        let groups = &mut self.threads[id].groups[queue as usize];
        let group = std::mem::take(&mut groups.open);
        let is_empty = group.is_empty();
        // An empty group that nothing comes before can never be waited for.
        if !(is_empty && groups.committed.is_empty()) {
            groups.committed.push_back(group);
        }
        if !is_empty {
            self.event(id, EventKind::Group, |_| "commits a group".into());
            self.give_way(id);
        }
    }

    /// Waits until at most `left` committed groups are pending.
    pub fn wait_for_groups(
        &mut self,
        id: ThreadId,
        queue: Queue,
        left: u64,
        reads_only: bool,
    ) -> Result {
        let (now, groups) =
            (self.threads[id].view.now(), &mut self.threads[id].groups[queue as usize]);
        let done = (groups.committed.len() as u64).saturating_sub(left) as usize;
        let operations: Vec<_> = if reads_only {
            let newly =
                groups.committed.range(groups.read.min(done)..done).flatten().copied().collect();
            groups.read = groups.read.max(done);
            newly
        } else {
            groups.read = groups.read.saturating_sub(done);
            groups.committed.drain(..done).flatten().collect()
        };
        for &number in &operations {
            self.land(number)?;
            let async_accesses =
                &mut self.async_accesses[number..number + if reads_only { 1 } else { 2 }];
            async_accesses.iter_mut().for_each(|async_access| async_access.witnesses.push(now));
        }
        if !operations.is_empty() {
            let what = if reads_only { "have read their sources" } else { "are complete" };
            self.event(id, EventKind::Group, |_| {
                format!("waits until all but {left} groups {what}")
            });
            self.give_way(id);
        }
        Ok(())
    }

    /// Of bulk copies that use the shared memory of a block which has just ended.
    pub(super) fn warn_of_unawaited(&mut self, block: usize) {
        let exited = &self.blocks[block].exited.clock;
        let unawaited = self.flights.iter().find(|(number, flight)| {
            let record = Record::by_async_access(**number, 0, 0);
            self.threads[flight.thread].block == block
                && flight.copy.operation.uses_async_proxy()
                && flight.copy.barrier.is_none_or(|at| self.mbarriers[at].block == block)
                && !record
                    .is_over(&self.async_accesses, |stamp| exited.knows(stamp, Channel::Executed))
        });
        let Some((_, flight)) = unawaited else { return };
        let message =
            format!("the block exits while {} is in flight", self.copy_name(&flight.copy));
        let place = self.recorded_place(flight.record, "issued here".into());
        let finding = RunDiagnostic::warning(Code::ExitInFlight, message)
            .help("wait for it first: the block's shared memory may be given to another block");
        self.add_once(RunDiagnostic {
            line: Some(place.line),
            column: Some(place.column),
            detail: Places { places: vec![place] },
            ..finding
        });
    }
}
