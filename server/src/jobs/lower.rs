//! Lowers modules in warm workers, kept by release and pointer size.

use super::{diagnostics, own_program};
use crate::{
    failure::{Failure, Kind, Result},
    releases,
};
use ptx_explorer_core::{
    api::{Diagnostic, LowerRequest, LowerResponse},
    target::Target,
};
use ptx_explorer_install::{Store, Tool};
use ptx_explorer_ptx::Module;
use ptx_explorer_toolchain::{AfterAbort, Job, Reply, Worker, WorkerConfig};
use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// By release and pointer size.
type Idle = HashMap<(u32, bool), Vec<Worker>>;

pub struct Lowerer {
    store: Store,
    job_time: Duration,
    idle: Mutex<Idle>,
}

/// LLVM does not skip a byte-order mark.
fn source(request: &LowerRequest) -> String {
    request.ir.trim_start_matches('\u{feff}').to_owned()
}

impl Lowerer {
    pub fn new(store: Store, job_time: Duration) -> Self {
        Self { store, job_time, idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_worker(&self, llvm: u32, short_ptr: bool) -> Result<Worker> {
        let libllvm = self.store.libllvm(llvm).ok_or_else(|| {
            let title = Tool::Llvm(llvm).title();
            Failure::new(
                Kind::NotInstalled,
                format!(
                    "{title} is not installed; `ptx-explorer toolchain install {llvm}` gets it"
                ),
            )
        })?;
        let (program, job_time) = (own_program()?, self.job_time);
        Ok(Worker::new(WorkerConfig {
            program,
            libllvm,
            short_ptr,
            after_abort: AfterAbort::Replace,
            job_time,
        }))
    }

    fn run(&self, llvm: u32, short_ptr: bool, job: &Job) -> Result<Reply> {
        let warm = self.idle().get_mut(&(llvm, short_ptr)).and_then(Vec::pop);
        let mut worker = warm.map_or_else(|| self.new_worker(llvm, short_ptr), Ok)?;
        let reply = worker.run(job)?;
        self.idle().entry((llvm, short_ptr)).or_default().push(worker);
        Ok(reply)
    }

    pub fn lower(&self, request: &LowerRequest) -> Result<LowerResponse> {
        let release = releases::release(request.llvm)?;
        let target = Target::resolve(release, request.sm, request.ptx)?;
        let job = Job::Lower { ir: source(request), sm: target.sm, ptx: target.ptx.version() };
        let reply = self.run(target.llvm, request.short_ptr, &job)?;
        let mut diagnostics = diagnostics::of_reply(&reply, &request.ir, release, target);
        diagnostics.extend(
            reply.output.as_ref().and_then(|_| diagnostics::of_changed_version(release, target)),
        );
        Ok(LowerResponse {
            ptx_version: reply.output.as_deref().and_then(|ptx| Module::parse(ptx).version),
            ptx: reply.output,
            diagnostics,
            llvm: release.version.clone(),
            sm: target.sm,
        })
    }

    /// The module after `opt -O2`.
    pub fn optimise(&self, request: &LowerRequest) -> Result<(Option<String>, Vec<Diagnostic>)> {
        let release = releases::release(request.llvm)?;
        let target = Target::resolve(release, request.sm, request.ptx)?;
        let job = Job::Optimise { ir: source(request), sm: target.sm, ptx: target.ptx.version() };
        let reply = self.run(target.llvm, request.short_ptr, &job)?;
        let diagnostics = diagnostics::of_reply(&reply, &request.ir, release, target);
        Ok((reply.output, diagnostics))
    }
}
