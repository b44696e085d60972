//! `D = A·B + C` as a tensor core computes it.
//!
//! The bits of A and B are set in [`Elements`], spread if A is sparse, and decoded to a [`Factor`],
//! which may then get scales. A [`TensorCore`] adds their product to the sums.

mod adder;
mod chained;
mod elements;
mod factor;
mod fused;
mod generations;
mod grouped;
#[cfg(test)]
mod published;

pub use chained::add_doubles;
pub use elements::Elements;
pub use factor::Factor;
pub use generations::{Instruction, Output, TensorCore};
pub use ptx_explorer_layout::warp::Input;
