//! Every limit on a worker or a tool.

/// The address space of a tool, or of a worker with its libLLVM.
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
/// The largest file that a tool may write, its standard output included.
pub const FILE_BYTES: u64 = 256 << 20;
/// How much of a tool's standard error is kept.
pub const TOOL_ERROR_BYTES: usize = 16 << 20;
/// The processor time of ptxas or nvdisasm. The server stops its jobs sooner.
pub const TOOL_TIME: std::time::Duration = std::time::Duration::from_secs(600);
/// What a kernel may print on a GPU.
pub const PRINTED_BYTES: u64 = 1 << 20;
/// The driver's buffer for that, which loses its oldest lines when it is full. It holds a record
/// for each call and not the text, so it has room for a call for each byte.
pub const PRINTF_BUFFER_BYTES: u64 = 64 * PRINTED_BYTES;
/// A kernel is not launched again for its time once its launches have taken so long.
pub const REPEATS_TIME: std::time::Duration = std::time::Duration::from_secs(2);
