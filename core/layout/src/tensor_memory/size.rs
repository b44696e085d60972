//! How large tensor memory is.

pub const LANES: usize = 128;
pub const COLUMNS: usize = 512;
pub const CELL_BYTES: usize = 4;
