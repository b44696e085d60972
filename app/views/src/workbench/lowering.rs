//! Real lowering: its options, and what stands in its way.

use super::bench::{Bench, Lowered};
use leptos::prelude::*;
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_kit::{
    files,
    state::Page,
    views,
    widgets::{
        button, checkbox, group, live, obstacle, panel, paragraph, record_note, region, select,
        titled,
    },
};
use ptx_explorer_lowering::{HIGHEST_LEVEL, Inspection};
use ptx_explorer_present::{
    Tone,
    server::Obstacle,
    workbench::{
        panes::{self, PANES},
        settings::{SWITCHES, Switch},
    },
};
use ptx_explorer_protocol::{api::LowerResponse, link::Field};
use ptx_explorer_source::{Diagnostic, Severity};

/// Why no lit test was saved.
#[derive(Clone)]
enum Unexported {
    Hindered(Obstacle),
    Refused(Vec<Diagnostic>),
}

/// A tool's errors, in its own words.
pub fn refusal(title: &str, diagnostics: &[Diagnostic]) -> AnyView {
    let error = |Diagnostic { line, message, help, .. }: &Diagnostic| {
        let place = line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        views![
            view! { <p class="verbatim" tabindex="0">{place + message}</p> },
            help.as_ref().map(|help| paragraph("", help))
        ]
    };
    titled(
        Tone::Bad,
        title,
        diagnostics.iter().filter(|one| one.severity == Severity::Error).flat_map(error).collect(),
    )
}

fn verdict(inspection: &Inspection) -> Option<AnyView> {
    let has_error = inspection.diagnostics.iter().any(|one| one.severity == Severity::Error);
    let title = match (&inspection.ptx, inspection.assembles) {
        (None, _) if inspection.compiler.is_some() => "The compiler refuses this source",
        (None, _) => "LLVM refuses this module",
        _ if !has_error => return None,
        (_, None) => "This ptxas is too old to judge this PTX",
        (_, Some(_)) => "ptxas rejects this PTX",
    };
    Some(refusal(title, &inspection.diagnostics))
}

fn lacks_ptxas(lowered: &Lowered) -> Option<AnyView> {
    Some(paragraph("empty", &format!("There is no SASS: {}.", lowered.without_ptxas.as_ref()?)))
}

/// What the compiler's own status leaves to be said.
fn status_of_cuda(bench: Bench) -> Vec<AnyView> {
    let Bench { page, lowering, .. } = bench;
    let [.., wants_sass] = bench.open_panes.get();
    let lacks_sass = wants_sass && bench.with_shown(|shown| shown.sass.is_none()) == Some(true);
    let of_ptxas = lowering.current().and_then(|answer| match answer {
        Ok(lowered) => lacks_ptxas(&lowered),
        Err(hindrance) => (lacks_sass || !hindrance.is_absence()).then(|| {
            obstacle(page.server, &hindrance, "SASS", None, Box::new(move || lowering.retry()))
        }),
    });
    let is_first = bench.is_waiting() && bench.built.read().is_none();
    views![
        bench.with_shown(verdict).flatten(),
        of_ptxas,
        is_first.then(|| paragraph("empty", "Compiling…"))
    ]
}

/// The header lists the sms of the chosen LLVM, and for CUDA C++ hides that choice.
fn newer_sms(page: Page) -> Option<AnyView> {
    let newest = page.library.nearest(None);
    let offer =
        button("List newer sms").quiet().help("The list at the top is that of an older LLVM.");
    (page.target.get().llvm != newest).then(|| offer.on(move || page.pick_release(newest, None)))
}

fn status(bench: Bench) -> Vec<AnyView> {
    let Bench { page, lowering, .. } = bench;
    if bench.desk.is_cuda.get() {
        return status_of_cuda(bench);
    }
    if bench.is_loose.get() {
        let text = "ptxas takes only a whole module. Give these lines a header and a kernel to see their SASS.";
        return vec![paragraph("empty", text)];
    }
    let is_ptx = bench.is_ptx.get();
    let answer = lowering.last().map(|(_, answer)| answer);
    let text = |inspection: &Inspection| panes::result(inspection).map(str::to_owned);
    let is_same =
        |recorded: &Inspection| Some(text(&lowering.current()?.ok()?.inspection) == text(recorded));
    let tools = |recorded: &Inspection| format!("{} for {}", recorded.tool(), recorded.sm);
    let hindrance = answer.as_ref().and_then(|answer| answer.as_ref().err());
    let retry = Box::new(move || lowering.retry());
    let no_sass = answer.as_ref().and_then(|answer| lacks_ptxas(answer.as_ref().ok()?));
    views![
        record_note(
            &bench.record.read(),
            tools,
            (if is_ptx { "SASS" } else { "PTX" }, is_same),
            "a server"
        ),
        hindrance.map(|one| obstacle(
            page.server,
            one,
            "Real lowering",
            bench.module.read().llvm,
            retry
        )),
        bench.with_shown(verdict).flatten(),
        no_sass,
        answer.is_none().then(|| paragraph("empty", "Lowering…")),
    ]
}

