//! In Explore: the open intrinsic, run on values that the user gives.

use super::{
    gpu::{GpuJob, gpu_panel},
    sheet::sheet,
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom,
    state::{Page, Readiness},
    views,
    widgets::{
        button, callout, cell, field, group, label, live, panel, paragraph, prose, region, table,
    },
};
use ptx_explorer_lab::probe::{Probe, ProbeInput};
use ptx_explorer_launch::{Outcome, RunDiagnostic, RunResult};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_present::{
    Tone,
    debugger::memory::USUAL_COLUMNS,
    forms::Control,
    lanes::{Column, Value, columns},
    messages::{Called, RunCall},
    sheet::Sheet,
};
use ptx_explorer_protocol::link::{Field, Link, Section, View};
use ptx_explorer_source::Severity;
use std::sync::Arc;

const HINT: &str = "A number; a list such as `1 2 3`, which repeats over the lanes; or a formula such as `31-lane`.";

fn lanes(probe: &Probe, result: &RunResult) -> Option<AnyView> {
    let columns = columns(probe, result);
    let value = |column: &Column, Value { decimal, hex, bits }: &Value| match column.is_result {
        true => cell(
            "given",
            views![view! { <b>{decimal.clone()}</b> }, label(&format!(" {hex} {bits}"))].into_any(),
        ),
        false => cell("", decimal.clone().into_any()),
    };
    let row = |lane: usize| {
        let values =
            columns.iter().filter_map(|column| Some(value(column, column.values.get(lane)?)));
        [cell("label", lane.to_string().into_any())].into_iter().chain(values).collect()
    };
    let headings: Vec<_> =
        ["lane"].into_iter().chain(columns.iter().map(|column| &*column.name)).collect();
    (!columns.is_empty()).then(|| {
        group(
            "lanes",
            vec![table("Results", &headings, (0..probe.lanes as usize).map(row).collect())],
        )
    })
}

fn results(probe: &Probe, result: &RunResult) -> AnyView {
    let memory = |name: &String| {
        let element = probe.launch.buffers.get(name)?.element();
        let shown = Sheet::new(name, &result.buffers.get(name)?.0, element, USUAL_COLUMNS);
        Some(views![
            view! { <h3>{format!("{name}, afterwards")}</h3> },
            sheet(move || shown.clone())
        ])
    };
    let is_idle = probe.columns.is_empty() && probe.memories.is_empty();
    let memories = probe.memories.iter().filter_map(memory).collect_view();
    views![
        lanes(probe, result),
        memories,
        is_idle.then(|| paragraph("empty", "It completed. It has no result."))
    ]
    .into_any()
}

fn finding(RunDiagnostic { severity, message, help, .. }: &RunDiagnostic) -> AnyView {
    let tone = if *severity == Severity::Error { Tone::Bad } else { Tone::Plain };
    callout(tone, views![prose(message), help.as_ref().map(|help| paragraph("label", help))])
}

fn input(page: Page, ProbeInput { name, kind, value, problem }: &ProbeInput) -> AnyView {
    let key = Field::Input(name.clone());
    let typed = page.place.read().link.fields.get(key.clone()).map(str::to_owned);
    let problem = problem.clone().filter(|_| typed.as_ref().is_none_or(|typed| typed == value));
    let control = Control::text(
        &format!("{name}: {kind}"),
        typed.unwrap_or_else(|| value.clone()),
        "its usual value",
    );
    let set = move |text| page.type_in(|link| drop(link.fields.set(key.clone(), Some(text))));
    field(Control { name: format!("Value of {name}"), problem, ..control }, false, Box::new(set))
}

fn open_in_the_lab(page: Page, probe: &Probe) {
    page.open_module(View::Lab, probe.ir.clone(), Some(probe.launch.text()));
}

pub fn run_call(page: Page) -> AnyView {
    let question = move || {
        let mut link = Link { query: String::new(), ..page.place.get().link };
        link.fields.retain(|field| field.section() == Some(Section::Lab));
        (link.view == View::Explore).then_some(RunCall { link })
    };
    let asked: Asked<_, Called> =
        Asked::new(question, move |question| page.library.ask_simulator(question));
    on_cleanup(move || page.library.simulator.stop());
    // While a value is typed, the last answer stands. One for another intrinsic does not.
    let called = move || {
        let (question, answer) = asked.last()?;
        (question.link.name.as_ref() == Some(&page.name.read())).then_some(answer)
    };
    let sound = move || asked.current()?.ok().filter(|called| called.result.is_some());
    // The values come in below the button, where the window may end.
    Effect::new(move |was_shown: Option<bool>| {
        let is_shown = called().is_some();
        if is_shown && was_shown != Some(true) {
            dom::after_update(|| dom::reveal("run"));
        }
        is_shown
    });
    page.sharing.offer(move |link| {
        let Some(answer) = asked.current() else { return Readiness::Waiting };
        for input in answer.iter().flat_map(|called| &called.probe.inputs) {
            link.fields.set(Field::Input(input.name.clone()), Some(input.value.clone()));
        }
        Readiness::Ready
    });

    let form = move || {
        let inputs = &called()?.ok()?.probe.inputs;
        let fields = group("fields", inputs.iter().map(|one| input(page, one)).collect());
        (!inputs.is_empty()).then(|| group("said", vec![fields, paragraph("readout", HINT)]))
    };
    let output = move || {
        group(
            "said",
            match called() {
                None => vec![paragraph("empty", "Loading the simulator…")],
                Some(Err(failure)) => vec![callout(
                    Tone::Warn,
                    vec![
                        paragraph("", &format!("Nothing was run: {failure}")),
                        button("Try again").on(move || asked.retry()),
                    ],
                )],
                Some(Ok(called)) => match &called.result {
                    Some(result) => views![
                        result.diagnostics.iter().map(finding).collect_view(),
                        (result.outcome == Outcome::Completed)
                            .then(|| results(&called.probe, result)),
                    ],
                    None => {
                        vec![paragraph("empty", "Nothing was run, since a value cannot be used.")]
                    }
                },
            },
        )
    };
    let to_lab = move || {
        sound().map(|called| {
            button("Open in the Lab").quiet().on(move || open_in_the_lab(page, &called.probe))
        })
    };
    let job = move || {
        let (probe, Link { llvm, sm, ptx, short_ptr, .. }) =
            (&sound()?.probe, page.place.get().link);
        let module = LowerRequest {
            ir: probe.ir.clone(),
            llvm,
            sm,
            ptx,
            short_ptr,
            ..LowerRequest::default()
        };
        Some(GpuJob { module, launch: probe.launch.text() })
    };
    let buffers = Arc::new(move |_: &GpuJob, result: &RunResult| {
        sound().map(|called| results(&called.probe, result)).into_any()
    });
    let body = views![live(form), region("called", views![live(output)])];
    vec![
        panel("run", "In the simulator", views![live(to_lab)], body),
        gpu_panel(page, job, buffers, None),
    ]
    .into_any()
}
