//! Every limit on input.

/// Types nested deeper than this are refused.
pub const MAX_TYPE_NESTING: usize = 64;
/// LLVM's own bound on the width of an integer type.
pub const MAX_INTEGER_BITS: u32 = 1 << 23;
/// The longest vector that one number is spread over.
pub const MAX_SPLAT_LANES: u32 = 1 << 16;
