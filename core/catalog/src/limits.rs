//! The limits on input that the page and the command line share.

/// Text that names are picked out of.
pub const PASTED_BYTES: usize = 16 << 20;
/// The files under the folders that names are picked out of, and the text in all of them.
pub const SOURCE_FILES: usize = 200_000;
pub const SOURCE_BYTES: usize = 1 << 30;
/// A line of PTX that inline asm is built from, and the list of its operands.
pub const ASM_BYTES: usize = 64 << 10;
