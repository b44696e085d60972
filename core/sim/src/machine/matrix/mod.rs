//! A warp's matrices: `ldmatrix`, `stmatrix`, `movmatrix` and `mma`, and what `wgmma` shares with
//! them and with `tcgen05`.

mod mma;
mod registers;
mod rows;
mod shared;
mod swizzles;

pub use shared::SharedMatrix;
pub use swizzles::Reading;

use super::{Machine, meeting::Party};
use crate::tensor_core::{Instruction, Output, TensorCore};
use ptx_explorer_layout::warp::{Family, Product, Sum};
use ptx_explorer_source::{Code, Severity};

impl Machine<'_> {
    /// Not for doubles.
    pub(super) fn tensor_core_for(&self, product: &Product) -> TensorCore {
        TensorCore {
            generation: self.program.architecture.generation,
            instruction: match product.family {
                Family::Mma => Instruction::Mma,
                Family::Wmma => Instruction::Wmma,
                Family::Wgmma => Instruction::Wgmma,
            },
            is_sparse: product.sparsity.is_some(),
            output: match (product.c, product.d) {
                _ if product.xors => Output::Differences,
                (_, Sum::S32) if product.saturates => Output::SaturatedS32,
                (_, Sum::S32) => Output::S32,
                (_, Sum::F16) => Output::F16,
                (Sum::F16, _) => Output::F32FromF16,
                _ => Output::F32,
            },
        }
    }

    pub(super) fn note_unrecorded_matrix(&mut self, party: &Party<'_>) {
        self.remark(party.first(), Severity::Note, Code::Unrecorded, |_| {
            let name = &party.instruction().opcode;
            let message = format!("`{name}` follows the PTX ISA, and was not compared with a card");
            (message, "a GPU's result may differ")
        });
    }
}
