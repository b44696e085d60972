//! Tensor memory: 128 lanes of 32-bit columns, and where each `tcgen05` instruction finds things
//! in it.

mod copy;
mod datapath;
mod movement;

pub use copy::CopyShape;
pub use datapath::{ColumnMask, Datapath, Quarter, metadata_place};
pub(crate) use movement::figure;
pub use movement::{Movement, Shape};

pub const LANES: usize = 128;
pub const COLUMNS: usize = 512;
pub const CELL_BYTES: usize = 4;
