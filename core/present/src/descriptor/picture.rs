//! The operand beside the bytes of shared memory that it is read from, and what is under a pointer.
//!
//! Places are in the units of the drawings.

use super::{
    operand::{Element, Operand},
    subject::Subject,
    tile::Tile,
};
use crate::grouped;
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Descriptor};

pub(super) const LINE_BYTES: u64 = 128;
/// Of a row of the operand, and of a line of shared memory.
pub(super) const ROW: f64 = 13.0;
/// For the numbers over a drawing, and beside it.
pub(super) const TOP: f64 = 16.0;
pub(super) const LEFT: f64 = 46.0;
const MATRIX_WIDTH: f64 = 192.0;
const MEMORY_WIDTH: f64 = 320.0;
const BANKS: u64 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Matrix,
    Memory,
}

/// What is pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Element(Element),
    Byte(u64),
}

/// Left, top, width and height.
pub type Rectangle = [f64; 4];

#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    pub(super) operand: Operand,
    pub(super) descriptor: Descriptor,
    pub(super) tile: Option<Tile>,
    /// The addresses of those that are read or should be, in order.
    pub(super) lines: Vec<u64>,
}

impl Picture {
    /// `None` for a value that is no descriptor.
    pub fn new(subject: &Subject) -> Option<Self> {
        let (operand, tile) = (subject.operand, subject.tile(subject.step).ok());
        let descriptor = Descriptor::decode(operand.reader, subject.value).ok()?;
        let mut picture = Self { operand, descriptor, tile, lines: Vec::new() };
        let addresses = |chunk| [Some(picture.read_from(chunk)), picture.put_at(chunk)];
        let addresses = operand.chunks().flat_map(addresses).flatten();
        picture.lines = addresses.map(|address| address / LINE_BYTES * LINE_BYTES).collect();
        picture.lines.sort_unstable();
        picture.lines.dedup();
        Some(picture)
    }

    pub(super) fn read_from(&self, element: Element) -> u64 {
        self.operand.address(&self.descriptor, element)
    }

    pub(super) fn put_at(&self, element: Element) -> Option<u64> {
        self.tile?.address(element)
    }

    pub fn size(&self, half: Half) -> [f64; 2] {
        let (width, rows) = match half {
            Half::Matrix => (MATRIX_WIDTH, self.operand.extent()[1] as f64),
            Half::Memory => (MEMORY_WIDTH, self.lines.len() as f64),
        };
        [LEFT + width + 2.0, TOP + rows * ROW + 2.0]
    }

    /// Of so many elements from this one on. The major axis goes across, as it does in memory.
    pub(super) fn in_matrix(&self, element: Element, count: u64) -> Rectangle {
        let ([along, row], [length, _]) =
            (self.operand.along_and_across(element), self.operand.extent());
        let (width, count) = (MATRIX_WIDTH / length as f64, count.min(length - along));
        [LEFT + along as f64 * width, TOP + row as f64 * ROW, count as f64 * width, ROW]
    }

    fn line_of(&self, address: u64) -> Option<usize> {
        self.lines.binary_search(&(address / LINE_BYTES * LINE_BYTES)).ok()
    }

    pub(super) fn in_memory(&self, address: u64, bytes: u64) -> Option<Rectangle> {
        let (width, line) = (MEMORY_WIDTH / LINE_BYTES as f64, self.line_of(address)?);
        let left = LEFT + (address % LINE_BYTES) as f64 * width;
        Some([left, TOP + line as f64 * ROW, bytes as f64 * width, ROW])
    }

