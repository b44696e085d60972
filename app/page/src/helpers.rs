//! What serves every view, and can wait until the first is painted.

use crate::tooltip::tooltip;
use gloo::events::EventListenerPhase;
use leptos::{ev, prelude::*, task::spawn_local};
use ptx_explorer_kit::{dom, files, state::Page};

/// A link inside the page is the user's own step, which keeps the target and the operands.
fn follow_links(page: Page) {
    window_event_listener(ev::click, move |event| {
        let is_plain =
            !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key());
        if let Some(fragment) =
            dom::link_under(&event).filter(|to| is_plain && to.starts_with("#v="))
        {
            event.prevent_default();
            page.follow(&fragment);
        }
    });
}

pub fn helpers(page: Page) -> AnyView {
    follow_links(page);
    let import = move |files| spawn_local(page.import(files));
    StoredValue::new_local(files::accept_drops(&window(), EventListenerPhase::Bubble, import));
    page.library.fetch_names();
    spawn_local(page.server.check());
    tooltip(page)
}
