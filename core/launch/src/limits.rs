//! The limits on input that the page and the command line share.

/// A launch file or a tensor map. Buffers given as hex make it large.
pub const LAUNCH_BYTES: usize = 64 << 20;
