//! Finds what an address means, and watches every access to it.

use super::{Machine, ThreadId, thread::FIRST_LOCAL};
use crate::{
    address::{BASE, RANK_SHIFT, offset_of, window},
    bits::mask,
    program::Object,
    race::{Access, Agent, Found, Kind, Record, Shadow},
    stop::{Result, Stop},
    words::counted,
};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// The [`Location::region`] of the thread's own local memory.
const LOCAL: usize = usize::MAX;

pub struct Region {
    pub bytes: Vec<u8>,
    pub shadow: Shadow,
    writable: bool,
    /// Whose shared memory it is.
    pub block: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    pub region: usize,
    pub offset: usize,
}

/// Who makes an access, beyond the thread.
#[derive(Default)]
pub struct Accessor {
    /// An index into [`Machine::async_accesses`].
    pub async_access: Option<usize>,
    /// The operation reads its tensor map, which it does not do through the async proxy.
    pub is_of_map: bool,
    pub unchanged: bool,
    pub takes_ticket: bool,
    pub scope: Option<Range<Agent>>,
}

impl Region {
    pub(super) fn of_object(object: &Object) -> Self {
        let (bytes, writable) = (object.bytes.clone(), object.writable);
        Self { bytes, shadow: Shadow::default(), writable, block: None }
    }

    pub(super) fn of_block(block: usize, size: usize) -> Self {
        Self { bytes: vec![0; size], shadow: Shadow::default(), writable: true, block: Some(block) }
    }
}

impl Location {
    pub fn is_local(self) -> bool {
        self.region == LOCAL
    }
}

fn out_of_bounds(message: String) -> Stop {
    Stop::fault(Code::OutOfBounds, message)
}

