//! TMA: loads, stores, reductions and prefetches of a box of a tensor.

mod moves;
mod reduction;

use super::{Machine, ThreadId};
use crate::{
    address::Space,
    architecture::Generation,
    bits::{mask, signed},
    program::TensorBox,
    span::Location,
    stop::{Result, Stop},
    stored_map::{self, MAP_ALIGNMENT},
};
use ptx_explorer_launch::tensor_map::{CHUNK, Chunk, ENCODED_BYTES, Interleave, Mode, TensorMap};
use ptx_explorer_source::{Code, Severity};

/// A box that has passed the card's checks.
pub struct Tile {
    map: TensorMap,
    /// Where the map lies.
    descriptor: Location,
    /// The tensor's generic address.
    tensor: u64,
    /// Of a gather or a scatter: the column, and then the rows.
    corner: Vec<i64>,
    is_gathered: bool,
    chunks: Vec<Chunk>,
}

fn illegal(message: String) -> Stop {
    Stop::fault(Code::TensorMap, message)
}

/// Whether the instruction can use this map.
fn check_shape(map: &TensorMap, shape: TensorBox) -> Result {
    if (map.rank(), map.mode) != (shape.rank, shape.mode) {
        let kind = |rank: usize, mode: Mode| format!("{rank}-d {}", mode.modifier());
        let (ours, theirs) = (kind(shape.rank, shape.mode), kind(map.rank(), map.mode));
        return Err(illegal(format!("the instruction is {ours}, and its tensor map is {theirs}")));
    }
    if shape.is_gathered && map.box_dims[1] != 1 {
        let rows = map.box_dims[1];
        let message = format!("a gather or a scatter needs a box of one row, and this has {rows}");
        return Err(illegal(message).help("make `box[1]` 1: the instruction takes four such boxes"));
    }
    match map.mode {
        _ if map.interleave == Interleave::None => Ok(()),
        Mode::Tile if !map.element.is_packed() => Ok(()),
        Mode::Tile => Err(Stop::unsupported("a packed type with interleave")),
        Mode::Im2col => {
            Err(Stop::unsupported("im2col with interleave, of which there is no recording"))
        }
        wide => Err(illegal(format!("{} takes no interleaved tensor", wide.modifier()))),
    }
}

fn check_corner(map: &TensorMap, first: i64) -> Result {
    let multiple = map.corner_multiple();
    if first % multiple as i64 == 0 {
        return Ok(());
    }
    let (boundary, byte) = (multiple * map.unit_bits() / 8, first * map.unit_bits() as i64 / 8);
    let message = format!(
        "a box must start on a {}-byte boundary, and element {first} is at byte {byte} of its row",
        boundary.max(CHUNK)
    );
    Err(Stop::fault(Code::Misaligned, message)
        .help(format!("make the first coordinate a multiple of {multiple}")))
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

    /// Whether the target's cards have what the map and the instruction ask for.
    fn check_generation(&mut self, id: ThreadId, map: &TensorMap, shape: TensorBox) -> Result {
        let architecture = self.program.architecture;
        let new = match map.blackwell_field() {
            Some((field, value)) => format!("the {field} {value}"),
            None if shape.is_gathered => "four rows apart".into(),
            None => return Ok(()),
        };
        if !architecture.may_run_on_blackwell() {
            let message = format!("the tensor map has {new}, which {} lacks", architecture.sm);
            return Err(illegal(message).help("choose sm_100a or a later target"));
        }
        let is_narrow = map.element.is_packed() || map.swizzle.has_wide_atoms();
        if is_narrow && shape.reaches_cluster && architecture.generation == Generation::RtxBlackwell
        {
            let sm = architecture.sm;
            let message = format!(
                "{sm} loads no packed type and no swizzle of wide atoms into `.shared::cluster`"
            );
            return Err(illegal(message).help("load into `.shared::cta`"));
        }
        self.remark(id, Severity::Note, Code::Unrecorded, |_| {
            let help = match map.mode {
                Mode::Im2colW128 => "PTX shows the place of a halo only in a figure: here each follows its 32 pixels",
                _ => "a GPU's result may differ",
            };
            (format!("TMA with {new} follows the PTX ISA, and was not compared with a card"), help)
        });
        Ok(())
    }

    /// Also gives the inputs after those of the box.
    pub(super) fn tile<'i>(
        &mut self,
        id: ThreadId,
        shape: TensorBox,
        inputs: &'i [u64],
    ) -> Result<(Tile, &'i [u64])> {
        let (corner, rest) = inputs[1..].split_at(shape.coordinates());
        let (offsets, rest) = rest.split_at(shape.offsets);
        let (map, descriptor, tensor) = self.tensor_map(id, inputs[0])?;
        let corner: Vec<_> = corner.iter().map(|&at| signed(at, 32)).collect();
        check_shape(&map, shape)?;
        self.check_generation(id, &map, shape)?;
        check_corner(&map, corner[0])?;
        let kept = mask(map.corner_bits().unwrap_or(16));
        let offsets: Vec<_> = offsets.iter().map(|&at| (at & kept) as i64).collect();
        if let Some(problem) = map.halo_problem(&offsets) {
            return Err(illegal(problem));
        }
        let bytes = map.loaded_rows(&offsets) * map.row_pitch();
        if bytes > self.program.architecture.shared_bytes() {
            let message = format!("the box takes {bytes} bytes, more than a block's shared memory");
            return Err(Stop::fault(Code::OutOfBounds, message));
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.add_box(&map, &corner[..shape.rank], &offsets);
        }
        let TensorBox { is_gathered, .. } = shape;
        let chunks = match is_gathered {
            true => map.gathered_chunks(corner[0], &corner[1..]),
            false => map.chunks(&corner, &offsets),
        };
        Ok((Tile { chunks, map, descriptor, tensor, corner, is_gathered }, rest))
    }
}
