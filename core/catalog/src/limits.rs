//! The limits on input that the page and the command line share.

/// Text that names are picked out of.
pub const PASTED_BYTES: usize = 16 << 20;
/// A line of PTX that inline asm is built from, and the list of its operands.
pub const ASM_BYTES: usize = 64 << 10;
