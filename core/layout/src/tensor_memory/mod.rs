//! Tensor memory: 128 lanes of 32-bit columns, and where each `tcgen05` instruction finds things
//! in it.

mod copy;
mod datapath;
mod movement;
mod size;

pub use copy::CopyShape;
pub use datapath::{ColumnMask, Datapath, Quarter, metadata_place};
pub use movement::{Movement, Shape, figure_with_offset};
pub use size::{CELL_BYTES, COLUMNS, LANES};

pub(crate) fn figure(name: &str) -> Option<crate::Figure> {
    figure_with_offset(name, None)
}
