//! Every limit on a request. `docs/guide/server.md` lists them.

use std::time::Duration;

/// The longest module, as a request's body.
pub const IR_BYTES: usize = 16 << 20;
/// The same as a command's file, which is all that the parser takes.
pub const IR_FILE_BYTES: usize = 64 << 20;
/// The processor time that LLVM may spend on a request, unless the operator says otherwise.
pub const REQUEST_SECONDS: u64 = 20;
/// The same for the command line, where nobody else is waiting.
pub const COMMAND_TIME: Duration = Duration::from_secs(600);
/// A job may run several tools on a busy machine: by the clock, it has so many times as long.
pub const CLOCK_TIME_FACTOR: u32 = 6;
/// At least this many jobs run at once, so that a stalled one holds up no other.
pub const LEAST_CONCURRENT_JOBS: usize = 4;
/// A job is sure of its place for so long.
pub const QUICK_TIME: Duration = Duration::from_secs(2);
/// Requests beyond this many that wait are refused, unless the operator says otherwise.
pub const WAITING_JOBS: usize = 256;
pub const WAITING_TIME: Duration = Duration::from_secs(30);
/// The bodies of all requests that are being read, waiting or running.
pub const HELD_BODY_BYTES: usize = 128 << 20;
/// For a request's headers, and again for its body. An idle connection is closed after as long.
pub const SENDING_TIME: Duration = Duration::from_secs(30);
/// Further ones wait in the kernel's backlog.
pub const CONNECTIONS: usize = 768;
/// `POST`s a second from one client, on a shared server and on the operator's own.
pub const SHARED_RATE: u32 = 20;
pub const LOCAL_RATE: u32 = 2000;
/// A client may use up so many seconds' worth at once.
pub const BURST_SECONDS: u32 = 10;
pub const CACHE_BYTES: usize = 32 << 20;
/// Warm workers without a job.
pub const IDLE_WORKERS: usize = 14;
/// How long running jobs may go on once the server is told to stop.
pub const STOPPING_TIME: Duration = Duration::from_secs(5);

/// The longest link that gets a short name.
pub const LINK_BYTES: usize = 512 << 10;
/// The database of short links.
pub const LINKS_BYTES: u64 = 4 << 30;

/// One launch on a GPU, by the clock, unless the operator says otherwise.
pub const KERNEL_SECONDS: u64 = 10;
/// The buffers of a GPU run, together.
pub const GPU_BUFFER_BYTES: u64 = 64 << 20;
/// For the simulation that goes before a request's launch. It cannot be stopped, so it is short.
pub const GUARD_STEPS: u64 = 100_000_000;
pub const GUARD_MEMORY_BYTES: u64 = 512 << 20;
pub const USUAL_REPEATS: u32 = 5;
pub const MOST_REPEATS: u32 = 1000;
/// For each device.
pub const GPU_WAITING_JOBS: usize = 8;
pub const GPU_WAITING_TIME: Duration = Duration::from_secs(120);
/// A file of recordings or of cases to replay, unpacked.
pub const REPLAY_BYTES: u64 = 512 << 20;
