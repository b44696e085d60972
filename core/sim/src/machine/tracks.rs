//! Keeps the [`Footprint`] of a run, if that was asked for.

use super::{Machine, ThreadId, matrix::SharedMatrix, memory::Owner};
use crate::{
    address::{offset_of, window},
    footprint::{BoxCopy, Direction, Factor, Footprint, Miss, widen},
    limits::FOOTPRINT_COPIES,
    race::Kind,
    span::Span,
};
use ptx_explorer_launch::tensor_map::CHUNK;
use ptx_explorer_source::Code;
use std::cell::RefCell;

/// What it costs to multiply one element of a factor with a usual other factor.
const STEPS_PER_ELEMENT: u64 = 32;

/// A cell, since a miss and a descriptor are seen where the machine is only read.
pub type Tracks = RefCell<Seen>;

#[derive(Default)]
pub struct Seen {
    footprint: Footprint,
    /// The address after the last byte of shared memory that was used.
    shared_end: usize,
    /// For each chunk of shared memory, whether a thread wrote it after the last copy did.
    prepared: Vec<bool>,
    /// How many elements were read through descriptors.
    elements: u64,
}

impl Machine<'_> {
    fn buffer_in(&self, region: usize) -> Option<&str> {
        match self.regions.get(region)?.owner {
            Owner::Object(object) if object.buffer => Some(&object.name),
            _ => None,
        }
    }

    /// The spans are of one region.
    #[inline]
    pub(super) fn track(&self, spans: &[Span], kind: Kind, is_async: bool) {
        let Some(tracks) = &self.tracks else { return };
        let (seen, location) = (&mut *tracks.borrow_mut(), spans[0].location());
        let spans = spans.iter().filter(|span| span.size > 0).map(Span::bytes);
        if let Some(name) = self.buffer_in(location.region) {
            let touched = seen.footprint.buffers.entry(name.into()).or_default();
            let hull = if kind.writes() { &mut touched.written } else { &mut touched.read };
            spans.for_each(|bytes| widen(hull, bytes.start as u64..bytes.end as u64));
        } else if self.block_at(location).is_some() {
            for bytes in spans {
                seen.shared_end = seen.shared_end.max(bytes.end);
                if kind.writes() {
                    let chunks = bytes.start / CHUNK as usize..bytes.end.div_ceil(CHUNK as usize);
                    seen.prepared.resize(seen.prepared.len().max(chunks.end), false);
                    seen.prepared[chunks].fill(!is_async);
                }
            }
        }
    }

    pub(super) fn track_miss(&self, address: u64, size: usize) {
        let Some(tracks) = &self.tracks else { return };
        let end = offset_of(address).saturating_add(size) as u64;
        tracks.borrow_mut().footprint.miss = match address >> 32 {
            window::SHARED | window::OWN_SHARED => Some(Miss::Shared),
            other => {
                let name = self.region_in(other).and_then(|region| self.buffer_in(region));
                name.map(|name| Miss::Buffer(name.into(), end))
            }
        };
    }

    /// A copy without an mbarrier is a store.
    pub(super) fn track_box(
        &self,
        thread: ThreadId,
        (tensor, corner): (u64, &[i64]),
        address: u64,
        barrier: Option<usize>,
    ) {
        let Some(tracks) = &self.tracks else { return };
        let Ok(shared) = self.locate_bytes(thread, address, 1) else { return };
        let seen = &mut *tracks.borrow_mut();
        let buffer = self.region_in(tensor >> 32).and_then(|region| self.buffer_in(region));
        let Some(buffer) = buffer else { return };
        let inside: Vec<_> = corner.iter().map(|&at| at.max(0) as u64).collect();
        seen.footprint.buffers.entry(buffer.into()).or_default().reach_to(&inside);
        if seen.footprint.boxes.len() == FOOTPRINT_COPIES {
            return;
        }
        let direction = match barrier {
            Some(barrier) => {
                Direction::Load { barrier, phase: self.mbarriers[barrier].phase, lacking: 0 }
            }
            None => {
                let chunks = seen.prepared.iter().skip(shared.offset / CHUNK as usize);
                Direction::Store { prepared: chunks.take_while(|is| **is).count() as u64 * CHUNK }
            }
        };
        let (buffer, corner, shared) = (buffer.into(), corner.into(), shared.offset as u64);
        seen.footprint.boxes.push(BoxCopy { buffer, corner, shared, direction });
    }

    pub(super) fn track_factor(&self, matrix: &SharedMatrix, elements: usize) {
        let Some(tracks) = &self.tracks else { return };
        tracks.borrow_mut().elements += elements as u64;
        let SharedMatrix { descriptor, input, bits, .. } = *matrix;
        let factor = Factor { shared: descriptor.start, input, bits, swizzle: descriptor.swizzle };
        let factors = &mut tracks.borrow_mut().footprint.factors;
        if factors.len() < FOOTPRINT_COPIES && !factors.contains(&factor) {
            factors.push(factor);
        }
    }

    /// Its steps, and what its products have cost in steps, since each counts as very few.
    pub fn effort(&self) -> u64 {
        self.steps + STEPS_PER_ELEMENT * self.tracks.as_ref().map_or(0, |it| it.borrow().elements)
    }

    /// Of a run that has ended.
    pub fn footprint(&mut self) -> Footprint {
        let Seen { mut footprint, shared_end, .. } =
            self.tracks.take().unwrap_or_default().into_inner();
        if !self.findings.iter().any(|finding| finding.code == Code::OutOfBounds) {
            footprint.miss = None;
        }
        for copy in &mut footprint.boxes {
            if let Direction::Load { barrier, phase, lacking } = &mut copy.direction
                && let Some(it) = self.mbarriers.get(*barrier).filter(|it| it.phase == *phase)
            {
                *lacking = it.expected_bytes.saturating_sub(it.arrived_bytes);
            }
        }
        let variables = &self.program.shared;
        let barriers = self.blocks.iter().flat_map(|block| block.mbarriers.keys().copied());
        let ends = variables.iter().map(|variable| variable.start + variable.size);
        footprint.landmarks = barriers.chain(ends).map(|offset| offset as u64).collect();
        // The dynamic allocation is placed last.
        let dynamic = self.program.dynamic_shared as usize;
        if let Some(last) = variables.last().filter(|last| last.size == dynamic) {
            footprint.dynamic_shared = shared_end.saturating_sub(last.start) as u64;
        }
        footprint
    }
}
