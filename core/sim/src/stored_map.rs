//! A tensor map in its 128 bytes. The card's own layout is not published, so this one is ours: a
//! kernel can copy a map and replace its fields, and must not look inside.

use crate::bits::{little_endian, mask, signed};
use ptx_explorer_launch::tensor_map::{
    DataType, ENCODED_BYTES, Interleave, Mode, OobFill, Swizzle, TensorMap,
};
use std::ops::Range;

/// Where its first entry starts, the bytes of one, and how many there are.
#[derive(Debug, Clone, Copy)]
pub struct Field(usize, usize, usize);

pub const MAP_ALIGNMENT: u64 = 64;
pub const MARK: &[u8; 8] = b"tensrmap";
const ADDRESS: Field = Field(8, 8, 1);
const STRIDES: Field = Field(16, 8, 4);
const DIMS: Field = Field(48, 5, 5);
const BOX: Field = Field(73, 2, 5);
const STEPS: Field = Field(83, 1, 5);
const LOWER: Field = Field(88, 2, 3);
const UPPER: Field = Field(94, 2, 3);
/// Channels and pixels.
const WINDOW: Field = Field(100, 2, 2);
/// One less than the rank.
const RANK: Field = Field(104, 1, 1);
const TYPE: Field = Field(105, 1, 1);
const INTERLEAVE: Field = Field(106, 1, 1);
const SWIZZLE: Field = Field(107, 1, 1);
const FILL: Field = Field(108, 1, 1);
const MODE: Field = Field(109, 1, 1);
/// The size of the pieces that a swizzle of 128 bytes moves.
const ATOMS: Field = Field(110, 1, 1);

/// As PTX numbers them, which is not as the driver does.
const TYPES: [DataType; 16] = {
    use DataType::*;
    [
        U8, U16, U32, I32, U64, I64, F16, F32, F32Ftz, F64, Bf16, Tf32, Tf32Ftz, U4, U4Padded,
        U6Padded,
    ]
};

impl Field {
    /// By its name in `tensormap.replace`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "global_address" => ADDRESS,
            "rank" => RANK,
            "box_dim" => BOX,
            "global_dim" => DIMS,
            "global_stride" => STRIDES,
            "element_stride" => STEPS,
            "elemtype" => TYPE,
            "interleave_layout" => INTERLEAVE,
            "swizzle_mode" => SWIZZLE,
            "swizzle_atomicity" => ATOMS,
            "fill_mode" => FILL,
            _ => return None,
        })
    }

    pub fn entries(self) -> usize {
        self.2
    }

    pub fn place(self, entry: usize) -> Range<usize> {
        self.0 + entry * self.1..self.0 + (entry + 1) * self.1
    }

    /// A value that is too large stays so, for the rules to refuse.
    pub fn bytes(self, value: u64) -> Vec<u8> {
        value.min(mask(8 * self.1 as u32)).to_le_bytes()[..self.1].to_vec()
    }
}

/// Of a map that the driver takes. `address` is its tensor's.
pub fn encode(map: &TensorMap, address: u64) -> Vec<u8> {
    let mut bytes = MARK.to_vec();
    bytes.resize(ENCODED_BYTES, 0);
    let halves = |corner: &[i64]| corner.iter().map(|&at| u64::from(at as u16)).collect();
    let element = TYPES.iter().position(|&one| one == map.element).unwrap_or(0);
    let span = (map.swizzle as u64).min(Swizzle::B128 as u64);
    for (field, values) in [
        (ADDRESS, vec![address]),
        (STRIDES, map.strides()),
        (DIMS, map.dims.clone()),
        (BOX, map.box_dims.clone()),
        (STEPS, map.element_strides()),
        (LOWER, halves(&map.lower)),
        (UPPER, halves(&map.upper)),
        (WINDOW, vec![map.channels, map.pixels]),
        (RANK, vec![map.rank() as u64 - 1]),
        (TYPE, vec![element as u64]),
        (INTERLEAVE, vec![map.interleave as u64]),
        (SWIZZLE, vec![span]),
        (ATOMS, vec![map.swizzle as u64 - span]),
        (FILL, vec![map.oob_fill as u64]),
        (MODE, vec![map.mode as u64]),
    ] {
        for (entry, value) in values.into_iter().take(field.entries()).enumerate() {
            bytes[field.place(entry)].copy_from_slice(&field.bytes(value));
        }
    }
    bytes
}

/// The map, which may break the driver's rules, and its tensor's address. `None` for a rank, a
/// type or a mode that the driver has no name for.
pub fn decode(bytes: &[u8]) -> Option<(TensorMap, u64)> {
    let entry = |field: Field, at| little_endian(&bytes[field.place(at)]);
    let list = |field, count| (0..count).map(|at| entry(field, at)).collect::<Vec<_>>();
    let code = |field| entry(field, 0) as usize;
    let rank = Some(code(RANK) + 1).filter(|&rank| rank <= DIMS.entries())?;
    let mode = *Mode::ALL.get(code(MODE))?;
    let (sides, corners) = (if mode == Mode::Tile { rank } else { 0 }, mode.corners(rank));
    let swizzle = match *Swizzle::ALL.get(code(SWIZZLE)).filter(|one| !one.has_wide_atoms())? {
        Swizzle::B128 => *Swizzle::ALL.get(code(SWIZZLE) + code(ATOMS))?,
        narrow => narrow,
    };
    let corner = |field| list(field, corners).into_iter().map(|at| signed(at, 16)).collect();
    let map = TensorMap {
        buffer: None,
        by_pointer: false,
        // As much of it as its alignment depends on.
        offset: entry(ADDRESS, 0) & mask(32),
        mode,
        element: *TYPES.get(code(TYPE))?,
        dims: list(DIMS, rank),
        strides: Some(list(STRIDES, rank - 1)),
        box_dims: list(BOX, sides),
        lower: corner(LOWER),
        upper: corner(UPPER),
        channels: entry(WINDOW, 0),
        pixels: entry(WINDOW, 1),
        element_strides: Some(list(STEPS, rank)),
        interleave: *[Interleave::None, Interleave::B16, Interleave::B32].get(code(INTERLEAVE))?,
        swizzle,
        oob_fill: *[OobFill::Zero, OobFill::Nan].get(code(FILL))?,
    };
    Some((map, entry(ADDRESS, 0)))
}
