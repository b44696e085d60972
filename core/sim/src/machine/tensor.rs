//! TMA: loads, stores, reductions and prefetches of a box of a tensor.

use super::{
    Machine, ThreadId,
    copies::{AsyncCopy, piece},
};
use crate::{
    address::Space,
    bits::{mask, signed},
    float::{self, Unit},
    program::{Combine, TensorBox},
    race::Operation,
    span::Location,
    stop::{Result, Stop},
    stored_map::{self, MAP_ALIGNMENT},
    update::Update,
};
use ptx_explorer_launch::tensor_map::{
    CHUNK, Chunk, DataType, ENCODED_BYTES, Interleave, Mode, TensorMap,
};
use ptx_explorer_source::{Code, Severity};

const SHARED_ALIGNMENT: usize = 128;

/// A box that has passed the card's checks.
pub struct Tile {
    map: TensorMap,
    /// Where the map lies.
    descriptor: Location,
    /// The tensor's generic address.
    tensor: u64,
    corner: Vec<i64>,
    chunks: Vec<Chunk>,
}

fn illegal(message: String) -> Stop {
    Stop::fault(Code::TensorMap, message)
}

impl Machine<'_> {
    fn tensor_map(&self, id: ThreadId, address: u64) -> Result<(TensorMap, Location, u64)> {
        let location = self.locate_bytes(id, address, ENCODED_BYTES)?;
        if location.is_local() || self.block_at(location).is_some() {
            return Err(illegal(
                "a tensor map must be in parameter, constant or global memory".into(),
            )
            .help(
                "without \"nvvm.grid_constant\", a `byval` parameter is copied to local memory",
            ));
        }
        if let Some(loose) =
            self.program.loosely_aligned.iter().find(|it| it.addresses.contains(&address))
        {
            let (name, alignment) = (&loose.name, loose.alignment);
            let message = format!(
                "a tensor map must be {MAP_ALIGNMENT}-byte aligned, and `{name}` is aligned to {alignment}"
            );
            return Err(Stop::fault(Code::Misaligned, message)
                .help(format!("give it `align {MAP_ALIGNMENT}`")));
        }
        self.locate_aligned(id, address, ENCODED_BYTES, MAP_ALIGNMENT as usize)?;
        let bytes = self.bytes(id, location, ENCODED_BYTES);
        if !bytes.starts_with(stored_map::MARK) {
            return Err(illegal(format!("{} holds no tensor map", self.location_name(location)))
                .help("pass a `tensor_map` argument in the launch"));
        }
        let unknown = || Stop::unsupported("the rank, the type or a mode of this tensor map");
        let (map, tensor) = stored_map::decode(bytes).ok_or_else(unknown)?;
        match map.problems().first() {
            Some(problem) => Err(illegal(format!("in the tensor map, {}", problem.message))),
            None => Ok((map, location, Space::Global.accessed(tensor))),
        }
    }

    /// Also gives the inputs after those of the box.
    pub(super) fn tile<'i>(
        &mut self,
        id: ThreadId,
        shape: TensorBox,
        inputs: &'i [u64],
    ) -> Result<(Tile, &'i [u64])> {
        let (corner, rest) = inputs[1..].split_at(shape.rank);
        let (offsets, rest) = rest.split_at(shape.offsets);
        let (map, descriptor, tensor) = self.tensor_map(id, inputs[0])?;
        if (map.rank(), map.mode) != (shape.rank, shape.mode) {
            let kind = |rank: usize, mode: Mode| {
                format!("{rank}-d {}", if mode == Mode::Tile { "tile" } else { "im2col" })
            };
            let (ours, theirs) = (kind(shape.rank, shape.mode), kind(map.rank(), map.mode));
            return Err(illegal(format!(
                "the instruction is {ours}, and its tensor map is {theirs}"
            )));
        }
        if map.mode == Mode::Im2col && map.interleave != Interleave::None {
            return Err(Stop::unsupported(
                "im2col with interleave, of which there is no recording",
            ));
        }
        let corner: Vec<_> = corner.iter().map(|&at| signed(at, 32)).collect();
        let first_byte = corner[0] * map.unit_bytes() as i64;
        if first_byte % CHUNK as i64 != 0 {
            let (first, multiple) = (corner[0], CHUNK / map.unit_bytes());
            let message = format!(
                "a box must start on a 16-byte boundary, and element {first} is at byte {first_byte} of its row"
            );
            return Err(Stop::fault(Code::Misaligned, message)
                .help(format!("make the first coordinate a multiple of {multiple}")));
        }
        let kept = mask(map.corner_bits().unwrap_or(16));
        let offsets: Vec<_> = offsets.iter().map(|&at| (at & kept) as i64).collect();
        if map.shared_bytes() > crate::limits::SHARED_BYTES {
            return Err(Stop::fault(
                Code::OutOfBounds,
                format!(
                    "the box takes {} bytes, more than a block's shared memory",
                    map.shared_bytes()
                ),
            ));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.add_box(&map, &corner, &offsets);
        }
        Ok((Tile { chunks: map.chunks(&corner, &offsets), map, descriptor, tensor, corner }, rest))
    }
}

