//! An access is one event for a warp. Here it is shown to all that observe memory: the history
//! that finds races, the mbarriers, the blocks whose memory it visits, and the counts.

use super::{Group, Machine, ThreadId, memory::Owner};
use crate::{
    lanes::WARP,
    race::{Access, Agent, Clock, Found, Kind, Pipelined, Record},
    span::{Location, Span},
    stop::{Result, Stop},
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// Who makes an access, beyond the threads.
#[derive(Clone, Default)]
pub struct Accessor {
    /// An index into [`Machine::async_accesses`].
    pub async_access: Option<usize>,
    /// This access does not go through the async proxy, whatever its operation does.
    pub is_generic: bool,
    pub takes_ticket: bool,
    pub scope: Option<Range<Agent>>,
    /// For an operation in a pipe: the ones that it comes after.
    pub follows: Option<Clock>,
    /// It reads A from tensor memory.
    pub is_of_factor: bool,
}

impl Accessor {
    pub fn asynchronous(async_access: usize) -> Self {
        Self { async_access: Some(async_access), ..Self::default() }
    }
}

impl Machine<'_> {
    /// Checks an access for races, and records it.
    pub(super) fn watch(
        &mut self,
        warp: usize,
        spans: &[Span],
        kind: Kind,
        by: &Accessor,
    ) -> Result {
        if self.warps[warp].views.are_alike() {
            let mut regions = spans.chunk_by(|a, b| a.region == b.region);
            return regions.try_for_each(|spans| self.watch_in_region(warp, spans, kind, by));
        }
        for spans in spans.chunk_by(|a, b| (a.region, a.lane) == (b.region, b.lane)) {
            match spans {
                [one] => {
                    one.each().try_for_each(|one| self.watch_in_region(warp, &[one], kind, by))?
                }
                _ => self.watch_in_region(warp, spans, kind, by)?,
            }
        }
        Ok(())
    }

    pub(super) fn watch_one(
        &mut self,
        id: ThreadId,
        location: Location,
        size: usize,
        kind: Kind,
        by: Accessor,
    ) -> Result {
        self.watch_in_region(id / WARP, &[Span::new(id % WARP, location, size)], kind, &by)
    }

    /// Of lanes that have one view.
    fn watch_in_region(
        &mut self,
        warp: usize,
        spans: &[Span],
        kind: Kind,
        by: &Accessor,
    ) -> Result {
        let (location, first) = (spans[0].location(), warp * WARP + usize::from(spans[0].lane));
        if kind.writes() {
            self.require_writable(location).map_err(|stop| self.placed(first, stop))?;
        }
        if self.regions.get(location.region).is_none_or(|region| !region.is_writable()) {
            return Ok(());
        }
        let lanes = spans.iter().filter(|it| it.size > 0).fold(0, |all, span| all | span.lanes());
        if lanes == 0 {
            return Ok(());
        }
        self.track(spans, kind, by.async_access.is_some());
        let (record, block) = (self.record(first).in_lane(0), self.block_at(location));
        let record = by.async_access.map_or(record, |number| record.of_async_access(number));
        let operation = by.async_access.map(|number| self.async_accesses[number].operation);
        let pipelined = match (&by.follows, by.is_of_factor) {
            (Some(clock), true) => Some(Pipelined::AsFactor(clock)),
            (Some(clock), false) => Some(Pipelined::InPipe(clock)),
            _ => operation
                .filter(|it| it.moves_cells())
                .map(|_| Pipelined::InWarp(self.warps[warp].views.now(0).agent)),
        };
        let access = Access {
            pipelined,
            is_to_tensor_memory: self.regions[location.region].tensor_memory_of().is_some(),
            kind,
            record,
            lanes,
            view: &self.warps[warp].views.of(lanes),
            async_accesses: &self.async_accesses,
            owners: block.map(|block| self.blocks[block].agents.clone()),
            uses_async_proxy: operation.is_some_and(|it| it.uses_async_proxy()) && !by.is_generic,
            needs_write: matches!(
                self.regions[location.region].owner,
                Owner::Block(_) | Owner::Heap(_) | Owner::TensorMemory(_)
            ),
            takes_ticket: by.takes_ticket,
            scope: by.scope.clone(),
            first_live: self.live.first().copied().unwrap_or(0),
            sealed: &self.sealed,
        };
        let room = self.options.max_memory.saturating_sub(self.used_memory as u64);
        let shadow = &mut self.regions[location.region].shadow;
        let before = shadow.bytes;
        let found = shadow.visit(spans, &access, room.saturating_add(before as u64));
        let after = shadow.bytes;
        if let Some(block) = block {
            self.watch_shared(warp, block, spans, (record, kind))?;
        }
        self.report(warp, location.region, (record, kind), found);
        self.release_memory(before);
        self.allocate(after)
    }

    fn watch_shared(
        &mut self,
        warp: usize,
        block: usize,
        spans: &[Span],
        (record, kind): (Record, Kind),
    ) -> Result {
        let is_own = block == self.warps[warp].block;
        if is_own && self.blocks[block].mbarriers.is_empty() {
            return Ok(());
        }
        let bytes = |span: &Span| (span.bytes().start, span.bytes().end);
        let hull = spans.iter().map(bytes).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let is_near_barrier = hull.is_some_and(|(start, end)| self.has_mbarrier(block, start..end));
        if is_own && !is_near_barrier {
            return Ok(());
        }
        let mut visitors = 0;
        for span in spans.iter().filter(|span| span.size > 0).flat_map(Span::each) {
            let (id, record) =
                (warp * WARP + usize::from(span.lane), record.in_lane(span.lane.into()));
            if !is_own && visitors & span.lanes() == 0 {
                visitors |= span.lanes();
                self.visit(id, block, record).map_err(|stop| self.placed(id, stop))?;
            }
            if is_near_barrier {
                self.disturb_mbarriers(id, block, span.bytes(), (record, kind));
            }
        }
        Ok(())
    }

    /// Notes a use of another block's shared memory, which that block must outlive.
    pub(super) fn visit(&mut self, id: ThreadId, block: usize, record: Record) -> Result {
        let number = self.blocks[block].number;
        if self.blocks[block].live_threads == 0 {
            let who = self.agent_name(record.agent(&self.async_accesses));
            let message =
                format!("{who} uses the shared memory of block {number}, which has exited");
            return Err(Self::exited_too_early(message));
        }
        if block != self.threads[id].block
            && !self.view(id).has_heard_of(self.blocks[block].agents.clone())
        {
            self.remark(id, Severity::Warning, Code::PeerNotStarted, |machine| {
                let who = machine.author(record);
                let message = format!(
                    "{who} uses the shared memory of block {number}, which may not have started"
                );
                (message, "put a cluster barrier before the first remote access")
            });
        }
        match self.blocks[block].guests.insert(record.author(), record) {
            None => self.allocate(super::grid::GUEST_BYTES),
            Some(_) => Ok(()),
        }
    }

    fn report(&mut self, warp: usize, region: usize, (record, kind): (Record, Kind), found: Found) {
        for &(spot, unordered) in &found.conflicts {
            let location = Location { region, offset: spot.offset };
            self.report_race(location, (record.in_lane(spot.lane), kind), unordered);
        }
        let name = |machine: &Self, offset| machine.location_name(Location { region, offset });
        if let Some(spot) = found.twin.filter(|_| found.conflicts.is_empty()) {
            self.remark(warp * WARP + spot.lane, Severity::Note, Code::SameValue, |machine| {
                let what = name(machine, spot.offset);
                let message = format!("several threads write the same bytes to {what}, unordered");
                (message, "that is harmless as long as the values are always equal")
            });
        }
        if let Some(block) = found.unwritten.and(self.regions[region].tensor_memory_of()) {
            self.blocks[block].tensor_memory.early_readers.insert(record.point);
        }
        let Some(spot) = found.unwritten.filter(|_| self.folds.races.is_empty()) else { return };
        let help = match self.regions[region].owner {
            Owner::Block(_) => {
                "shared memory starts as zeros here, and holds leftovers on the card"
            }
            Owner::TensorMemory(_) => {
                "tensor memory starts as zeros here, and holds leftovers on the card"
            }
            _ => "`malloc` gives zeros here, and leftovers on the card",
        };
        self.remark(warp * WARP + spot.lane, Severity::Note, Code::Unwritten, |machine| {
            (format!("{} is read before it is written", name(machine, spot.offset)), help)
        });
    }

    /// Counts what one instruction of a warp costs, if that was asked for.
    pub(super) fn count(&mut self, warp: usize, spans: &[Span]) {
        let (Some(first), Some(_)) = (spans.first(), &self.counts) else { return };
        let line = self.authors_line(warp * WARP + usize::from(first.lane));
        let (mut shared, mut global) = (Vec::new(), Vec::new());
        for span in spans.iter().filter(|span| span.size > 0).flat_map(Span::each) {
            match self.regions.get(span.region as usize) {
                Some(region) if region.block().is_some() => shared.push(span),
                Some(_) if crate::address::is_global(span.region as usize) => global.push(span),
                _ => {}
            }
        }
        self.counts.iter_mut().for_each(|counts| counts.add(line, &shared, &mut global));
    }

    /// `ld.global.nc` and `ldu` go through a cache that no write of the kernel reaches.
    pub(super) fn require_unwritten(&mut self, group: Group, span: &Span) {
        let region = self.regions.get(span.region as usize).filter(|it| it.block().is_none());
        let write = |span: Span| Some((span, region?.shadow.writes(span.bytes()).next()?));
        let Some((span, write)) = write(*span).and_then(|_| span.each().find_map(write)) else {
            return;
        };
        let id = group.thread(span.lane.into());
        let (who, other) = (self.thread_name(id), self.author(write));
        let message = format!(
            "{who} reads {} through the read-only cache, after {other} wrote it",
            self.location_name(span.location())
        );
        let finding = RunDiagnostic::error(Code::StaleRead, message).help(
            "`ld.global.nc`, `ldu` and `__ldg` may give the old bytes whatever barrier or fence \
             comes between: use an ordinary load for what the kernel writes",
        );
        let labels = [format!("{other} writes it"), format!("{who} reads it")];
        self.report_unordered(finding, [write, self.record(id)], labels);
    }

    /// For an instruction that takes a generic address, and reaches only its block's shared memory.
    pub(super) fn require_own_shared(&self, id: ThreadId, location: Location) -> Result {
        if self.block_at(location) == Some(self.threads[id].block) {
            return Ok(());
        }
        let name = self.location_name(location);
        let message = format!("this works on the block's own shared memory, and is given {name}");
        Err(self.placed(id, Stop::fault(Code::AddressSpace, message)))
    }
}
