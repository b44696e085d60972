//! Which system calls a tool may make, through seccomp: those of a compiler, and none that makes
//! a socket, reaches into another process or changes a file's owner or mode.

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch,
};
use std::{collections::BTreeMap, env, io};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_membarrier,
    // Descriptors that are open already
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_fcntl, SYS_fstat, SYS_ftruncate, SYS_fsync, SYS_getdents64, SYS_pipe2,
    SYS_ppoll, SYS_recvfrom, SYS_sendto,
    // Paths, which Landlock judges
    SYS_openat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_execve, SYS_umask,
    // Threads and children
    SYS_clone, SYS_clone3, SYS_wait4, SYS_exit, SYS_exit_group, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_sched_yield, SYS_sched_getaffinity,
    // Signals and time
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_kill, SYS_tgkill,
    SYS_restart_syscall, SYS_setitimer, SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep,
    SYS_nanosleep, SYS_gettimeofday, SYS_times, SYS_getrusage,
    // Facts about itself
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getpgid, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// Older spellings of the same.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const LEGACY: &[c_long] = &[
    SYS_arch_prctl, SYS_open, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_unlink,
    SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_time, SYS_getpgrp,
    SYS_getrlimit, SYS_fork, SYS_vfork,
];
#[cfg(not(target_arch = "x86_64"))]
const LEGACY: &[c_long] = &[];

fn architecture() -> Option<TargetArch> {
    // SAFETY: takes no pointer. A null filter is a fault only where filters are known.
    let answer = unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0, 0, 0) };
    let is_known = answer < 0 && io::Error::last_os_error().raw_os_error() == Some(EFAULT);
    env::consts::ARCH.try_into().ok().filter(|_| is_known)
}

pub fn gap() -> Option<&'static str> {
    architecture().is_none().then_some(
        "this kernel does not enforce seccomp filters, so LLVM and ptxas can reach the network",
    )
}

/// Empty where the kernel takes no filter.
pub struct Filter(BpfProgram);

impl Filter {
    pub fn new() -> io::Result<Self> {
        let Some(architecture) = architecture() else { return Ok(Self(Vec::new())) };
        let program = || {
            let mut rules: BTreeMap<_, _> =
                ALLOWED.iter().chain(LEGACY).map(|&call| (call, Vec::new())).collect();
            let itself = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, 0)?;
            rules.insert(SYS_prlimit64, vec![SeccompRule::new(vec![itself])?]);
            let refuse = SeccompAction::Errno(EPERM.unsigned_abs());
            SeccompFilter::new(rules, refuse, SeccompAction::Allow, architecture)?.try_into()
        };
        program().map(Self).map_err(io::Error::other)
    }

    pub fn enforce(&self) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::ErrorKind::PermissionDenied.into())
    }
}
