//! A worker as its user sees it: a process with one libLLVM and one set of options.
//!
//! The process is a warm parent that does no job itself. It forks a child that serves jobs over a
//! socket, reports how that child died, and forks the next.

mod built;
mod busy;
mod child;
mod ffi;
pub(crate) mod frame;
mod link;
mod llvm;
mod parent;
mod programs;
mod source;

pub use llvm::Llvm;
pub use parent::run_worker;

use crate::{
    Engine, Error, Job, Reply, Stop, WORKER_COMMAND, WorkerConfig,
    confine::{Reaped, drop_environment},
    limits::GRACE,
    stop::{until_readable, within},
};
use frame::Event;
use std::{
    io,
    net::Shutdown,
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Command, Stdio},
    time::Duration,
};

/// LLVM touches fresh memory all the time, and page faults are a third of a small job.
pub const MALLOC_TUNING: &str = "glibc.malloc.hugetlb=1:glibc.malloc.trim_threshold=67108864";

/// Starts its process with the first job, and again if that process is lost.
pub struct Worker {
    config: WorkerConfig,
    process: Option<Process>,
}

struct Process {
    _parent: Reaped,
    socket: UnixStream,
    patience: Duration,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The parent then ends its child, waits for it, and goes. If it is slow it is killed, and
        // the child follows it. An error means that it has already gone.
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.socket.set_read_timeout(Some(Duration::from_millis(500)));
        let _ = io::copy(&mut self.socket, &mut io::sink());
    }
}

impl Process {
    fn start(config: &WorkerConfig) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let patience = config.job_time + GRACE;
        socket.set_read_timeout(Some(patience))?;
        socket.set_write_timeout(Some(patience))?;
        let parent = drop_environment(&mut Command::new(&config.program))
            .env("TMPDIR", std::env::temp_dir())
            .args([WORKER_COMMAND, &serde_json::to_string(config)?])
            .env("GLIBC_TUNABLES", MALLOC_TUNING)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Ctrl-C is for the owner, which may want to finish its jobs.
            .process_group(0)
            .spawn()?;
        Ok(Self { _parent: Reaped(parent), socket, patience })
    }

    fn run(&mut self, job: &Job) -> io::Result<Reply> {
        // A parent that cannot start has said why and gone: reading gives the better error.
        let sent = frame::write(&self.socket, job);
        until_readable(&self.socket, within(self.patience))?;
        match frame::read(&self.socket)? {
            Event::Unusable(cause) => Err(io::Error::other(cause)),
            Event::Done(reply) => sent.map(|()| reply),
        }
    }
}

impl Worker {
    pub fn new(config: WorkerConfig) -> Self {
        Self { config, process: None }
    }

    /// A crash or a time-out of LLVM is a reply like any other.
    pub fn run(&mut self, job: &Job) -> Result<Reply, Error> {
        if let Engine::Programs { llc, opt } = &self.config.engine {
            return programs::run(llc, opt.as_deref(), &self.config, job);
        }
        let warm =
            self.process.take().and_then(|mut process| Some((process.run(job).ok()?, process)));
        let cold = || {
            Stop::check()?;
            let mut process = Process::start(&self.config)?;
            Ok((process.run(job)?, process))
        };
        let (reply, process) = warm.map_or_else(cold, Ok).map_err(|cause| Error::Run {
            tool: self.config.engine.path().display().to_string(),
            cause,
        })?;
        self.process = Some(process);
        Ok(reply)
    }
}
