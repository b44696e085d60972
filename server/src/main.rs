//! The `ptx-explorer` binary: jobs that need real tools, and over them the routes and the command
//! line, both thin.

mod cli;
mod embedded;
mod failure;
mod jobs;
mod limits;
mod links;
mod own;
mod releases;
mod routes;
mod site;
mod text;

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
