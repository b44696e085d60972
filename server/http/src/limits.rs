//! The limits on requests. `docs/guide/server.md` lists them.

use std::time::Duration;

/// The longest module, as a request's body.
pub const IR_BYTES: usize = 16 << 20;
/// The bodies of all requests that are being read, waiting or running.
pub const HELD_BODY_BYTES: usize = 128 << 20;
/// For a request's headers, and again for its body. An idle connection is closed after as long.
pub const SENDING_TIME: Duration = Duration::from_secs(30);
/// Further ones wait in the kernel's backlog.
pub const CONNECTIONS: usize = 768;
/// A client may use up so many seconds' worth at once.
pub const BURST_SECONDS: u32 = 10;
/// Beyond so many, the clients that have been quiet are forgotten.
pub const REMEMBERED_CLIENTS: usize = 10_000;

/// A job may run several tools on a busy machine: by the clock, it has so many times as long.
pub const CLOCK_TIME_FACTOR: u32 = 6;
/// At least this many jobs run at once, so that a stalled one holds up no other.
pub const LEAST_CONCURRENT_JOBS: usize = 4;
/// A job is sure of its place for so long.
pub const QUICK_TIME: Duration = Duration::from_secs(2);
/// For a place among the running jobs.
pub const WAITING_TIME: Duration = Duration::from_secs(30);
/// How long running jobs may go on once the server is told to stop.
pub const STOPPING_TIME: Duration = Duration::from_secs(5);

/// The longest link that gets a short name.
pub const LINK_BYTES: usize = 512 << 10;
/// The database of short links.
pub const LINKS_BYTES: u64 = 4 << 30;

/// For the simulation that goes before a request's launch. It cannot be stopped, so it is short.
pub const GUARD_STEPS: u64 = 100_000_000;
pub const GUARD_MEMORY_BYTES: u64 = 512 << 20;
/// For each device.
pub const GPU_WAITING_JOBS: usize = 8;
pub const GPU_WAITING_TIME: Duration = Duration::from_secs(120);
