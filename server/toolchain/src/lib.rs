//! Runs the real tools: libLLVM in worker processes, ptxas, nvcc, TableGen and the CUDA driver.
//!
//! Internal to PTX Explorer, and its only `unsafe`. LLVM aborts on many inputs and its options are
//! global to a process, so nothing but a worker ever loads it.

#[cfg(unix)]
mod confine;
#[cfg(not(unix))]
#[path = "confine/unavailable.rs"]
mod confine;
pub mod gpu;
mod job;
pub mod limits;
pub mod nvcc;
mod ptxas;
mod stop;
mod tblgen;
#[cfg(unix)]
mod worker;
#[cfg(not(unix))]
#[path = "worker/unavailable.rs"]
mod worker;

pub use confine::{confined_output, confinement_gaps, confines_files};
pub use job::{AfterAbort, Engine, Job, Level, Message, Origin, Reply, WorkerConfig};
pub use ptxas::{Assembled, Depth, Ptxas, PtxasError};
pub use stop::Stop;
pub use tblgen::intrinsic_records;
#[cfg(unix)]
pub use worker::{Llvm, MALLOC_TUNING};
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
    let output = command.output();
    stdout_of(command, output)
}

fn stdout_of(
    command: &std::process::Command,
    output: std::io::Result<std::process::Output>,
) -> Result<Vec<u8>, Error> {
    let tool = command.get_program().display().to_string();
    match output {
        Ok(output) if output.status.success() => Ok(output.stdout),
        Ok(output) => {
            Err(Error::Failed { tool, output: String::from_utf8_lossy(&output.stderr).into() })
        }
        Err(cause) => Err(Error::Run { tool, cause }),
    }
}

/// As [`output_of`], for a command that reads what a user wrote.
fn confined_output_of(
    command: &mut std::process::Command,
    scratch: &std::path::Path,
) -> Result<Vec<u8>, Error> {
    let output = confined_output(command, scratch, limits::TOOL_TIME);
    stdout_of(command, output)
}
