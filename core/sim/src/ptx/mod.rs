//! The meaning of PTX instructions, with a file for each family.
//!
//! A family's function takes an instruction apart with its `Decoder`, and emits what it does. It
//! answers `None` for anything that it does not know, and so does a modifier that nobody took:
//! nothing is guessed.

mod assembler;
mod barriers;
mod bits;
mod carry;
mod compare;
mod convert;
mod copies;
mod decoder;
mod dispatch;
mod fences;
mod floats;
mod integers;
mod launch_control;
mod matrix;
mod mbarrier;
mod memory;
mod moves;
mod operands;
mod reformat;
mod scopes;
mod special;
mod tcgen05;
mod tensor;
mod tensormap;
mod video;
mod warp;
mod wgmma;
mod wmma;

pub use assembler::assemble;
pub use convert::float_to_integer;
pub use fences::{fence, order_of};
pub use memory::{generic, transfer};
pub use operands::{Assembler, Symbol, constant, named_address};
pub use scopes::{Binding, Shape};
