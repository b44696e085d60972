//! `ldmatrix`, `stmatrix` and `movmatrix`.

use super::{
    super::{
        Machine,
        meeting::{Party, require},
        memory::Spans,
        watch::Accessor,
    },
    shared::each_element,
};
use crate::{
    bits::{mask, overwrite},
    lanes::WARP,
    program::{MatrixRows, Wiring},
    race::Kind,
    span::Span,
    stop::Result,
};
use ptx_explorer_layout::warp::ROW_BYTES;

/// As many rows as lanes can give addresses for.
type Staged = [[u8; ROW_BYTES]; WARP];

impl Machine<'_> {
    /// Finds so many rows, and brings the lanes in order: the warp moves them as one.
    fn locate_rows(&mut self, party: &Party<'_>, count: usize) -> Result<Spans> {
        require(std::slice::from_ref(party), 32)?;
        self.synchronise(party);
        let givers = party.group().only(mask(count as u32) as u32);
        let mut rows = Spans::new();
        self.locate_all(givers, &party.input(self, 0), ROW_BYTES, ROW_BYTES, &mut rows)?;
        for rows in rows.chunk_by(|a, b| a.region == b.region) {
            self.require_own_shared(givers.thread(rows[0].lane.into()), rows[0].location())?;
        }
        self.count(party.warp, &rows);
        Ok(rows)
    }

    /// The recordings from a card have only 16-bit elements.
    fn finish_rows(&mut self, party: &Party<'_>, matrices: &MatrixRows) {
        if matrices.rows.bits() != 16 {
            self.note_unrecorded_matrix(party);
        }
        self.synchronise(party);
    }

    pub fn load_matrices(&mut self, party: &Party<'_>, matrices: &MatrixRows) -> Result {
        let rows = self.locate_rows(party, matrices.rows.count())?;
        self.watch(party.warp, &rows, Kind::Read, &Accessor::default())?;
        self.compare_rows_swizzles(party.first(), &rows);
        let mut staged = Staged::default();
        for (staged, row) in staged.iter_mut().zip(rows.iter().flat_map(Span::each)) {
            let bytes = self.bytes(party.first(), row.location(), ROW_BYTES);
            match matrices.rows.packed_bits {
                None => staged.copy_from_slice(bytes),
                Some(width) => each_element(bytes, width, ROW_BYTES, |at, bits| {
                    staged[at] = bits as u8 & mask(width) as u8;
                }),
            }
        }
        let (bytes, wiring) = (staged.as_flattened(), &matrices.wiring);
        match matrices.cell_bytes {
            4 => self.pack_outputs(party, wiring, |at| {
                u32::from_le_bytes(bytes.as_chunks().0[at]).into()
            }),
            2 => self.pack_outputs(party, wiring, |at| {
                u16::from_le_bytes(bytes.as_chunks().0[at]).into()
            }),
            _ => self.pack_outputs(party, wiring, |at| bytes[at].into()),
        }
        self.finish_rows(party, matrices);
        Ok(())
    }

    pub fn store_matrices(&mut self, party: &Party<'_>, matrices: &MatrixRows) -> Result {
        let rows = self.locate_rows(party, matrices.rows.count())?;
        let mut rows: Spans = rows.iter().flat_map(Span::each).collect();
        let (mut staged, size) = (Staged::default(), matrices.cell_bytes);
        self.unpack_inputs(party, (1, &matrices.wiring), |cell, bits| {
            overwrite(&mut staged.as_flattened_mut()[cell * size..][..size], bits);
        });
        for (row, staged) in rows.iter_mut().zip(staged) {
            let bytes = self.bytes_mut(party.first(), row.location(), ROW_BYTES);
            let words = bytes.as_chunks_mut::<4>().0.iter_mut().zip(staged.as_chunks().0);
            for (at, (old, new)) in words.enumerate() {
                row.unchanged |=
                    if std::mem::replace(old, *new) == *new { 15 << (4 * at) } else { 0 };
            }
        }
        self.finish_writes(party.warp, &rows)?;
        self.finish_rows(party, matrices);
        Ok(())
    }

    pub fn transpose(&mut self, party: &Party<'_>, [from, to]: &[Wiring; 2]) -> Result {
        require(std::slice::from_ref(party), 32)?;
        let mut matrix = [0; 2 * WARP];
        self.unpack_inputs(party, (0, from), |cell, bits| matrix[cell] = bits);
        self.pack_outputs(party, to, |cell| matrix[cell]);
        self.note_unrecorded_matrix(party);
        Ok(())
    }
}
