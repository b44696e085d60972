//! The limits on jobs. `docs/guide/server.md` lists them.

use std::time::Duration;

/// The processor time that LLVM may spend for a command, where nobody else is waiting.
pub const COMMAND_TIME: Duration = Duration::from_secs(600);
pub const CACHE_BYTES: usize = 32 << 20;
/// Warm workers without a job.
pub const IDLE_WORKERS: usize = 14;

/// A text of CUDA C++, and each header of its author's that is quoted.
pub const CUDA_SOURCE_BYTES: usize = 16 << 20;
/// The same after the preprocessor. All of CUB and Thrust make 8 MiB.
pub const PREPROCESSED_BYTES: usize = 64 << 20;
/// The `-D` definitions of one compile, together.
pub const DEFINITION_BYTES: usize = 64 << 10;
/// The diagnostics of one compile.
pub const COMPILE_DIAGNOSTICS: usize = 200;
/// The notes under one of them, such as the overloads that do not match.
pub const COMPILE_NOTES: usize = 8;
/// Of the PTX that is quoted under a diagnostic at the author's line.
pub const QUOTED_PTX_CHARACTERS: usize = 160;
/// The instructions of a longer `asm` statement all get one of its lines.
pub const ASM_LINES: u32 = 256;
/// A column is looked for in so much of a line.
pub const SOURCE_LINE_BYTES: usize = 8 << 10;
/// On a line of more tokens, a diagnostic marks the whole line.
pub const ALIGNED_TOKENS: usize = 1000;

/// The buffers of a GPU run, together.
pub const GPU_BUFFER_BYTES: u64 = 64 << 20;
pub const USUAL_REPEATS: u32 = 5;
pub const MOST_REPEATS: u32 = 1000;
