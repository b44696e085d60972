//! A warp's matrices: `ldmatrix`, `stmatrix`, `movmatrix` and `mma`.

use super::{
    Machine,
    meeting::{Party, require},
    memory::Spans,
    watch::Accessor,
};
use crate::{
    bits::{little_endian, mask, overwrite},
    float::Format,
    lanes::{Row, WARP},
    program::Formats,
    race::Kind,
    span::Span,
    stop::Result,
    tensor_core::{self, Elements, Factor},
};
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

/// Of a row of an 8×8 matrix.
const ROW_BYTES: usize = 16;

/// An 8×8 matrix of 16-bit elements, as a word for each lane: four lanes to a row.
fn transposed(words: &Row) -> Row {
    let element =
        |row: usize, column: usize| words[4 * row + column / 2] >> (16 * (column % 2)) & mask(16);
    std::array::from_fn(|lane| {
        element(2 * (lane % 4), lane / 4) | element(2 * (lane % 4) + 1, lane / 4) << 16
    })
}

impl Machine<'_> {
    /// Finds the rows of so many matrices, and brings the lanes in order: the warp moves them as one.
    fn locate_rows(&mut self, party: &Party<'_>, count: usize) -> Result<Spans> {
        require(std::slice::from_ref(party), 32)?;
        self.synchronise(party);
        let givers = party.group().only(mask(8 * count as u32) as u32);
        let mut rows = Spans::new();
        self.locate_all(givers, &party.input(self, 0), ROW_BYTES, ROW_BYTES, &mut rows)?;
        for rows in rows.chunk_by(|a, b| a.region == b.region) {
            self.require_own_shared(givers.thread(rows[0].lane.into()), rows[0].location())?;
        }
        self.count(party.warp, &rows);
        Ok(rows)
    }

    pub(super) fn load_matrices(&mut self, party: &Party<'_>, transposes: bool) -> Result {
        let rows = self.locate_rows(party, party.instruction().outputs.len())?;
        self.watch(party.warp, &rows, Kind::Read, &Accessor::default())?;
        let mut rows = rows.iter().flat_map(Span::each);
        for matrix in 0..party.instruction().outputs.len() {
            let mut words = [0; WARP];
            for (words, row) in words.as_chunks_mut::<4>().0.iter_mut().zip(&mut rows) {
                let bytes = self.bytes(party.first(), row.location(), ROW_BYTES).chunks_exact(4);
                words.iter_mut().zip(bytes).for_each(|(word, bytes)| *word = little_endian(bytes));
            }
            party.output(self, matrix, &if transposes { transposed(&words) } else { words });
        }
        self.synchronise(party);
        Ok(())
    }

    pub(super) fn store_matrices(&mut self, party: &Party<'_>, transposes: bool) -> Result {
        let rows = self.locate_rows(party, party.instruction().inputs.len() - 1)?;
        let mut rows: Spans = rows.iter().flat_map(Span::each).collect();
        for (matrix, rows) in rows.chunks_mut(8).enumerate() {
            let words = party.input(self, 1 + matrix);
            let words = if transposes { transposed(&words) } else { *words };
            for (words, row) in words.chunks(4).zip(rows) {
                let bytes = self.bytes_mut(party.first(), row.location(), ROW_BYTES);
                for (at, (bytes, &word)) in bytes.chunks_exact_mut(4).zip(words).enumerate() {
                    row.unchanged |= if overwrite(bytes, word) { 0 } else { 15 << (4 * at) };
                }
            }
        }
        self.finish_writes(party.warp, &rows)?;
        self.synchronise(party);
        Ok(())
    }

    pub(super) fn transpose(&mut self, party: &Party<'_>) -> Result {
        require(std::slice::from_ref(party), 32)?;
        party.output(self, 0, &transposed(&party.input(self, 0)));
        Ok(())
    }

    /// The factor that some inputs hold. Each has eight strips and eight elements along them.
    /// After `per_step` inputs come the next eight elements.
    pub(super) fn factor(
        &self,
        party: &Party<'_>,
        inputs: Range<usize>,
        per_step: usize,
        format: Format,
    ) -> Factor {
        let mut factor = Elements::new(8 * per_step);
        for (register, input) in inputs.enumerate() {
            for (lane, &word) in party.input(self, input).iter().enumerate() {
                let strip = 8 * (register % per_step) + lane / 4;
                let k = 8 * (register / per_step) + 2 * (lane % 4);
                factor.set(strip, k, word as u16);
                factor.set(strip, k + 1, (word >> 16) as u16);
            }
        }
        factor.decode(format)
    }

    /// Gives `add` a warp's 16 rows of C, in the layout that `mma` and `wgmma` share, and makes
    /// them its outputs. C is in the inputs from `first` on, if at all.
    pub(super) fn with_sums<T>(
        &mut self,
        party: &Party<'_>,
        first: Option<usize>,
        format: Format,
        add: impl FnOnce(&mut [u32]) -> T,
    ) -> T {
        let (registers, bits) = (party.instruction().outputs.len(), format.bits());
        let per_register = (32 / bits) as usize;
        let columns = 2 * registers * per_register;
        // An element's place for lane 0, its shift in the register, and what each lane adds.
        let parts = |register: usize| {
            (0..per_register).map(move |part| {
                let element = register * per_register + part;
                (8 * (element >> 1 & 1) * columns + 8 * (element >> 2) + (element & 1), 16 * part)
            })
        };
        let places: [usize; WARP] = std::array::from_fn(|lane| lane / 4 * columns + 2 * (lane % 4));
        let mut sums = vec![0; 16 * columns];
        for (register, input) in (0..registers).filter_map(|at| Some((at, first? + at))) {
            let words = party.input(self, input);
            for (start, shift) in parts(register) {
                for (place, word) in places.iter().zip(&*words) {
                    sums[start + place] = (word >> shift & mask(bits)) as u32;
                }
            }
        }
        let answer = add(&mut sums);
        for register in 0..registers {
            let mut words = [0; WARP];
            for (start, shift) in parts(register) {
                for (place, word) in places.iter().zip(&mut words) {
                    *word |= u64::from(sums[start + place]) << shift;
                }
            }
            party.output(self, register, &words);
        }
        answer
    }

    pub(super) fn multiply(&mut self, party: &Party<'_>, formats: Formats, steps: usize) -> Result {
        require(std::slice::from_ref(party), 32)?;
        let a = self.factor(party, 0..2 * steps, 2, formats.factor);
        let b = self.factor(party, 2 * steps..3 * steps, 1, formats.factor);
        let accumulate = match self.findings.iter().any(|it| it.code == Code::MmaRounding) {
            true => tensor_core::accumulate::<false>,
            false => tensor_core::accumulate::<true>,
        };
        let add = |sums: &mut [u32]| accumulate(&a, &b, sums, formats.result);
        if !self.with_sums(party, Some(3 * steps), formats.result, add) {
            self.remark(party.first(), Severity::Note, Code::MmaRounding, |_| {
                let message =
                    "this `mma` rounds, and only exact products were compared with a card";
                (message.into(), "the last bits may differ from a GPU's")
            });
        }
        self.steps += 64;
        self.pass_on(party);
        Ok(())
    }
}
