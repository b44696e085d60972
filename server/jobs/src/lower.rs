//! Lowers modules in warm workers, kept by LLVM and pointer size.

use super::{diagnostics, given, pool::Pool, worker};
use crate::{
    failure::{Failure, Kind, Result},
    releases::{self, Entry, Lowering},
};
use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_install::Store;
use ptx_explorer_lowering::{
    HIGHEST_LEVEL, LibdeviceRequest, Linked, LowerRequest, Options, Unlinked, with_float_options,
    without_debug_info,
};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::api::LowerResponse;
use ptx_explorer_ptx::{Header, is_ptx, reads_as_ptx};
use ptx_explorer_source::without_mark;
use ptx_explorer_toolchain::{Engine, Job, Reply};
use std::{path::PathBuf, time::Duration};

/// By the engine's file and pointer size.
type Idle = Pool<(PathBuf, bool)>;

pub struct Lowerer {
    store: Store,
    job_time: Duration,
    idle: Idle,
}

/// A module with the options applied that change its text.
pub struct Input {
    pub ir: String,
    /// Why libdevice could not be linked.
    refusal: Option<Reply>,
}

fn not_installed(entry: &Entry) -> Failure {
    let (llvm, version) = (entry.id, entry.version());
    let way = match entry.own() {
        Some(_) => format!(
            "only its registry is here; `ptx-explorer toolchain add PATH --name {llvm}` adds it"
        ),
        None => format!("`ptx-explorer toolchain install {llvm}` gets it"),
    };
    Failure::new(Kind::NotInstalled, format!("LLVM {version} is not installed; {way}"))
}

fn tuned(job: Job, Options { opt_level, fma, .. }: Options) -> Job {
    Job::Tuned { level: opt_level, fma, job: Box::new(job) }
}

