//! A tensor map in the making.

use super::{flow::MapUse, memory::Memory};
use crate::{
    Element,
    tensor_map::{CHUNK, DataType, Mode, Swizzle, TensorMap},
};

/// The sides of a tensor of each rank, where no array tells.
const SIDES: [&[u64]; 5] =
    [&[1 << 16], &[256, 256], &[256, 256, 2], &[128, 16, 8, 2], &[128, 8, 4, 4, 2]];
const LONGEST_SIDE: u64 = 256;
const USUAL_ROW_BYTES: u64 = 128;
/// Those of a box of which nothing is known.
const USUAL_BYTES: u64 = 1024;

#[derive(Debug, Clone)]
pub struct Tensor {
    pub(super) needs: MapUse,
    /// The kernel is given its address.
    pub(super) is_in_memory: bool,
    /// The type, the box and the swizzle, if Triton's metadata has them.
    pub described: Option<TensorMap>,
    /// What one copy moves, and how that was found.
    pub box_bytes: Option<(u64, &'static str)>,
    /// That with which a matrix instruction reads it.
    pub swizzle: Option<Swizzle>,
    /// A type that shared memory holds with gaps.
    pub padded: Option<DataType>,
    /// Along each axis, what all coordinates were multiples of. Innermost first.
    pub steps: Vec<u64>,
    /// The largest coordinates, if its sides are cut to what the kernel reaches.
    pub reach: Option<Vec<u64>>,
}

fn data_type(element: Element) -> DataType {
    let fitting = DataType::ALL.into_iter().find(|ty| ty.element() == element);
    fitting.unwrap_or(if element.bytes() == 2 { DataType::U16 } else { DataType::U8 })
}

/// With as many sides as the map has. The outermost are joined, or ones are added.
fn folded(mut sides: Vec<u64>, rank: usize, row: u64) -> Vec<u64> {
    if let [count] = sides[..]
        && rank > 1
        && count.is_multiple_of(row)
    {
        sides = vec![row, count / row];
    }
    let outer = sides.drain(sides.len().min(rank - 1)..).product();
    sides.push(outer);
    sides.resize(rank, 1);
    sides
}

impl Tensor {
    pub(super) fn new(needs: MapUse, is_in_memory: bool) -> Self {
        Self {
            needs,
            is_in_memory,
            described: None,
            box_bytes: None,
            swizzle: None,
            padded: None,
            steps: vec![0; needs.rank],
            reach: None,
        }
    }

    /// Until a run has shown its size, a box is as small as can be, so that it fits anywhere.
    pub fn begin_trials(&mut self) {
        self.box_bytes = Some((self.least_bytes(), ""));
    }

    pub fn end_trials(&mut self) {
        if self.is_unmeasured() {
            self.box_bytes = None;
        }
    }

    pub fn least_bytes(&self) -> u64 {
        match self.needs {
            MapUse { is_gathered: true, .. } => 4 * CHUNK,
            MapUse { mode: Mode::Im2colW128, .. } => 128 * CHUNK,
            _ => CHUNK,
        }
    }

    /// Whether its box is still the one of [`Self::begin_trials`].
    pub fn is_unmeasured(&self) -> bool {
        self.described.is_none() && self.box_bytes.is_some_and(|(_, how)| how.is_empty())
    }

    /// The elements in a row of the box, of so many in all. `width` is that of the user's array.
    fn row(&self, ty: DataType, elements: u64, width: Option<u64>) -> u64 {
        let in_bytes = |bytes: u64| 8 * bytes / ty.shared_bits();
        let (across, down) = (self.steps[0], self.steps.get(1).copied().unwrap_or(0));
        let is_flat = self.needs.rank == 1 || self.needs.is_gathered;
        let candidates = [
            is_flat.then_some(elements),
            self.swizzle.and_then(Swizzle::span).map(in_bytes),
            elements.checked_div(down).filter(|&row| across == 0 || row <= across),
            Some(across),
            width,
        ];
        let halves = std::iter::successors(Some(USUAL_ROW_BYTES), |bytes| Some(bytes / 2)).take(4);
        let usual = halves.chain([256, 512, 1024]).map(in_bytes);
        let fits = |&row: &u64| {
            (1..=LONGEST_SIDE).contains(&row)
                && elements.is_multiple_of(row)
                && (row * ty.shared_bits()).is_multiple_of(8 * CHUNK)
                && (elements / row <= LONGEST_SIDE || self.needs.rank > 2)
        };
        candidates.into_iter().flatten().chain(usual).find(fits).unwrap_or(in_bytes(CHUNK))
    }

