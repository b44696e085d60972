//! The child that does the jobs, until it has done enough or LLVM gives up.

#![allow(unsafe_code)]

use super::{
    busy::Busy,
    frame::{self, Event},
    llvm::Llvm,
};
use crate::{
    AfterAbort, Job, Message, Origin, Reply, WorkerConfig,
    limits::{ABORTS_PER_WORKER, JOBS_PER_WORKER, LOG_BYTES},
};
use std::{
    cell::Cell,
    ffi::{CStr, c_char},
    fs::File,
    io::{self, Read, Seek, Write},
    os::unix::net::UnixStream,
    time::Duration,
};

/// Both are apart from the 0 and 1 with which LLVM itself exits.
pub const EXIT_RETIRED: i32 = 70;
pub const EXIT_CLOSED: i32 = 71;

/// The file behind the worker's standard output and error.
pub struct Log(File);

impl Log {
    pub fn new() -> io::Result<Self> {
        tempfile::tempfile().map(Self)
    }

    pub fn file(&self) -> &File {
        &self.0
    }

    /// What has been written since the last call. A log that cannot be read costs only itself.
    pub fn take(&self) -> String {
        let (mut file, mut bytes) = (&self.0, Vec::new());
        if file.stream_position().is_ok_and(|written| written > 0) {
            let _ = file.rewind().and_then(|()| file.take(LOG_BYTES).read_to_end(&mut bytes));
            let _ = file.set_len(0).and_then(|()| file.rewind());
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

struct Child {
    llvm: Llvm,
    socket: UnixStream,
    log: Log,
    busy: Busy,
    config: WorkerConfig,
    jobs: Cell<u32>,
    aborts: Cell<u32>,
}

thread_local! {
    /// For the fatal-error handler, to which LLVM passes nothing of ours.
    static CHILD: Cell<Option<&'static Child>> = const { Cell::new(None) };
}

/// Ends the process without running LLVM's destructors.
pub fn exit(code: i32) -> ! {
    // SAFETY: takes no pointer, and does not return.
    unsafe { libc::_exit(code) }
}

/// SIGPROF ends the process after so much processor time, and the parent reports it.
fn set_alarm(time: Duration) {
    let timer = libc::itimerval {
        it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
        it_value: libc::timeval { tv_sec: time.as_secs() as _, tv_usec: time.subsec_micros() as _ },
    };
    // SAFETY: `timer` outlives the call, and the old value may be null.
    unsafe { libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut()) };
}

pub fn serve(llvm: Llvm, socket: UnixStream, log: Log, busy: Busy, config: WorkerConfig) -> ! {
    let child = Child { llvm, socket, log, busy, config, jobs: Cell::new(0), aborts: Cell::new(0) };
    let child: &'static Child = Box::leak(Box::new(child));
    CHILD.set(Some(child));
    child.llvm.on_fatal_error(on_fatal_error);
    child.serve()
}

/// LLVM ends the process if this returns. To go on, it serves the next jobs on top of the frames
/// of the abandoned one, which stay valid and are never returned to.
extern "C" fn on_fatal_error(reason: *const c_char) {
    let Some(child) = CHILD.get() else { return };
    // SAFETY: LLVM passes a C string that lives through the call.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
    let mut messages = child.llvm.take_messages();
    messages.push(Message::error(Origin::Fatal, reason.trim_end()));
    child.aborts.set(child.aborts.get() + 1);
    let goes_on =
        child.config.after_abort == AfterAbort::Continue && child.aborts.get() < ABORTS_PER_WORKER;
    child.finish(Reply { messages, ..Reply::default() }, goes_on);
    child.serve()
}

impl Child {
    fn finish(&self, reply: Reply, goes_on: bool) {
        set_alarm(Duration::ZERO);
        let frame = frame::encode(&Event::Done(Reply { log: self.log.take(), ..reply }));
        // Before the reply is sent, so that no job can be answered twice.
        self.busy.set(false);
        if frame.and_then(|frame| (&self.socket).write_all(&frame)).is_err() {
            exit(EXIT_CLOSED);
        }
        if !goes_on {
            exit(EXIT_RETIRED);
        }
    }

    fn serve(&self) -> ! {
        loop {
            let Ok(job) = frame::read::<Job>(&self.socket) else { exit(EXIT_CLOSED) };
            self.busy.set(true);
            set_alarm(self.config.job_time);
            let (reply, leaves_a_trace) = self.llvm.run(&job);
            self.jobs.set(self.jobs.get() + 1);
            let worn = self.jobs.get() >= JOBS_PER_WORKER
                || self.config.after_abort == AfterAbort::AlwaysFresh;
            self.finish(reply, !worn && !leaves_a_trace);
        }
    }
}
