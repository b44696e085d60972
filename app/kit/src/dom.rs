//! The few things that views ask of the document itself.

use gloo::{events::EventListener, timers::callback::Timeout};
use leptos::prelude::{document, request_animation_frame, window};
use std::{cell::Cell, future::poll_fn, pin::Pin, rc::Rc, task::Poll};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition, Storage};

/// Work that will end, on the page's one thread.
pub type Pending<T> = Pin<Box<dyn Future<Output = T>>>;

pub fn by_id(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id)?.dyn_into().ok()
}

pub fn focus(id: &str) {
    if let Some(element) = by_id(id) {
        element.focus().ok();
    }
}

pub fn first(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// On a touch screen, to focus a text field is to cover half the page with a keyboard.
pub fn is_touch_screen() -> bool {
    window()
        .match_media("(pointer: coarse)")
        .is_ok_and(|query| query.is_some_and(|query| query.matches()))
}

/// Whether a key goes into a text: of a field, a text area or an editor, in a shadow root too.
pub fn is_typing(event: &Event) -> bool {
    const TEXTS: &str = "textarea, [contenteditable], input:not([type=checkbox], [type=range])";
    let target = event.composed_path().get(0).dyn_into::<Element>();
    target.is_ok_and(|target| target.matches(TEXTS) == Ok(true))
}

/// Waits for one of two events, and gives its position.
pub async fn first_of(target: &Element, names: [&'static str; 2]) -> usize {
    let (fired, mut listeners) = (Rc::new(Cell::new(None)), Vec::new());
    poll_fn(|cx| {
        listeners.clear();
        for (at, name) in names.into_iter().enumerate() {
            let (fired, waker) = (fired.clone(), cx.waker().clone());
            listeners.push(EventListener::new(target, name, move |_| {
                fired.set(Some(at));
                waker.wake_by_ref();
            }));
        }
        fired.get().map_or(Poll::Pending, Poll::Ready)
    })
    .await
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

/// Where the link that the event is about leads, in a shadow root too.
pub fn link_under(event: &Event) -> Option<String> {
    let target = event.composed_path().get(0).dyn_into::<Element>().ok()?;
    target.closest("[href]").ok()??.get_attribute("href")
}

/// For a list with one listener: the value of `attribute` on the item that the event is about.
pub fn delegated(event: &Event, attribute: &str) -> Option<String> {
    closest_with(event, attribute)?.get_attribute(attribute)
}

/// Of the open view, whether that scrolls by itself or with the page.
pub fn scroll_to_top() {
    by_id("view").inspect(|view| view.set_scroll_top(0));
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Likewise, down by so many pixels.
pub fn scroll_by(pixels: f64) {
    by_id("view").inspect(|view| view.scroll_by_with_x_and_y(0.0, pixels));
    window().scroll_by_with_x_and_y(0.0, pixels);
}

/// When the document has followed the signals, and before it is painted.
pub fn after_update(work: impl FnOnce() + 'static) {
    let work: Box<dyn FnOnce()> = Box::new(work);
    request_animation_frame(work);
}

pub async fn next_paint() {
    let (painted, wait) = futures::channel::oneshot::channel();
    after_paint(move || _ = painted.send(()));
    wait.await.ok();
}

pub fn after_paint(work: impl FnOnce() + 'static) {
    let work: Box<dyn FnOnce()> = Box::new(work);
    after_update(|| drop(Timeout::new(0, work).forget()));
}

/// The value of an ARIA state, which is a word and not the attribute's presence.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// A browser may forbid it.
pub fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Likewise. It is forgotten with the tab.
pub fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?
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
