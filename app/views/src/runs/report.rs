//! What a run gave, and where it ran.

use super::sheet::sheet;
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{callout, label, paragraph, plain_code, prose, term, titled},
};
use ptx_explorer_launch::{Launch, Outcome, RanOn, RunDiagnostic, RunResult};
use ptx_explorer_present::{Tone, counted, debugger::memory::buffer_sheet};
use ptx_explorer_protocol::gpu::{GpuReport, GpuResult};
use ptx_explorer_sim::limits::SHOWN_BYTES;
use ptx_explorer_source::{Code, Severity};

fn folded(summary: AnyView, is_open: bool, body: AnyView) -> AnyView {
    view! { <details open=is_open><summary>{summary}</summary>{body}</details> }.into_any()
}

/// Each buffer, with the types of this launch file.
pub fn buffer_sheets(launch: &str, result: &RunResult) -> AnyView {
    // A link may have a result, and a launch that was cut off.
    let launch: Launch = serde_json::from_str(launch).unwrap_or_default();
    let buffers = result.buffers.iter().enumerate().map(|(at, (name, bytes))| {
        let element = launch.buffers.get(name).map(|buffer| buffer.element()).unwrap_or_default();
        let start = &bytes.0[..bytes.0.len().min(SHOWN_BYTES)];
        let cut =
            (start.len() < bytes.0.len()).then(|| format!("; the first {} KiB", SHOWN_BYTES >> 10));
        let size = format!(
            " {} of {element}{}",
            counted(bytes.0.len() as u64, "byte"),
            cut.unwrap_or_default()
        );
        let shown = buffer_sheet(name, start, &launch, None);
        folded(
            vec![term(name), label(&size)].into_any(),
            at + 1 == result.buffers.len(),
            sheet(move || shown.clone()),
        )
    });
    buffers.collect_view().into_any()
}

fn finding(RunDiagnostic { severity, line, message, help, .. }: &RunDiagnostic) -> AnyView {
    let kind =
        if *severity == Severity::Error { String::new() } else { format!("{}: ", severity.name()) };
    let place = line.map(|line| format!("Line {line}: ")).unwrap_or_default();
    views![paragraph("", &format!("{kind}{place}{message}")), help.as_ref().map(|help| label(help))]
        .into_any()
}

fn heading(GpuResult { run, gpu, .. }: &GpuResult) -> (Tone, String) {
    let (tone, ending) = match run.outcome {
        Outcome::Completed => (Tone::Good, "Completed"),
        Outcome::Hang => (Tone::Bad, "It hangs"),
        Outcome::Race => (Tone::Bad, "It has a race"),
        Outcome::Fault => (Tone::Bad, "It faulted"),
        Outcome::Unsupported => (Tone::Warn, "It could not be run"),
        Outcome::Mismatch => (Tone::Bad, "It has a mismatch"),
        Outcome::Limit => (Tone::Warn, "It went over a limit"),
    };
    let was_held_back = run.diagnostics.iter().any(|one| one.code == Code::NotLaunched);
    let text = match gpu {
        Some(gpu) => format!("{ending} on the {}", gpu.device.name),
        None if run.on == RanOn::Gpu => "Not launched".into(),
        None if was_held_back => format!("Not launched. {ending} in the simulator"),
        None => format!("{ending} in the simulator"),
    };
    (tone, text)
}

fn facts(
    GpuReport { device, driver, llvm, sm, ptx_version, milliseconds, repeats, .. }: &GpuReport,
) -> AnyView {
    let llvm = llvm.as_ref().map(|version| format!("LLVM {version}, ")).unwrap_or_default();
    let time = milliseconds.map(|time| ("Time", format!("{time} ms, the median of {repeats}")));
    let facts = [
        ("Device", format!("{} ({})", device.name, device.sm)),
        ("Driver", driver.clone()),
        ("Code", format!("{llvm}{sm}, PTX {ptx_version}")),
    ];
    let facts =
        facts.into_iter().chain(time).map(|(name, text)| view! { <dt>{name}</dt><dd>{text}</dd> });
    view! { <dl>{facts.collect_view()}</dl> }.into_any()
}

/// `buffers` are shown if it completed. A difference from the simulator is shown even unless `compares`.
pub fn report(result: &GpuResult, buffers: AnyView, compares: bool) -> AnyView {
    let GpuResult { run, gpu, comparison } = result;
    let (tone, title) = heading(result);
    let comparison =
        comparison.as_ref().filter(|one| compares || one.agrees == Some(false)).map(|one| {
            let tone =
                one.agrees.map_or(Tone::Warn, |agrees| if agrees { Tone::Good } else { Tone::Bad });
            view! { <div id="gpu-comparison">{callout(tone, vec![prose(&one.summary)])}</div> }
        });
    let verbatim = |title: &str, text: &str, is_open| {
        (!text.is_empty()).then(|| folded(prose(title), is_open, plain_code(None, text)))
    };
    let matches = run.matches().map(|sentence| paragraph("", &sentence));
    views![
        titled(tone, &title, run.diagnostics.iter().map(finding).chain(matches).collect()),
        comparison,
        gpu.as_ref().map(facts),
        gpu.as_ref().and_then(|gpu| verbatim(
            "The driver's compile log",
            &gpu.log,
            run.outcome == Outcome::Fault
        )),
        verbatim("Printed", &run.printed, true),
        run.outcome.has_results().then_some(buffers),
    ]
    .into_any()
}