    /// The type, the box and the swizzle.
    fn tile(&self, element: Element, width: Option<u64>, is_from_triton: bool) -> TensorMap {
        let MapUse { rank, mode, is_gathered } = self.needs;
        let ty = self.padded.unwrap_or(data_type(element));
        let bytes = self.box_bytes.map_or(USUAL_BYTES, |(bytes, _)| bytes);
        let elements = 8 * bytes / ty.bits() / if is_gathered { 4 } else { 1 };
        let row = self.row(ty, elements, width);
        let (rows, row_bytes) = ((elements / row).max(1), row * ty.shared_bits() / 8);
        // Triton swizzles a box as widely as its rows allow.
        let widest = Swizzle::ALL.into_iter().find(|it| it.span() == Some(row_bytes));
        let usual = widest.filter(|_| is_from_triton && rank > 1 || mode.is_wide());
        let swizzle = self.swizzle.or(usual).unwrap_or_default();
        let map = TensorMap { element: ty, swizzle, ..TensorMap::default() };
        if mode != Mode::Tile {
            return TensorMap { channels: row, pixels: rows, ..map };
        }
        let height = (1..=LONGEST_SIDE).rev().find(|&it| rows.is_multiple_of(it)).unwrap_or(1);
        let mut box_dims = vec![row, if is_gathered { 1 } else { height }, rows / height];
        box_dims.resize(rank, 1);
        TensorMap { box_dims, ..map }
    }

    /// Without its buffer's name.
    pub fn map(&self, memory: &Memory, is_from_triton: bool) -> TensorMap {
        let (MapUse { rank, mode, .. }, element) = (self.needs, memory.element.value);
        let shape = memory.given.as_ref().map(|array| match &array.shape {
            Some(shape) if !shape.is_empty() => shape.iter().rev().copied().collect(),
            _ => vec![array.length().unwrap_or(0)],
        });
        let width = shape.as_ref().filter(|sides| sides.len() > 1).map(|sides| sides[0]);
        let tile = self.described.clone();
        let tile = tile.unwrap_or_else(|| self.tile(element, width, is_from_triton));
        let side = |axis| tile.box_dims.get(axis).copied().unwrap_or(tile.channels.max(1));
        let dims = match (shape, &self.reach) {
            (Some(mut sides), _) => {
                sides[0] = sides[0].saturating_mul(element.width() as u64) / tile.element.bits();
                folded(sides, rank, side(0).max(1))
            }
            (_, Some(reach)) if mode == Mode::Tile && !self.needs.is_gathered => {
                reach.iter().enumerate().map(|(axis, last)| last + side(axis)).collect()
            }
            _ => SIDES[rank - 1].into(),
        };
        let corner = vec![0; mode.corners(rank)];
        let by_pointer = self.is_in_memory;
        TensorMap { by_pointer, mode, dims, lower: corner.clone(), upper: corner, ..tile }
    }

    /// Why the box and the swizzle are as they are, unless they are known.
    pub(super) fn box_guess(&self) -> Option<String> {
        let size = match self.box_bytes {
            _ if self.described.is_some() => return None,
            Some((bytes, how)) => format!("its {bytes} bytes are {how}"),
            None => "nothing tells its size".into(),
        };
        Some(match self.swizzle {
            Some(_) => format!("{size}; its swizzle is that of a matrix instruction's descriptor"),
            None => format!("{size}; nothing tells its swizzle, or its shape for sure"),
        })
    }
}
