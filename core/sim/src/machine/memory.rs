//! The regions of memory, and what an address means.

use super::{Group, Machine, ThreadId, thread::FIRST_LOCAL};
use crate::{
    address::{RANK_SHIFT, Space, offset_of, window},
    bits::mask,
    lanes::{self, Row, WARP},
    program::Object,
    race::Shadow,
    span::{LOCAL, Location, Span},
    stop::{Result, Stop},
    words::counted,
};
use arrayvec::ArrayVec;
use ptx_explorer_source::Code;
use std::borrow::Cow;

/// Those of one access.
pub type Spans = ArrayVec<Span, WARP>;

pub struct Region<'p> {
    /// An object's own, until they are written.
    pub bytes: Cow<'p, [u8]>,
    pub shadow: Shadow,
    pub(super) owner: Owner<'p>,
}

#[derive(Clone, Copy)]
pub enum Owner<'p> {
    Object(&'p Object),
    /// Shared memory, by an index into [`Machine::blocks`].
    Block(usize),
    /// By the number of the `malloc`.
    Heap(usize),
    Workspace,
    /// By an index into [`Machine::blocks`].
    TensorMemory(usize),
}

impl<'p> Region<'p> {
    pub(super) fn of_object(object: &'p Object) -> Self {
        let (bytes, shadow) = (Cow::Borrowed(&object.bytes[..]), Shadow::default());
        Self { bytes, shadow, owner: Owner::Object(object) }
    }

    pub(super) fn zeroed(owner: Owner<'p>, size: usize) -> Self {
        Self { bytes: vec![0; size].into(), shadow: Shadow::default(), owner }
    }

    pub(super) fn is_writable(&self) -> bool {
        !matches!(self.owner, Owner::Object(Object { writable: false, .. }))
    }

    pub(super) fn tensor_memory_of(&self) -> Option<usize> {
        match self.owner {
            Owner::TensorMemory(block) => Some(block),
            _ => None,
        }
    }

    /// Whose shared memory it is.
    pub(super) fn block(&self) -> Option<usize> {
        match self.owner {
            Owner::Block(block) => Some(block),
            _ => None,
        }
    }
}

