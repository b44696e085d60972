//! `tcgen05.mma`

use super::{
    super::{Machine, ThreadId},
    allocation::named,
    cells::{Address, lanes_from},
    pipe::Issued,
};
use crate::{
    bits::mask,
    float::{F16, F32, power_of_two},
    program::tcgen05::{Product, ProductInputs},
    race::{Kind, Operation},
    stop::{Result, Stop},
    tensor_core::{Factor, Instruction, Output, TensorCore},
};
use ptx_explorer_layout::{
    descriptor::Major,
    instruction_descriptor::InstructionDescriptor,
    tensor_memory::{ColumnMask, Datapath, Quarter},
    warp::Sum,
};
use ptx_explorer_source::Code;
use std::ops::Range;

/// A product whose operands have been checked against each other.
pub(super) struct Plan {
    pub product: Product,
    pub inputs: ProductInputs<u64>,
    pub descriptor: InstructionDescriptor,
    pub datapath: Datapath,
    pub d: Address,
    pub blocks: Range<usize>,
}

/// What is wrong with a descriptor that is valid by itself, for this instruction.
fn misfit(
    descriptor: &InstructionDescriptor,
    product: Product,
    column_mask: ColumnMask,
) -> Option<&'static str> {
    let scale_bytes = [descriptor.a.scale_byte, descriptor.b.scale_byte];
    let alignment = if descriptor.is_deep { product.scales / 2 } else { product.scales };
    Some(if descriptor.is_sparse != product.is_sparse {
        "the bit for a sparse A must be set with `.sp`, and only then"
    } else if product.a_is_in_tensor_memory && descriptor.a.major == Major::Mn {
        "A cannot be transposed when it is in tensor memory"
    } else if product.shifts_a && descriptor.m / product.issue.blocks() != 128 {
        "`.ashift` needs 128 rows in each block"
    } else if scale_bytes.iter().any(|&byte| !(byte as usize).is_multiple_of(alignment.max(1))) {
        "the byte of a row's scales must be a multiple of their count"
    } else if column_mask.shift() > descriptor.most_shift as usize {
        "the most shift of B is less than the shift in the column mask"
    } else {
        return None;
    })
}

impl Plan {
    fn new(product: Product, inputs: ProductInputs<u64>, blocks: Range<usize>) -> Result<Self> {
        let bits = inputs.descriptor as u32;
        let invalid = |fault: String| {
            let message = format!("in the instruction descriptor, {bits:#010x}, {fault}");
            Stop::fault(Code::Descriptor, message)
                .help("the Lab's designer of descriptors shows the fields")
        };
        let descriptor = InstructionDescriptor::decode(product.kind, bits).map_err(invalid)?;
        descriptor.check(product.issue).map_err(invalid)?;
        if let Some(fault) = misfit(&descriptor, product, ColumnMask(inputs.column_mask)) {
            return Err(invalid(fault.into()));
        }
        let datapath = Datapath::of(&descriptor, product.issue);
        let lanes: &[usize] = if datapath == Datapath::Half { &[0, 16] } else { &[0] };
        let d = Address::new(inputs.d).in_lanes("D", lanes)?;
        Ok(Self { product, inputs, descriptor, datapath, d, blocks })
    }

    /// Of each block.
    pub fn rows(&self) -> usize {
        self.descriptor.m as usize / self.blocks.len()
    }

    pub fn stored_depth(&self) -> usize {
        self.descriptor.k() as usize >> usize::from(self.product.is_sparse)
    }

    /// Of each row of A.
    pub fn scale_count(&self) -> usize {
        if self.descriptor.is_deep { self.product.scales * 3 / 2 } else { self.product.scales }
    }

    fn columns_of_d(&self) -> Range<usize> {
        self.d.columns(self.descriptor.n as usize / self.datapath.parts())
    }

    /// Those that a block of it writes.
    fn lanes_of_d(&self, block: usize) -> u128 {
        let words = &self.inputs.disabled_lanes[4 * (block - self.blocks.start)..][..4];
        let disabled = words.iter().rev().fold(0, |all, &it| all << 32 | u128::from(it & mask(32)));
        let own = |it: &Quarter| lanes_from(it.first_lane + self.d.lane, it.rows.len());
        let quarters = self.datapath.quarters(self.descriptor.n as usize);
        quarters.iter().map(own).sum::<u128>() & !disabled
    }

