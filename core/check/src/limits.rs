//! The limits on input that the page and the command line share.

/// The most diagnostics that one module gets. Errors go first.
pub const DIAGNOSTICS: usize = 500;
/// How often `--fix` checks again, for one fix can uncover the next fault.
pub const FIX_ROUNDS: usize = 20;
/// The braces within one another that a function of PTX may have.
pub const PTX_NESTING: usize = 256;
