//! The `ptx-explorer` binary: the command line, and the entry of worker processes.

mod args;
mod cli;
mod commands;
mod input;
mod launch_file;
mod limits;
mod lookup;
mod module;
mod output;
mod quoted;
mod sources;
mod tools;

use ptx_explorer_toolchain::{
    WORKER_COMMAND,
    gpu::{GPU_COMMAND, serve_gpu},
    run_worker,
};
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // Before anything starts a thread: a worker forks.
    let mut arguments = env::args_os().skip(1);
    let first = arguments.next().unwrap_or_default();
    if first == GPU_COMMAND {
        return serve_gpu().map_or(ExitCode::from(2), |()| ExitCode::SUCCESS);
    }
    if first == WORKER_COMMAND {
        let config = arguments.next().unwrap_or_default();
        eprintln!("error: {}", run_worker(&config.to_string_lossy()));
        return ExitCode::from(2);
    }
    cli::run()
}
