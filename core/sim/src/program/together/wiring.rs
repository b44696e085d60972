//! A fragment's table in the form in which the machine moves data by it.

use crate::{
    bits::mask,
    lanes::{Row, WARP},
};
use ptx_explorer_layout::{Fragment, Place};

/// Which cell of an array each part of each register of a warp is.
#[derive(Debug, Clone)]
pub struct Wiring {
    bits: u32,
    per_register: usize,
    /// For each part of each register, the cell of each lane.
    cells: Vec<[u16; WARP]>,
}

impl Wiring {
    /// Of a fragment that every lane of one warp has a share of. `cell` takes a row and a column.
    pub fn new(fragment: &Fragment, cell: impl Fn(usize, usize) -> usize) -> Self {
        Self::in_parts_of(fragment.bits, fragment, cell)
    }

    /// Moves the elements that share so many bits of a register as one, to the cell of the first.
    pub fn in_parts_of(
        bits: u32,
        fragment: &Fragment,
        cell: impl Fn(usize, usize) -> usize,
    ) -> Self {
        let cell = |place: Place| cell(place.row.into(), place.column.into()) as u16;
        let parts = fragment.places.as_chunks().0.iter().step_by((bits / fragment.bits) as usize);
        let cells: Vec<_> = parts.map(|lanes| lanes.map(cell)).collect();
        Self { bits, per_register: cells.len() / fragment.registers, cells }
    }

    pub fn registers(&self) -> usize {
        self.cells.len() / self.per_register
    }

    #[inline(always)]
    fn parts(&self, register: usize) -> impl Iterator<Item = (u32, &[u16; WARP])> {
        let parts = self.cells[register * self.per_register..][..self.per_register].iter();
        parts.enumerate().map(|(part, cells)| (part as u32 * self.bits, cells))
    }

    /// Gives `put` each cell of a register, with its bits.
    #[inline(always)]
    pub fn unpack(&self, register: usize, words: &Row, mut put: impl FnMut(usize, u64)) {
        let kept = mask(self.bits);
        for (shift, cells) in self.parts(register) {
            for (&cell, word) in cells.iter().zip(words) {
                put(cell.into(), word >> shift & kept);
            }
        }
    }

    /// Makes a register of the cells that `get` gives.
    #[inline(always)]
    pub fn pack(&self, register: usize, get: impl Fn(usize) -> u64) -> Row {
        let mut words = [0; WARP];
        for (shift, cells) in self.parts(register) {
            for (&cell, word) in cells.iter().zip(&mut words) {
                *word |= get(cell.into()) << shift;
            }
        }
        words
    }
}
