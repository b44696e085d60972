//! Workers need `fork`. On other hosts everything that needs no LLVM still builds.

use crate::{Error, Job, Reply, WorkerConfig};

pub struct Worker;

fn unavailable() -> Error {
    Error::Failed { tool: "LLVM".into(), output: "real lowering needs a Unix host".into() }
}

impl Worker {
    pub fn new(_: WorkerConfig) -> Self {
        Self
    }

    pub fn run(&mut self, _: &Job) -> Result<Reply, Error> {
        Err(unavailable())
    }
}

pub fn run_worker(_: &str) -> Error {
    unavailable()
}
