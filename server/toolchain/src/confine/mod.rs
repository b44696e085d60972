//! Runs a tool on a stranger's input: with no network, no file beyond its toolchain and a scratch
//! folder, none of our environment, and limits on time, memory and output.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod hiding;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use crate::{
    limits::{FILE_BYTES, GRACE, TOOL_ERROR_BYTES, WORKER_MEMORY_BYTES},
    stop::{until_readable, within},
};
use rustix::process::{Resource, Rlimit, setrlimit};
use std::{
    env,
    io::{self, Read, Seek},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
    time::Duration,
};

/// The compiler of CUDA C++, which alone needs it, runs on no other machine.
#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
mod hiding {
    pub fn gap() -> Option<&'static str> {
        None
    }

    pub fn showing_only<T>(_: &[std::path::PathBuf], work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// More files and folders that tools may read and run, separated as in `PATH`.
const ALSO_READABLE: &str = "PTX_EXPLORER_TOOLS_MAY_READ";

/// What this kernel cannot keep a tool from doing. Empty where confinement is whole.
pub fn confinement_gaps() -> Vec<&'static str> {
    #[cfg(target_os = "linux")]
    return [files::gap(), calls::gap(), hiding::gap()].into_iter().flatten().collect();
    #[cfg(not(target_os = "linux"))]
    vec!["only Linux can keep LLVM and ptxas from this machine's files and from the network"]
}

/// Whether this kernel keeps a tool from the files that it was not given.
pub fn confines_files() -> bool {
    #[cfg(target_os = "linux")]
    return files::is_enforced();
    #[cfg(not(target_os = "linux"))]
    false
}

/// A limit that cannot be set is one that is tighter already.
fn limit(resource: Resource, soft: u64, hard: u64) {
    let _ = setrlimit(resource, Rlimit { current: Some(soft), maximum: Some(hard) });
}

pub(crate) fn limit_this_process() {
    limit(Resource::Core, 0, 0);
    limit(Resource::As, WORKER_MEMORY_BYTES, WORKER_MEMORY_BYTES);
    limit(Resource::Fsize, FILE_BYTES, FILE_BYTES);
}

/// Made before a fork, for nothing may be allocated after one.
#[cfg(target_os = "linux")]
struct Walls(files::Rules, calls::Filter);

#[cfg(target_os = "linux")]
impl Walls {
    fn new(readable: &[PathBuf], scratch: Option<&Path>) -> io::Result<Self> {
        Ok(Self(files::Rules::new(readable, scratch)?, calls::Filter::new()?))
    }

    fn raise(&mut self) -> io::Result<()> {
        self.0.enforce()?;
        self.1.enforce()
    }
}

#[cfg(not(target_os = "linux"))]
struct Walls;

#[cfg(not(target_os = "linux"))]
impl Walls {
    fn new(_: &[PathBuf], _: Option<&Path>) -> io::Result<Self> {
        Ok(Self)
    }

    fn raise(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For a process of one thread that has loaded all that it needs. It can open no file afterwards.
pub(crate) fn confine_this_process() -> io::Result<()> {
    Walls::new(&[], None)?.raise()
}

/// Leaves `command` the variables that were set on it, and the loader's path.
pub(crate) fn drop_environment(command: &mut Command) -> &mut Command {
    let own = command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
    let loader = env::vars_os().filter(|(name, _)| name == "LD_LIBRARY_PATH");
    let kept: Vec<_> = loader.chain(own).collect();
    command.env_clear().envs(kept)
}

/// The program, and wherever the loader may find its libraries.
fn toolchain_of(program: &Path) -> io::Result<Vec<PathBuf>> {
    let program = program.canonicalize()?;
    let prefix = program.parent().and_then(Path::parent).unwrap_or(Path::new("/"));
    let prefixes = [prefix, Path::new("/"), Path::new("/usr"), Path::new("/usr/local")];
    let libraries = prefixes.into_iter().flat_map(|at| [at.join("lib"), at.join("lib64")]);
    let listed =
        ["LD_LIBRARY_PATH", ALSO_READABLE].map(|name| env::var_os(name).unwrap_or_default());
    let listed = listed.iter().flat_map(env::split_paths).filter(|path| path.is_absolute());
    let fixed = [program.clone(), "/etc/ld.so.cache".into()];
    Ok(libraries.chain(listed).chain(fixed).collect())
}

/// Kills what has not ended, and leaves no zombie.
pub(crate) struct Reaped(pub Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        // An error means that it has already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// As [`Command::output`], in `scratch`, with `time` of the processor at most. The program is named
/// by its path. It reads our standard input unless the command has another.
pub fn confined_output(
    command: &mut Command,
    scratch: &Path,
    time: Duration,
) -> io::Result<Output> {
    let readable = toolchain_of(command.get_program().as_ref())?;
    output_reading(command.current_dir(scratch), &readable, scratch, time)
}

/// As [`output_reading`], and to the tool no other path seems to exist. It must run in `scratch`.
pub(crate) fn output_seeing(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
    time: Duration,
) -> io::Result<Output> {
    let visible = [readable, &[scratch.into(), scratch.canonicalize()?]].concat();
    hiding::showing_only(&visible, || output_reading(command, readable, scratch, time))
}

/// As [`confined_output`], for a tool that brings its own libraries. Beside `scratch`, it can read
/// only what is under `readable`, and it stays in the command's own folder.
pub(crate) fn output_reading(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
    time: Duration,
) -> io::Result<Output> {
    let mut walls = Walls::new(readable, Some(scratch))?;
    let seconds = time.as_secs().max(1);
    // SAFETY: the closure only makes system calls, with what was allocated before the fork.
    unsafe {
        command.pre_exec(move || {
            limit_this_process();
            limit(Resource::Cpu, seconds, seconds + 1);
            // The thread that starts a tool waits for it, so this fires only if we are killed.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
            walls.raise()
        });
    }
    let mut stdout_file = tempfile::tempfile()?;
    drop_environment(command).env("TMPDIR", scratch);
    let mut child =
        Reaped(command.stdout(stdout_file.try_clone()?).stderr(Stdio::piped()).spawn()?);

    let (mut stdout, mut stderr, mut chunk) = (Vec::new(), Vec::new(), [0; 8192]);
    let mut patience = within(time + GRACE);
    while let Some(pipe) = &mut child.0.stderr {
        until_readable(pipe, &mut patience)?;
        match pipe.read(&mut chunk)? {
            0 => break,
            length => stderr.extend(chunk[..length].iter().take(TOOL_ERROR_BYTES - stderr.len())),
        }
    }
    let status = child.0.wait()?;
    stdout_file.rewind()?;
    stdout_file.read_to_end(&mut stdout)?;
    Ok(Output { status, stdout, stderr })
}
