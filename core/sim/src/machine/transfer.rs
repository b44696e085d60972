//! Loads and stores.

use super::{Group, Machine, ThreadId, matrix::Reading, memory::Spans, watch::Accessor};
use crate::{
    bits::{little_endian, mask, overwrite},
    lanes::{self, WARP},
    order::Order,
    program::{Part, Semantics, Transfer},
    race::Kind,
    span::Span,
    stop::{Result, Stop},
};
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_source::Code;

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
        let mut spans = Spans::new();
        self.locate_all(group, &addresses, size, it.alignment, &mut spans)?;
        self.count(group.warp, &spans);
        match it.semantics {
            Semantics::Weak => {}
            Semantics::WmmaLoad => {
                self.compare_swizzles(group.first(), &spans, (Reading::Wmma, Swizzle::None));
            }
            Semantics::ReadOnly => {
                spans.iter().for_each(|span| self.require_unwritten(group, span))
            }
            _ => {
                let mut threads = group.threads();
                return threads.try_for_each(|id| {
                    self.transfer_strongly(group, id, it, addresses[id % WARP])
                });
            }
        }
        let transfer = if it.loads { Self::load } else { Self::store };
        let is_dense = it.parts.iter().map(|part| part.size).sum::<usize>() == size;
        if is_dense && size <= WIDEST_SPAN {
            return transfer(self, group, &spans, &it.parts);
        }
        it.parts.iter().try_for_each(|part| {
            let (offset, size) = (part.offset as u32, part.size as u32);
            let own = |span: Span| Span { offset: span.offset + offset, size, ..span };
            let own: Spans = spans.iter().flat_map(Span::each).map(own).collect();
            transfer(self, group, &own, &[Part { offset: 0, ..*part }])
        })
    }

    /// The parts fill each lane's bytes.
    fn load(&mut self, group: Group, spans: &[Span], parts: &[Part]) -> Result {
        let registers = &mut self.warps[group.warp].registers[group.base..];
        for span in spans {
            let all = match self.regions.get(span.region as usize) {
                Some(region) => &region.bytes[..],
                None => &self.threads[group.thread(span.lane.into())].local,
            };
            for part in parts {
                let values = &mut registers[part.register][span.lane.into()..][..span.count.into()];
                let starts = (span.offset as usize + part.offset..).step_by(span.size as usize);
                for (value, start) in values.iter_mut().zip(starts) {
                    *value = little_endian(&all[start..start + part.size]);
                }
            }
        }
        self.watch(group.warp, spans, Kind::Read, &Accessor::default())
    }

    fn store(&mut self, group: Group, spans: &[Span], parts: &[Part]) -> Result {
        self.prepare_writes(group, spans)?;
        let (registers, mut written) =
            (&self.warps[group.warp].registers[group.base..], Spans::new());
        for span in spans {
            let all = match self.regions.get_mut(span.region as usize) {
                Some(region) => region.bytes.to_mut(),
                None => &mut self.threads[group.thread(span.lane.into())].local,
            };
            if let [Part { register, size: 4, .. }] = *parts
                && let (words, values) =
                    (all[span.bytes()].as_chunks_mut().0, &registers[register][span.lane.into()..])
                && words.iter().zip(values).all(|(old, &new)| *old != (new as u32).to_le_bytes())
            {
                // The usual case: a word for each lane, and none keeps its value.
                words
                    .iter_mut()
                    .zip(values)
                    .for_each(|(old, &new)| *old = (new as u32).to_le_bytes());
                written.push(*span);
                continue;
            }
            for mut one in span.each() {
                for part in parts {
                    let value = registers[part.register][usize::from(one.lane) % WARP];
                    if !overwrite(&mut all[one.offset as usize + part.offset..][..part.size], value)
                    {
                        one.unchanged |= (mask(part.size as u32) << part.offset) as u32;
                    }
                }
                match written.last_mut() {
                    Some(last) if one.lane != span.lane && last.unchanged == one.unchanged => {
                        last.count += 1
                    }
                    _ => written.push(one),
                }
            }
        }
        self.finish_writes(group.warp, &written)
    }

    fn prepare_writes(&mut self, group: Group, spans: &[Span]) -> Result {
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

    /// `st.bulk`
    pub(super) fn clear(&mut self, id: ThreadId, to: u64, size: u64) -> Result {
        if !size.is_multiple_of(8) {
            let message = format!("`st.bulk` clears a multiple of 8 bytes, not {size}");
            return Err(Stop::fault(Code::Misaligned, message));
        }
        let place = self.locate_bytes(id, to, size.min(1) as usize)?;
        if self.block_at(place) != Some(self.threads[id].block) {
            let name = self.location_name(place);
            let message =
                format!("`st.bulk` clears the block's own shared memory, and {name} is not");
            return Err(Stop::fault(Code::AddressSpace, message));
        }
        self.move_bytes(id, [to, 0, size], true, [8, 1])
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
