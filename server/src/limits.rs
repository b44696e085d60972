//! Every limit on a request. `docs/commands.md` lists them.

use std::time::Duration;

/// The longest module, as a request's body or as a file.
pub const IR_BYTES: usize = 16 << 20;
/// The processor time that LLVM may spend on a request.
pub const REQUEST_TIME: Duration = Duration::from_secs(20);
/// The same for the command line, where nobody else is waiting.
pub const COMMAND_TIME: Duration = Duration::from_secs(600);
/// At least this many jobs run at once, so that a stalled one holds up no other.
pub const LEAST_CONCURRENT_JOBS: usize = 4;
/// Requests beyond this many, running or waiting, are refused.
pub const ADMITTED_JOBS: usize = 256;
