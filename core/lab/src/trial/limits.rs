//! The limits of trial runs. `docs/guide/fit.md` lists them. None is a time, so that the page and
//! the command line make the same launch.

/// Plans that are tried after the first.
pub const ATTEMPTS: usize = 40;
/// The steps of one run.
pub const RUN_STEPS: u64 = 20_000_000;
/// Those of a search. Reading the module and filling the buffers count too.
pub const SEARCH_STEPS: u64 = 200_000_000;
/// So many runs of a search get the user's arrays on top of that: enough to find any grid.
pub const RUNS_WITH_ARRAYS: u64 = 100;
/// What a buffer may grow to.
pub const BUFFER_BYTES: u64 = 16 << 20;
/// How often a run is made again with more room.
pub const GROWTHS: usize = 10;
/// Along each axis of the grid, where no array tells.
pub const CLUSTERS: u32 = 4;
