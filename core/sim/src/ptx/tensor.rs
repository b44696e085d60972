//! TMA: loads, stores, reductions and prefetches of a box of a tensor.

use super::{
    copies::{Delivery, ON_BARRIER},
    decoder::{Argument, Decoder, Kind},
    memory::{UPDATES, generic, update},
};
use crate::{
    address::Space,
    bits::{mask, signed},
    code::CodeBuilder,
    float,
    machine::{AsyncCopy, Combine, Location, Machine, Piece, ThreadId},
    program::Reg,
    race::Operation,
    stop::{Result, Stop},
    stored_map::{self, MAP_ALIGNMENT},
    update::Update,
};
use ptx_explorer_launch::tensor_map::{
    CHUNK, Chunk, DataType, ENCODED_BYTES, Interleave, Mode, TensorMap,
};
use ptx_explorer_source::{Code, Severity};

const SHARED_ALIGNMENT: usize = 128;

/// The operands that pick a box.
struct Request {
    map: Reg,
    corner: Vec<Reg>,
    offsets: Vec<Reg>,
    mode: Mode,
}

/// A box that has passed the card's checks.
struct Tile {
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

impl Request {
    fn map(&self, m: &mut Machine<'_>, t: ThreadId) -> Result<(TensorMap, Location, u64)> {
        let address = m.get(t, self.map);
        let location = m.locate_bytes(t, address, ENCODED_BYTES)?;
        if location.is_local() || m.block_at(location).is_some() {
            return Err(illegal(
                "a tensor map must be in parameter, constant or global memory".into(),
            )
            .help(
                "without \"nvvm.grid_constant\", a `byval` parameter is copied to local memory",
            ));
        }
        if let Some(loose) =
            m.program.loosely_aligned.iter().find(|it| it.addresses.contains(&address))
        {
            let (name, alignment) = (&loose.name, loose.alignment);
            let message = format!(
                "a tensor map must be {MAP_ALIGNMENT}-byte aligned, and `{name}` is aligned to {alignment}"
            );
            return Err(Stop::fault(Code::Misaligned, message)
                .help(format!("give it `align {MAP_ALIGNMENT}`")));
        }
        m.locate_aligned(t, address, ENCODED_BYTES, MAP_ALIGNMENT as usize)?;
        let bytes = m.bytes(t, location, ENCODED_BYTES);
        if !bytes.starts_with(stored_map::MARK) {
            return Err(illegal(format!("{} holds no tensor map", m.location_name(location)))
                .help("pass a `tensor_map` argument in the launch"));
        }
        let unknown = || Stop::unsupported("the rank, the type or a mode of this tensor map");
        let (map, tensor) = stored_map::decode(bytes).ok_or_else(unknown)?;
        match map.problems().first() {
            Some(problem) => Err(illegal(format!("in the tensor map, {}", problem.message))),
            None => Ok((map, location, Space::Global.accessed(tensor))),
        }
    }

