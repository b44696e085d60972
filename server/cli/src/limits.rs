//! The limits on a command's files, and the defaults of the flags that limit a server.

/// A module in a file. This is all that the parser takes.
pub const IR_FILE_BYTES: usize = 64 << 20;
/// A source file that a report quotes, and how many of them for one module.
pub const QUOTED_FILE_BYTES: u64 = 8 << 20;
pub const QUOTED_FILES: usize = 32;
/// How many of the folders in such a file's recorded path are tried under other folders.
pub const SEARCHED_FOLDERS: usize = 8;
/// A file of recordings or of cases to replay, unpacked.
pub const REPLAY_BYTES: u64 = 512 << 20;

/// The processor time that LLVM may spend on a request.
pub const REQUEST_SECONDS: u64 = 20;
/// One launch on a GPU, by the clock.
pub const KERNEL_SECONDS: u64 = 10;
/// Requests beyond this many that wait are refused.
pub const WAITING_JOBS: usize = 256;
/// `POST`s a second from one client, on a shared server and on the operator's own.
pub const SHARED_RATE: u32 = 20;
pub const LOCAL_RATE: u32 = 2000;
