//! The limits on input that the page and the command line share.

/// A registry file of a user's own LLVM. A shipped release has under 4 MiB.
pub const REGISTRY_BYTES: usize = 64 << 20;
/// Text that names are picked out of.
pub const PASTED_BYTES: usize = 16 << 20;
/// A line of PTX that inline asm is built from, and the list of its operands.
pub const ASM_BYTES: usize = 64 << 10;
/// A launch file or a tensor map. Buffers given as hex make it large.
pub const LAUNCH_BYTES: usize = 64 << 20;
/// The most diagnostics that one module gets. Errors go first.
pub const DIAGNOSTICS: usize = 500;
/// How often `--fix` checks again, for one fix can uncover the next fault.
pub const FIX_ROUNDS: usize = 20;
/// What the compressed part of a link may unpack to.
pub const LINK_UNPACKED_BYTES: usize = 16 << 20;
