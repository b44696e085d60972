//! Lets another thread end the tools that this one is waiting for.

use std::{
    cell::RefCell,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// Once set, every tool that runs under [`Stop::watching`] is killed, and its call fails.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

thread_local! {
    static WATCHED: RefCell<Stop> = RefCell::default();
}

impl Stop {
    /// The one that this thread's tools watch, for threads that share its work.
    pub fn current() -> Self {
        WATCHED.with_borrow(Self::clone)
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = WATCHED.replace(self.clone());
        let result = work();
        WATCHED.set(outer);
        result
    }

    pub(crate) fn check() -> io::Result<()> {
        if Self::current().is_set() { Err(io::Error::other("the job was stopped")) } else { Ok(()) }
    }
}

/// Waits until `source` has bytes or has ended. Between looks it asks `go_on`, and the thread's stop.
#[cfg(unix)]
pub(crate) fn until_readable(
    source: &impl std::os::fd::AsFd,
    mut go_on: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const BETWEEN_LOOKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
    loop {
        Stop::check()?;
        match poll(&mut [PollFd::new(source, PollFlags::IN)], Some(&BETWEEN_LOOKS)) {
            Ok(0) | Err(rustix::io::Errno::INTR) => go_on()?,
            ready => return Ok(ready.map(drop)?),
        }
    }
}

/// For [`until_readable`]: fails once `time` has passed.
#[cfg(unix)]
pub(crate) fn within(time: std::time::Duration) -> impl FnMut() -> io::Result<()> {
    let start = std::time::Instant::now();
    move || if start.elapsed() > time { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) }
}
