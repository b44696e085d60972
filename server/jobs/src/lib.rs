//! The work that needs real tools, and the releases that it is done with. Every call blocks, but for the queue's.

mod assemble;
mod cache;
pub mod compile;
mod diagnostics;
pub mod embedded;
pub mod failure;
mod given;
pub mod gpu;
mod inspect;
mod installs;
pub mod limits;
mod lower;
pub mod own;
mod pool;
mod queue;
pub mod releases;

pub use cache::Cache;
pub use installs::Installs;
pub use lower::Lowerer;
pub use queue::{Queue, Shape};

use crate::failure::{Failure, Result};
use ptx_explorer_toolchain::{AfterAbort, Engine, Worker, WorkerConfig};
use std::{path::PathBuf, time::Duration};

/// This binary, which is the workers' program too.
pub fn own_program() -> Result<PathBuf> {
    // This still leads to the running binary after a rebuild has replaced its file.
    let running = PathBuf::from(format!("/proc/{}/exe", std::process::id()));
    if running.exists() { Ok(running) } else { std::env::current_exe().map_err(Failure::machine) }
}

pub fn worker(engine: Engine, short_ptr: bool, job_time: Duration) -> Result<Worker> {
    let (program, after_abort) = (own_program()?, AfterAbort::Replace);
    Ok(Worker::new(WorkerConfig { program, engine, short_ptr, after_abort, job_time }))
}
