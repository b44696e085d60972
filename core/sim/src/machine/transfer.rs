//! Loads and stores.

use super::{Group, Machine, ThreadId, memory::Spans, watch::Accessor};
use crate::{
    bits::{little_endian, mask, overwrite},
    lanes::{self, WARP},
    order::Order,
    program::{Part, Semantics, Transfer},
    race::Kind,
    span::{Location, Span},
    stop::Result,
};

/// The most bytes of one lane for which a [`Span`] can tell which are unchanged.
const WIDEST_SPAN: usize = 32;

impl Machine<'_> {
    pub(super) fn transfer(&mut self, group: Group, it: &Transfer) -> Result {
        let size = it.size();
        if size == 0 {
            return Ok(());
        }
        let (pointers, mut addresses) = (self.row(group, it.pointer), [0; WARP]);
        lanes::each(group.lanes)
            .for_each(|lane| addresses[lane] = it.space.accessed(pointers[lane]));
        let mut spans = self.locate_all(group, &addresses, |_| size, it.alignment)?;
        self.count(group.warp, &spans);
        match it.semantics {
            Semantics::Weak => {}
            Semantics::ReadOnly => {
                spans
                    .iter()
                    .for_each(|span| self.require_unwritten(group.thread(span.lane.into()), span));
            }
            _ => {
                return group.threads().try_for_each(|id| {
                    self.transfer_strongly(group, id, it, addresses[id % WARP])
                });
            }
        }
        let is_dense = it.parts.iter().map(|part| part.size).sum::<usize>() == size;
        if is_dense && size <= WIDEST_SPAN {
            return self.transfer_parts(group, it.loads, &mut spans, &it.parts);
        }
        it.parts.iter().try_for_each(|part| {
            let (offset, size) = (part.offset as u32, part.size as u32);
            let own = spans.iter().map(|span| Span { offset: span.offset + offset, size, ..*span });
            self.transfer_parts(group, it.loads, &mut own.collect(), &[Part { offset: 0, ..*part }])
        })
    }

    /// The parts fill each span.
    fn transfer_parts(
        &mut self,
        group: Group,
        loads: bool,
        spans: &mut Spans,
        parts: &[Part],
    ) -> Result {
        let place = |span: &Span, part: &Part| {
            let location =
                Location { offset: span.offset as usize + part.offset, ..span.location() };
            (usize::from(span.lane) % WARP, location)
        };
        if loads {
            for part in parts {
                let mut values = [0; WARP];
                for (lane, location) in spans.iter().map(|span| place(span, part)) {
                    values[lane] =
                        little_endian(self.bytes(group.thread(lane), location, part.size));
                }
                self.set_row(group, part.register, &values);
            }
            return self.watch(group.warp, spans, Kind::Read, &Accessor::default());
        }
        self.prepare_writes(group, spans)?;
        for part in parts {
            let (values, bits) =
                (*self.row(group, part.register), mask(part.size as u32) << part.offset);
            for span in spans.iter_mut() {
                let (lane, location) = place(span, part);
                let bytes = self.bytes_mut(group.thread(lane), location, part.size);
                span.unchanged |= if overwrite(bytes, values[lane]) { 0 } else { bits as u32 };
            }
        }
        self.finish_writes(group.warp, spans)
    }

    pub(super) fn prepare_writes(&mut self, group: Group, spans: &[Span]) -> Result {
        spans.chunk_by(|a, b| a.region == b.region).try_for_each(|spans| {
            let id = group.thread(spans[0].lane.into());
            self.require_writable(spans[0].location()).map_err(|stop| self.placed(id, stop))
        })
    }

    /// After the bytes of plain stores have been written.
    pub(super) fn finish_writes(&mut self, warp: usize, spans: &[Span]) -> Result {
        let changes = |span: &Span| {
            !span.location().is_local()
                && !span.leaves_alone(span.offset as usize, span.size as usize)
        };
        self.changes += u64::from(spans.iter().any(changes));
        if !self.released.is_empty() {
            spans.iter().for_each(|span| self.end_release_sequences(span));
        }
        self.watch(warp, spans, Kind::Write, &Accessor::default())
    }

    /// One thread's access that is volatile or atomic.
    fn transfer_strongly(
        &mut self,
        group: Group,
        id: ThreadId,
        it: &Transfer,
        start: u64,
    ) -> Result {
        let order =
            if let Semantics::Atomic(order) = it.semantics { order } else { Order::RELAXED };
        self.running = id;
        for &Part { register, offset, size } in &it.parts {
            let (place, at) = ((start + offset as u64, size), group.base + register);
            if it.loads {
                let value = self.atomic_load(id, place, order)?;
                self.warps[group.warp].registers[at][id % WARP] = value;
            } else {
                self.atomic_store(id, place, order, self.row(group, register)[id % WARP])?;
            }
            match it.semantics {
                Semantics::Polling => self.note_poll(id),
                Semantics::Volatile => {
                    self.watch_volatile(id, self.locate_bytes(id, place.0, size)?, !it.loads)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn read(
        &mut self,
        id: ThreadId,
        address: u64,
        size: usize,
        alignment: usize,
    ) -> Result<&[u8]> {
        let location = self.locate_aligned(id, address, size, alignment)?;
        self.watch_one(id, location, size, Kind::Read, Accessor::default())?;
        Ok(self.bytes(id, location, size))
    }

    pub(super) fn write(
        &mut self,
        id: ThreadId,
        address: u64,
        bytes: &[u8],
        alignment: usize,
    ) -> Result {
        let location = self.locate_aligned(id, address, bytes.len(), alignment)?;
        self.require_writable(location)?;
        let old = self.bytes_mut(id, location, bytes.len());
        let unchanged = if old == bytes { u32::MAX } else { 0 };
        old.copy_from_slice(bytes);
        let span = Span { unchanged, ..Span::new(id % WARP, location, bytes.len()) };
        self.finish_writes(id / WARP, &[span])
    }

    /// `memmove`, or with `sets` `memset`.
    pub(super) fn move_bytes(
        &mut self,
        id: ThreadId,
        [to, from, length]: [u64; 3],
        sets: bool,
        claimed: [usize; 2],
    ) -> Result {
        let size = usize::try_from(length).unwrap_or(usize::MAX);
        if size == 0 {
            return Ok(());
        }
        self.locate_bytes(id, to, size)?;
        self.allocate(size)?;
        let needed = claimed.map(|claimed| claimed.min(1 << size.ilog2()));
        let bytes = match sets {
            true => vec![from as u8; size],
            false => self.read(id, from, size, needed[1])?.to_vec(),
        };
        self.write(id, to, &bytes, needed[0])?;
        self.release_memory(size);
        self.steps += length / 16;
        Ok(())
    }
}
