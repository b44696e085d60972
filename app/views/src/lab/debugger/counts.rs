//! What each line's accesses cost: beside the line, and in a list.

use super::session::Session;
use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::widgets::{
    button, cell, checkbox, group, label, live, panel, paragraph, prose, table,
};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_sim::remarks::{CAVEAT, Remark, remarks};

const LISTED_REMARKS: usize = 200;

/// As the link says, or else as the lesson does.
fn are_shown(desk: Desk) -> bool {
    match desk.page.place.read().link.fields.get(Field::Counts) {
        Some(value) => value == "1",
        None => desk.slot.get().lesson().is_some_and(|lesson| lesson.counts),
    }
}

pub fn counts_switch(desk: Desk) -> AnyView {
    let set = move |is_on| {
        let value = if is_on { "1" } else { "0" };
        desk.page.type_in(|link| drop(link.fields.set(Field::Counts, Some(value.into()))));
    };
    let help =
        "Shows each line's bank conflicts, and the sectors of global memory that it touches.";
    live(move || checkbox("Counts", are_shown(desk), Some(help), Some(Box::new(set)))).into_any()
}

/// Those that waste something come first.
fn list(desk: Desk, remarks: &[Remark]) -> AnyView {
    if remarks.is_empty() {
        return paragraph("empty", "No access to shared or global memory was counted.");
    }
    let row = |Remark { line, summary, detail, .. }: &Remark| {
        let (line, go) = (*line, button(line.to_string()).link().named(format!("Line {line}")));
        vec![
            cell("", go.on(move || desk.editor.go_to(line, 1))),
            cell("", group("", vec![prose(summary), label(detail)])),
        ]
    };
    let of = |is_wasteful| remarks.iter().filter(move |one| one.is_wasteful == is_wasteful);
    let rows = of(true).chain(of(false)).take(LISTED_REMARKS).map(row);
    table("Counts", &["line", "accesses"], rows.collect())
}

pub fn counts(session: Session) -> AnyView {
    let desk = session.desk;
    let shown = Memo::new(move |_| {
        let moment = session.moment.get().filter(|_| session.has_run.get() && are_shown(desk))?;
        Some(remarks(&moment.trace.result.counts))
    });
    Effect::new(move || {
        desk.opened.track();
        if session.is_current.get() {
            desk.editor.remark(shown.read().as_deref().unwrap_or_default());
        }
    });
    let body = move || {
        let remarks = shown.read();
        let body = vec![paragraph("readout", CAVEAT), list(desk, remarks.as_ref()?)];
        Some(panel("counts", "Counts", Vec::new(), body))
    };
    live(body).into_any()
}
