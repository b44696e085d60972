//! What each line's accesses cost: beside the line, and in a list.

use super::panes::Panes;
use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::widgets::{
    cell, checkbox, group, label, live, panel, paragraph, prose, table,
};
use ptx_explorer_present::debugger::{origins::Text, position::Grain};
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
fn list(panes: Panes, remarks: &[Remark]) -> AnyView {
    let origins = panes.session.origins.get();
    if remarks.is_empty() {
        return paragraph("empty", "No access to shared or global memory was counted.");
    }
    let row = |Remark { line, summary, detail, .. }: &Remark| {
        vec![
            cell("", panes.line_button(&origins, origins.spot(*line))),
            cell("", group("", vec![prose(summary), label(detail)])),
        ]
    };
    let of = |is_wasteful| remarks.iter().filter(move |one| one.is_wasteful == is_wasteful);
    let rows = of(true).chain(of(false)).take(LISTED_REMARKS).map(row);
    table("Counts", &["line", "accesses"], rows.collect())
}

pub fn counts(panes: Panes) -> AnyView {
    let session = panes.session;
    // For each instruction, and for each line of source.
    let shown = Memo::new(move |_| {
        let moment =
            session.moment.get().filter(|_| session.has_run.get() && are_shown(session.desk))?;
        Some((remarks(&moment.trace.result.counts), remarks(&moment.origins.counts)))
    });
    Effect::new(move || {
        session.desk.opened.track();
        if !session.is_current.get() {
            return;
        }
        let (origins, (by_instruction, by_line)) =
            (session.origins.get(), shown.get().unwrap_or_default());
        for (editor, text) in panes.all() {
            let placed = |remark: &Remark| {
                let mut spot = origins.spot(remark.line);
                spot.frames.truncate(1);
                Some(Remark { line: origins.position(&text, &spot)?.0, ..remark.clone() })
            };
            let remarks = if text == Text::Module { &by_instruction } else { &by_line };
            editor.remark(&remarks.iter().filter_map(placed).collect::<Vec<_>>());
        }
    });
    let body = move || {
        let (by_instruction, by_line) = shown.get()?;
        let remarks = if session.grain.get() == Grain::Line { by_line } else { by_instruction };
        Some(panel(
            "counts",
            "Counts",
            Vec::new(),
            vec![paragraph("readout", CAVEAT), list(panes, &remarks)],
        ))
    };
    live(body).into_any()
}
