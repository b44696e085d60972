//! All that is checked before anything is launched.

use super::{Preparation, Prepared, devices};
use crate::{
    Lowerer,
    diagnostics::of_debug_build,
    failure::{Failure, Result},
    limits::{GPU_BUFFER_BYTES, MOST_REPEATS, USUAL_REPEATS},
    releases,
};
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_launch::{
    Argument, Backend, Launch, Outcome, Places, RanOn, RunDiagnostic, RunResult,
};
use ptx_explorer_lowering::{LowerRequest, for_assembler};
use ptx_explorer_protocol::gpu::{GpuReport, GpuRequest, Gpus};
use ptx_explorer_ptx::{Module, reads_as_ptx};
use ptx_explorer_sim::Job;
use ptx_explorer_source::{Code, Diagnostic};

/// Clusters and tensor maps came with this architecture.
const HOPPER: u16 = 90;

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub device: Option<usize>,
    pub repeats: Option<u32>,
}

/// What becomes of a kernel that the simulator proves to hang.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    Refuse,
    LaunchAnyway,
}

fn refused(outcome: Outcome, code: Code, message: impl ToString) -> Result<Preparation> {
    let findings = vec![RunDiagnostic::error(code, message.to_string())];
    Ok(Preparation::Refused(RunResult::refused(RanOn::Gpu, outcome, findings)))
}

fn finding(diagnostic: Diagnostic) -> RunDiagnostic {
    diagnostic.with_detail(Places::default())
}

pub fn prepare_ptx(
    gpus: &Gpus,
    ptx: String,
    launch: &Launch,
    options: Options,
) -> Result<Preparation> {
    let repeats = options.repeats.unwrap_or(USUAL_REPEATS);
    if !(1..=MOST_REPEATS).contains(&repeats) {
        return Err(Failure::usage(format!("a kernel is repeated 1 to {MOST_REPEATS} times")));
    }
    let module = Module::parse(&ptx);
    let Some((sm, ptx_version)) = module.header.target.zip(module.header.version) else {
        return refused(
            Outcome::Fault,
            Code::Ptx,
            "this is not PTX: it lacks `.version` or `.target`",
        );
    };
    let device = devices::choose(gpus, options.device, sm)?.clone();
    if ptx_version > gpus.newest_ptx {
        return Err(devices::too_new(gpus, ptx_version));
    }
    let mut launch = match launch.bind_ptx(&module) {
        Ok(launch) => launch,
        Err(error) => return refused(Outcome::Fault, Code::Launch, error),
    };
    if launch.buffer_bytes() > GPU_BUFFER_BYTES {
        let message =
            format!("the buffers of a GPU run are at most {} MiB together", GPU_BUFFER_BYTES >> 20);
        return refused(Outcome::Limit, Code::Memory, message);
    }
    if device.sm.number < HOPPER {
        let has_map = launch.leaves().any(|leaf| matches!(leaf.argument, Argument::TensorMap(_)));
        if has_map || launch.cluster.take().is_some_and(|cluster| cluster.count() > 1) {
            let why = format!(
                "clusters and tensor maps need sm_{HOPPER}, and the {} is an {}",
                device.name, device.sm
            );
            return Err(devices::no_gpu(&why));
        }
    }
    let (driver, log) = (gpus.driver.clone(), String::new());
    let report = GpuReport {
        device,
        driver,
        llvm: None,
        sm,
        ptx_version,
        milliseconds: None,
        repeats: 0,
        log,
    };
    let (notes, simulated) = (Vec::new(), None);
    Ok(Preparation::Ready(Box::new(Prepared { ptx, launch, repeats, report, notes, simulated })))
}

/// Runs the simulator, for the guard against hangs and for a comparison.
fn simulated_first(mut prepared: Box<Prepared>, job: &Job<'_>, guard: Guard) -> Preparation {
    let mut simulated = job.run();
    if simulated.hangs() && guard == Guard::Refuse {
        let message = "the simulator proves that this kernel hangs, so it was not launched";
        let help =
            "Only the command line launches it even so: `run --on gpu --launch-even-if-it-hangs`.";
        simulated.diagnostics.push(RunDiagnostic::note(Code::NotLaunched, message).help(help));
        return Preparation::Refused(simulated);
    }
    prepared.simulated = Some(simulated);
    Preparation::Ready(prepared)
}

