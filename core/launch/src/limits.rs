//! The limits on input that the page and the command line share.

/// A launch file or a tensor map. Buffers given as hex make it large.
pub const LAUNCH_BYTES: usize = 64 << 20;
/// No kernel takes more bytes of parameters.
pub const PARAMETER_BYTES: u64 = 32 << 10;
/// How many structs may lie inside each other in an argument.
pub const STRUCT_DEPTH: usize = 16;
/// The files that one launch names, together.
pub const FILES_BYTES: u64 = 2 << 30;
/// What a launch in a link or a draft holds of files. Its text has them as hex, twice as long.
pub const CARRIED_BYTES: usize = 1 << 20;
/// The header of a `.npy`. numpy reads no longer one by default.
pub const NPY_HEADER_BYTES: usize = 10_000;
/// The dimensions of a buffer's shape, as in numpy.
pub const RANK: usize = 64;
