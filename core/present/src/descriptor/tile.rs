//! Where a tensor map's box puts the elements of an operand.

use super::operand::{Element, Operand};
use ptx_explorer_launch::tensor_map::{Interleave, Swizzle, TensorMap};
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Descriptor, Major};

/// A box in shared memory, and an operand in it. The box's first dimension is the operand's major
/// axis. Further planes of the box, and then further boxes, lie one after another and go on along it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub operand: Operand,
    /// The element of the box at which the operand starts.
    pub origin: Element,
    pub swizzle: Swizzle,
    pub lands_at: u64,
    pub row_bytes: u64,
    pub pitch: u64,
    /// Of one plane.
    pub rows: u64,
    /// Of one box.
    pub planes: u64,
}

impl Tile {
    /// Fails with why this map says nothing of where the operand lies.
    pub fn new(
        map: &TensorMap,
        lands_at: u64,
        operand: Operand,
        origin: Element,
    ) -> Result<Self, String> {
        if let Some(problem) = map.problems().first() {
            return Err(format!(
                "The driver refuses the map. `{}`: {}",
                problem.field, problem.message
            ));
        }
        if map.interleave != Interleave::None {
            return Err("An interleaved box is no matrix.".into());
        }
        let rows = map.box_counts().into_iter().skip(1).find(|&count| count > 1).unwrap_or(1);
        let (row_bytes, pitch, planes) = (map.row_bytes(), map.row_pitch(), map.rows() / rows);
        Ok(Self { operand, origin, swizzle: map.swizzle, lands_at, row_bytes, pitch, rows, planes })
    }

    fn plane_bytes(&self) -> u64 {
        self.rows * self.pitch
    }

    /// An element's byte along the rows of the tile, and its row.
    fn byte_and_row(&self, Element { strip, k }: Element) -> [u64; 2] {
        let element = Element { strip: self.origin.strip + strip, k: self.origin.k + k };
        let ([along, row], kind) = (self.operand.along_and_across(element), self.operand.element);
        [along / kind.in_chunk() * CHUNK_BYTES + along % kind.in_chunk() * kind.bits / 8, row]
    }

    fn unswizzled(&self, [byte, row]: [u64; 2]) -> u64 {
        let plane = byte / self.row_bytes * self.plane_bytes();
        self.lands_at + plane + row * self.pitch + byte % self.row_bytes
    }

    /// Of the byte in which an element of the operand starts. `None` past the box's last row.
    pub fn address(&self, element: Element) -> Option<u64> {
        let place = self.byte_and_row(element);
        (place[1] < self.rows).then(|| self.swizzle.apply(self.unswizzled(place)))
    }

    /// The operand's last byte along the rows, and its last row.
    pub fn reach(&self) -> [u64; 2] {
        self.byte_and_row(Element { strip: self.operand.strips - 1, k: self.operand.k - 1 })
    }

    /// How many it takes to hold the operand.
    pub fn boxes(&self) -> u64 {
        self.reach()[0] / (self.row_bytes * self.planes) + 1
    }

    /// The element that a byte holds, counted in the box and not in the operand.
    pub fn element_in(&self, address: u64) -> Option<Element> {
        // A swizzle is its own reverse.
        let offset = self.swizzle.apply(address).checked_sub(self.lands_at)?;
        let (plane, row) = (offset / self.plane_bytes(), offset % self.plane_bytes() / self.pitch);
        let (byte, kind) = (plane * self.row_bytes + offset % self.pitch, self.operand.element);
        let within = byte % CHUNK_BYTES * 8 / kind.bits;
        let is_data = offset % self.pitch < self.row_bytes && within < kind.in_chunk();
        let element = self.operand.element_at([byte / CHUNK_BYTES * kind.in_chunk() + within, row]);
        (is_data && plane < self.planes * self.boxes()).then_some(element)
    }

    /// How many instructions it takes to go through one box along K.
    pub fn steps(&self) -> u64 {
        let depth = match self.operand.major {
            Major::K => 8 * self.row_bytes * self.planes / self.operand.element.room,
            Major::Mn => self.rows,
        };
        depth / self.operand.k
    }

    /// The only one that can read the operand. Whether it does is for the caller to check.
    pub fn descriptor(&self) -> Descriptor {
        let (first, next_plane) = (self.byte_and_row(Element::default()), self.plane_bytes());
        let rows = if self.swizzle == Swizzle::B128Atom32 { 4 } else { 8 };
        let start = self.unswizzled(first);
        let leaves_row = first[0] / self.row_bytes != self.reach()[0] / self.row_bytes;
        let is_mid_row = !first[0].is_multiple_of(self.row_bytes);
        // A field that the instruction does not use is by custom 1.
        let if_used = if leaves_row { next_plane } else { CHUNK_BYTES };
        let (leading, stride, leading_is_address) = match (self.operand.major, self.swizzle.span())
        {
            (Major::K, None) => (if_used, 8 * self.pitch, false),
            (Major::K, Some(_)) if leaves_row && is_mid_row => {
                (start - first[0] % self.row_bytes + next_plane, 8 * self.pitch, true)
            }
            (Major::K, Some(_)) => (if_used, 8 * self.pitch, false),
            (Major::Mn, None) => (8 * self.pitch, if_used, false),
            (Major::Mn, Some(_)) => (if_used, rows * self.pitch, false),
        };
        Descriptor {
            start,
            leading,
            stride,
            base_offset: 0,
            leading_is_address,
            swizzle: self.swizzle,
        }
    }
}