/// As [`prepare_ptx`], and then simulates the module as [`prepare`] does.
pub fn prepare_simulated_ptx(
    gpus: &Gpus,
    ptx: &str,
    launch: &Launch,
    wanted: Options,
    guard: Guard,
    options: ptx_explorer_sim::Options,
) -> Result<Preparation> {
    let prepared = match prepare_ptx(gpus, ptx.into(), launch, wanted)? {
        Preparation::Ready(prepared) => prepared,
        refusal => return Ok(refusal),
    };
    let release = releases::release(None)?;
    let target = Target::of_module(release, ptx, None, None)?;
    Ok(simulated_first(prepared, &Job { ir: ptx, launch, release, target, options }, guard))
}

/// The target, with a PTX version that the driver reads, and a note if that is not the usual one.
fn fit_driver(gpus: &Gpus, request: &GpuRequest) -> Result<(Target, Option<RunDiagnostic>)> {
    let LowerRequest { llvm, sm, ptx, .. } = request.module;
    let entry = releases::entry(llvm)?;
    let target = entry.lowering_target(sm, ptx)?;
    devices::choose(gpus, request.device, target.sm)?;
    let Some(wanted) = target.written.filter(|&written| written > gpus.newest_ptx) else {
        return Ok((target, None));
    };
    let versions = entry.measured()?.targets.versions.iter().rev();
    let lower = versions.filter(|&&version| version <= gpus.newest_ptx).find_map(|&version| {
        let lower =
            entry.lowering_target(Some(target.sm), Some(PtxChoice::Version(version))).ok()?;
        (lower.written == Some(version)).then_some((lower, version))
    });
    let (lower, version) = lower
        .filter(|_| ptx.is_none() || request.fit_driver)
        .ok_or_else(|| devices::too_new(gpus, wanted))?;
    let message = format!("lowered for PTX {version}, not {wanted}: the driver reads no newer");
    Ok((lower, Some(RunDiagnostic::note(Code::PtxVersionChanged, message))))
}

pub fn prepare(
    gpus: &Gpus,
    lowerer: &Lowerer,
    request: &GpuRequest,
    guard: Guard,
    options: ptx_explorer_sim::Options,
) -> Result<Preparation> {
    if reads_as_ptx(&request.module.ir) {
        let message = "this module is PTX, which only `ptx-explorer run --on gpu` runs on a GPU";
        return refused(Outcome::Fault, Code::InvalidIr, message);
    }
    let (target, note) = fit_driver(gpus, request)?;
    let module =
        LowerRequest { sm: Some(target.sm), ptx: Some(target.ptx), ..request.module.clone() };
    let lowered = lowerer.lower(&module)?;
    let mut notes: Vec<_> = lowered.diagnostics.into_iter().map(finding).chain(note).collect();
    let Some(ptx) = lowered.ptx else {
        return Ok(Preparation::Refused(RunResult::refused(RanOn::Gpu, Outcome::Fault, notes)));
    };
    let ptx = for_assembler(&ptx, &module.ir).into_owned();
    if !module.options.strip_debug {
        notes.extend(of_debug_build(&module.ir).map(finding));
    }
    let release = releases::release(module.llvm)?;
    // IR tells a float from an integer, and the PTX of newer releases does not.
    let (parsed, errors) = llvm_ir_parser::parse(&module.ir);
    if let Some(Err(error)) =
        errors.is_empty().then(|| request.launch.bind(&parsed, Some(Backend { release, target })))
    {
        return refused(Outcome::Fault, Code::Launch, error);
    }
    let wanted = Options { device: request.device, repeats: request.repeats };
    let mut prepared = match prepare_ptx(gpus, ptx, &request.launch, wanted)? {
        Preparation::Ready(prepared) => prepared,
        refusal => return Ok(refusal),
    };
    (prepared.report.llvm, prepared.notes) = (Some(lowered.llvm), notes);
    let flags = module.options;
    if flags.ftz || flags.fast_math || flags.fma.is_some() {
        let message = "the simulator ran the module as it is written, without the floating-point \
                       options of the lowering, so its bytes may differ";
        prepared.notes.push(RunDiagnostic::note(Code::Options, message));
    }
    let job = Job { ir: &module.ir, launch: &request.launch, release, target, options };
    Ok(simulated_first(prepared, &job, guard))
}