impl Machine<'_> {
    /// With its backticks.
    pub fn location_name(&self, Location { region, offset }: Location) -> String {
        match self.regions.get(region).map(|region| region.block) {
            None => format!("byte {offset} of local memory"),
            Some(None) => format!("byte {offset} of `{}`", self.program.objects[region].name),
            Some(Some(block)) => {
                let of_block = self.of_block(self.blocks[block].number);
                format!("`{}`{of_block}", self.program.shared_name(offset))
            }
        }
    }

    /// The block whose shared memory the location is in.
    pub fn block_at(&self, location: Location) -> Option<usize> {
        self.regions.get(location.region)?.block
    }

    pub fn peer(&self, thread: ThreadId, rank: usize) -> Result<usize> {
        let blocks = self.cluster_blocks();
        if rank >= blocks {
            let message = format!(
                "there is no rank {rank} in a cluster of {}",
                counted(blocks as u64, "block")
            );
            return Err(out_of_bounds(message).help("give the launch a `cluster` that holds it"));
        }
        Ok(self.block_of(thread).cluster * blocks + rank)
    }

    /// Checks that so many bytes lie in one variable or buffer.
    #[inline]
    pub fn locate_bytes(&self, thread: ThreadId, address: u64, size: usize) -> Result<Location> {
        let offset = offset_of(address);
        let fits = |room: usize| size <= room && offset <= room - size;
        let region = match address >> 32 {
            window::SHARED => {
                let block = match offset >> RANK_SHIFT {
                    0 => self.threads[thread].block,
                    rank => self.peer(thread, rank - 1).map_err(|_| self.missed(address, size))?,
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
            other => {
                let index = other.wrapping_sub(window::OBJECTS) as usize;
                match self.program.objects.get(index) {
                    Some(object) if fits(object.bytes.len()) => index,
                    _ => return Err(self.missed(address, size)),
                }
            }
        };
        Ok(Location { region, offset })
    }

    /// What is wrong with an address that belongs to another state space, and the way out.
    fn wrong_space(&self, address: u64) -> Option<(String, &'static str)> {
        let is_generic = offset_of(address) as u64 / (BASE / 2) == 2;
        let generic_in = |space: &str| {
            let help = "convert it with `addrspacecast` or `cvta.to`, not through an integer";
            is_generic.then(|| (format!("to {space} memory is given a generic address"), help))
        };
        match address >> 32 {
            window::SHARED => generic_in("shared"),
            window::LOCAL => generic_in("local"),
            window::CONSTANT => generic_in("constant"),
            window::PARAMETER => generic_in("parameter"),
            window::NOT_GLOBAL => Some((
                "to global memory is given the generic address of shared or local memory".into(),
                "leave the state space out, or name the right one",
            )),
            window::NOT_OWN_SHARED => Some((
                "to the block's own shared memory is given another block's address".into(),
                "an address from `mapa` needs `.shared::cluster`, address space 7, or a generic \
                 access; `.shared` alone means `.shared::cta`",
            )),
            0 if self.owners.get(address as usize).is_some_and(|&owner| owner != 0) => Some((
                "is given a shared address where it takes a generic or a global one".into(),
                "convert it with `addrspacecast` or `cvta`, or name the state space",
            )),
            _ => None,
        }
    }

    #[cold]
    fn missed(&self, address: u64, size: usize) -> Stop {
        let access = format!("an access of {}", counted(size as u64, "byte"));
        if let Some((cause, help)) = self.wrong_space(address) {
            return Stop::fault(Code::AddressSpace, format!("{access} {cause}")).help(help);
        }
        let outside = |name: &str, at: i64, room: usize| {
            let room = counted(room as u64, "byte");
            out_of_bounds(format!("{access} at byte {at} is outside `{name}`, which has {room}"))
        };
        // An address just below an object has the window of the one before.
        let window = address.wrapping_add(1 << 31) >> 32;
        let offset = offset_of(window << 32 | address & mask(32)) as i32;
        let object = self.program.objects.get(window.wrapping_sub(window::OBJECTS) as usize);
        let within = offset as usize & mask(RANK_SHIFT) as usize;
        let is_in_cluster = offset as u32 as usize >> RANK_SHIFT <= self.cluster_blocks();
        match (address >> 32, object) {
            (window::SHARED, _) => {
                let distance = |start: usize, size: usize| {
                    start.abs_diff(within).min((start + size).abs_diff(within))
                };
                let nearest =
                    self.program.shared.iter().min_by_key(|one| distance(one.start, one.size));
                match nearest.filter(|_| is_in_cluster && within != 0) {
                    Some(one) if one.size == 0 => {
                        outside(&one.name, within as i64 - one.start as i64, 0).help(
                            "dynamic shared memory gets its size from `shared_bytes` in the launch",
                        )
                    }
                    Some(one) => outside(&one.name, within as i64 - one.start as i64, one.size),
                    None => out_of_bounds(format!(
                        "{access} at {offset:#x} is in no block's shared memory"
                    )),
                }
            }
            (window::CODE, _) => {
                Stop::unsupported("the bytes of a function, or of what the module only declares")
            }
            (window::LOCAL, _) => out_of_bounds(format!("{access} is outside the thread's stack")),
            (_, Some(object)) => outside(&object.name, offset.into(), object.bytes.len()),
            _ if address == 0 => out_of_bounds(format!("{access} goes through a null pointer")),
            _ => out_of_bounds(format!("{access} at {address:#x} is in no buffer")),
        }
    }

    /// For an instruction that takes a generic address, and reaches only its block's shared memory.
    pub fn require_own_shared(&self, thread: ThreadId, address: u64) -> Result {
        let location = self.locate_bytes(thread, address, 1)?;
        if self.block_at(location) == Some(self.threads[thread].block) {
            return Ok(());
        }
        let name = self.location_name(location);
        let message = format!("this works on the block's own shared memory, and is given {name}");
        Err(Stop::fault(Code::AddressSpace, message))
    }

    #[inline]
    pub fn locate_aligned(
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

    #[cold]
    pub fn misaligned(&self, what: &str, location: Location, alignment: usize) -> Stop {
        let (name, off) = (self.location_name(location), location.offset % alignment);
        let off = counted(off as u64, "byte");
        Stop::fault(
            Code::Misaligned,
            format!("{what} must be {alignment}-byte aligned, and {name} is {off} past a boundary"),
        )
        .help("check the offset, and the `align` of the variable")
    }

    /// Notes a use of another block's shared memory, which that block must outlive.
    pub(super) fn visit(
        &mut self,
        id: ThreadId,
        block: usize,
        key: (bool, usize),
        record: Record,
    ) -> Result {
        if self.blocks[block].live_threads == 0 {
            let (who, number) =
                (self.agent_name(record.agent(&self.async_accesses)), self.blocks[block].number);
            let message =
                format!("{who} uses the shared memory of block {number}, which has exited");
            return Err(Self::exited_too_early(message));
        }
        if block != self.threads[id].block
            && !self.threads[id].view.has_heard_of(self.blocks[block].agents.clone())
        {
            self.remark(id, Severity::Warning, Code::PeerNotStarted, |machine| {
                let (who, number) = (machine.author(record), machine.blocks[block].number);
                (
                    format!(
                        "{who} uses the shared memory of block {number}, which may not have started"
                    ),
                    "put a cluster barrier before the first remote access",
                )
            });
        }
        self.blocks[block].guests.insert(key, record);
        Ok(())
    }

    /// Checks an access for races, and records it.
    pub(super) fn watch(
        &mut self,
        id: ThreadId,
        location: Location,
        size: usize,
        kind: Kind,
        accessor: Accessor,
    ) -> Result {
        let Some(region) = self.regions.get_mut(location.region) else { return Ok(()) };
        if !region.writable {
            return match kind.writes() {
                true => Err(Stop::fault(
                    Code::ReadOnly,
                    format!("{} is constant", self.location_name(location)),
                )),
                false => Ok(()),
            };
        }
        let (thread, block) = (&self.threads[id], region.block);
        let (record, uses_async_proxy) = match accessor.async_access {
            None => (Record::by_thread(thread.view.now(), thread.at(), self.steps), false),
            Some(async_access) => (
                Record::by_async_access(async_access, thread.at(), self.steps),
                self.async_accesses[async_access].operation.uses_async_proxy()
                    && !accessor.is_of_map,
            ),
        };
        let Accessor { async_access, unchanged, takes_ticket, scope, .. } = accessor;
        let access = Access {
            kind,
            record,
            view: &thread.view,
            async_accesses: &self.async_accesses,
            owners: block.map(|block| self.blocks[block].agents.clone()),
            uses_async_proxy,
            unchanged,
            takes_ticket,
            scope,
            first_live: self.first_live,
        };
        let before = region.shadow.bytes;
        let bytes = location.offset..location.offset + size;
        let found = region.shadow.visit(bytes.clone(), &access);
        let (after, own) = (region.shadow.bytes, thread.block);
        if let Some(block) = block {
            if block != own {
                self.visit(
                    id,
                    block,
                    (async_access.is_some(), async_access.unwrap_or(id)),
                    record,
                )?;
            }
            self.disturb_mbarriers(id, block, bytes, (record, kind));
        }
        if found.conflict.is_some() || found.twin || found.unwritten && block.is_some() {
            self.report(id, location, (record, kind), &found);
        }
        if after != before {
            self.used_memory = self.used_memory.saturating_sub(before);
            self.allocate(after)?;
        }
        Ok(())
    }

    #[cold]
    fn report(&mut self, id: ThreadId, location: Location, access: (Record, Kind), found: &Found) {
        if let Some(conflict) = found.conflict {
            self.report_race(location, access, conflict);
        } else if found.twin {
            self.remark(id, Severity::Note, Code::SameValue, |machine| {
                let what = machine.location_name(location);
                let message = format!("several threads write the same bytes to {what}, unordered");
                (message, "that is harmless as long as the values are always equal")
            });
        } else if self.races.is_empty() {
            self.remark(id, Severity::Note, Code::Unwritten, |machine| {
                let message =
                    format!("{} is read before it is written", machine.location_name(location));
                (message, "shared memory starts as zeros here, and holds leftovers on the card")
            });
        }
    }

    /// Without any check.
    pub fn bytes(&mut self, thread: ThreadId, location: Location, size: usize) -> &mut [u8] {
        let all = match self.regions.get_mut(location.region) {
            Some(region) => &mut region.bytes,
            None => &mut self.threads[thread].local,
        };
        &mut all[location.offset..location.offset + size]
    }

    pub fn read(
        &mut self,
        id: ThreadId,
        address: u64,
        size: usize,
        alignment: usize,
    ) -> Result<&[u8]> {
        let location = self.locate_aligned(id, address, size, alignment)?;
        self.watch(id, location, size, Kind::Read, Accessor::default())?;
        Ok(self.bytes(id, location, size))
    }

    /// `ld.global.nc` and `ldu` go through a cache that no write of the kernel reaches.
    pub fn require_unwritten(&mut self, id: ThreadId, location: Location, size: usize) {
        let bytes = location.offset..location.offset + size;
        let region = self.regions.get(location.region);
        let Some(write) = region.and_then(|region| region.shadow.writes(bytes).next()) else {
            return;
        };
        let (who, other) = (self.thread_name(id), self.author(write));
        let message = format!(
            "{who} reads {} through the read-only cache, after {other} wrote it",
            self.location_name(location)
        );
        let finding = RunDiagnostic::error(Code::StaleRead, message).help(
            "`ld.global.nc`, `ldu` and `__ldg` may give the old bytes whatever barrier or fence \
             comes between: use an ordinary load for what the kernel writes",
        );
        let labels = [format!("{other} writes it"), format!("{who} reads it")];
        self.report_unordered(finding, [write, self.record(id)], labels);
    }

    pub fn write(&mut self, id: ThreadId, address: u64, bytes: &[u8], alignment: usize) -> Result {
        let location = self.locate_aligned(id, address, bytes.len(), alignment)?;
        if !location.is_local() {
            let unchanged = self.bytes(id, location, bytes.len()) == bytes;
            self.watch(
                id,
                location,
                bytes.len(),
                Kind::Write,
                Accessor { unchanged, ..Accessor::default() },
            )?;
            self.changes += u64::from(!unchanged);
            self.end_release_sequence(location);
        }
        self.bytes(id, location, bytes.len()).copy_from_slice(bytes);
        Ok(())
    }

    /// An access by the reads or the writes of an asynchronous operation that the thread issues.
    pub fn watch_async_access(
        &mut self,
        id: ThreadId,
        async_access: usize,
        location: Location,
        size: usize,
        kind: Kind,
    ) -> Result {
        self.watch(
            id,
            location,
            size,
            kind,
            Accessor { async_access: Some(async_access), ..Accessor::default() },
        )
    }
}
