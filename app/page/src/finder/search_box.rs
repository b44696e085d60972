//! The search box with its keys, and the filter by target.

use super::{
    results::option_id,
    search::{BATCH, Search},
};
use crate::{
    dom::{self, aria},
    widgets::live,
};
use leptos::{ev::KeyboardEvent, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

const ID: &str = "search";

/// How far Page Up and Page Down go.
const PAGE: isize = 8;

pub fn focus_search() {
    dom::focus(ID);
    if let Some(field) = dom::by_id(ID).and_then(|field| field.dyn_into::<HtmlInputElement>().ok())
    {
        field.select();
    }
}

fn step(search: Search, by: isize) {
    let last = untrack(|| search.count()).saturating_sub(1);
    let active = search.active.get_untracked().saturating_add_signed(by).min(last);
    search.open.set(true);
    search.active.set(active);
    search.limit.update(|limit| *limit = (active + BATCH / 2).max(*limit));
    request_animation_frame(move || dom::reveal(&option_id(active)));
}

fn on_key(search: Search, event: &KeyboardEvent) {
    match event.key().as_str() {
        _ if event.is_composing() || event.ctrl_key() || event.meta_key() => return,
        "ArrowDown" => step(search, 1),
        "ArrowUp" => step(search, -1),
        "PageDown" => step(search, PAGE),
        "PageUp" => step(search, -PAGE),
        "Enter" => search.open_result(search.active.get_untracked()),
        "Escape" if search.query.read_untracked().is_empty() => {
            search.open.set(false);
            dom::focus("view");
        }
        "Escape" => search.page.type_in(|link| link.query.clear()),
        _ => return,
    }
    event.prevent_default();
}

#[component]
pub fn SearchBox(search: Search) -> impl IntoView {
    let Search { page, open, .. } = search;
    let on_input = move |event| {
        if !open.get_untracked() {
            open.set(true);
        }
        page.type_in(|link| link.query = event_target_value(&event));
    };
    let filter = move |event| page.pick(|link| link.only_working = event_target_checked(&event));
    view! {
        <div class="search" role="search">
            <input
                id=ID
                type="text"
                role="combobox"
                aria-label="Search"
                aria-keyshortcuts="/"
                aria-controls="results"
                aria-expanded=move || aria(search.count() > 0)
                aria-activedescendant=move || {
                    let active = search.active.get();
                    (active < search.count()).then(|| option_id(active))
                }
                placeholder="Name, PTX, CUDA name or error"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="go"
                prop:value=search.query
                on:input=on_input
                on:keydown=move |event| on_key(search, &event)
            />
            <kbd aria-hidden="true">"/"</kbd>
            <button
                class="browse"
                aria-expanded=move || aria(open.get())
                on:click=move |_| open.update(|open| *open = !*open)
            >
                "Browse"
            </button>
        </div>
        <button class="skip" on:click=|_| dom::focus("view")>"Skip to the intrinsic"</button>
        <div class="filters">
            <label>
                <input type="checkbox" prop:checked=search.only_working on:change=filter />
                "Works on my target"
            </label>
            <span id="count" role="status">{live(move || format!("{} found", search.count()))}</span>
        </div>
    }
}
