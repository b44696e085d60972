//! The GPU's process: does the jobs that come on its standard input, until one has trouble.

#![allow(unsafe_code)]

use super::{
    driver::{self, Allocation, Module, Timer},
    job::{Address, ArgumentPart, Event, GpuArgument, GpuJob, Request, Trouble},
};
use crate::{
    limits::{PRINTF_BUFFER_BYTES, REPEATS_TIME},
    worker::frame,
};
use ptx_explorer_ptx::StateSpace;
use rustix::{
    process::{Resource, Rlimit, setrlimit},
    stdio::dup2_stdout,
};
use std::{
    collections::HashSet,
    fs::File,
    io,
    os::{fd::AsFd, unix::net::UnixStream},
    time::Instant,
};

struct Child {
    socket: UnixStream,
    /// The last job's module, which the next may use again.
    compiled: Option<Compiled>,
    /// The devices that have had a job.
    entered: HashSet<usize>,
}

struct Compiled {
    device: usize,
    ptx: String,
    module: Module,
}

fn lost(error: io::Error) -> Trouble {
    Trouble::Lost(error.to_string())
}

/// The driver prints a kernel's `printf` through C's buffered streams.
fn flush_printed() {
    // SAFETY: null stands for every stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Such a module remembers its earlier launches.
fn has_variables(ptx: &str) -> bool {
    let module = ptx_explorer_ptx::Module::parse(ptx);
    let mut all = module.functions.iter().flat_map(|one| &one.body).chain(&module.statements);
    all.any(|one| one.declaration().is_some_and(|variables| variables.space == StateSpace::Global))
}

impl Child {
    fn send(&self, event: Event) -> Result<(), Trouble> {
        frame::write(&self.socket, &event).map_err(lost)
    }

    fn run(&mut self, job: GpuJob) -> Result<(), Trouble> {
        let kept =
            self.compiled.take().filter(|kept| kept.device == job.device && kept.ptx == job.ptx);
        let card = driver::enter(job.device)?;
        if self.entered.insert(job.device) {
            driver::reserve_printf(PRINTF_BUFFER_BYTES)?;
        }
        let module = match kept {
            Some(kept) => kept.module,
            None => {
                let (module, log) = Module::compile(&job.ptx);
                self.send(Event::Compiled(log))?;
                module?
            }
        };
        let kernel = module.kernel(&job, &card)?;
        let buffers = job.buffers.iter().map(|bytes| Allocation::new(bytes.0.len()));
        let buffers = buffers.collect::<Result<Vec<_>, _>>()?;
        let address = |Address { buffer, offset }| buffers[buffer].address() + offset;
        let encode = |argument: &GpuArgument| {
            let mut bytes = vec![0; argument.size];
            for (offset, part) in &argument.parts {
                let own = match part {
                    ArgumentPart::Bytes(bytes) => bytes.0.clone(),
                    ArgumentPart::Address(place) => address(*place).to_le_bytes().to_vec(),
                    ArgumentPart::TensorMap(map) => driver::encode(map, address(map.address))?,
                };
                bytes[*offset..][..own.len()].copy_from_slice(&own);
            }
            Ok(bytes)
        };
        let arguments = job.arguments.iter().map(encode).collect::<Result<Vec<_>, Trouble>>()?;
        let timer = Timer::new()?;
        // Last, for it may take most of the memory that is left.
        let stack = driver::reserve_stack(job.stack_bytes)?;
        if job.stack_bytes.is_some_and(|wanted| stack < wanted) {
            self.send(Event::SmallerStack(stack))?;
        }

        let (start, mut first) = (Instant::now(), None);
        let stdout = io::stdout().as_fd().try_clone_to_owned().map_err(lost)?;
        for _ in 0..job.repeats {
            buffers.iter().zip(&job.buffers).try_for_each(|(buffer, bytes)| buffer.write(bytes))?;
            self.send(Event::Launching)?;
            let milliseconds = timer.time(|| kernel.launch(&job, &arguments));
            flush_printed();
            let milliseconds = milliseconds?;
            self.send(Event::Finished)?;
            let left = buffers.iter().map(Allocation::read).collect::<Result<Vec<_>, _>>()?;
            if first.is_none() {
                self.send(Event::Ran(left.clone()))?;
                // What later launches print would only repeat it.
                let nowhere = File::options().write(true).open("/dev/null").map_err(lost)?;
                dup2_stdout(nowhere).map_err(|error| lost(error.into()))?;
            }
            let same = first.as_ref().is_none_or(|first| *first == left);
            first.get_or_insert(left);
            self.send(Event::Timed { milliseconds, same })?;
            if start.elapsed() > REPEATS_TIME {
                break;
            }
        }
        if job.stack_bytes.is_some() {
            driver::reserve_stack(None)?;
        }
        dup2_stdout(stdout).map_err(|error| lost(error.into()))?;
        if !has_variables(&job.ptx) {
            self.compiled = Some(Compiled { device: job.device, ptx: job.ptx, module });
        }
        self.send(Event::Done)
    }
}

/// Serves the socket that is standard input, until that closes.
pub fn serve_gpu() -> io::Result<()> {
    // A kernel that never ends must not outlive whoever started it.
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut child = Child { socket, compiled: None, entered: HashSet::new() };
    while let Ok(request) = frame::read(&child.socket) {
        let done = driver::start().and_then(|cuda| match request {
            Request::Describe => child.send(Event::Described(driver::describe(cuda)?)),
            Request::Run(job) => child.run(*job),
        });
        if let Err(trouble) = done {
            return frame::write(&child.socket, &Event::Failed(trouble));
        }
    }
    Ok(())
}
