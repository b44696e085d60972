//! Every limit on input.

/// The longest module.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;
/// Types, constants and metadata nested deeper than this are refused.
pub const MAX_NESTING: usize = 100;
/// Reading and verifying each stop after this many errors.
pub const MAX_ERRORS: usize = 100;
/// The longest label without quotes. LLVM cuts local names off at 1,024 bytes.
pub const MAX_LABEL_BYTES: usize = 2048;
/// LLVM's own bound on the width of an integer type.
pub const MAX_INTEGER_BITS: u32 = 1 << 23;
/// LLVM's own bound on the number of an address space.
pub const MAX_ADDRESS_SPACE: u32 = (1 << 24) - 1;
/// LLVM's own bound on an alignment, in bytes.
pub const MAX_ALIGNMENT: u64 = 1 << 32;
/// The longest vector that one number is spread over.
pub const MAX_SPLAT_LANES: u32 = 1 << 16;
/// How many steps a pointer is followed back to its base.
pub const MAX_DERIVATION: usize = 32;
/// Deeper than this, a type is taken to contain itself, and has no size.
pub const MAX_TYPE_DEPTH: usize = 64;
/// How many members the size of one type may visit: named types can double at every level.
pub const MAX_TYPE_VISITS: usize = 1 << 16;