fn options(bench: Bench) -> AnyView {
    let (page, module) = (bench.page, bench.module.get());
    let menu = |name, field: Field, all: Vec<(String, String)>, chosen: String| {
        let set = move |value: String| {
            page.pick(|link| {
                drop(link.fields.set(field.clone(), Some(value).filter(|one| !one.is_empty())))
            })
        };
        select(name, all, &chosen, Box::new(set))
    };
    let levels = (0..=HIGHEST_LEVEL).map(|level| (level.to_string(), format!("-O{level}")));
    let fusing = [("", "FMA by flags"), ("1", "FMA always"), ("0", "FMA never")]
        .map(|(value, label)| (value.into(), label.into()));
    let fma = module.options.fma.map(|always| u8::from(always).to_string());
    let switch = |Switch { field, label, help, .. }| {
        let is_on = page.place.read_untracked().link.fields.is_on(field.clone());
        checkbox(
            label,
            is_on,
            Some(help),
            Some(Box::new(move |is_on| page.pick(|link| link.fields.switch(field.clone(), is_on)))),
        )
    };
    let short =
        "Pointers into shared, constant and local memory have 32 bits: `--nvptx-short-ptr`.";
    let mut all = vec![
        menu(
            "Optimisation level",
            Field::OptLevel,
            levels.collect(),
            module.options.opt_level.to_string(),
        ),
        menu("FMA contraction", Field::Fma, fusing.into(), fma.unwrap_or_default()),
        checkbox(
            "short pointers",
            module.short_ptr,
            Some(short),
            Some(Box::new(move |is_on| page.pick(|link| link.short_ptr = is_on))),
        ),
    ];
    all.extend(SWITCHES.map(switch));
    group("switches", all)
}

fn export_lit(bench: Bench, unexported: RwSignal<Option<Unexported>>) {
    let module = bench.module.get_untracked();
    bench.desk.tasks.spawn(async move {
        unexported.set(match bench.page.server.post("api/lit", &*module).await {
            Ok(LowerResponse { ptx: Some(test), .. }) => {
                files::save("test.ll", &test);
                None
            }
            Ok(LowerResponse { diagnostics, .. }) => Some(Unexported::Refused(diagnostics)),
            Err(hindrance) => Some(Unexported::Hindered(hindrance)),
        });
    });
}

pub fn lowering(bench: Bench) -> AnyView {
    let Bench { page, desk, module, open_panes, .. } = bench;
    let chips = move || {
        let chip = |((language, _, title), is_open)| {
            button(title).chip(is_open).on(move || page.pick(|link| panes::toggle(link, language)))
        };
        let all = PANES.into_iter().zip(open_panes.get());
        let offered = all.filter(|((language, ..), _)| *language != Language::Ir || bench.is_ir());
        group("picker", offered.map(chip).collect())
    };
    let unexported = RwSignal::new(None);
    Effect::new(move || {
        module.track();
        unexported.set(None);
    });
    let export = move || export_lit(bench, unexported);
    let about_export = move || {
        Some(match unexported.get()? {
            Unexported::Hindered(hindrance) => obstacle(
                page.server,
                &hindrance,
                "A lit test",
                module.read().llvm,
                Box::new(export),
            ),
            Unexported::Refused(diagnostics) => {
                refusal("A lit test needs a module that lowers", &diagnostics)
            }
        })
    };
    let pin = move || page.pick(|link| link.pin_baseline(&desk.content.read_untracked().ir));
    let tools = views![
        live(move || (!bench.is_ptx.get()).then(chips)),
        view! { <span id="lowered-by" class="label">{live(move || bench.with_shown(|shown| format!("by {}", shown.tool())))}</span> },
        button("Compare").quiet().help("Pins this module and these settings. Whatever you change next is compared with them.").on(pin),
        live(move || desk.is_cuda.get().then(|| newer_sms(page))),
        live(move || bench.is_ir().then(|| button("Export lit test").quiet().on(export))),
    ];
    let said = region(
        "lowering-status",
        views![bench.compiler.status(), live(move || status(bench)), live(about_export)],
    );
    let options = move || bench.is_ir().then(|| options(bench));
    panel("lowering", "Real lowering", tools, views![live(options), said])
}
