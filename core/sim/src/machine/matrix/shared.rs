//! Reads a factor from shared memory, through a descriptor.

use super::{
    super::{Machine, ThreadId},
    Reading,
};
use crate::{
    address::{Space, in_rank},
    span::Span,
    stop::Result,
    tensor_core::{Elements, Input},
};
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Descriptor, Major};
use std::ops::Range;

const CHUNK: usize = CHUNK_BYTES as usize;

#[derive(Debug, Clone, Copy)]
pub struct SharedMatrix {
    pub descriptor: Descriptor,
    pub major: Major,
    pub input: Input,
    /// What an element takes in memory. With 8 for fp4 or fp6, the 16 elements of a chunk lie side
    /// by side at its start, and all their padding follows them.
    pub bits: u32,
    /// Of the block in the cluster whose memory it is. `None` for the thread's own.
    pub rank: Option<usize>,
}

/// Gives `put` the first `count` elements of a chunk, with the bits of the next above each.
#[inline(always)]
pub fn each_element(chunk: &[u8], width: u32, count: usize, mut put: impl FnMut(usize, u32)) {
    let whole = chunk.try_into().map_or(0, u128::from_le_bytes);
    match width {
        16 => {
            let halves = chunk.as_chunks().0.iter().take(count).enumerate();
            halves.for_each(|(at, &bytes)| put(at, u16::from_le_bytes(bytes).into()));
        }
        8 => chunk.iter().take(count).enumerate().for_each(|(at, &byte)| put(at, byte.into())),
        _ => (0..count).for_each(|at| put(at, (whole >> (at as u32 * width)) as u32)),
    }
}

impl SharedMatrix {
    /// How the descriptor leads to an element, for when that is nowhere.
    #[cold]
    fn way_to(&self, strip: usize, k: usize) -> String {
        let Descriptor { start, leading, stride, .. } = self.descriptor;
        format!(
            "a descriptor leads here for row or column {strip}, at {k} along K: it starts at \
             {start}, with a leading offset of {leading} bytes and a stride offset of {stride}; \
             those three fields count 16 bytes each"
        )
    }
}

impl Machine<'_> {
    /// Some strips, whose count is a multiple of 8, and the chunks that hold them. The caller
    /// watches this read.
    pub fn read_matrix(
        &mut self,
        thread: ThreadId,
        matrix: &SharedMatrix,
        strips: Range<usize>,
        depth: usize,
    ) -> Result<(Elements, Vec<Span>)> {
        self.track_factor(matrix, strips.len() * depth);
        let SharedMatrix { descriptor, major, input, bits, rank } = *matrix;
        let (rank, width) = (rank.unwrap_or(self.block_of(thread).rank), input.bits());
        let (count, per_chunk) = (strips.len(), 8 * CHUNK / bits as usize);
        let (mut elements, mut spans) =
            (Elements::new(count, depth), Vec::with_capacity(count * depth / per_chunk));
        let mut chunk = |strip: usize, k: usize| {
            let offset = descriptor.address(major, bits, strip as u64, k as u64);
            let address = in_rank(Space::Shared.to_generic(offset), rank);
            let location = self.locate_bytes(thread, address, CHUNK);
            let location = location.map_err(|stop| stop.help(matrix.way_to(strip, k)))?;
            spans.push(Span::new(0, location, CHUNK));
            Result::Ok(self.bytes(thread, location, CHUNK))
        };
        let kept = u32::MAX >> (32 - width.min(32));
        if major == Major::K {
            for (strip, number) in strips.zip(0..) {
                for k in (0..depth).step_by(per_chunk) {
                    each_element(chunk(strip, k)?, width, per_chunk.min(depth - k), |at, bits| {
                        elements.set(number, k + at, bits & kept);
                    });
                }
            }
        } else {
            // The strips may start and end within a chunk.
            for first in (strips.start / per_chunk * per_chunk..strips.end).step_by(per_chunk) {
                for k in 0..depth {
                    each_element(chunk(first, k)?, width, per_chunk, |at, bits| {
                        if strips.contains(&(first + at)) {
                            elements.set(first + at - strips.start, k, bits & kept);
                        }
                    });
                }
            }
        }
        self.compare_swizzles(thread, &spans, (Reading::Descriptor, descriptor.swizzle));
        Ok((elements, spans))
    }
}
