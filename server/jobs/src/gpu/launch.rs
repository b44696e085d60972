//! Launches what has been prepared, and judges how it ended.

use super::{devices, marshal};
use crate::failure::{Failure, Result};
use ptx_explorer_launch::{
    Bytes, Launch, Outcome, RanOn, RunDiagnostic, RunResult,
    gpu::{Comparison, explain},
};
use ptx_explorer_protocol::gpu::{GpuReport, GpuResult};
use ptx_explorer_sim::limits::LOCAL_BYTES;
use ptx_explorer_source::{Code, Severity};
use ptx_explorer_toolchain::{
    gpu::{GpuProcess, Trouble},
    limits::{GRACE, PRINTED_BYTES, WORKER_MEMORY_BYTES},
};
use std::time::Duration;

/// A launch that fits its PTX, and PTX that fits its device.
pub struct Prepared {
    pub(super) ptx: String,
    pub(super) launch: Launch,
    pub(super) repeats: u32,
    /// As far as it is known beforehand.
    pub(super) report: GpuReport,
    pub(super) notes: Vec<RunDiagnostic>,
    pub(super) simulated: Option<RunResult>,
}

pub enum Preparation {
    Ready(Box<Prepared>),
    /// Nothing is to be launched, and this says why.
    Refused(RunResult),
}

/// The kernel's fault is a finding, and the machine's a failure.
fn judge(trouble: Trouble, launch: &Launch, time: Duration) -> Result<(Outcome, RunDiagnostic)> {
    let limit = |code, message: String| Ok((Outcome::Limit, RunDiagnostic::error(code, message)));
    match trouble {
        Trouble::Refused { call, code, name } => {
            let said = explain(code, &name, &call);
            let outcome = said.outcome.ok_or_else(|| devices::no_gpu(&said.message))?;
            let help = said.help.map(Into::into);
            Ok((
                outcome,
                RunDiagnostic { help, ..RunDiagnostic::error(Code::Driver, said.message) },
            ))
        }
        Trouble::SharedMemory { own, most } => {
            let message = format!(
                "the kernel has {own} bytes of shared memory and `shared_bytes` adds {}; this GPU \
                 gives a block {most}",
                launch.shared_bytes
            );
            Ok((Outcome::Fault, RunDiagnostic::error(Code::Launch, message)))
        }
        Trouble::KernelTime => limit(
            Code::TimeOut,
            format!("the kernel had not ended after {time:?}, and was stopped"),
        ),
        Trouble::CompileTime => {
            limit(Code::TimeOut, format!("the driver did not answer in {GRACE:?}"))
        }
        Trouble::Memory => limit(
            Code::Memory,
            format!(
                "the driver took more than {} GiB of the host's memory",
                WORKER_MEMORY_BYTES >> 30
            ),
        ),
        Trouble::Output => {
            limit(Code::Output, format!("the kernel printed more than {} MiB", PRINTED_BYTES >> 20))
        }
        Trouble::Lost(cause) => Err(Failure::machine(cause)),
        absent @ (Trouble::NoDriver | Trouble::OldDriver(_)) => Err(devices::unusable(absent)),
    }
}

/// To a tenth of a microsecond, which is finer than events tell.
fn median(mut times: Vec<f32>) -> Option<f64> {
    times.sort_by(f32::total_cmp);
    let middle = times.get(times.len() / 2)? + times.get((times.len() - 1) / 2)?;
    Some((f64::from(middle) * 5e3).round() / 1e4)
}

impl Prepared {
    pub fn device(&self) -> usize {
        self.report.device.index
    }

    pub fn launch(self, process: &mut GpuProcess, kernel_time: Duration) -> Result<GpuResult> {
        let Self { ptx, launch, repeats, report, mut notes, simulated } = self;
        let reply =
            process.run(marshal::job(ptx, &launch, report.device.index, repeats)?, kernel_time);
        let mut run = RunResult::refused(RanOn::Gpu, Outcome::Completed, Vec::new());
        let warning = |code, message: String| RunDiagnostic::warning(code, message);
        match reply.trouble.map(|trouble| judge(trouble, &launch, kernel_time)) {
            Some(later) if reply.buffers.is_some() => {
                let why =
                    later.map_or_else(|failure| failure.message, |(_, finding)| finding.message);
                notes.push(warning(
                    Code::Repeat,
                    format!("the first launch ended, but in a later one {why}"),
                ));
            }
            Some(first) => {
                let (outcome, finding) = first?;
                (run.outcome, run.diagnostics) = (outcome, vec![finding]);
            }
            None if reply.varies => {
                let message =
                    "later launches, from the same buffers, left other bytes than the first";
                notes.push(warning(Code::Varies, message.into()).help(
                    "A race does that, and so do a clock, the order of atomics and a global variable.",
                ));
            }
            None => {}
        }
        if let Some(bytes) = reply.smaller_stack {
            let (has, allowed) = (bytes >> 10, LOCAL_BYTES >> 10);
            let message = format!(
                "this GPU gives each thread {has} KiB of stack, and the simulator allows {allowed}"
            );
            notes.push(RunDiagnostic::note(Code::Stack, message));
        }
        // What the simulator saw go wrong holds however the GPU fared, and it has a line.
        let seen =
            simulated.iter().filter(|run| matches!(run.outcome, Outcome::Race | Outcome::Fault));
        notes.extend(
            seen.filter_map(|run| {
                run.diagnostics.iter().find(|one| one.severity == Severity::Error)
            })
            .map(|finding| RunDiagnostic {
                severity: Severity::Warning,
                message: format!("in the simulator, {}", finding.message),
                ..finding.clone()
            }),
        );
        let left = reply.buffers.into_iter().flatten().map(|bytes| Bytes(bytes.0));
        run.buffers = launch.buffers.keys().cloned().zip(left).collect();
        run.diagnostics.extend(notes);
        run.printed = reply.printed;
        let simulated = simulated.filter(|_| run.outcome == Outcome::Completed);
        let comparison =
            simulated.map(|simulated| Comparison::of(&launch, &run.buffers, &simulated));
        let (repeats, milliseconds) = (reply.milliseconds.len(), median(reply.milliseconds));
        let gpu = Some(GpuReport { milliseconds, repeats, log: reply.log, ..report });
        Ok(GpuResult { run: run.judged(&launch), gpu, comparison })
    }
}
