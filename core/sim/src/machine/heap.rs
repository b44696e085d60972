//! `malloc` and `free`. Each allocation is a region of its own, so that an overrun is seen, and so
//! is a use after `free`.

use super::{Machine, Region, ThreadId, memory::Owner, watch::Accessor};
use crate::{
    address::window,
    limits::HEAP_BYTES,
    race::Kind,
    span::Location,
    stop::{Result, Stop},
};
use ptx_explorer_source::Code;

/// Every allocation takes a multiple of this from the heap.
const GRAIN: u64 = 16;
/// A size and a counter.
const WORKSPACE_BYTES: u64 = 8;

#[derive(Default)]
pub struct Heap {
    /// The region of each allocation, until it is freed.
    allocations: Vec<Option<usize>>,
    used: u64,
    workspace: Option<u64>,
}

fn taken(size: u64) -> u64 {
    size.max(1).checked_next_multiple_of(GRAIN).unwrap_or(u64::MAX)
}

impl Heap {
    /// `Some(None)` for one that has been freed.
    pub fn allocation(&self, window: u64) -> Option<Option<usize>> {
        self.allocations.get(usize::try_from(window.checked_sub(window::HEAP)?).ok()?).copied()
    }
}

impl Machine<'_> {
    fn new_allocation(&mut self, size: u64, owner: Owner<'static>) -> Result<u64> {
        self.is_entangled = true;
        self.allocate(size as usize + 2 * size_of::<Region<'_>>())?;
        self.heap.allocations.push(Some(self.regions.len()));
        self.regions.push(Region::zeroed(owner, size as usize));
        Ok((window::HEAP + self.heap.allocations.len() as u64 - 1) << 32)
    }

    /// Gives a null pointer when the heap is full, as the card does.
    pub(super) fn malloc(&mut self, size: u64) -> Result<u64> {
        if taken(size) > HEAP_BYTES - self.heap.used {
            return Ok(0);
        }
        self.heap.used += taken(size);
        self.changes += 1;
        self.new_allocation(size, Owner::Heap(self.heap.allocations.len()))
    }

    pub(super) fn free(&mut self, id: ThreadId, address: u64) -> Result {
        if address == 0 {
            return Ok(());
        }
        let allocation = self.heap.allocation(address >> 32).filter(|_| address as u32 == 0);
        let region = match allocation.filter(|_| self.heap.workspace != Some(address)) {
            Some(Some(region)) => region,
            Some(None) => return Err(Stop::fault(Code::BadFree, "this memory is freed twice")),
            None => {
                let message =
                    format!("`free` is given {address:#x}, which `malloc` did not return");
                return Err(Stop::fault(Code::BadFree, message));
            }
        };
        let size = self.regions[region].bytes.len();
        self.watch_one(id, Location { region, offset: 0 }, size, Kind::Write, Accessor::default())?;
        self.heap.allocations[((address >> 32) - window::HEAP) as usize] = None;
        self.heap.used -= taken(size as u64);
        self.changes += 1;
        // A copy that is in flight still has its bytes there.
        if self.flights.is_empty() {
            let old = &mut self.regions[region];
            let freed = size + std::mem::replace(old, Region::zeroed(old.owner, 0)).shadow.bytes;
            self.release_memory(freed);
        }
        Ok(())
    }

    /// The address of what a cooperative launch gives the grid for its barrier.
    pub(super) fn workspace(&mut self) -> Result<u64> {
        if let Some(address) = self.heap.workspace {
            return Ok(address);
        }
        let address = self.new_allocation(WORKSPACE_BYTES, Owner::Workspace)?;
        Ok(*self.heap.workspace.insert(address))
    }
}
