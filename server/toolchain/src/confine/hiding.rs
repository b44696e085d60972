//! Makes every path outside some folders look as if it did not exist.
//!
//! Landlock refuses to open such a file, but with another error than a missing one gets. So a
//! source could find out what is on a machine with `__has_include`. Here the kernel asks this
//! process before each call that takes a path. That only hides: it is Landlock that forbids.

use crate::Stop;
use libc::*;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::{
    ffi::{CStr, OsStr},
    fs, io, mem,
    os::{
        fd::{AsRawFd, FromRawFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Component, Path, PathBuf},
    sync::{LazyLock, mpsc},
    thread,
};

/// The calls that a tool may make to learn of a path, each with the argument that is the path.
const CALLS: [(c_long, usize); 11] = [
    (SYS_open, 0),
    (SYS_stat, 0),
    (SYS_lstat, 0),
    (SYS_access, 0),
    (SYS_readlink, 0),
    (SYS_openat, 1),
    (SYS_newfstatat, 1),
    (SYS_statx, 1),
    (SYS_faccessat, 1),
    (SYS_faccessat2, 1),
    (SYS_readlinkat, 1),
];

/// From now on, those calls of this thread and of its children wait for an answer on the listener.
fn listen() -> io::Result<OwnedFd> {
    let step = |code: u32, k, jt| sock_filter { code: code as u16, jt, jf: 0, k };
    let mut program =
        vec![step(BPF_LD | BPF_W | BPF_ABS, mem::offset_of!(seccomp_data, nr) as u32, 0)];
    for (at, &(call, _)) in CALLS.iter().enumerate() {
        program.push(step(BPF_JMP | BPF_JEQ | BPF_K, call as u32, (CALLS.len() - at) as u8));
    }
    program
        .extend([SECCOMP_RET_ALLOW, SECCOMP_RET_USER_NOTIF].map(|k| step(BPF_RET | BPF_K, k, 0)));
    let program = sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    // SAFETY: the program outlives the call, and a descriptor that it returns is new.
    unsafe {
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        match syscall(
            SYS_seccomp,
            SECCOMP_SET_MODE_FILTER,
            SECCOMP_FILTER_FLAG_NEW_LISTENER,
            &program,
        ) {
            ..0 => Err(io::Error::last_os_error()),
            listener => Ok(OwnedFd::from_raw_fd(listener as c_int)),
        }
    }
}

fn path_at(process: u32, address: u64) -> Option<PathBuf> {
    let mut bytes = [0u8; PATH_MAX as usize];
    let here = iovec { iov_base: bytes.as_mut_ptr().cast(), iov_len: bytes.len() };
    let there = iovec { iov_base: address as *mut c_void, iov_len: bytes.len() };
    // SAFETY: it writes only into `bytes`. It stops where the other process's memory ends.
    let read = unsafe { process_vm_readv(process as pid_t, &here, 1, &there, 1, 0) };
    let path = CStr::from_bytes_until_nul(&bytes[..usize::try_from(read).ok()?]).ok()?;
    Some(OsStr::from_bytes(path.to_bytes()).into())
}

/// A tool's current folder is one of the visible ones, and none of them has a link that leads out.
fn is_visible(path: &Path, folders: &[PathBuf]) -> bool {
    let within = folders.iter().find_map(|folder| path.strip_prefix(folder).ok());
    let deeper = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    within.unwrap_or(path).components().try_fold(0, deeper).is_some()
}

/// `own_thread` starts the tool, and sees everything.
fn answer(listener: &OwnedFd, own_thread: u32, folders: &[PathBuf]) {
    // SAFETY: it is all integers.
    let mut asked: seccomp_notif = unsafe { mem::zeroed() };
    // SAFETY: the structure is the one that this request fills. It fails if the tool has ended.
    if unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_RECV, &mut asked) } < 0 {
        return;
    }
    let call = CALLS.iter().find(|&&(call, _)| call == c_long::from(asked.data.nr));
    let path = || path_at(asked.pid, asked.data.args[call?.1]);
    let (error, flags) =
        match asked.pid == own_thread || path().is_some_and(|path| is_visible(&path, folders)) {
            true => (0, SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            false => (-ENOENT, 0),
        };
    let mut reply = seccomp_notif_resp { id: asked.id, val: 0, error, flags };
    // SAFETY: as above.
    unsafe { ioctl(listener.as_raw_fd(), SECCOMP_IOCTL_NOTIF_SEND, &mut reply) };
}

/// A process has one listener at most, which a container may have taken, and Yama may keep it from
/// reading its children's memory.
fn is_possible() -> bool {
    static IS_POSSIBLE: LazyLock<bool> = LazyLock::new(|| {
        let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        matches!(yama.trim(), "" | "0" | "1")
            && path_at(std::process::id(), c"/".as_ptr() as u64).is_some()
            && thread::spawn(|| listen().is_ok()).join().unwrap_or(false)
    });
    *IS_POSSIBLE
}

pub fn gap() -> Option<&'static str> {
    (!is_possible()).then_some(
        "this process cannot answer for its tools' system calls, so CUDA C++ can tell whether a \
         file exists, though it cannot read it",
    )
}

/// For the tools that `work` starts, only what is under `folders` exists.
pub fn showing_only<T: Send>(
    folders: &[PathBuf],
    work: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    const BETWEEN_LOOKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
    if !is_possible() {
        return work();
    }
    let (stop, (sender, receiver)) = (Stop::current(), mpsc::channel());
    thread::scope(|scope| {
        // A filter stays for good, so it gets a thread of its own.
        let worker = scope.spawn(move || {
            // SAFETY: it takes no argument.
            let own_thread = unsafe { syscall(SYS_gettid) } as u32;
            sender.send((listen()?, own_thread)).map_err(io::Error::other)?;
            stop.watching(work)
        });
        if let Ok((listener, own_thread)) = receiver.recv() {
            while !worker.is_finished() {
                let mut waited = [PollFd::new(&listener, PollFlags::IN)];
                if poll(&mut waited, Some(&BETWEEN_LOOKS)).is_ok()
                    && waited[0].revents().contains(PollFlags::IN)
                {
                    answer(&listener, own_thread, folders);
                }
            }
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
