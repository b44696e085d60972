//! The copy engine: asynchronous copies in flight.
//!
//! A copy's accesses are checked when it is issued, and last until a witness. Its bytes move when
//! it lands.

use super::{Group, Machine, ThreadId, watch::Accessor};
use crate::{
    architecture::Generation,
    lanes::{Lanes, WARP},
    program::{Combine, Queue},
    race::{
        AsyncAccess, BoxLayout, Channel, Kind, MOST_ASYNC_ACCESSES, Operation, Record, View,
        Witness,
    },
    span::{Location, Span},
    stop::{Result, Stop, found_at},
    timeline::EventKind,
    words::counted,
};
use ptx_explorer_launch::{RunDiagnostic, tensor_map::ENCODED_BYTES};
use ptx_explorer_source::{Code, Severity};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    num::NonZeroU64,
};

/// With seed 0, the steps after which a copy lands although threads still have work.
const LATENCY: u64 = 1 << 16;

/// The runs of bytes that are copied: each of `from` goes to that of `to` at the same position.
/// What it is too short for comes from the fill.
#[derive(Default)]
pub struct Pieces {
    pub from: Vec<Span>,
    pub to: Vec<Span>,
}

/// One of those.
pub type Piece = (Span, Span);

/// One copy into one block or into global memory. A multicast is several.
pub struct AsyncCopy {
    pub operation: Operation,
    pub pieces: Pieces,
    pub fill: [u8; 16],
    pub combine: Combine,
    /// The mbarrier that counts its bytes; without one, it joins the thread's open group.
    pub barrier: Option<usize>,
    /// TMA may read its tensor map for as long as its source.
    pub map: Option<Location>,
    /// Of a TMA load.
    pub layout: Option<BoxLayout>,
}

pub struct Flight {
    pub copy: AsyncCopy,
    /// The lanes that issued it.
    pub group: Group,
    /// That of the first of them.
    pub record: Record,
    due: u64,
    /// What the issuer knew. The barrier's waiters get a signal of it, and see only the copy.
    issuer: Option<View>,
    /// For `cp.async.mbarrier.arrive` and `tcgen05.commit`: the flights after which it arrives.
    arrives_after: Option<Vec<usize>>,
}

pub fn piece(
    id: ThreadId,
    (from, taken): (Location, usize),
    (to, size): (Location, usize),
) -> Piece {
    (Span::new(id % WARP, from, taken), Span::new(id % WARP, to, size))
}

impl Pieces {
    /// The same for two copies of the same bytes to the same place.
    fn route(&self) -> Option<NonZeroU64> {
        let mut hasher = DefaultHasher::new();
        self.from.iter().chain(&self.to).for_each(|it| (it.location(), it.size).hash(&mut hasher));
        NonZeroU64::new(hasher.finish())
    }
}

impl FromIterator<Piece> for Pieces {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let (from, to) = pieces.into_iter().unzip();
        Self { from, to }
    }
}

impl AsyncCopy {
    /// One that overwrites, with zeros for a fill.
    pub fn new(operation: Operation, pieces: Pieces, barrier: Option<usize>) -> Self {
        let (fill, combine) = ([0; 16], Combine::Overwrite);
        Self { operation, pieces, fill, combine, barrier, map: None, layout: None }
    }

    pub fn bytes(&self) -> u64 {
        self.pieces.to.iter().map(|to| to.bytes().len() as u64).sum()
    }
}

impl Flight {
    fn memory(&self) -> usize {
        2 * size_of::<Self>() + 2 * size_of_val(&self.copy.pieces.to[..])
    }
}

