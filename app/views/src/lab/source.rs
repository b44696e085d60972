//! The editor's panel, which holds LLVM IR, PTX or CUDA C++.

use super::debugger::counts_switch;
use crate::desk::{self, Desk};
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{button, label, live},
};
use ptx_explorer_protocol::link::View;
use ptx_explorer_ptx::Header;
use ptx_explorer_work::Change;

fn reset_button(desk: Desk) -> AnyView {
    let is_edited = **desk.content.read() != desk.slot.get().original();
    let reset = button("Reset")
        .quiet()
        .help("Back to the kernel and the launch as they came. Undo brings yours back.");
    reset.enabled(is_edited).on(move || {
        desk.edit(Change::Reset);
        desk.editor.focus();
    })
}

fn to_workbench(desk: Desk) -> AnyView {
    button("Workbench")
        .named("Open in Workbench")
        .help("Opens this kernel and its launch in the Workbench.")
        .quiet()
        .on(move || {
            let content = untrack(|| desk.document(|open| open.content.clone()));
            desk.page.open_module(View::Workbench, content.ir, content.launch);
        })
}

/// What PTX says of its own target. It stands in for the page's choice, which the style sheet hides.
fn own_target(desk: Desk) -> Option<AnyView> {
    let Header { version, target } = Header::parse(&desk.content.read().ir);
    Some(label(&format!("{} for {}", version?, target?)))
}

pub fn source(desk: Desk) -> AnyView {
    let is_ptx = desk.is_ptx;
    let tools = views![
        live(move || is_ptx.get().then(|| own_target(desk))),
        counts_switch(desk),
        desk::kept_texts(desk),
        desk::undo_buttons(desk),
        desk::file_buttons(desk, "kernel"),
        to_workbench(desk),
        live(move || reset_button(desk))
    ];
    desk::source_panel(desk, "kernel", is_ptx, tools)
}
