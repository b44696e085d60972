//! The limits on input that the page and the command line share.

/// A launch file or a tensor map. Buffers given as hex make it large.
pub const LAUNCH_BYTES: usize = 64 << 20;
/// No kernel takes more bytes of parameters.
pub const PARAMETER_BYTES: u64 = 32 << 10;
/// How many structs may lie inside each other in an argument.
pub const STRUCT_DEPTH: usize = 16;
