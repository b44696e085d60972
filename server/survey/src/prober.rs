//! Lowers many calls quickly: a pool of workers, and batches that grow while they succeed.

use crate::{Error, Result, Tools};
use ptx_explorer_catalog::call::{Call, CallModule, EXAMPLE};
use ptx_explorer_measured::{CRASHES, Cell};
use ptx_explorer_ptx::{Function, Module};
use ptx_explorer_toolchain::{AfterAbort, Job, Origin, Reply, Worker, WorkerConfig};
use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

/// One call takes milliseconds, unless LLVM loops for ever on it.
const JOB_TIME: Duration = Duration::from_millis(300);
const LARGEST_BATCH: usize = 64;
const LONGEST_REASON: usize = 160;
pub const PROBE: &str = "probe";

pub const HANGS: &str = "LLVM does not finish";

pub struct Prober {
    config: WorkerConfig,
    /// Workers with long pointers, and with short ones.
    idle: [Mutex<Vec<Worker>>; 2],
}

/// One call to lower. Its `id` names its function, so that its PTX is the same in any batch.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub id: usize,
    pub call: &'a Call<'a>,
    /// Neighbours with the same group are likely to share their fate.
    pub group: u64,
}

/// What one call became.
pub struct Lowered<'a> {
    pub function: &'a Function<'a>,
    /// The whole module that it was in.
    pub module: &'a str,
}

/// LLVM's reason for a refusal, with nothing that depends on the run.
pub fn whole_reason(reply: &Reply) -> String {
    let Some(error) = reply.first_error() else { return "no function is emitted".into() };
    match error.origin {
        Origin::Crash => return CRASHES.into(),
        Origin::TimeOut => return HANGS.into(),
        _ => {}
    }
    let steady = |word: &str| {
        let (stem, rest) = word.split_at(word.trim_end_matches([':', ',']).len());
        match stem.strip_prefix(PROBE) {
            Some(id) if id.parse::<usize>().is_ok() => format!("{EXAMPLE}{rest}"),
            _ if stem.starts_with("0x") => format!("_{rest}"),
            _ => word.to_owned(),
        }
    };
    let words: Vec<_> =
        error.text.lines().next().unwrap_or_default().split(' ').map(steady).collect();
    words.join(" ")
}

pub fn reason(reply: &Reply) -> String {
    whole_reason(reply).chars().take(LONGEST_REASON).collect()
}

impl Prober {
    pub fn new(tools: &Tools, after_abort: AfterAbort) -> Self {
        let config = WorkerConfig {
            program: tools.worker_program.clone(),
            engine: tools.engine.clone(),
            short_ptr: false,
            after_abort,
            job_time: JOB_TIME,
        };
        Self { config, idle: Default::default() }
    }

    /// For probes that take long even where all goes well.
    pub fn with_job_time(mut self, job_time: Duration) -> Self {
        self.config.job_time = job_time;
        self
    }

    pub fn builds_in_memory(&self) -> bool {
        self.config.engine.builds_in_memory()
    }

    pub fn run(&self, job: &Job, short_ptr: bool) -> Result<Reply> {
        let idle =
            || self.idle[usize::from(short_ptr)].lock().unwrap_or_else(PoisonError::into_inner);
        let worker = idle().pop();
        let mut worker = worker
            .unwrap_or_else(|| Worker::new(WorkerConfig { short_ptr, ..self.config.clone() }));
        let reply = worker.run(job)?;
        idle().push(worker);
        Ok(reply)
    }

    /// For a job that has no reason to fail.
    pub fn output(&self, job: &Job, short_ptr: bool) -> Result<String> {
        let reply = self.run(job, short_ptr)?;
        let failure = || Error::Unexpected(format!("{:?} {}", reply.messages, reply.log));
        reply.output.clone().ok_or_else(failure)
    }

    /// Gives `read` each request's PTX or reason, in order. A refusal costs a job of its own,
    /// while a job can carry many calls that lower.
    pub fn lower_each<T>(
        &self,
        mut requests: &[Request<'_>],
        cell: Cell,
        short_ptr: bool,
        mut read: impl FnMut(&Request<'_>, std::result::Result<Lowered<'_>, String>) -> T,
    ) -> Result<Vec<T>> {
        let (mut results, mut size) = (Vec::with_capacity(requests.len()), 1);
        while let Some(first) = requests.first() {
            let alike =
                requests.iter().take(size).take_while(|next| next.group == first.group).count();
            let batch = &requests[..alike];
            let mut source = CallModule::default();
            for request in batch {
                source.add(request.call, &format!("{PROBE}{}", request.id), |at| format!("a{at}"));
            }
            let job =
                Job::lower(source.to_string(), cell.sm, Some(cell.ptx), first.call.is_in_memory());
            let reply = self.run(&job, short_ptr)?;
            let module = reply.output.as_deref().unwrap_or_default();
            let functions = Module::parse(module).functions;
            if functions.len() == batch.len() {
                let lowered = functions.iter().map(|function| Ok(Lowered { function, module }));
                results.extend(batch.iter().zip(lowered).map(|(request, ptx)| read(request, ptx)));
                size = (size * 4).min(LARGEST_BATCH);
            } else if batch.len() == 1 {
                results.push(read(first, Err(reason(&reply))));
                size = 1;
            } else {
                size = 1;
                continue;
            }
            requests = &requests[alike..];
        }
        Ok(results)
    }
}
