//! How a run ended and why, beside the editor and in it.

use super::session::Session;
use crate::editor::{Light, Mark};
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{button, group, label, live, paragraph, region, titled},
};
use ptx_explorer_launch::{Place, RunDiagnostic, RunResult};
use ptx_explorer_present::{counted, debugger::ending};
use ptx_explorer_source::Severity;

fn finding(session: Session, diagnostic: &RunDiagnostic) -> AnyView {
    let RunDiagnostic { severity, line, column, ref message, ref help, ref detail, .. } =
        *diagnostic;
    let kind =
        if severity == Severity::Error { String::new() } else { format!("{}: ", severity.name()) };
    let place = |place: Place| {
        button(format!("line {}: {}", place.line, place.label))
            .link()
            .on(move || session.visit(&place))
    };
    let own = line.filter(|_| detail.places.is_empty());
    let own = own.map(|line| {
        button(format!("line {line}"))
            .link()
            .on(move || session.desk.editor.go_to(line, column.unwrap_or(1)))
    });
    let places = detail.places.iter().cloned().map(place).chain(own).collect();
    group(
        "finding",
        views![
            paragraph("", &(kind + message)),
            group("places", places),
            help.as_ref().map(|help| paragraph("help", help))
        ],
    )
}

fn verdict(session: Session, result: &RunResult) -> AnyView {
    let ((title, tone), mut findings) =
        (ending(result), result.diagnostics.iter().map(|one| finding(session, one)));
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

fn marks(result: &RunResult) -> Vec<Mark> {
    let of = |RunDiagnostic { severity, line, column, message, detail, .. }: &RunDiagnostic| {
        let mark = |start, label: Option<&String>| {
            let paragraphs = label.into_iter().chain([message]).cloned().collect();
            Mark { start, end: None, severity: *severity, paragraphs, actions: Vec::new() }
        };
        let own = line
            .filter(|_| detail.places.is_empty())
            .map(|line| mark((line, column.unwrap_or(1)), None));
        detail
            .places
            .iter()
            .map(|place| mark((place.line, place.column), Some(&place.label)))
            .chain(own)
            .collect::<Vec<_>>()
    };
    result.diagnostics.iter().flat_map(of).collect()
}

pub fn outcome(session: Session) -> AnyView {
    let desk = session.desk;
    let result = Memo::new(move |_| Some(session.moment.read().as_ref()?.trace.result.clone()));
    Effect::new(move || {
        desk.opened.track();
        if session.is_current.get() {
            let marks = result.read().as_ref().map(marks).unwrap_or_default();
            let errors = marks.iter().filter(|mark| mark.severity == Severity::Error);
            desk.editor.light(Light::Bad, &errors.map(|mark| mark.start.0).collect::<Vec<_>>());
            desk.editor.mark(&marks);
        }
    });
    region(
        "outcome",
        views![live(move || result.read().as_ref().map(|result| verdict(session, result)))],
    )
}