    pub fn spot_at(&self, half: Half, [x, y]: [f64; 2]) -> Option<Spot> {
        let cell = |place: f64, side: f64, count: u64| {
            Some((place / side) as u64).filter(|&at| place >= 0.0 && at < count)
        };
        let (x, y, [length, rows]) = (x - LEFT, y - TOP, self.operand.extent());
        Some(match half {
            Half::Matrix => {
                let place = [cell(x, MATRIX_WIDTH / length as f64, length)?, cell(y, ROW, rows)?];
                Spot::Element(self.operand.element_at(place))
            }
            Half::Memory => {
                let line = self.lines[cell(y, ROW, self.lines.len() as u64)? as usize];
                Spot::Byte(line + cell(x, MEMORY_WIDTH / LINE_BYTES as f64, LINE_BYTES)?)
            }
        })
    }

    fn element_bytes(&self) -> u64 {
        self.operand.element.bits.div_ceil(8)
    }

    /// The first element that is read from this byte.
    fn read_as(&self, address: u64) -> Option<Element> {
        let start = address / CHUNK_BYTES * CHUNK_BYTES;
        let chunk = self.operand.chunks().find(|&chunk| self.read_from(chunk) == start)?;
        let within = (address - start) * 8 / self.operand.element.bits;
        let [along, across] = self.operand.along_and_across(chunk);
        let element = self.operand.element_at([along + within, across]);
        (within < self.operand.element.in_chunk() && element.strip < self.operand.strips)
            .then_some(element)
    }

    fn ends(&self, spot: Spot) -> (Option<Element>, u64) {
        let with_address = |element| (Some(element), self.read_from(element));
        match spot {
            Spot::Element(element) => with_address(element),
            Spot::Byte(address) => self.read_as(address).map_or((None, address), with_address),
        }
    }

    /// Where a spot is in one half.
    pub fn ring(&self, half: Half, spot: Spot) -> Option<Rectangle> {
        let (element, address) = self.ends(spot);
        match half {
            Half::Matrix => Some(self.in_matrix(element?, 1)),
            Half::Memory => self.in_memory(address, element.map_or(1, |_| self.element_bytes())),
        }
    }

    /// After an arrow key in one half. With no spot yet, it is the first element.
    pub fn moved(&self, half: Half, from: Option<Spot>, [across, down]: [i64; 2]) -> Spot {
        let Some(from) = from else { return Spot::Element(Element::default()) };
        let shift = |at: u64, by: i64, count: u64| at.saturating_add_signed(by).min(count - 1);
        let (element, address) = self.ends(from);
        if half == Half::Matrix {
            let [along, row] = self.operand.along_and_across(element.unwrap_or_default());
            let [length, rows] = self.operand.extent();
            let place = [shift(along, across, length), shift(row, down, rows)];
            return Spot::Element(self.operand.element_at(place));
        }
        // Elements of 6 bits do not start on every byte, so the byte that was asked for is kept.
        let address = if let Spot::Byte(byte) = from { byte } else { address };
        let line = shift(self.line_of(address).unwrap_or(0) as u64, down, self.lines.len() as u64);
        let byte = shift(address % LINE_BYTES, across * self.element_bytes() as i64, LINE_BYTES);
        Spot::Byte(self.lines[line as usize] + byte)
    }

    pub fn readout(&self, spot: Spot) -> String {
        let (element, address) = self.ends(spot);
        let byte = format!("byte {}, in bank {}", grouped(address), address / 4 % BANKS);
        let said = match element {
            Some(element) => format!("Element {} is read from {byte}.", self.operand.name(element)),
            None => format!("Nothing is read from {byte}."),
        };
        let Some(tile) = self.tile else { return said };
        let there = tile
            .element_in(address)
            .map_or("nothing".into(), |it| format!("its {}", self.operand.name(it)));
        match element.map(|element| tile.address(element)) {
            None => format!("{said} The box has {there} there."),
            Some(Some(right)) if right == address => {
                format!("{said} That is where the box has it.")
            }
            Some(Some(right)) => {
                format!(
                    "{said} But the box has {there} there, and this one at byte {}.",
                    grouped(right)
                )
            }
            Some(None) => {
                format!("{said} But the box has {there} there, and ends before this one.")
            }
        }
    }
}
