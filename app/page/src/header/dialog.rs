//! A button in the header that opens a view in a popover.

use crate::parts::View;
use leptos::prelude::*;
use ptx_explorer_kit::{dom, state::Page, widgets::live};

pub fn dialog(page: Page, id: &'static str, label: &'static str, content: View) -> AnyView {
    let is_open = RwSignal::new(false);
    let toggled = move |_| {
        is_open
            .set(dom::by_id(id).is_some_and(|popover| popover.matches(":popover-open") == Ok(true)))
    };
    view! {
        <button popovertarget=id>{label}</button>
        <div id=id class="dialog" popover="auto" role="dialog" aria-label=label on:toggle=toggled>
            {live(move || is_open.get().then(|| untrack(|| content(page))))}
        </div>
    }
    .into_any()
}
