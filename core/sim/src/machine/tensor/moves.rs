//! Makes a copy of a box: from the tensor into shared memory, or back.

use super::{Tile, illegal, reduction::combine};
use crate::{
    bits::mask,
    machine::{
        Machine, ThreadId,
        copies::{AsyncCopy, Piece, Pieces, piece},
    },
    program::Combine,
    race::{BoxLayout, Operation},
    span::{Location, Span},
    stop::Result,
};
use ptx_explorer_launch::tensor_map::{CHUNK, Chunk, DataType, Swizzle};
use ptx_explorer_source::{Code, Severity};

const SHARED_ALIGNMENT: usize = 128;
/// What the one swizzle that parts a chunk keeps together.
const HALF: u32 = CHUNK as u32 / 2;

impl Tile {
    /// Where each chunk lies in shared memory, for a box at this address.
    fn shared(&self, m: &mut Machine<'_>, t: ThreadId, address: u64) -> Result<Vec<Location>> {
        let (start, swizzle) = (m.locate_bytes(t, address, 1)?, self.map.swizzle);
        if !start.offset.is_multiple_of(SHARED_ALIGNMENT) {
            return Err(m.misaligned("a box in shared memory", start, SHARED_ALIGNMENT));
        }
        // Gathers fill one tile between them, four rows at a time.
        if !self.is_gathered && !(start.offset as u64).is_multiple_of(swizzle.period()) {
            // A descriptor's swizzle goes by the same bits of the address, so the two agree.
            let severity =
                if m.program.has_descriptors { Severity::Note } else { Severity::Warning };
            m.remark(t, severity, Code::SwizzleAlignment, |m| {
                let (name, period) = (m.location_name(start), swizzle.period());
                let message = format!("{name} is not {period}-byte aligned, and the swizzle's pattern repeats every {period} bytes");
                (message, "the swizzle goes by the address, so the box's first row is not the pattern's first: align the tile")
            });
        }
        let place = |chunk: &Chunk| Location {
            offset: swizzle.apply(start.offset as u64 + chunk.shared) as usize,
            ..start
        };
        let places: Vec<_> = self.chunks.iter().map(place).collect();
        let ends = places.iter().map(|place| (place.offset + 1).next_multiple_of(CHUNK as usize));
        let end = ends.max().unwrap_or(start.offset);
        m.locate_bytes(t, address, end - start.offset).map(|_| places)
    }

    fn global(&self, m: &Machine<'_>, t: ThreadId, chunk: &Chunk) -> Result<Location> {
        // Further than this, the address would be another buffer's.
        let address = self.tensor + chunk.global.min(mask(31) - (self.tensor & mask(31)));
        m.locate_bytes(t, address, chunk.inside as usize).map_err(|stop| {
            stop.help("the tensor map's `dims` and `strides` reach past its buffer")
        })
    }

    /// The pieces are whole chunks, each at the place of its first byte.
    fn pieces(&self, chunks: Vec<Piece>, loads: bool) -> Pieces {
        if self.map.swizzle != Swizzle::B128Atom32Flip8 {
            return chunks.into_iter().collect();
        }
        let half = |span: Span, start: u32, is_shared: bool| Span {
            offset: if is_shared {
                span.offset ^ start
            } else {
                span.offset + start.min(span.size)
            },
            size: span.size.saturating_sub(start).min(HALF),
            ..span
        };
        let halves = |(from, to)| [0, HALF].map(|at| (half(from, at, !loads), half(to, at, loads)));
        chunks.into_iter().flat_map(halves).collect()
    }

    fn issue(&self, m: &mut Machine<'_>, t: ThreadId, copy: AsyncCopy) -> Result {
        m.issue(m.alone(t), AsyncCopy { map: Some(self.descriptor), ..copy })?;
        m.steps += self.chunks.len() as u64 / 16;
        Ok(())
    }

    pub fn load(&self, m: &mut Machine<'_>, t: ThreadId, to: u64, barrier: usize) -> Result {
        m.track_box(t, (self.tensor, &self.corner), to, Some(barrier));
        let places = self.shared(m, t, to)?;
        let of_chunk = |(chunk, to): (&Chunk, Location)| {
            let from = if chunk.inside == 0 { to } else { self.global(m, t, chunk)? };
            Ok(piece(t, (from, chunk.inside as usize), (to, self.map.chunk_bytes() as usize)))
        };
        let pieces = self.chunks.iter().zip(places).map(of_chunk).collect::<Result<_>>()?;
        let is_tf32 = matches!(self.map.element, DataType::Tf32 | DataType::Tf32Ftz);
        let combine = if is_tf32 { Combine::RoundToTf32 } else { Combine::Overwrite };
        let copy = AsyncCopy::new(Operation::TensorLoad, self.pieces(pieces, true), Some(barrier));
        let layout =
            Some(BoxLayout { swizzle: self.map.swizzle, pitch: self.map.row_pitch() as u32 });
        self.issue(m, t, AsyncCopy { fill: self.map.fill_chunk(), combine, layout, ..copy })
    }

    pub fn store(
        &self,
        m: &mut Machine<'_>,
        t: ThreadId,
        from: u64,
        reduction: Option<&str>,
    ) -> Result {
        m.track_box(t, (self.tensor, &self.corner), from, None);
        if let Some(negative) = self.corner.iter().find(|&&coordinate| coordinate < 0) {
            let message = format!(
                "a store cannot start at a negative coordinate, and this one has {negative}"
            );
            return Err(illegal(message).help("only loads may start outside the tensor"));
        }
        let combine = match (reduction, self.map.element) {
            (Some(name), element) => combine(name, element)?,
            (None, DataType::U4Padded) => {
                let message = format!("a tensor of {} can only be loaded", self.map.element.name());
                return Err(illegal(message).help(format!("store it as {}", DataType::U4.name())));
            }
            (None, DataType::U6Padded) => Combine::PackSixBits,
            (None, _) => Combine::Overwrite,
        };
        let (mut pieces, whole) = (Vec::new(), self.map.chunk_bytes());
        for (chunk, from) in
            self.chunks.iter().zip(self.shared(m, t, from)?).filter(|(chunk, _)| chunk.inside > 0)
        {
            let to = self.global(m, t, chunk)?;
            if chunk.inside < whole {
                m.remark(t, Severity::Warning, Code::StorePastRow, |_| {
                    let message = format!("the store writes {} bytes past the end of a row, up to a 16-byte boundary", whole - chunk.inside);
                    (message, "make `dims[0]` a multiple of 16 bytes, or keep nothing in the rows' padding")
                });
            }
            let size = (m.regions[to.region].bytes.len() - to.offset).min(whole as usize);
            pieces.push(piece(t, (from, size + (CHUNK - whole) as usize), (to, size)));
        }
        let copy = AsyncCopy::new(Operation::TensorStore, self.pieces(pieces, false), None);
        self.issue(m, t, AsyncCopy { combine, ..copy })
    }
}
