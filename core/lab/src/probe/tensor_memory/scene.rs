//! What a `tcgen05` instruction is for, and the kernel that grows round it.

use crate::probe::{
    asm::{asm, asm_giving},
    builder::Builder,
    lowered::Lowered,
    subject::Subject,
};
use llvm_ir_parser::{Type, Typed};
use ptx_explorer_layout::{
    instruction_descriptor::{InstructionDescriptor, Kind},
    tensor_memory::{LANES, Movement},
};
use ptx_explorer_ptx as ptx;

/// Are filled for an operand, and shown at the least.
pub const FEW_COLUMNS: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Allocate,
    Free,
    /// `tcgen05.ld` or `tcgen05.st`
    Move(Movement),
    Multiply(InstructionDescriptor),
    /// `tcgen05.cp` or `tcgen05.shift`
    Rearrange,
    Commit,
    /// A fence, a wait, or the end of allocations.
    Order,
}

pub struct Scene<'s, 'g> {
    pub builder: Builder<'g>,
    pub subject: &'s Subject<'s>,
    pub task: Task,
    pub blocks: u64,
}

fn product(kind: Kind, blocks: u64, ptx: &Lowered<'_>) -> InstructionDescriptor {
    let n = if ptx.has("ws") { 64 } else { FEW_COLUMNS * blocks };
    let mut product = InstructionDescriptor::new(kind, (LANES as u64 * blocks) as u32, n as u32);
    product.is_sparse = ptx.has("sp");
    if kind == Kind::MxF4NvF4 && !ptx.has("block16") {
        product.scale = Some(ptx::Element::Ue8m0);
    }
    product
}

impl Task {
    pub fn of(ptx: &Lowered<'_>, blocks: u64) -> Self {
        let kind = Kind::ALL.into_iter().find(|kind| ptx.has("mma") && ptx.has(kind.name()));
        match (kind, ptx.names().find_map(|name| Movement::parse(name.modifiers()))) {
            (Some(kind), _) => Self::Multiply(product(kind, blocks, ptx)),
            (_, Some(movement)) => Self::Move(movement),
            _ if ptx.has("alloc") => Self::Allocate,
            _ if ptx.has("dealloc") => Self::Free,
            _ if ptx.has("commit") => Self::Commit,
            _ if ptx.has("cp") || ptx.has("shift") => Self::Rearrange,
            _ => Self::Order,
        }
    }

    /// Whether one thread asks for it, and the tensor core does it in all lanes.
    pub fn is_asynchronous(self) -> bool {
        matches!(self, Self::Multiply(_) | Self::Rearrange)
    }
}

impl Scene<'_, '_> {
    /// `GROUP` in the text stands for the kernel's `.cta_group`.
    pub fn push(&mut self, text: &str, operands: &[&Typed]) {
        let text = text.replace("GROUP", &format!("cta_group::{}", self.blocks));
        self.builder.kernel.push(asm(&text, operands));
    }

    /// A value that `text` computes from the registers `thread` and `rank`.
    pub fn compute(&mut self, name: &str, ty: &Type, text: &str, operands: &[&Typed]) -> Typed {
        let text = format!(
            "{{ .reg .b32 thread, rank; mov.u32 thread, %tid.x; mov.u32 rank, %ctaid.x; {text} }}"
        );
        self.builder.define(name, ty, asm_giving(ty, &text, operands))
    }

    /// All threads of the blocks wait for each other.
    pub fn meet(&mut self) {
        let barrier = match self.blocks {
            1 => "bar.sync 0;",
            _ => "barrier.cluster.arrive; barrier.cluster.wait;",
        };
        let [before, after] =
            ["before", "after"].map(|at| format!("tcgen05.fence::{at}_thread_sync;"));
        self.push(&format!("{before} {barrier} {after}"), &[]);
    }
}
