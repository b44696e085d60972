//! The few things that views ask of the document itself.

use gloo::timers::callback::Timeout;
use leptos::prelude::{document, request_animation_frame, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Storage};

pub fn by_id(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

pub fn focus(id: &str) {
    if let Some(element) = by_id(id) {
        element.focus().ok();
    }
}

/// Scrolls no further than it takes.
pub fn reveal(id: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// The nearest element at or above the event's target that has `attribute`.
pub fn closest_with(event: &Event, attribute: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(&format!("[{attribute}]")).ok()?
}

/// For a list with one listener: the value of `attribute` on the item that the event is about.
pub fn delegated(event: &Event, attribute: &str) -> Option<String> {
    closest_with(event, attribute)?.get_attribute(attribute)
}

pub fn after_paint(work: impl FnOnce() + 'static) {
    request_animation_frame(|| drop(Timeout::new(0, work).forget()));
}

/// The value of an ARIA state, which is a word and not the attribute's presence.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// A browser may forbid it.
pub fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Where this build of the page has the file at `path`.
pub fn file(path: &str) -> String {
    let folder = document().query_selector("meta[name=files]").ok().flatten();
    folder.and_then(|meta| meta.get_attribute("content")).unwrap_or_default() + path
}

/// The page came from a file host, not from `ptx-explorer serve`.
pub fn is_static() -> bool {
    file("").is_empty()
}
