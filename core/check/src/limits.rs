//! The limits on input that the page and the command line share.

/// More diagnostics than this that say the same are folded into one.
pub const UNFOLDED: usize = 3;
/// The most diagnostics that one module gets, once they are folded. The first of each code goes
/// first, and then the errors.
pub const DIAGNOSTICS: usize = 500;
/// How often `--fix` checks again, for one fix can uncover the next fault.
pub const FIX_ROUNDS: usize = 20;
/// The braces within one another that a function of PTX may have.
pub const PTX_NESTING: usize = 256;
