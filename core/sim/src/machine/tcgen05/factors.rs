//! Gathers A and B for one quarter of a `tcgen05.mma`: their elements, metadata and scales.

use super::{
    super::{Machine, matrix::SharedMatrix},
    cells::{Address, lanes_from},
    pipe::Issued,
    product::Plan,
};
use crate::{
    race::Kind,
    span::Span,
    stop::{Result, Stop},
    tensor_core::{Elements, Factor, Input},
};
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_layout::{
    descriptor::{CHUNK_BYTES, Descriptor, Major, Reader},
    instruction_descriptor::Side,
    tensor_memory::{CELL_BYTES, ColumnMask, Quarter, metadata_place},
    warp::{Scale, Sparsity},
};
use ptx_explorer_source::Code;
use std::ops::Range;

/// In a byte of tensor memory, fp4 has two bits of padding below it.
pub(super) const FP4_SHIFT: u32 = 2;

pub(super) fn descriptor(of: &str, bits: u64) -> Result<Descriptor> {
    Descriptor::decode(Reader::Tcgen05, bits).map_err(|fault| {
        Stop::fault(Code::Descriptor, format!("in the descriptor of {of}, {bits:#018x}, {fault}"))
            .help("the Lab's designer of descriptors shows the fields")
    })
}

impl Plan {
    fn shared_matrix(&self, of: &str, bits: u64, side: Side, rank: usize) -> Result<SharedMatrix> {
        let (descriptor, input) = (descriptor(of, bits)?, side.input());
        let needs_wide_atoms = input == Input::Tf32 && side.major == Major::Mn;
        if needs_wide_atoms != (descriptor.swizzle == Swizzle::B128Atom32) {
            let message = format!(
                "the swizzle of {of} does not fit it: a transposed tf32 matrix needs 128 bytes \
                 with atoms of 32, and no other can have that"
            );
            return Err(Stop::fault(Code::Descriptor, message));
        }
        let (major, bits) = (side.major, self.descriptor.kind.slot_bits());
        Ok(SharedMatrix { descriptor, major, input, bits, rank: Some(rank) })
    }

    /// How many columns lie between those of a row's first four scales and its next four.
    fn scale_stride(strips: usize) -> usize {
        4 * strips.div_ceil(128)
    }
}