impl Tile {
    /// Where each chunk lies in shared memory, for a box at this address.
    fn shared(&self, m: &mut Machine<'_>, t: ThreadId, address: u64) -> Result<Vec<Location>> {
        let (start, swizzle) = (m.locate_bytes(t, address, 1)?, self.map.swizzle);
        if !start.offset.is_multiple_of(SHARED_ALIGNMENT) {
            return Err(m.misaligned("a box in shared memory", start, SHARED_ALIGNMENT));
        }
        if !(start.offset as u64).is_multiple_of(swizzle.period()) {
            m.remark(t, Severity::Warning, Code::SwizzleAlignment, |m| {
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
        let end =
            places.iter().map(|place| place.offset + CHUNK as usize).max().unwrap_or(start.offset);
        m.locate_bytes(t, address, end - start.offset).map(|_| places)
    }

    fn global(&self, m: &Machine<'_>, t: ThreadId, chunk: &Chunk) -> Result<Location> {
        // Further than this, the address would be another buffer's.
        let address = self.tensor + chunk.global.min(mask(31) - (self.tensor & mask(31)));
        m.locate_bytes(t, address, chunk.inside as usize).map_err(|stop| {
            stop.help("the tensor map's `dims` and `strides` reach past its buffer")
        })
    }

    fn issue(&self, m: &mut Machine<'_>, t: ThreadId, copy: AsyncCopy) -> Result {
        m.issue(m.alone(t), copy)?;
        m.steps += self.map.transaction_bytes() / 256;
        Ok(())
    }

    pub fn load(&self, m: &mut Machine<'_>, t: ThreadId, to: u64, barrier: usize) -> Result {
        let places = self.shared(m, t, to)?;
        let of_chunk = |(chunk, to): (&Chunk, Location)| {
            let from = if chunk.inside == 0 { to } else { self.global(m, t, chunk)? };
            Ok(piece(t, (from, chunk.inside as usize), (to, CHUNK as usize)))
        };
        let pieces = self.chunks.iter().zip(places).map(of_chunk).collect::<Result<_>>()?;
        let is_tf32 = matches!(self.map.element, DataType::Tf32 | DataType::Tf32Ftz);
        let combine = if is_tf32 { Combine::RoundToTf32 } else { Combine::Overwrite };
        self.issue(
            m,
            t,
            AsyncCopy {
                operation: Operation::TensorLoad,
                pieces,
                fill: self.map.fill_chunk(),
                combine,
                barrier: Some(barrier),
                map: Some(self.descriptor),
            },
        )
    }

    pub fn store(
        &self,
        m: &mut Machine<'_>,
        t: ThreadId,
        from: u64,
        reduction: Option<&str>,
    ) -> Result {
        if let Some(negative) = self.corner.iter().find(|&&coordinate| coordinate < 0) {
            let message = format!(
                "a store cannot start at a negative coordinate, and this one has {negative}"
            );
            return Err(illegal(message).help("only loads may start outside the tensor"));
        }
        let combine =
            reduction.map_or(Ok(Combine::Overwrite), |name| combine(name, self.map.element))?;
        let mut pieces = Vec::new();
        for (chunk, from) in
            self.chunks.iter().zip(self.shared(m, t, from)?).filter(|(chunk, _)| chunk.inside > 0)
        {
            let to = self.global(m, t, chunk)?;
            if chunk.inside < CHUNK {
                m.remark(t, Severity::Warning, Code::StorePastRow, |_| {
                    let message = format!("the store writes {} bytes past the end of a row, up to a 16-byte boundary", CHUNK - chunk.inside);
                    (message, "make `dims[0]` a multiple of 16 bytes, or keep nothing in the rows' padding")
                });
            }
            let size = (m.regions[to.region].bytes.len() - to.offset).min(CHUNK as usize);
            pieces.push(piece(t, (from, size), (to, size)));
        }
        self.issue(
            m,
            t,
            AsyncCopy {
                operation: Operation::TensorStore,
                pieces: pieces.into_iter().collect(),
                fill: [0; 16],
                combine,
                barrier: None,
                map: Some(self.descriptor),
            },
        )
    }
}

fn combine(name: &str, element: DataType) -> Result<Combine> {
    use DataType::*;
    let is_defined = match name {
        "add" => !matches!(element, U8 | U16 | I64),
        "min" | "max" => matches!(element, U32 | I32 | U64 | I64 | F16 | Bf16),
        "inc" | "dec" => element == U32,
        _ => matches!(element, U32 | I32 | U64),
    };
    if !is_defined {
        return Err(illegal(format!(
            "`{name}` is not defined on {}, the tensor map's type",
            element.name()
        )));
    }
    let format = match element {
        F16 => Some(float::F16),
        Bf16 => Some(float::BF16),
        F32 | F32Ftz => Some(float::F32),
        F64 => Some(float::F64),
        Tf32 | Tf32Ftz => {
            return Err(Stop::unsupported("a reduction on tf32, of which there is no recording"));
        }
        _ => None,
    };
    let update = match format {
        Some(format) => Update::on_floats(
            name,
            Unit { flush: element == F32Ftz && name == "add", ..Unit::new(format) },
        ),
        None => Update::on_integers(name, element.element().is_signed()),
    };
    let update = update.ok_or_else(|| Stop::unsupported(format!("the reduction `{name}`")))?;
    Ok(Combine::Reduce(update, element.bytes() as usize))
}
