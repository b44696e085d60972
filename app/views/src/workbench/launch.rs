//! The module's launch, and its runs: in the simulator and on a GPU.

use super::bench::Bench;
use crate::{
    desk::DataFiles,
    fit::{Fitter, Subject},
    libdevice::Linker,
    runs::{GpuJob, buffer_sheets, gpu_panel, report},
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom::{self, Pending},
    loading::{Maker, when_loaded},
    on_demand, views,
    widgets::{button, group, label, live, panel, paragraph, region, term, text_area},
};
use ptx_explorer_launch::{Contents, Launch};
use ptx_explorer_lowering::LowerRequest;
use ptx_explorer_present::{
    messages::{Run, Simulate},
    workbench::settings::changes_results,
};
use ptx_explorer_protocol::link::View;
use ptx_explorer_work::Change;
use std::sync::Arc;

fn debug_in_the_lab(bench: Bench) {
    let content = untrack(|| bench.desk.document(|open| open.content.clone()));
    bench.page.open_module(View::Lab, content.ir, content.launch);
}

/// Each buffer, as a place to drop files on.
fn buffer_files(bench: Bench) -> AnyView {
    let files = DataFiles::new(bench.desk);
    let names = Memo::new(move |_| {
        let text = bench.desk.content.read().launch.clone().unwrap_or_default();
        let launch = serde_json::from_str::<Launch>(&text).unwrap_or_default();
        launch.buffers.into_keys().collect::<Vec<_>>()
    });
    let buffer = move |name: &String| {
        let inner = vec![
            term(name),
            files.chooser("Fill from a file…", name, Contents::Fill, None),
            files.chooser("Expect a file…", name, Contents::Expect, None),
        ];
        files.target("row", name, Contents::Fill, inner.into_any())
    };
    let buffers = move || group("buffer-files", names.read().iter().map(buffer).collect());
    views![live(buffers), files.problem()].into_any()
}

/// The panel's tools while there is no launch.
fn offer(bench: Bench, give: impl Fn() + 'static) -> Vec<AnyView> {
    vec![
        label(match bench.is_ir() {
            false => "To run the kernel in the simulator.",
            true => "To run the kernel, in the simulator or on a GPU.",
        }),
        button("Give a launch").enabled(bench.code.read().is_some()).on(give),
    ]
}

/// Most modules are never run, so the code for that is fetched with the first launch.
pub fn launch(bench: Bench) -> AnyView {
    on_demand!(runs: fn load_panels() -> fn(Bench, bool) -> AnyView = panels);
    let is_asked = RwSignal::new(false);
    let is_needed = Memo::new(move |was: Option<&bool>| {
        was == Some(&true) || is_asked.get() || bench.desk.content.read().launch.is_some()
    });
    let load = move || -> Pending<Option<Maker>> {
        Box::pin(async move {
            let panels = load_panels().await.ok()?;
            Some(Box::new(move || panels(bench, is_asked.get())) as Maker)
        })
    };
    let tools = move || offer(bench, move || is_asked.set(true));
    live(move || match is_needed.get() {
        true => untrack(|| when_loaded(Box::new(load))),
        false => panel("launch", "Launch", views![live(tools)], Vec::new()),
    })
    .into_any()
}

/// If `is_asked`, it starts by fitting a launch.
fn panels(bench: Bench, is_asked: bool) -> AnyView {
    let Bench { page, desk, module, .. } = bench;
    let linker = Linker::new(page, move || {
        desk.content.read().launch.as_ref()?;
        Some(bench.code.get()?.ir.as_str().into())
    });
    let run = Memo::new(move |_| {
        let code = bench.code.get()?;
        let LowerRequest { llvm, sm, ptx, ref ir, .. } = *code;
        Some(Run {
            llvm,
            sm,
            ptx,
            seed: 0,
            ir: linker.linked().as_deref().unwrap_or(ir).into(),
            launch: desk.content.read().launch.clone()?,
        })
    });
    let (wanted, fitter) = (RwSignal::new(None::<Run>), Fitter::new(desk));
    let question = move || {
        Some(Simulate { run: wanted.get().filter(|wanted| run.read().as_ref() == Some(wanted))? })
    };
    let simulated = Asked::new(question, move |question| page.library.ask_simulator(question));
    Effect::new(move |_| simulated.is_overtaken().then(|| page.library.simulator.stop()));
    on_cleanup(move || page.library.simulator.stop());
    let simulate = move || {
        simulated.retry();
        wanted.set(run.get_untracked());
    };
    Effect::new(move |_| {
        simulated.current().map(|_| dom::after_update(|| dom::reveal("simulated")))
    });

    let make_fit = move || {
        let Some(code) = bench.code.get_untracked() else { return };
        let source = untrack(|| desk.is_cuda.get().then(|| desk.content.read().ir.clone()));
        let reveal = || dom::after_update(|| dom::reveal("launch"));
        fitter.fit(Subject { module: code.ir.clone(), source, kernel: None }, reveal);
    };
    if is_asked {
        make_fit();
    }
    let tools = move || match run.read().is_some() {
        false => offer(bench, make_fit),
        true => vec![
            button("Fit to the kernel").quiet().on(make_fit),
            button("Debug in the Lab").quiet().on(move || debug_in_the_lab(bench)),
            button("Remove").quiet().on(move || desk.edit(Change::Launch(None))),
            button("Simulate").enabled(!linker.is_waiting()).on(simulate),
        ],
    };
    let text = move || {
        let launch = desk.document(|open| open.content.launch.clone())?;
        Some(text_area(
            "Launch file",
            "",
            launch,
            Box::new(move |text| desk.typed(Change::TypedLaunch(text))),
        ))
    };
    let said = move || {
        let result = match simulated.current().zip(simulated.question()) {
            Some((Ok(result), asked)) => {
                let caveat = "The simulator runs the module as it is written, without the options of the lowering.";
                let buffers = buffer_sheets(&asked.run.launch, &result);
                views![
                    report(&(*result).clone().into(), buffers, false),
                    changes_results(module.read().options).then(|| label(caveat))
                ]
            }
            Some((Err(failure), _)) => vec![paragraph("callout warn", &failure.to_string())],
            None if simulated.is_waiting() => vec![group(
                "row",
                views!["Simulating…", button("Stop").on(move || page.library.simulator.stop())],
            )],
            None => Vec::new(),
        };
        group("said", views![fitter.said(), result])
    };
    let job = move || {
        bench.is_ir().then_some(())?;
        Some(GpuJob {
            module: LowerRequest::clone(&module.read()),
            launch: run.read().as_ref()?.launch.clone(),
        })
    };
    let gpu = gpu_panel(
        page,
        job,
        Arc::new(|job, result| buffer_sheets(&job.launch, result)),
        Some(Arc::new(simulate)),
    );
    let body = views![
        view! { <div data-document="">{live(text)}</div> },
        buffer_files(bench),
        linker.status(),
        region("simulated", views![live(said)])
    ];
    views![panel("launch", "Launch", views![live(tools)], body), gpu].into_any()
}
