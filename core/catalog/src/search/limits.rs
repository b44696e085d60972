//! How much of a query is read, so that any text is searched in bounded time.

/// Bytes of pasted text. Only `llvm.nvvm.` is looked for beyond them.
pub const PASTED_BYTES: usize = 8192;

/// Bytes of the name, opcode or words that are picked out of it.
pub const QUERY_BYTES: usize = 200;

/// Words, or parts of a name.
pub const TERMS: usize = 24;

/// Respellings of a query that are tried in turn.
pub const CORRECTIONS: usize = 3;
