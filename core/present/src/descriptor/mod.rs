//! The descriptor designer: which bytes a `wgmma` or a `tcgen05.mma` reads, and whether those are
//! the bytes in which a tensor map's box has the operand.
//!
//! Every address is one that the simulator's own decoder and swizzles give.

mod agreement;
mod bits;
mod instruction;
mod linked;
mod operand;
mod picture;
mod report;
mod setting;
mod subject;
mod svg;
#[cfg(test)]
mod tests;
mod tile;

pub use bits::Segment;
pub use linked::EXAMPLES;
pub use operand::Operand;
pub use picture::{Half, Picture, Spot};
pub use report::{Report, Step, spellings};
pub use setting::Setting;
pub use subject::{Subject, hexadecimal};
