//! The simulator's limits. `docs/guide/simulator.md` lists them, and `docs/guide/lab.md` the debugger's.

/// The default for [`Options::max_steps`](crate::Options).
pub const STEPS: u64 = 2_000_000_000;
/// The default for [`Options::max_memory`](crate::Options).
pub const MEMORY_BYTES: u64 = 2 << 30;
/// The same two in a browser.
pub const BROWSER_STEPS: u64 = 500_000_000;
pub const BROWSER_MEMORY_BYTES: u64 = 512 << 20;
/// One buffer or global variable.
pub const OBJECT_BYTES: u64 = 1 << 30;
/// The constant bank.
pub const CONSTANT_BYTES: u64 = 64 << 10;
/// The local memory of a thread.
pub const LOCAL_BYTES: u64 = 512 << 10;
/// What `malloc` can give, as on a card whose heap has not been resized.
pub const HEAP_BYTES: u64 = 8 << 20;
/// The most registers that a thread is given.
pub const THREAD_REGISTERS: u32 = 256;
/// A warp runs on one quarter of an SM, which has so many registers for each lane.
pub const QUARTER_REGISTERS: u32 = 512;
/// An mbarrier's counts have 20 bits.
pub const COUNT_LIMIT: u64 = (1 << 20) - 1;
pub const CALL_DEPTH: usize = 1024;
/// Threads and barriers of a whole run.
pub const AGENTS: u32 = 1 << 30;
/// The scalars of one value.
pub const VALUE_SCALARS: usize = 4096;
/// The registers of one function.
pub const FRAME_REGISTERS: usize = 1 << 22;
/// Pairs of braces within each other, in PTX.
pub const SCOPE_DEPTH: usize = 256;
/// The variables that one `name<N>` declares, in PTX. Registers have no such limit.
pub const NUMBERED_VARIABLES: u64 = 4096;
/// One parameter or result of a function, in PTX.
pub const PASSED_BYTES: u64 = 64 << 10;
/// What `vprintf` keeps.
pub const PRINTED_BYTES: usize = 1 << 20;
/// Distinct races that are reported.
pub const RACES: usize = 8;
/// Pairs of racing instructions that are told apart and counted.
pub const RACING_PAIRS: usize = 1 << 14;
/// Different chains of calls that accesses remember. One on any other knows only its own function.
pub const CALL_PATHS: usize = 1 << 18;
/// The author's callers that a place names: the nearest ones, and the kernel.
pub const CALLERS: usize = 6;
/// Warnings or notes with one code, and groups of waiting threads in a hang.
pub const ALIKE: usize = 6;
/// Copies by tensor maps, and matrices, that a footprint lists.
pub const FOOTPRINT_COPIES: usize = 4096;
/// Events on a timeline.
pub const EVENTS: usize = 20_000;
/// Unfinished operations of the tensor cores that the debugger follows.
pub const WORK: usize = 1024;
/// Instructions of one thread that the debugger can step through.
pub const TRAIL: usize = 200_000;
/// Bytes of each buffer in a snapshot.
pub const SHOWN_BYTES: usize = 64 << 10;