impl Machine<'_> {
    /// Makes the reads and the writes of an operation, and returns the first.
    pub(super) fn new_operation(
        &mut self,
        warp: usize,
        operation: Operation,
        barrier: Option<usize>,
    ) -> Result<usize> {
        if self.async_accesses.len() + 2 > MOST_ASYNC_ACCESSES {
            return Err(Stop::limit("the run issues more than 2^25 asynchronous operations"));
        }
        let issuer = self.warps[warp].views.now(0).agent;
        let access = |()| AsyncAccess {
            operation,
            issuer,
            barrier,
            route: None,
            layout: None,
            witnesses: Default::default(),
        };
        self.async_accesses.extend([(); 2].map(access));
        self.allocate(3 * size_of::<AsyncAccess>()).map(|()| self.async_accesses.len() - 2)
    }

    /// Whoever knows of the witness knows that these lanes' part of an operation is over.
    pub(super) fn witness(
        &mut self,
        number: usize,
        reads_only: bool,
        lanes: Lanes,
        witness: Witness,
    ) {
        for access in &mut self.async_accesses[number..number + if reads_only { 1 } else { 2 }] {
            match access.witnesses.last_mut() {
                Some((known, last)) if *last == witness => *known |= lanes,
                Some(_) => {
                    access.witnesses.push((lanes, witness));
                    self.used_memory += 2 * size_of::<(Lanes, Witness)>();
                }
                None => access.witnesses.push((lanes, witness)),
            }
        }
    }

    pub(super) fn issue(&mut self, group: Group, copy: AsyncCopy) -> Result {
        let (id, pieces) = (group.first(), &copy.pieces);
        let number = self.new_operation(group.warp, copy.operation, copy.barrier)?;
        if let Some(map) = copy.map {
            let accessor = Accessor { is_generic: true, ..Accessor::asynchronous(number) };
            self.watch_one(id, map, ENCODED_BYTES, Kind::Read, accessor)?;
            self.check_map_fences(id, map);
        }
        if matches!(
            (copy.operation, copy.combine),
            (Operation::BulkStore | Operation::TensorStore, Combine::Overwrite)
        ) {
            self.async_accesses[number + 1].route = pieces.route();
        }
        self.async_accesses[number + 1].layout = copy.layout;
        let kind = match copy.combine {
            Combine::Reduce(..) => Kind::AtomicWrite,
            _ => Kind::Write,
        };
        for (side, kind, number) in
            [(&pieces.from, Kind::Read, number), (&pieces.to, kind, number + 1)]
        {
            if copy.operation == Operation::Copy {
                self.count(group.warp, side);
            }
            self.watch(group.warp, side, kind, &Accessor::asynchronous(number))?;
        }
        if copy.operation == Operation::BulkSend {
            self.visit(id, self.threads[id].block, self.record(id).of_async_access(number))?;
        }
        match (copy.barrier, copy.operation) {
            (Some(_), _) => {}
            (None, Operation::Copy) => self.join_group(group, Queue::Copy, number)?,
            (None, _) => self.join_group(group, Queue::Bulk, number)?,
        }
        self.warp_event(group, EventKind::Issue, |machine| {
            format!("issues {}", machine.copy_name(&copy))
        });
        self.take_off(group, number, copy, None)
    }

    pub fn copy_name(&self, copy: &AsyncCopy) -> String {
        let (name, bytes) = (copy.operation.name(), counted(copy.bytes(), "byte"));
        match copy.pieces.to.iter().min_by_key(|to| to.offset) {
            Some(to) if copy.operation != Operation::Copy => {
                format!("a {name} of {bytes} to {}", self.location_name(to.location()))
            }
            _ => format!("a {name} of {bytes}"),
        }
    }

    pub(super) fn take_off(
        &mut self,
        group: Group,
        number: usize,
        copy: AsyncCopy,
        arrives_after: Option<Vec<usize>>,
    ) -> Result {
        let due = self.steps + if self.is_random() { 1 << self.draw(14) } else { LATENCY };
        let id = group.first();
        let (record, mut issuer) = (self.record(id), copy.barrier.map(|_| self.view(id)));
        if let Some(view) = issuer.as_mut().filter(|_| copy.operation == Operation::Tcgen05Commit) {
            view.merge(&view.only(self.threads[id].pipe_follows()));
        }
        if let Some(barrier) = copy.barrier {
            self.note_use(barrier, record.of_async_access(number));
            self.give_way();
        }
        let flight = Flight { copy, group, record, due, issuer, arrives_after };
        self.allocate(flight.memory())?;
        self.flights.insert(number, Box::new(flight));
        self.changes += 1;
        Ok(())
    }

    /// Does nothing for an operation that has landed.
    pub(super) fn land(&mut self, number: usize) -> Result {
        let Some(flight) = self.flights.remove(&number) else { return Ok(()) };
        self.release_memory(flight.memory());
        self.move_pieces(&flight.copy);
        self.changes += 1;
        self.landing_event(&flight);
        let Some((at, issuer)) = flight.copy.barrier.zip(flight.issuer.as_ref()) else {
            return Ok(());
        };
        let covered = flight.arrives_after.as_deref().unwrap_or_default();
        covered.iter().try_for_each(|&one| self.land(one))?;
        let stamp = self.mbarriers[at].end_of(self.mbarriers[at].phase);
        for &one in covered.iter().chain([&number]) {
            self.witness(one, false, flight.group.lanes, Witness::Stamp(stamp));
        }
        if flight.copy.operation == Operation::Tcgen05Commit {
            self.end_work(|work| work.thread == flight.group.first() && work.number < number);
            self.mbarriers[at].near.add(issuer);
        }
        let barrier = &mut self.mbarriers[at];
        barrier.near.signal(issuer);
        barrier.arrived_bytes += flight.copy.bytes();
        let counted = match flight.arrives_after {
            Some(_) => self.count_down(at, 1, flight.record),
            None => {
                barrier.last_copy = Some(flight.record);
                Ok(())
            }
        };
        let landing = flight.record.of_async_access(number);
        counted
            .and_then(|()| self.settle(at, landing))
            .map_err(|stop| stop.at(self.recorded_place(flight.record, "issued here".into())))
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
        let own = self
            .flights
            .iter()
            .filter(|(_, one)| self.block_of(one.group.first()).cluster == cluster);
        own.map(|(&number, _)| number)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|number| self.land(number))
    }

    /// Of bulk copies that use the shared memory of a block which has just ended.
    pub(super) fn warn_of_unawaited(&mut self, block: usize) {
        let concerns = |machine: &Self, flight: &Flight| {
            machine.warps[flight.group.warp].block == block
                && flight.copy.operation.uses_async_proxy()
                && flight.copy.barrier.is_none_or(|at| machine.mbarriers[at].block == block)
        };
        if !self.flights.values().any(|flight| concerns(self, flight)) {
            return;
        }
        let exited = self.blocks[block].exited.clock().clone();
        let unawaited = self.flights.iter().find(|(number, flight)| {
            let (record, known) = (flight.record.of_async_access(**number), |stamp| {
                exited.knows(stamp, Channel::Executed)
            });
            concerns(self, flight) && !record.is_over(&self.async_accesses, known)
        });
        let Some((_, flight)) = unawaited else { return };
        let message =
            format!("the block exits while {} is in flight", self.copy_name(&flight.copy));
        let place = self.recorded_place(flight.record, "issued here".into());
        // CUTLASS's epilogues for Blackwell leave their last store so.
        let is_usual = flight.copy.operation == Operation::TensorStore
            && matches!(
                self.program.architecture.generation,
                Generation::Blackwell | Generation::RtxBlackwell
            );
        let severity = if is_usual { Severity::Note } else { Severity::Warning };
        let finding = RunDiagnostic::new(severity, Code::ExitInFlight, message)
            .help("wait for it first: the block's shared memory may be given to another block");
        self.add_once(found_at(finding, place));
    }
}
