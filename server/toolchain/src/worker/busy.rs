//! Tells the parent whether its child died at work or idle. A message for that would wake the
//! worker's owner once more in every job.

#![allow(unsafe_code)]

use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};
use std::{
    io, ptr,
    sync::atomic::{AtomicBool, Ordering},
};

/// A flag in memory that a fork shares.
#[derive(Clone, Copy)]
pub struct Busy(&'static AtomicBool);

impl Busy {
    pub fn new() -> io::Result<Self> {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the new page is zeroed, which is `false`, and is never unmapped.
        unsafe {
            let page = mmap_anonymous(ptr::null_mut(), 1, access, MapFlags::SHARED)?;
            Ok(Self(AtomicBool::from_ptr(page.cast())))
        }
    }

    /// Gives what it was.
    pub fn set(self, is_busy: bool) -> bool {
        self.0.swap(is_busy, Ordering::SeqCst)
    }
}
