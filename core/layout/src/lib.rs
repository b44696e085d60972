//! Where the elements of a matrix lie: in registers, in shared memory and in tensor memory.
//!
//! Internal to PTX Explorer. Does no I/O. The simulator moves data by these tables, and the page
//! draws them, so that the two cannot disagree.

pub mod descriptor;
mod fragment;
pub mod instruction_descriptor;
pub mod shuffle;
pub mod tensor_memory;
pub mod warp;

pub use fragment::{Figure, Fragment, Operand, Place};

/// The figure of a matrix instruction, by its name with all its modifiers.
pub fn figure(name: &str) -> Option<Figure> {
    warp::figure(name).or_else(|| tensor_memory::figure(name))
}
