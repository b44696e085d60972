//! A button in the header that opens a guest view in a popover.

use crate::{
    state::Page,
    widgets::{guest, live},
};
use leptos::prelude::*;

/// `name` is the guest's folder, and the popover's id.
pub fn dialog(page: Page, name: &'static str, label: &'static str) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let toggled = move |_| {
        let popover = crate::dom::by_id(name);
        is_open.set(popover.is_some_and(|popover| popover.matches(":popover-open") == Ok(true)));
    };
    view! {
        <button popovertarget=name>{label}</button>
        <div id=name class="dialog" popover="auto" role="dialog" aria-label=label on:toggle=toggled>
            {live(move || is_open.get().then(|| untrack(|| guest(page, name))))}
        </div>
    }
}
