//! The tensormap proxy. TMA has a cache of descriptors, and sees a kernel's writes to one only after
//! a release fence, and then an acquire fence on that descriptor in the block that uses it.

use super::{Machine, ThreadId, meeting::Party};
use crate::{
    order::Scope,
    race::{Agent, Channel, Memory, Record, View},
    span::Location,
    stop::{Result, Stop},
    stored_map::{Field, MAP_ALIGNMENT, MARK},
};
use ptx_explorer_launch::{RunDiagnostic, tensor_map::ENCODED_BYTES};
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

const VISIBLE: Channel = Channel::Visible(Memory::Global);

pub struct MapRelease {
    /// What the thread knew.
    view: View,
    scope: Range<Agent>,
}

/// A fence that has acquired all writes to a descriptor up to one.
pub struct MapAcquire {
    fence: Record,
    last_write: Record,
}

impl Machine<'_> {
    fn writes_to_map(&self, map: Location) -> impl Iterator<Item = Record> {
        self.regions[map.region].shadow.writes(map.offset..map.offset + ENCODED_BYTES)
    }

    fn last_write_to_map(&self, map: Location) -> Option<Record> {
        self.writes_to_map(map).max_by_key(|write| write.step)
    }

    pub(super) fn release_maps(&mut self, id: ThreadId, scope: Scope) -> Result {
        let (view, scope) = (self.view(id), self.agents_in(id, scope));
        self.map_releases.push(MapRelease { view, scope });
        self.allocate(size_of::<MapRelease>())
    }

    pub(super) fn acquire_map(&mut self, id: ThreadId, address: u64, scope: Scope) -> Result {
        let map = self.locate_bytes(id, address, ENCODED_BYTES)?;
        if map.is_local() || self.block_at(map).is_some() {
            let name = self.location_name(map);
            let message = format!("a tensormap fence is for global memory, and {name} is not");
            return Err(Stop::fault(Code::TensorMap, message));
        }
        let Some(last_write) = self.last_write_to_map(map) else { return Ok(()) };
        let (view, scope) = (self.view(id), self.agents_in(id, scope));
        let is_released = |write: Record| {
            self.map_releases.iter().rev().any(|release| {
                write.is_over(&self.async_accesses, |stamp| release.view.knows(stamp, VISIBLE))
                    && release.scope.contains(&view.agent())
                    && scope.contains(&release.view.agent())
                    && view.knows(release.view.now(), Channel::Executed)
            })
        };
        if self.writes_to_map(map).all(is_released) {
            let (fence, block) = (self.record(id), self.threads[id].block);
            let acquires = self.blocks[block].acquired_maps.entry(map).or_default();
            acquires.retain(|earlier| earlier.last_write.step == last_write.step);
            acquires.push(MapAcquire { fence, last_write });
        }
        Ok(())
    }

    /// `tensormap.replace`, from the PTX ISA alone.
    pub(super) fn replace_in_map(
        &mut self,
        id: ThreadId,
        map: u64,
        (field, entry): (Field, usize),
        value: u64,
    ) -> Result {
        self.locate_aligned(id, map, ENCODED_BYTES, MAP_ALIGNMENT as usize)?;
        self.remark(id, Severity::Note, Code::Unrecorded, |_| {
            (
                "`tensormap.replace` follows the PTX ISA here, and has not been compared with a card".into(),
                "what a map with replaced fields copies may differ on one",
            )
        });
        self.write(id, map, MARK, 1)?;
        // CUTLASS sets a fifth stride, which no tensor has.
        if entry < field.entries() {
            self.write(id, map + field.place(entry).start as u64, &field.bytes(value), 1)?;
        }
        Ok(())
    }

    /// The warp copies a map from shared to global memory.
    pub(super) fn publish_map(&mut self, party: &Party<'_>, scope: Scope) -> Result {
        self.synchronise(party);
        let ([to, from], id) = ([0, 1].map(|at| party.scalar(self, at)), party.first());
        let bytes = self.read(id, from, ENCODED_BYTES, MAP_ALIGNMENT as usize)?.to_vec();
        self.write(id, to, &bytes, MAP_ALIGNMENT as usize)?;
        self.release_maps(id, scope)?;
        self.synchronise(party);
        Ok(())
    }

    /// TMA is about to read this descriptor for the thread.
    pub(super) fn check_map_fences(&mut self, id: ThreadId, map: Location) {
        let Some(write) = self.last_write_to_map(map) else { return };
        let known = |stamp| self.view(id).knows(stamp, Channel::Executed);
        let mut acquires = self.block_of(id).acquired_maps.get(&map).into_iter().flatten();
        if acquires.any(|it| it.last_write.step == write.step && it.fence.is_over(&[], known)) {
            return;
        }
        let (who, other) = (self.thread_name(id), self.author(write));
        let message = format!(
            "{who} uses the tensor map at {}, with no tensormap fences after {other} wrote it",
            self.location_name(map)
        );
        let finding = RunDiagnostic::error(Code::MissingTensormapFence, message).help(
            "release the writes with `tensormap.cp_fenceproxy` or \
             `fence.proxy.tensormap::generic.release`, and then run \
             `fence.proxy.tensormap::generic.acquire` on this map in the block that uses it",
        );
        let labels = [format!("{other} writes it"), format!("{who} uses it")];
        self.report_unordered(finding, [write, self.record(id)], labels);
    }
}
