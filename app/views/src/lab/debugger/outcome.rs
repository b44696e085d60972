//! How a run ended and why, beside the editor and in it.

use super::panes::Panes;
use crate::editor::{Light, Mark};
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{button, group, label, live, paragraph, region, titled},
};
use ptx_explorer_launch::{Place, RunDiagnostic, RunResult};
use ptx_explorer_present::{
    counted,
    debugger::{
        ending,
        origins::{Origins, Spot, Text, quote},
    },
};
use ptx_explorer_source::Severity;

/// Where a finding is. One that has no places has at most a line.
fn spots<'a>(origins: &Origins, finding: &'a RunDiagnostic) -> Vec<(Spot, Option<&'a Place>)> {
    let places = &finding.detail.places;
    let own = finding.line.filter(|_| places.is_empty());
    let own = own.map(|line| Spot { column: finding.column.unwrap_or(1), ..origins.spot(line) });
    places
        .iter()
        .map(|place| (place.into(), Some(place)))
        .chain(own.map(|own| (own, None)))
        .collect()
}

fn link(panes: Panes, text: String, spot: Spot, place: Option<Place>) -> Vec<AnyView> {
    let sources = panes.session.sources.read();
    let quoted = spot.frames.first().and_then(|frame| {
        quote(&sources.iter().find(|(file, _)| *file == frame.file)?.1, frame.line)
    });
    let go = move || match &place {
        Some(place) => panes.visit(place, &spot),
        None => panes.go_to(&spot),
    };
    views![
        button(text).link().on(go),
        quoted.map(|line| view! { <code class="quote">{line}</code> })
    ]
}

fn finding(panes: Panes, origins: &Origins, diagnostic: &RunDiagnostic) -> AnyView {
    let RunDiagnostic { severity, message, help, detail, .. } = diagnostic;
    let kind =
        if *severity == Severity::Error { String::new() } else { format!("{}: ", severity.name()) };
    let mut places = Vec::new();
    for (spot, place) in spots(origins, diagnostic) {
        let label = place.map(|place| format!(": {}", place.caption())).unwrap_or_default();
        places.extend(link(panes, origins.full_name(&spot) + &label, spot.clone(), place.cloned()));
        for call in spot.callers() {
            let text = format!("called from {}", origins.name(&call));
            places.push(group("caller", link(panes, text, call, place.cloned())));
        }
    }
    group(
        "finding",
        views![
            paragraph("", &(kind + message)),
            group("places", places),
            detail.repeats_in_words().map(|text| paragraph("help", &text)),
            help.as_ref().map(|help| paragraph("help", help))
        ],
    )
}

fn verdict(panes: Panes, result: &RunResult) -> AnyView {
    let origins = panes.session.origins.get();
    let ((title, tone), mut findings) =
        (ending(result), result.diagnostics.iter().map(|one| finding(panes, &origins, one)));
    let (first, rest) = (findings.next(), findings.collect::<Vec<_>>());
    let more = counted(rest.len() as u64, "more finding");
    let more =
        (!rest.is_empty()).then(|| view! { <details><summary>{more}</summary>{rest}</details> });
    titled(
        tone,
        title,
        views![
            result.steps.map(|steps| label(&format!(" after {}", counted(steps, "step")))),
            first,
            result.matches().map(|sentence| paragraph("", &sentence)).collect::<Vec<_>>(),
            more
        ],
    )
}

fn marks(origins: &Origins, text: &Text, result: &RunResult) -> Vec<Mark> {
    let mut marks = Vec::new();
    for finding in &result.diagnostics {
        for (spot, place) in spots(origins, finding) {
            let label = place.map(Place::caption);
            marks.extend(origins.position(text, &spot).map(|start| Mark {
                start,
                end: None,
                severity: finding.severity,
                paragraphs: label.into_iter().chain([finding.message.clone()]).collect(),
                actions: Vec::new(),
            }));
        }
    }
    marks
}

pub fn outcome(panes: Panes) -> AnyView {
    let session = panes.session;
    let compiler = session.module.compiler;
    let result = Memo::new(move |_| Some(session.moment.read().as_ref()?.trace.result.clone()));
    Effect::new(move || {
        session.desk.opened.track();
        if !session.is_current.get() {
            return;
        }
        let (origins, compilation) = (session.origins.get(), compiler.current.get());
        for (editor, text) in panes.all() {
            let of_run = result.read().as_ref().map(|result| marks(&origins, &text, result));
            let mut marks = of_run.unwrap_or_default();
            if text == panes.edited() {
                let diagnostics = compilation.iter().flat_map(|one| &one.diagnostics);
                marks.extend(diagnostics.filter(|one| one.line.is_some()).map(Mark::from));
            }
            let errors = marks.iter().filter(|mark| mark.severity == Severity::Error);
            editor.light(Light::Bad, &errors.map(|mark| mark.start.0).collect::<Vec<_>>());
            editor.mark(&marks);
        }
    });
    let ran = live(move || result.read().as_ref().map(|result| verdict(panes, result)));
    region("outcome", views![compiler.errors(), ran])
}
