//! Starts the GPU's process, and watches its time, memory and output.

use super::job::{Driver, Event, GPU_COMMAND, GpuJob, GpuReply, Request, Trouble};
use crate::{
    confine::Reaped,
    limits::{GRACE, PRINTED_BYTES, WORKER_MEMORY_BYTES},
    stop::until_readable,
    worker::frame,
};
use std::{
    env,
    fs::{self, File},
    io,
    os::{
        fd::OwnedFd,
        unix::{fs::FileExt, net::UnixStream, process::CommandExt},
    },
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

/// Starts with the first job, and again after any trouble. It is killed when this is dropped, or
/// when the thread that started it ends.
pub struct GpuProcess {
    program: PathBuf,
    running: Option<Running>,
}

struct Running {
    child: Reaped,
    socket: UnixStream,
    /// Its standard output and error, and how much of that earlier jobs wrote.
    printed: File,
    printed_before: u64,
}

impl Running {
    fn start(program: &PathBuf) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let printed = tempfile::tempfile()?;
        socket.set_read_timeout(Some(GRACE))?;
        socket.set_write_timeout(Some(GRACE))?;
        let mut command = Command::new(program);
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"PTX_EXPLORER_") {
                command.env_remove(name);
            }
        }
        let child = command
            .arg(GPU_COMMAND)
            // A cached module has no compile log, and a lazy one is loaded inside the timed launch.
            .envs([("CUDA_CACHE_DISABLE", "1"), ("CUDA_MODULE_LOADING", "EAGER")])
            .stdin(OwnedFd::from(theirs))
            .stdout(printed.try_clone()?)
            .stderr(printed.try_clone()?)
            .process_group(0)
            .spawn()?;
        Ok(Self { child: Reaped(child), socket, printed, printed_before: 0 })
    }

    fn printed_bytes(&self) -> u64 {
        self.printed.metadata().map_or(0, |file| file.len().saturating_sub(self.printed_before))
    }

    fn printed(&self) -> String {
        let mut bytes = vec![0; self.printed_bytes().min(PRINTED_BYTES) as usize];
        let length = self.printed.read_at(&mut bytes, self.printed_before).unwrap_or(0);
        String::from_utf8_lossy(&bytes[..length]).into_owned()
    }

    /// Its address space cannot be limited, for the driver reserves far more than it uses.
    fn resident_bytes(&self) -> Option<u64> {
        let pages = fs::read_to_string(format!("/proc/{}/statm", self.child.0.id())).ok()?;
        Some(pages.split(' ').nth(1)?.parse::<u64>().ok()? * rustix::param::page_size() as u64)
    }

    fn exceeded_limit(&self) -> Option<Trouble> {
        if self.resident_bytes().is_some_and(|bytes| bytes > WORKER_MEMORY_BYTES) {
            return Some(Trouble::Memory);
        }
        (self.printed_bytes() > PRINTED_BYTES).then_some(Trouble::Output)
    }

    /// Fails with `late` if none comes in `time`.
    fn next_event(&mut self, time: Duration, late: Trouble) -> Result<Event, Trouble> {
        let (start, mut trouble) = (Instant::now(), None);
        let ready = until_readable(&self.socket, || {
            trouble = self.exceeded_limit().or((start.elapsed() > time).then(|| late.clone()));
            if trouble.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(()) }
        });
        ready.map_err(|error| trouble.unwrap_or(Trouble::Lost(error.to_string())))?;
        match frame::read(&self.socket) {
            Ok(Event::Failed(trouble)) => Err(trouble),
            Ok(event) => Ok(event),
            Err(error) => {
                let _ = self.child.0.kill();
                let status =
                    self.child.0.wait().map_or(error.to_string(), |status| status.to_string());
                Err(Trouble::Lost(format!("the process that drives the GPU died ({status})")))
            }
        }
    }

    fn follow(&mut self, kernel_time: Duration, reply: &mut GpuReply) -> Result<(), Trouble> {
        let mut wait = (GRACE, Trouble::CompileTime);
        loop {
            match self.next_event(wait.0, wait.1)? {
                Event::Launching => {
                    wait = (kernel_time, Trouble::KernelTime);
                    continue;
                }
                Event::Compiled(log) => reply.log = log,
                Event::SmallerStack(bytes) => reply.smaller_stack = Some(bytes),
                Event::Ran(_) if self.printed_bytes() > PRINTED_BYTES => {
                    return Err(Trouble::Output);
                }
                Event::Ran(buffers) => reply.buffers = Some(buffers),
                Event::Timed { milliseconds, same } => {
                    reply.milliseconds.push(milliseconds);
                    reply.varies |= !same;
                }
                Event::Finished => {}
                Event::Done | Event::Described(_) | Event::Failed(_) => return Ok(()),
            }
            wait = (GRACE, Trouble::CompileTime);
        }
    }
}

impl GpuProcess {
    pub fn new(program: PathBuf) -> Self {
        Self { program, running: None }
    }

    fn ask(&mut self, request: &Request) -> Result<Running, Trouble> {
        let running = self.running.take().map_or_else(|| Running::start(&self.program), Ok);
        let running = running.map_err(|error| Trouble::Lost(error.to_string()))?;
        // If it has died, reading tells how.
        let _ = frame::write(&running.socket, request);
        Ok(running)
    }

    pub fn describe(&mut self) -> Result<Driver, Trouble> {
        let silent = Trouble::Lost("the CUDA driver does not answer".into());
        match self.ask(&Request::Describe)?.next_event(GRACE, silent.clone())? {
            Event::Described(driver) => Ok(driver),
            _ => Err(silent),
        }
    }

    /// Each launch may take `kernel_time`, by the clock.
    pub fn run(&mut self, job: GpuJob, kernel_time: Duration) -> GpuReply {
        let mut reply = GpuReply::default();
        let outcome = self.ask(&Request::Run(Box::new(job))).and_then(|mut running| {
            let followed = running.follow(kernel_time, &mut reply);
            reply.printed = running.printed();
            running.printed_before += running.printed_bytes();
            followed.map(|()| self.running = Some(running))
        });
        GpuReply { trouble: outcome.err(), ..reply }
    }
}