impl Lowerer {
    pub fn new(store: Store, job_time: Duration) -> Self {
        Self { store, job_time, idle: Idle::default() }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    fn lowering(&self, llvm: Option<ReleaseId>) -> Result<Lowering> {
        let entry = releases::entry(llvm)?;
        entry.lowering(&self.store).ok_or_else(|| not_installed(entry))
    }

    fn run(&self, engine: &Engine, short_ptr: bool, job: &Job) -> Result<Reply> {
        let key = (engine.path().to_owned(), short_ptr);
        let warm = self.idle.take(&key);
        let mut worker =
            warm.map_or_else(|| worker(engine.clone(), short_ptr, self.job_time), Ok)?;
        let reply = worker.run(job)?;
        self.idle.put(key, worker);
        Ok(reply)
    }

    pub fn disassemble(&self, llvm: Option<ReleaseId>, bitcode: Vec<u8>) -> Result<String> {
        let Lowering { engine, version } = self.lowering(llvm)?;
        let reply = self.run(&engine, false, &Job::Disassemble { bitcode })?;
        let cause = reply.first_error().map(|error| error.text.clone());
        let message =
            format!("LLVM {version} cannot read this bitcode: {}", cause.unwrap_or_default());
        reply.output.ok_or(Failure::new(Kind::Input, message))
    }

    fn libdevice(&self) -> Result<Vec<u8>> {
        let message = "libdevice is not installed; `ptx-explorer toolchain install ptxas` gets it";
        let path = self.store.libdevice().ok_or(Failure::new(Kind::NotInstalled, message))?;
        std::fs::read(&path).map_err(|cause| Failure::file(&path, cause))
    }

    /// The module, of IR or of PTX, with the functions of libdevice that it calls.
    pub fn link_libdevice(
        &self,
        LibdeviceRequest { ir, llvm }: &LibdeviceRequest,
    ) -> Result<Linked> {
        let Some(module) = Unlinked::new(ir) else { return Ok(Linked { ir: ir.clone() }) };
        let output = |LowerResponse { ptx, diagnostics, .. }| {
            let cause = diagnostics.first().map_or("", |first| &first.message);
            ptx.ok_or_else(|| Failure::machine(format!("libdevice cannot be linked: {cause}")))
        };
        let request = |ir| LowerRequest { ir, llvm: *llvm, ..LowerRequest::default() };
        let options = Options { libdevice: true, ..Options::default() };
        let mut library =
            output(self.prepare(&LowerRequest { options, ..request(module.wish_list()) })?)?;
        if is_ptx(ir) {
            // An sm that this LLVM does not know is a later one, which runs the usual one's code.
            let (entry, ptx) = (releases::entry(*llvm)?, Some(PtxChoice::Default));
            let sm =
                Header::parse(ir).target.filter(|&sm| entry.lowering_target(Some(sm), ptx).is_ok());
            library = output(self.lower(&LowerRequest {
                sm,
                ptx,
                ..request(module.to_lower(&library))
            })?)?;
        }
        Ok(Linked { ir: module.linked(&library) })
    }

    pub fn input(&self, request: &LowerRequest) -> Result<Input> {
        let options = request.options;
        if reads_as_ptx(&request.ir) {
            return Err(Failure::usage("this module is PTX, and this needs LLVM IR"));
        }
        if options.opt_level > HIGHEST_LEVEL {
            return Err(Failure::new(Kind::Usage, format!("`opt_level` is 0 to {HIGHEST_LEVEL}")));
        }
        if request.in_memory && (options.optimise || options.libdevice) {
            let message =
                "`opt` and the linker read the module, so it cannot count as built in memory";
            return Err(Failure::new(Kind::Usage, message));
        }
        // LLVM does not skip a byte-order mark.
        let ir = without_mark(&request.ir);
        let mut ir = if options.strip_debug { without_debug_info(ir) } else { ir.to_owned() };
        if options.libdevice {
            let job = Job::Link { ir: ir.clone(), library: self.libdevice()? };
            match self.run(&self.lowering(request.llvm)?.engine, request.short_ptr, &job)? {
                Reply { output: Some(linked), .. } => ir = linked,
                refusal => return Ok(Input { ir, refusal: Some(refusal) }),
            }
        }
        if options.ftz || options.fast_math || options.fma == Some(false) {
            ir = with_float_options(&ir, releases::release(request.llvm)?, options);
        }
        Ok(Input { ir, refusal: None })
    }

    /// The response's `ptx` is what the last job puts out. Each job reads the output of the one before.
    fn respond(
        &self,
        request: &LowerRequest,
        input: &Input,
        (opt, llc): (bool, bool),
    ) -> Result<LowerResponse> {
        let entry = releases::entry(request.llvm)?;
        let (release, target) = (entry.release()?, entry.lowering_target(request.sm, request.ptx)?);
        let (sm, ptx) = (target.sm, target.ptx.version());
        let Lowering { engine, version } = self.lowering(request.llvm)?;
        let run = |job| self.run(&engine, request.short_ptr, &tuned(job, request.options));
        let mut reply = input
            .refusal
            .clone()
            .unwrap_or_else(|| Reply { output: Some(input.ir.clone()), ..Reply::default() });
        if let Some(ir) = reply.output.take_if(|_| opt) {
            reply = run(Job::Optimise { ir, sm, ptx })?;
        }
        if let Some(ir) = reply.output.take_if(|_| llc) {
            reply = run(Job::lower(ir, sm, ptx, request.in_memory))?;
        }
        let mut diagnostics = diagnostics::of_reply(&reply, &input.ir, release, target);
        diagnostics.extend(
            reply.output.as_ref().and_then(|_| diagnostics::of_changed_version(release, target)),
        );
        diagnostics.extend(diagnostics::of_other_llvm(release, &version));
        Ok(LowerResponse {
            ptx_version: reply
                .output
                .as_deref()
                .filter(|_| llc)
                .and_then(|ptx| Header::parse(ptx).version),
            ptx: reply.output,
            diagnostics,
            llvm: version,
            surveyed: release.version.clone(),
            sm,
        })
    }

    pub(super) fn lower_input(
        &self,
        request: &LowerRequest,
        input: &Input,
    ) -> Result<LowerResponse> {
        self.respond(request, input, (request.options.optimise, true))
    }

    pub(super) fn optimise_input(
        &self,
        request: &LowerRequest,
        input: &Input,
    ) -> Result<LowerResponse> {
        self.respond(request, input, (true, false))
    }

    pub fn lower(&self, request: &LowerRequest) -> Result<LowerResponse> {
        if reads_as_ptx(&request.ir) {
            return given::lower(request);
        }
        self.lower_input(request, &self.input(request)?)
    }

    /// With the module after `opt` in place of the PTX.
    pub fn optimise(&self, request: &LowerRequest) -> Result<LowerResponse> {
        self.optimise_input(request, &self.input(request)?)
    }

    /// With the module as `opt` or `llc` would be given it in place of the PTX.
    pub fn prepare(&self, request: &LowerRequest) -> Result<LowerResponse> {
        self.respond(request, &self.input(request)?, (false, false))
    }
}
