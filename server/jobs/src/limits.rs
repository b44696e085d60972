//! The limits on jobs. `docs/guide/server.md` lists them.

use std::time::Duration;

/// The processor time that LLVM may spend for a command, where nobody else is waiting.
pub const COMMAND_TIME: Duration = Duration::from_secs(600);
pub const CACHE_BYTES: usize = 32 << 20;
/// Warm workers without a job.
pub const IDLE_WORKERS: usize = 14;

/// The buffers of a GPU run, together.
pub const GPU_BUFFER_BYTES: u64 = 64 << 20;
pub const USUAL_REPEATS: u32 = 5;
pub const MOST_REPEATS: u32 = 1000;
