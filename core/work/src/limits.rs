//! The limits on the user's work.

/// A file that is opened in an editor.
pub const FILE_BYTES: usize = 16 << 20;
/// A longer text stays out of the address bar, which is rewritten as one types.
pub const ADDRESS_TEXT_BYTES: usize = 400_000;
/// How far back undo goes, in each document.
pub const UNDO_STEPS: usize = 500;