impl Machine<'_> {
    /// Of shared memory. The padding of a chunk is not read.
    pub(super) fn read_strips(
        &mut self,
        issued: &Issued,
        matrix: &SharedMatrix,
        strips: Range<usize>,
        depth: usize,
    ) -> Result<Elements> {
        let (elements, mut spans) = self.read_matrix(issued.id, matrix, strips, depth)?;
        let (lane, size) = (issued.id % 32, CHUNK_BYTES as u32 * matrix.input.bits() / matrix.bits);
        spans.iter_mut().for_each(|span| *span = Span { lane: lane as u8, size, ..*span });
        self.watch_work(issued.id, &spans, Kind::Read, &issued.reads).map(|()| elements)
    }

    /// All the columns of B, of which each block of a pair has half.
    pub(super) fn read_b(&mut self, issued: &Issued, plan: &Plan) -> Result<Elements> {
        let (n, k) = (plan.descriptor.n as usize, plan.descriptor.k() as usize);
        let (mask, share) = (ColumnMask(plan.inputs.column_mask), n / plan.blocks.len());
        let (width, mut all) = (n / plan.datapath.parts(), Elements::new(n, k));
        for (block, first) in plan.blocks.clone().zip((0..).step_by(share)) {
            let rank = self.blocks[block].rank;
            let matrix = plan.shared_matrix("B", plan.inputs.b, plan.descriptor.b, rank)?;
            let own = self.read_strips(issued, &matrix, mask.shift()..mask.shift() + share, k)?;
            if share == n && mask.0 == 0 {
                return Ok(own);
            }
            for column in (first..first + share).filter(|it| !mask.is_zero(it / width, it % width))
            {
                (0..k).for_each(|at| all.set(column, at, own.get(column - first, at)));
            }
        }
        Ok(all)
    }

    /// The cells of a quarter's rows of A, if that is in tensor memory.
    pub(super) fn cells_of_a(plan: &Plan) -> Result<(Address, usize)> {
        let bytes = plan.stored_depth() * plan.descriptor.kind.slot_bits() as usize / 8;
        Ok((Address::new(plan.inputs.a).in_lanes("A", &[plan.d.lane])?, bytes / CELL_BYTES))
    }

    fn stored_a(
        &mut self,
        issued: &Issued,
        plan: &Plan,
        block: usize,
        quarter: &Quarter,
    ) -> Result<Elements> {
        let (side, depth, rows) = (plan.descriptor.a, plan.stored_depth(), quarter.rows.len());
        if !plan.product.a_is_in_tensor_memory {
            let matrix = plan.shared_matrix("A", plan.inputs.a, side, self.blocks[block].rank)?;
            return self.read_strips(issued, &matrix, quarter.rows.clone(), depth);
        }
        let ((address, count), bits) = (Self::cells_of_a(plan)?, plan.descriptor.kind.slot_bits());
        let first = quarter.first_lane + address.lane;
        let area = (lanes_from(first, rows), address.columns(count));
        self.reach(issued.id, block, area, Kind::Read, &issued.reads_of_a())?;
        let (mut elements, per_cell) = (Elements::new(rows, depth), 32 / bits as usize);
        let shift = if bits == 8 && side.input() == Input::E2m1 { FP4_SHIFT } else { 0 };
        let kept = u32::MAX >> (32 - side.input().bits());
        for k in 0..depth {
            let column = &self.columns(block)[address.column + k / per_cell][first..first + rows];
            let shift = (k % per_cell) as u32 * bits + shift;
            for (row, &cell) in column.iter().enumerate() {
                elements.set(row, k, u32::from_le_bytes(cell) >> shift & kept);
            }
        }
        Ok(elements)
    }

    fn spread_a(
        &mut self,
        issued: &Issued,
        plan: &Plan,
        (block, quarter): (usize, &Quarter),
        stored: &Elements,
    ) -> Result<Elements> {
        let address =
            Address::new(plan.inputs.metadata).in_lanes("the metadata", &[plan.d.lane])?;
        let (bits, first) = (plan.descriptor.kind.slot_bits(), quarter.first_lane + address.lane);
        let column = address.column + plan.descriptor.selector as usize;
        let columns = column..column + if bits <= 8 { 2 } else { 1 };
        let area = (lanes_from(first, quarter.rows.len()), columns);
        self.reach(issued.id, block, area, Kind::Read, &issued.reads)?;
        let columns = &self.columns(block)[column..];
        let first_row = quarter.rows.start + (block - plan.blocks.start) * plan.rows();
        stored.spread(Sparsity::of(bits), false, first_row, |row, group| {
            let (lane, column, shift) = metadata_place(bits, first + row, group);
            (u32::from_le_bytes(columns[column][lane]) >> shift) as u8
        })
    }

    /// `cells` has the cell of each strip's first scales, counted from the address.
    fn apply_scales(
        &mut self,
        issued: &Issued,
        (plan, block): (&Plan, usize),
        (address, side, stride): (u64, Side, usize),
        cells: &[(usize, usize)],
        factor: &mut Factor,
    ) -> Result {
        let address = Address::new(address).in_lanes("a matrix of scales", &[0])?;
        let (count, first_byte) = (plan.scale_count(), side.scale_byte as usize);
        let later = |at: usize| address.column + (first_byte + at) / CELL_BYTES * stride;
        for same in cells.chunk_by(|a, b| a.1 == b.1) {
            let ((lane, column), lanes) = (same[0], same.len());
            for start in (later(0)..=later(count - 1)).step_by(stride) {
                let area = (lanes_from(lane, lanes), start + column..start + column + 1);
                let help = "each quarter of the lanes needs its own copy of the scales, as \
                            `tcgen05.cp.32x128b.warpx4` makes them";
                self.warn_of_leftovers(issued.id, block, area.clone(), ("takes scales from", help));
                self.reach(issued.id, block, area, Kind::Read, &issued.reads)?;
            }
        }
        let (columns, scale) =
            (self.columns(block), plan.descriptor.scales().unwrap_or(Scale::Ue8m0));
        factor.scale(scale, plan.descriptor.k() as usize / count, |strip, at| {
            let (lane, column) = cells[strip];
            columns[later(at) + column][lane][(first_byte + at) % CELL_BYTES]
        });
        Ok(())
    }

    pub(super) fn factor_a(
        &mut self,
        issued: &Issued,
        plan: &Plan,
        block: usize,
        quarter: &Quarter,
    ) -> Result<Factor> {
        let (side, mut elements) =
            (plan.descriptor.a, self.stored_a(issued, plan, block, quarter)?);
        if plan.product.is_sparse {
            elements = self.spread_a(issued, plan, (block, quarter), &elements)?;
        }
        let mut factor = elements.decode(side.input());
        if side.is_negated != plan.descriptor.b.is_negated {
            factor.negate();
        }
        if plan.product.scales > 0 {
            let cells = Vec::from_iter(quarter.rows.clone().map(|it| quarter.scales_of_row(it)));
            let scales = (plan.inputs.scales_of_a, side, Plan::scale_stride(plan.rows()));
            self.apply_scales(issued, (plan, block), scales, &cells, &mut factor)?;
        }
        Ok(factor)
    }

    /// Of a quarter's columns, out of all of `b`.
    pub(super) fn factor_b(
        &mut self,
        issued: &Issued,
        (plan, block): (&Plan, usize),
        quarter: &Quarter,
        b: &Elements,
    ) -> Result<Factor> {
        let (side, columns) = (plan.descriptor.b, quarter.columns.clone());
        let mut factor = match plan.datapath.parts() {
            1 => b.decode(side.input()),
            _ => {
                let k = plan.descriptor.k() as usize;
                let mut own = Elements::new(columns.len(), k);
                for (strip, column) in columns.clone().enumerate() {
                    (0..k).for_each(|at| own.set(strip, at, b.get(column, at)));
                }
                own.decode(side.input())
            }
        };
        if plan.product.scales > 0 {
            let stride = Plan::scale_stride(columns.len());
            let cells = Vec::from_iter(columns.map(|it| quarter.scales_of_column(it)));
            let scales = (plan.inputs.scales_of_b, side, stride);
            self.apply_scales(issued, (plan, block), scales, &cells, &mut factor)?;
        }
        Ok(factor)
    }
}