    /// What a cell of D adds to the product.
    fn addend(&self, cell: u32) -> u32 {
        let format = if self.descriptor.sum() == Sum::F16 { F16 } else { F32 };
        let bits = u64::from(cell) & mask(format.bits());
        match self.inputs.halvings & mask(4) {
            0 => bits as u32,
            times => format.nearest(format.value(bits) * power_of_two(-(times as i32))) as u32,
        }
    }
}

impl Machine<'_> {
    fn add_to_quarter(&mut self, plan: &Plan, block: usize, quarter: &Quarter, ab: [&Factor; 2]) {
        let output = match plan.descriptor.sum() {
            Sum::F16 => Output::F16,
            Sum::S32 if plan.descriptor.saturates => Output::SaturatedS32,
            Sum::S32 => Output::S32,
            _ => Output::F32,
        };
        let (generation, is_sparse) =
            (self.program.architecture.generation, plan.product.is_sparse);
        let core = TensorCore { generation, instruction: Instruction::Tcgen05, is_sparse, output };
        let (first, rows) = (quarter.first_lane + plan.d.lane, quarter.rows.len());
        let (columns, written) =
            (&mut self.columns_mut(block)[plan.columns_of_d()], plan.lanes_of_d(block));
        let (width, mut sums) = (columns.len(), vec![0; rows * columns.len()]);
        for (at, column) in columns.iter().enumerate().filter(|_| plan.inputs.adds & 1 == 1) {
            for (row, &cell) in column[first..first + rows].iter().enumerate() {
                sums[row * width + at] = plan.addend(u32::from_le_bytes(cell));
            }
        }
        core.accumulate(ab[0], ab[1], &mut sums);
        for (sums, lane) in sums.chunks_exact(width).zip(first..) {
            if written >> lane & 1 == 1 {
                columns.iter_mut().zip(sums).for_each(|(it, sum)| it[lane] = sum.to_le_bytes());
            }
        }
    }

    fn claim_d(&mut self, issued: &Issued, plan: &Plan, block: usize) -> Result {
        let (lanes, columns) = (plan.lanes_of_d(block), plan.columns_of_d());
        if plan.inputs.adds & 1 == 1 {
            let help = "tensor memory starts as zeros here, and holds leftovers on the card: make \
                        `enable-input-d` false for the first product";
            self.warn_of_leftovers(issued.id, block, (lanes, columns.clone()), ("adds to", help));
        }
        self.reach(issued.id, block, (lanes, columns), Kind::Write, &issued.writes)
    }

    pub(super) fn multiply_in_tensor_memory(
        &mut self,
        id: ThreadId,
        product: Product,
        inputs: ProductInputs<u64>,
    ) -> Result {
        let plan = Plan::new(product, inputs, self.blocks_of(id, product.blocks())?)?;
        let (m, n, k) = (plan.descriptor.m, plan.descriptor.n, plan.descriptor.k());
        let issued = self.issue_to_pipe(id, Operation::Tcgen05Mma, || {
            format!("a tcgen05.mma of {m}×{n}×{k} into {}", named(&plan.columns_of_d()))
        })?;
        let (b, quarters) = (self.read_b(&issued, &plan)?, plan.datapath.quarters(n as usize));
        // Without scales, the quarters that have the same columns share them.
        let mut last: Option<(Range<usize>, Factor)> = None;
        for block in plan.blocks.clone() {
            let a = quarters.iter().map(|quarter| self.factor_a(&issued, &plan, block, quarter));
            let a = a.collect::<Result<Vec<_>>>()?;
            self.claim_d(&issued, &plan, block)?;
            for (quarter, a) in quarters.iter().zip(&a) {
                let kept =
                    last.take().filter(|(it, _)| *it == quarter.columns && product.scales == 0);
                let b = match kept {
                    Some((_, factor)) => factor,
                    None => self.factor_b(&issued, (&plan, block), quarter, &b)?,
                };
                self.add_to_quarter(&plan, block, quarter, [a, &b]);
                last = Some((quarter.columns.clone(), b));
            }
        }
        if plan.descriptor.is_deep {
            self.note_doubt(id, "with K of 96, the scales after the fourth lie in later columns");
        }
        if product.shifts_a {
            let (address, count) = Self::cells_of_a(&plan)?;
            self.shift_rows(id, plan.blocks, 0..4, address.columns(count))?;
        }
        self.steps += u64::from(m * n / 2);
        Ok(())
    }
}