    fn tile(&self, m: &mut Machine<'_>, t: ThreadId) -> Result<Tile> {
        let (map, descriptor, tensor) = self.map(m, t)?;
        if (map.rank(), map.mode) != (self.corner.len(), self.mode) {
            let kind = |rank: usize, mode: Mode| {
                format!("{rank}-d {}", if mode == Mode::Tile { "tile" } else { "im2col" })
            };
            let (ours, theirs) = (kind(self.corner.len(), self.mode), kind(map.rank(), map.mode));
            return Err(illegal(format!(
                "the instruction is {ours}, and its tensor map is {theirs}"
            )));
        }
        if map.mode == Mode::Im2col && map.interleave != Interleave::None {
            return Err(Stop::unsupported(
                "im2col with interleave, of which there is no recording",
            ));
        }
        let corner: Vec<_> = self.corner.iter().map(|&at| signed(m.get(t, at), 32)).collect();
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
        let offsets: Vec<_> = self.offsets.iter().map(|&at| (m.get(t, at) & kept) as i64).collect();
        if map.shared_bytes() > crate::limits::SHARED_BYTES {
            return Err(Stop::fault(
                Code::OutOfBounds,
                format!(
                    "the box takes {} bytes, more than a block's shared memory",
                    map.shared_bytes()
                ),
            ));
        }
        m.steps += map.transaction_bytes() / 256;
        if let Some(recorder) = &mut m.recorder {
            recorder.add_box(&map, &corner, &offsets);
        }
        Ok(Tile { chunks: map.chunks(&corner, &offsets), map, descriptor, tensor, corner })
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

    fn load(&self, m: &mut Machine<'_>, t: ThreadId, to: u64, barrier: usize) -> Result {
        let places = self.shared(m, t, to)?;
        let piece = |(chunk, to): (&Chunk, Location)| {
            let from = if chunk.inside == 0 { to } else { self.global(m, t, chunk)? };
            Ok(Piece { from, to, taken: chunk.inside as usize, size: CHUNK as usize })
        };
        let pieces = self.chunks.iter().zip(places).map(piece).collect::<Result<_>>()?;
        let is_tf32 = matches!(self.map.element, DataType::Tf32 | DataType::Tf32Ftz);
        let combine = if is_tf32 { Combine::RoundToTf32 } else { Combine::Overwrite };
        m.issue(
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

    fn store(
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
            pieces.push(Piece { from, to, taken: size, size });
        }
        m.issue(
            t,
            AsyncCopy {
                operation: Operation::TensorStore,
                pieces,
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
    let kind = match element {
        F16 => Kind::Float(float::F16, 1),
        Bf16 => Kind::Float(float::BF16, 1),
        F32 | F32Ftz => Kind::Float(float::F32, 1),
        F64 => Kind::Float(float::F64, 1),
        Tf32 | Tf32Ftz => {
            return Err(Stop::unsupported("a reduction on tf32, of which there is no recording"));
        }
        _ => Kind::Integer(super::decoder::Integer {
            bits: 8 * element.bytes() as u32,
            signed: element.element().is_signed(),
        }),
    };
    let mut update =
        update(name, kind).ok_or_else(|| Stop::unsupported(format!("the reduction `{name}`")))?;
    if let Update::Float(unit, _) = &mut update {
        unit.flush = element == F32Ftz;
    }
    Ok(Combine::Reduce(update, element.bytes() as usize))
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    decoder.require("async").and(decoder.require("bulk")).and(decoder.require("tensor"))?;
    decoder.drop_cache_hints();
    let rank = decoder.find(|word| {
        word.strip_suffix('d')?.parse::<usize>().ok().filter(|rank| (1..=5).contains(rank))
    })?;
    let layout = decoder.pick(&["tile", "im2col", "im2col_no_offs"]).unwrap_or("tile");
    let multicast = if decoder.take("multicast::cluster") {
        Some(decoder.arguments.pop()?.register()?)
    } else {
        None
    };
    let offsets = if layout == "im2col" {
        decoder.arguments.pop()?.registers().filter(|all| all.len() + 2 == rank)?
    } else {
        Vec::new()
    };
    let request = |argument: &Argument| match argument {
        Argument::Address(map, corner) if corner.len() == rank => {
            let mode = if layout == "tile" { Mode::Tile } else { Mode::Im2col };
            Some(Request { map: *map, corner: corner.clone(), offsets: offsets.clone(), mode })
        }
        _ => None,
    };
    let (spaces, arguments) =
        ((decoder.space(), decoder.space()), std::mem::take(&mut decoder.arguments));
    match (spaces, &arguments[..]) {
        ((Space::Global, Space::Generic), [tensor]) => {
            let request = request(tensor)?;
            code.effect(move |m, t| request.tile(m, t).map(drop));
            decoder.require("prefetch").and(decoder.require("L2"))
        }
        ((space @ (Space::Shared | Space::Cluster), Space::Global), [to, tensor, barrier]) => {
            let (request, [to, barrier]) = (
                request(tensor)?,
                [to.address()?, barrier.address()?].map(|at| generic(code, at, space)),
            );
            code.effect(move |m, t| {
                let tile = request.tile(m, t)?;
                let receivers = Delivery { to, barrier, multicast }.receivers(m, t)?;
                receivers.into_iter().try_for_each(|(to, barrier)| tile.load(m, t, to, barrier))
            });
            decoder.take("cta_group::1");
            decoder.require(ON_BARRIER)
        }
        ((Space::Global, Space::Shared), [tensor, from]) => {
            let (request, from) = (request(tensor)?, generic(code, from.address()?, Space::Shared));
            let reduction =
                if decoder.take("reduce") { Some(decoder.pick(&UPDATES)?) } else { None };
            code.effect(move |m, t| request.tile(m, t)?.store(m, t, m.get(t, from), reduction));
            decoder.require("bulk_group")
        }
        _ => None,
    }
}
