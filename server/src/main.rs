//! The `ptx-explorer` binary: jobs that need real tools, and over them the routes and the command
//! line, both thin.

mod cli;
mod embedded;
mod failure;
mod jobs;
mod limits;
mod releases;
mod routes;
mod site;

use ptx_explorer_toolchain::{WORKER_COMMAND, run_worker};
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    // Before anything starts a thread: a worker forks.
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == WORKER_COMMAND) {
        let config = arguments.next().unwrap_or_default();
        eprintln!("error: {}", run_worker(&config.to_string_lossy()));
        return ExitCode::from(2);
    }
    cli::run()
}
