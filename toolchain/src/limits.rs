//! Every limit on a worker.

/// The address space of a worker, libLLVM included.
pub const WORKER_MEMORY_BYTES: u64 = 4 << 30;
/// The longest job or reply.
pub const FRAME_BYTES: usize = 256 << 20;
/// How much of what LLVM prints to its standard error is kept.
pub const LOG_BYTES: u64 = 64 << 10;
/// A worker is replaced after this many jobs, which bounds what LLVM leaks.
pub const JOBS_PER_WORKER: u32 = 2000;
/// With [`crate::AfterAbort::Continue`], after this many aborts: each leaks its module and stack.
pub const ABORTS_PER_WORKER: u32 = 100;
/// How long a worker may take to start, or to report a time-out, before it is killed.
pub const GRACE: std::time::Duration = std::time::Duration::from_secs(120);
