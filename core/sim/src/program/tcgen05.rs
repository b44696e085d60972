//! What the `tcgen05` instructions do. A comment lists the inputs, and after `→` the outputs.

use crate::update::Update;
use ptx_explorer_layout::{
    instruction_descriptor::{Issue, Kind},
    tensor_memory::{CopyShape, Movement},
};

/// The `.cta_group`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    One,
    Pair,
}

#[derive(Debug, Clone, Copy)]
pub enum ByWarp {
    /// where the address goes, columns
    Allocate(Blocks),
    /// address, columns
    Free(Blocks),
    Relinquish(Blocks),
    /// address, split → registers…, and what they reduce to
    Load(Movement, Option<Reduction>),
    /// address, split, registers…
    Store(Movement),
    WaitForLoads,
    WaitForStores,
}

/// What `tcgen05.ld.red` makes of a thread's registers.
#[derive(Debug, Clone, Copy)]
pub struct Reduction {
    pub update: Update,
    /// The bits of each that count.
    pub kept: u64,
}

#[derive(Debug, Clone, Copy)]
pub enum ByThread {
    /// [`ProductInputs`]
    Multiply(Product),
    /// address, descriptor. An element takes `packed_bits` in shared memory, and becomes a byte.
    Copy {
        blocks: Blocks,
        shape: CopyShape,
        packed_bits: u32,
    },
    /// address
    Shift(Blocks),
    /// mbarrier, and for a multicast a mask of ranks
    Commit(Blocks),
    FenceBefore,
    FenceAfter,
}

#[derive(Debug, Clone, Copy)]
pub struct Product {
    pub kind: Kind,
    pub issue: Issue,
    pub is_sparse: bool,
    pub a_is_in_tensor_memory: bool,
    /// `.ashift`
    pub shifts_a: bool,
    /// For each row of A, where K is not 96. 0 for a kind with no scales.
    pub scales: usize,
}

/// The operands of every form of `tcgen05.mma`. One that a form lacks is zero.
#[derive(Debug, Clone, Copy)]
pub struct ProductInputs<T> {
    pub d: T,
    pub a: T,
    pub b: T,
    pub metadata: T,
    pub descriptor: T,
    pub scales_of_a: T,
    pub scales_of_b: T,
    pub adds: T,
    /// D is first divided by 2 to this power.
    pub halvings: T,
    pub column_mask: T,
    /// A word for each quarter of each block.
    pub disabled_lanes: [T; 8],
}

impl Blocks {
    pub fn count(self) -> usize {
        if self == Self::Pair { 2 } else { 1 }
    }
}

impl Product {
    pub fn blocks(self) -> Blocks {
        if self.issue == Issue::Pair { Blocks::Pair } else { Blocks::One }
    }
}

impl<T: Copy> ProductInputs<T> {
    pub fn listed(self) -> Vec<T> {
        let Self { d, a, b, metadata, descriptor, scales_of_a, scales_of_b, adds, .. } = self;
        let first = [d, a, b, metadata, descriptor, scales_of_a, scales_of_b, adds];
        [&first[..], &[self.halvings, self.column_mask], &self.disabled_lanes].concat()
    }

    /// Of what [`Self::listed`] gives.
    pub fn from_list(list: &[T]) -> Self {
        let [d, a, b, metadata, descriptor, scales_of_a, scales_of_b, adds, halvings, column_mask] =
            std::array::from_fn(|at| list[at]);
        let disabled_lanes = std::array::from_fn(|at| list[10 + at]);
        Self {
            d,
            a,
            b,
            metadata,
            descriptor,
            scales_of_a,
            scales_of_b,
            adds,
            halvings,
            column_mask,
            disabled_lanes,
        }
    }
}
