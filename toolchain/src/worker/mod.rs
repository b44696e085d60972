//! A worker as its user sees it: a process with one libLLVM and one set of options.
//!
//! The process is a warm parent that does no job itself. It forks a child that serves jobs over a
//! socket, reports how that child died, and forks the next.

mod child;
mod ffi;
mod frame;
mod llvm;
mod parent;
mod source;

pub use parent::run_worker;

use crate::{Error, Job, Reply, WORKER_COMMAND, WorkerConfig, limits::GRACE};
use frame::Event;
use std::{
    io,
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    process::{Child, Command, Stdio},
};

/// Starts its process with the first job, and again if that process is lost.
pub struct Worker {
    config: WorkerConfig,
    process: Option<Process>,
}

struct Process {
    parent: Child,
    socket: UnixStream,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The child follows its parent. An error means that it has already gone.
        let _ = self.parent.kill();
        let _ = self.parent.wait();
    }
}

impl Process {
    fn start(config: &WorkerConfig) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let patience = Some(config.job_time + GRACE);
        socket.set_read_timeout(patience)?;
        socket.set_write_timeout(patience)?;
        let parent = Command::new(&config.program)
            .args([WORKER_COMMAND, &serde_json::to_string(config)?])
            // LLVM touches fresh memory all the time, and page faults are a third of a small job.
            .env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.trim_threshold=67108864")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Ctrl-C is for the owner, which may want to finish its jobs.
            .process_group(0)
            .spawn()?;
        Ok(Self { parent, socket })
    }

    fn run(&mut self, job: &Job) -> io::Result<Reply> {
        // A parent that cannot start has said why and gone: reading gives the better error.
        let sent = frame::write(&self.socket, job);
        let mut started = false;
        loop {
            match frame::read(&self.socket)? {
                Event::Unusable(cause) => return Err(io::Error::other(cause)),
                Event::Started => started = true,
                Event::Done(reply) if started => return sent.map(|()| reply),
                // A child that died while it was idle: its successor takes the job.
                Event::Done(_) => {}
            }
        }
    }
}

impl Worker {
    pub fn new(config: WorkerConfig) -> Self {
        Self { config, process: None }
    }

    /// A crash or a time-out of LLVM is a reply like any other.
    pub fn run(&mut self, job: &Job) -> Result<Reply, Error> {
        let warm =
            self.process.take().and_then(|mut process| Some((process.run(job).ok()?, process)));
        let cold = || {
            let mut process = Process::start(&self.config)?;
            Ok((process.run(job)?, process))
        };
        let (reply, process) = warm.map_or_else(cold, Ok).map_err(|cause| Error::Run {
            tool: self.config.libllvm.display().to_string(),
            cause,
        })?;
        self.process = Some(process);
        Ok(reply)
    }
}
