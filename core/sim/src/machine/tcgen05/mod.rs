//! Blackwell's tensor core and its memory, from the PTX ISA: there is no recording of them.
//!
//! An operation takes effect when it is issued. Its accesses stay in flight until a thread is known
//! to have waited for it, so that the search for races finds what a card may do in between.

mod allocation;
mod cells;
mod copy;
mod factors;
mod hazards;
mod pipe;
mod product;
mod registers;

pub use allocation::TensorMemory;
pub use cells::COLUMN_BYTES;
use pipe::Pipe;
pub use registers::Unawaited;

use super::{
    Machine, ThreadId,
    meeting::{Party, require},
};
use crate::{
    program::tcgen05::{Blocks, ByThread, ByWarp, ProductInputs},
    race::Operation,
    stop::{Result, Stop},
    words::counted,
};
use ptx_explorer_source::{Code, Severity};
use std::ops::Range;

impl Machine<'_> {
    pub(super) fn use_tensor_memory(&mut self, party: &Party<'_>, action: ByWarp) -> Result {
        require(std::slice::from_ref(party), 32)?;
        self.note_tcgen05(party.first());
        match action {
            ByWarp::Allocate(blocks) => self.allocate_columns(party, blocks)?,
            ByWarp::Free(blocks) => self.free_columns(party, blocks)?,
            ByWarp::Relinquish(blocks) => self.relinquish(party.first(), blocks)?,
            ByWarp::Load(movement, reduction) => self.load_cells(party, movement, reduction)?,
            ByWarp::Store(movement) => self.store_cells(party, movement)?,
            ByWarp::WaitForLoads => self.wait_for_cells(party, Operation::Tcgen05Load),
            ByWarp::WaitForStores => self.wait_for_cells(party, Operation::Tcgen05Store),
        }
        Ok(())
    }

    pub(super) fn use_tensor_core(
        &mut self,
        id: ThreadId,
        action: ByThread,
        inputs: &[u64],
    ) -> Result {
        self.note_tcgen05(id);
        match action {
            ByThread::Multiply(product) => {
                self.multiply_in_tensor_memory(id, product, ProductInputs::from_list(inputs))?;
            }
            ByThread::Copy { blocks, shape, packed_bits } => {
                self.copy_to_cells(id, blocks, (shape, packed_bits), [inputs[0], inputs[1]])?;
            }
            ByThread::Shift(blocks) => self.shift_quarter(id, blocks, inputs[0])?,
            ByThread::Commit(blocks) => {
                self.blocks_of(id, blocks)?;
                self.commit_pipe(id, inputs[0], inputs.get(1).copied())?;
            }
            ByThread::FenceBefore => self.hand_pipe_over(id)?,
            ByThread::FenceAfter => self.follow_other_pipes(id),
        }
        Ok(())
    }

    fn note_tcgen05(&mut self, id: ThreadId) {
        self.remark(id, Severity::Note, Code::Tcgen05Unrecorded, |_| {
            (
                "`tcgen05` follows the PTX ISA here, and has not been compared with a card".into(),
                "its rounding follows a published model, so the last bits may differ from a GPU's",
            )
        });
    }

    /// For a form of which the ISA has only a figure or a hint, and no kernel at hand makes use.
    fn note_doubt(&mut self, id: ThreadId, doubt: &str) {
        self.remark(id, Severity::Note, Code::Unrecorded, |_| {
            (format!("{doubt}: that is a reading of the PTX ISA"), "a GPU's result may differ")
        });
    }

    /// The blocks that an instruction works on.
    fn blocks_of(&mut self, id: ThreadId, blocks: Blocks) -> Result<Range<usize>> {
        let (own, count) = (self.threads[id].block, blocks.count());
        if !self.cluster_blocks().is_multiple_of(count) {
            let has = counted(self.cluster_blocks() as u64, "block");
            let message = format!("`.cta_group::2` needs pairs of blocks, and a cluster has {has}");
            return Err(Stop::fault(Code::CtaGroup, message)
                .help("give the launch a `cluster` with an even number of blocks"));
        }
        let record = self.record(id);
        let (first, used) = *self.blocks[own].tensor_memory.group.get_or_insert((blocks, record));
        if first != blocks {
            let earlier = first.count();
            let message = format!(
                "this has `.cta_group::{count}`, and an earlier instruction has `.cta_group::{earlier}`"
            );
            return Err(Stop::fault(Code::CtaGroup, message)
                .help("every `tcgen05` instruction of a kernel must name the same group")
                .place(self.recorded_place(used, "the earlier one".into())));
        }
        let first = own - self.blocks[own].rank % count;
        Ok(first..first + count)
    }
}
