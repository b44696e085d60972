//! The warm parent: loads LLVM once, then forks one child after another.

#![allow(unsafe_code)]

use super::{
    busy::Busy,
    child::{self, EXIT_CLOSED, EXIT_RETIRED, Log},
    frame::{self, Event},
    llvm::Llvm,
};
use crate::{
    Error, Message, Origin, Reply, WorkerConfig,
    confine::{confine_this_process, limit_this_process},
};
use rustix::event::{PollFd, PollFlags, poll};
use std::{
    io,
    os::{
        fd::{AsFd, AsRawFd},
        unix::{net::UnixStream, process::ExitStatusExt},
    },
    process::ExitStatus,
};

/// Serves jobs on the socket that is standard input, and ends the process when that closes.
/// `config` is a [`WorkerConfig`] as JSON. The process must have no other thread.
pub fn run_worker(config: &str) -> Error {
    let Err(cause) = supervise(config);
    Error::Run { tool: "the LLVM worker".into(), cause }
}

fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn log_to(log: &Log) -> io::Result<()> {
    for stream in [libc::STDOUT_FILENO, libc::STDERR_FILENO] {
        // SAFETY: both descriptors are open, and the standard streams have no owner to upset.
        check(unsafe { libc::dup2(log.file().as_raw_fd(), stream) })?;
    }
    Ok(())
}

/// Whether the owner closed the socket, or died, before the child did.
fn abandoned_before(socket: &UnixStream, death: &io::PipeReader) -> io::Result<bool> {
    #[cfg(target_os = "linux")]
    let closed = PollFlags::RDHUP;
    #[cfg(not(target_os = "linux"))]
    let closed = PollFlags::HUP;
    let mut both = [PollFd::new(socket, closed), PollFd::new(death, PollFlags::IN)];
    rustix::io::retry_on_intr(|| poll(&mut both, None))?;
    Ok(!both[0].revents().is_empty())
}

fn supervise(config: &str) -> io::Result<std::convert::Infallible> {
    let config: WorkerConfig = serde_json::from_str(config)?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (log, busy) = (Log::new()?, Busy::new()?);
    log_to(&log)?;
    limit_this_process();
    let llvm = match Llvm::load(config.engine.path(), config.short_ptr).and_then(|llvm| {
        confine_this_process().map(|()| llvm).map_err(|cause| format!("cannot confine it: {cause}"))
    }) {
        Ok(llvm) => llvm,
        Err(cause) => {
            frame::write(&socket, &Event::Unusable(cause))?;
            child::exit(EXIT_CLOSED);
        }
    };
    loop {
        // Only the child keeps the second end, so the first tells of its death.
        let (death, life) = io::pipe()?;
        // SAFETY: the process has one thread, so the child has a consistent copy of everything.
        let pid = check(unsafe { libc::fork() })?;
        if pid == 0 {
            #[cfg(target_os = "linux")]
            // SAFETY: takes no pointer.
            unsafe {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            }
            child::serve(llvm, socket, log, busy, config);
        }
        drop(life);
        let is_abandoned = abandoned_before(&socket, &death)?;
        if is_abandoned {
            // SAFETY: takes no pointer, and the child has not been waited for.
            unsafe { libc::kill(pid, libc::SIGKILL) };
        }
        let mut status = 0;
        // SAFETY: `status` outlives the call.
        check(unsafe { libc::waitpid(pid, &mut status, 0) })?;
        let status = ExitStatus::from_raw(status);
        let message = match (status.code(), status.signal()) {
            _ if is_abandoned => child::exit(0),
            (Some(EXIT_CLOSED), _) => child::exit(0),
            (Some(EXIT_RETIRED), _) => continue,
            (_, Some(libc::SIGPROF)) => Message::error(
                Origin::TimeOut,
                format!("LLVM did not finish in {:?}", config.job_time),
            ),
            _ => Message::error(Origin::Crash, format!("LLVM crashed ({status})")),
        };
        let reply = Reply { output: None, messages: vec![message], log: log.take() };
        // A child that died while it was idle owes no answer: its successor takes the next job.
        if busy.set(false) {
            frame::write(&socket, &Event::Done(reply))?;
        }
    }
}
