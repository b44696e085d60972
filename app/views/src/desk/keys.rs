//! Undo and redo, wherever the focus is.

use super::state::Desk;
use leptos::{ev, prelude::*};
use ptx_explorer_kit::{
    dom,
    widgets::{button, group, live},
};

/// A text field that is no part of the document keeps the browser's own undo. One that is stands
/// inside an element with this attribute.
const OF_THE_DOCUMENT: &str = "data-document";

pub fn listen(desk: Desk) {
    let keys = window_event_listener(ev::keydown, move |event| {
        let is_back = match event.key().to_lowercase().as_str() {
            _ if !(event.ctrl_key() || event.meta_key()) || event.alt_key() => return,
            "z" => !event.shift_key(),
            "y" if event.ctrl_key() => false,
            _ => return,
        };
        let is_ours =
            !dom::is_typing(&event) || dom::closest_with(&event, OF_THE_DOCUMENT).is_some();
        if is_ours && !event.default_prevented() && !desk.page.link().is_designer() {
            event.prevent_default();
            desk.travel(is_back);
        }
    });
    on_cleanup(|| keys.remove());
}

pub fn undo_buttons(desk: Desk) -> AnyView {
    let can =
        Memo::new(move |_| desk.document(|document| (document.can_undo(), document.can_redo())));
    let arrow = move |label, name, is_possible, back| {
        button(label)
            .quiet()
            .named(name)
            .help(name)
            .enabled(is_possible)
            .on(move || desk.travel(back))
    };
    live(move || {
        group(
            "pair",
            vec![arrow("↶", "Undo", can.get().0, true), arrow("↷", "Redo", can.get().1, false)],
        )
    })
    .into_any()
}