impl Machine<'_> {
    /// Of a region that is no block's shared memory. With its backticks.
    pub(super) fn region_name(&self, region: usize) -> String {
        match self.regions.get(region).map(|region| region.owner) {
            Some(Owner::Object(object)) => format!("`{}`", object.name),
            Some(Owner::Heap(number)) => format!("allocation {number} of `malloc`"),
            Some(Owner::Workspace) => "the grid's barrier".into(),
            Some(Owner::Block(_)) => "shared memory".into(),
            Some(Owner::TensorMemory(_)) => "tensor memory".into(),
            None => "local memory".into(),
        }
    }

    /// With its backticks.
    pub fn location_name(&self, location: Location) -> String {
        if let Some(block) = self.regions.get(location.region).and_then(Region::tensor_memory_of) {
            return self.cell_name(block, location.offset);
        }
        match self.block_at(location) {
            None => format!("byte {} of {}", location.offset, self.region_name(location.region)),
            Some(block) => {
                let of_block = self.of_block(self.blocks[block].number);
                self.program.shared_title(location.offset) + &of_block
            }
        }
    }

    /// The block whose shared memory the location is in.
    pub(super) fn block_at(&self, location: Location) -> Option<usize> {
        self.regions.get(location.region)?.block()
    }

    pub(super) fn peer(&self, thread: ThreadId, rank: usize) -> Result<usize> {
        let blocks = self.cluster_blocks();
        if rank >= blocks {
            let blocks = counted(blocks as u64, "block");
            let message = format!("there is no rank {rank} in a cluster of {blocks}");
            return Err(Stop::fault(Code::OutOfBounds, message)
                .help("give the launch a `cluster` that holds it"));
        }
        Ok(self.block_of(thread).cluster * blocks + rank)
    }

    /// The ranks that a multicast's mask names, all of which must be in the cluster.
    pub(super) fn ranks_in(
        &self,
        thread: ThreadId,
        bits: u64,
    ) -> Result<impl Iterator<Item = usize> + use<>> {
        let ranks = bits & mask(16);
        ranks.checked_ilog2().map(|last| self.peer(thread, last as usize)).transpose()?;
        Ok((0..16).filter(move |rank| ranks >> rank & 1 == 1))
    }

    /// The region of a buffer, a variable or an allocation, by its window.
    pub(super) fn region_in(&self, window: u64) -> Option<usize> {
        let object = window.checked_sub(window::OBJECTS)?;
        match object < self.program.objects.len() as u64 {
            true => Some(object as usize),
            false => self.heap.allocation(window)?,
        }
    }

    /// Checks that so many bytes lie in one variable or buffer.
    #[inline]
    pub fn locate_bytes(&self, thread: ThreadId, address: u64, size: usize) -> Result<Location> {
        let offset = offset_of(address);
        let fits = |room: usize| size <= room && offset <= room - size;
        let region = match address >> 32 {
            reach @ (window::SHARED | window::OWN_SHARED) => {
                let (own, rank) = (self.threads[thread].block, offset >> RANK_SHIFT);
                let block = match rank == self.blocks[own].rank {
                    true => own,
                    false if reach == window::OWN_SHARED => {
                        return Err(self.missed_own(address, size));
                    }
                    false => self.peer(thread, rank).map_err(|_| self.missed(address, size))?,
                };
                let offset = offset & mask(RANK_SHIFT) as usize;
                let owner = |at: usize| self.owners.get(at).filter(|&&owner| owner != 0);
                let last = offset.saturating_add(size.max(1) - 1);
                return match owner(offset).is_some() && owner(offset) == owner(last) {
                    true => Ok(Location { region: self.blocks[block].region, offset }),
                    false => Err(self.missed(address, size)),
                };
            }
            window::LOCAL if offset >= FIRST_LOCAL && fits(self.threads[thread].local.len()) => {
                LOCAL
            }
            other => match self.region_in(other) {
                Some(region) if fits(self.regions[region].bytes.len()) => region,
                _ => return Err(self.missed(address, size)),
            },
        };
        Ok(Location { region, offset })
    }

    #[inline]
    pub(super) fn locate_aligned(
        &self,
        thread: ThreadId,
        address: u64,
        size: usize,
        alignment: usize,
    ) -> Result<Location> {
        let location = self.locate_bytes(thread, address, size)?;
        if location.offset & (alignment - 1) == 0 {
            return Ok(location);
        }
        Err(self.misaligned("the address", location, alignment))
    }

    /// As [`Self::locate_aligned`], for the first of some lanes and for as many after it as go on
    /// where it ends, with these generic addresses.
    #[inline]
    pub(super) fn locate_span(
        &self,
        group: Group,
        addresses: &Row,
        size: usize,
        alignment: usize,
    ) -> Result<Span> {
        let (lane, thread) = (lanes::first(group.lanes), group.first());
        let (start, most) = (addresses[lane], (group.lanes >> lane).trailing_ones() as usize);
        let mut next = start;
        let follows = |address: &&u64| {
            **address == std::mem::replace(&mut next, address.wrapping_add(size as u64))
        };
        let count = addresses[lane..lane + most].iter().take_while(follows).count();
        if count > 1
            && size & (alignment - 1) == 0
            && start >> 32 != window::LOCAL
            && let Ok(location) = self.locate_aligned(thread, start, count * size, alignment)
        {
            return Ok(Span { count: count as u8, ..Span::new(lane, location, size) });
        }
        match self.locate_aligned(thread, start, size, alignment) {
            Ok(location) => Ok(Span::new(lane, location, size)),
            Err(stop) => Err(self.placed(thread, stop)),
        }
    }

    /// The same, for all the lanes.
    pub(super) fn locate_all(
        &self,
        mut group: Group,
        addresses: &Row,
        size: usize,
        alignment: usize,
        spans: &mut Spans,
    ) -> Result {
        while group.lanes != 0 {
            let span = self.locate_span(group, addresses, size, alignment)?;
            group.lanes &= !span.lanes();
            spans.push(span);
        }
        Ok(())
    }

    /// Must come before a write.
    #[inline]
    pub(super) fn require_writable(&mut self, location: Location) -> Result {
        let Some(region) = self.regions.get(location.region) else { return Ok(()) };
        if !region.is_writable() {
            let message = format!("{} is constant", self.location_name(location));
            return Err(Stop::fault(Code::ReadOnly, message));
        }
        if let Cow::Borrowed(bytes) = region.bytes {
            self.allocate(bytes.len())?;
            self.regions[location.region].bytes.to_mut();
        }
        Ok(())
    }

    /// Without any check.
    #[inline]
    pub(super) fn bytes(&self, thread: ThreadId, location: Location, size: usize) -> &[u8] {
        let all = match self.regions.get(location.region) {
            Some(region) => &region.bytes[..],
            None => &self.threads[thread].local,
        };
        &all[location.offset..location.offset + size]
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self, id: ThreadId, location: Location, size: usize) -> &mut [u8] {
        let all = match self.regions.get_mut(location.region) {
            Some(region) => region.bytes.to_mut(),
            None => &mut self.threads[id].local,
        };
        &mut all[location.offset..location.offset + size]
    }

    /// The offset in the cluster's shared memory that `mapa` or `getctarank` is given.
    fn in_cluster(&self, space: Space, pointer: u64) -> Result<u64> {
        let address = space.to_generic(pointer);
        let offset = offset_of(address);
        if address >> 32 == window::SHARED && offset >> RANK_SHIFT < self.cluster_blocks() {
            return Ok(offset as u64);
        }
        let kind = match space {
            Space::Generic => "generic address of shared memory",
            _ => "shared address",
        };
        Err(Stop::fault(Code::AddressSpace, format!("this takes a {kind}, and is given another")))
    }

    pub(super) fn map_to_rank(
        &self,
        id: ThreadId,
        space: Space,
        at: u64,
        rank: u64,
    ) -> Result<u64> {
        let rank = rank & mask(32);
        self.peer(id, rank as usize)?;
        let pointer = self.in_cluster(space, at)? & mask(RANK_SHIFT) | rank << RANK_SHIFT;
        Ok(space.narrow(Space::Shared.to_generic(pointer)))
    }

    pub(super) fn rank_of(&self, space: Space, pointer: u64) -> Result<u64> {
        Ok(self.in_cluster(space, pointer)? >> RANK_SHIFT)
    }
}
