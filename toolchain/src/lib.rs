//! Runs the real tools: libLLVM in worker processes, ptxas and TableGen.
//!
//! Internal to PTX Explorer, and its only `unsafe`. LLVM aborts on many inputs and its options are
//! global to a process, so nothing but a worker ever loads it.

mod job;
pub mod limits;
mod ptxas;
mod tblgen;
#[cfg(unix)]
mod worker;
#[cfg(not(unix))]
#[path = "worker/unavailable.rs"]
mod worker;

pub use job::{AfterAbort, Job, Level, Message, Origin, Reply, WorkerConfig};
pub use ptxas::{Depth, Ptxas, PtxasError};
pub use tblgen::intrinsic_records;
pub use worker::{Worker, run_worker};

/// The first argument with which [`WorkerConfig::program`] must call [`run_worker`].
pub const WORKER_COMMAND: &str = "llvm-worker";

/// A tool could not do its job at all, as opposed to refusing an input.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("could not run {tool}: {cause}")]
    Run { tool: String, cause: std::io::Error },
    #[error("{tool} failed: {output}")]
    Failed { tool: String, output: String },
}

/// The standard output of a command that has no reason to fail.
fn output_of(command: &mut std::process::Command) -> Result<Vec<u8>, Error> {
    let tool = command.get_program().display().to_string();
    match command.output() {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => {
            Err(Error::Failed { tool, output: String::from_utf8_lossy(&output.stderr).into() })
        }
        Err(cause) => Err(Error::Run { tool, cause }),
    }
}
