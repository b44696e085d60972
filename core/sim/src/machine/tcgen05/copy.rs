//! `tcgen05.cp` and `tcgen05.shift`

use super::{
    super::{Machine, ThreadId, matrix::SharedMatrix},
    allocation::named,
    cells::{Address, lanes_from},
    factors::{FP4_SHIFT, descriptor},
};
use crate::{
    lanes::WARP,
    program::tcgen05::Blocks,
    race::{Kind, Operation},
    stop::Result,
    tensor_core::Input,
};
use ptx_explorer_layout::{
    descriptor::Major,
    tensor_memory::{CELL_BYTES, CopyShape, LANES},
};
use std::ops::Range;

/// A shift moves 32 bytes of each row.
const SHIFTED_COLUMNS: usize = 8;

impl Machine<'_> {
    pub(super) fn copy_to_cells(
        &mut self,
        id: ThreadId,
        blocks: Blocks,
        (shape, packed_bits): (CopyShape, u32),
        [to, from]: [u64; 2],
    ) -> Result {
        let first_lanes = Vec::from_iter(0..if shape == CopyShape::FourRows { WARP } else { 1 });
        let to = Address::new(to).in_lanes("the copy", &first_lanes)?;
        let (descriptor, blocks) = (descriptor("the source", from)?, self.blocks_of(id, blocks)?);
        let (bytes, columns) = (shape.row_bytes(), to.columns(shape.row_bytes() / CELL_BYTES));
        let issued = self.issue_to_pipe(id, Operation::Tcgen05Copy, || {
            format!("a tcgen05.cp into {}", named(&columns))
        })?;
        let (input, shift) = match packed_bits {
            4 => (Input::E2m1, FP4_SHIFT),
            6 => (Input::E2m3, 0),
            _ => (Input::U8, 0),
        };
        let rows = (to.lane..LANES).filter_map(|it| Some((it, shape.row_of(it - to.lane)?)));
        let lanes = rows.clone().map(|(lane, _)| lanes_from(lane, 1)).sum();
        for block in blocks {
            let rank = Some(self.blocks[block].rank);
            let matrix = SharedMatrix { descriptor, major: Major::K, input, bits: 8, rank };
            let elements = self.read_strips(&issued, &matrix, 0..shape.rows(), bytes)?;
            self.reach(id, block, (lanes, columns.clone()), Kind::Write, &issued.writes)?;
            let cells = &mut self.columns_mut(block)[columns.clone()];
            for (lane, row) in rows.clone() {
                for at in 0..bytes {
                    cells[at / CELL_BYTES][lane][at % CELL_BYTES] =
                        (elements.get(row, at) << shift) as u8;
                }
            }
        }
        if shape == CopyShape::FourRows {
            self.note_doubt(id, "`tcgen05.cp.4x256b` fills one lane of each quarter");
        }
        self.steps += shape.rows() as u64;
        Ok(())
    }

    pub(super) fn shift_quarter(&mut self, id: ThreadId, blocks: Blocks, address: u64) -> Result {
        let address = Address::new(address).in_lanes("a shift", &[0, 32, 64, 96])?;
        let (blocks, quarter) = (self.blocks_of(id, blocks)?, address.lane / WARP);
        self.shift_rows(id, blocks, quarter..quarter + 1, address.columns(SHIFTED_COLUMNS))
    }

    /// In each of some quarters, every lane but the last takes the cells of the next.
    pub(super) fn shift_rows(
        &mut self,
        id: ThreadId,
        blocks: Range<usize>,
        quarters: Range<usize>,
        columns: Range<usize>,
    ) -> Result {
        let issued = self.issue_to_pipe(id, Operation::Tcgen05Shift, || {
            format!("a shift of {}", named(&columns))
        })?;
        let lanes = lanes_from(WARP * quarters.start, WARP * quarters.len());
        for block in blocks {
            self.reach(id, block, (lanes, columns.clone()), Kind::Write, &issued.writes)?;
            for column in &mut self.columns_mut(block)[columns.clone()] {
                let own = &mut column.as_chunks_mut::<WARP>().0[quarters.clone()];
                own.iter_mut().for_each(|quarter| quarter.copy_within(1.., 0));
            }
        }
        self.note_doubt(
            id,
            "a shift gives each lane of a quarter the cells of the next higher one",
        );
        Ok(())
    }
}
