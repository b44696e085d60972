//! The search box with its keys, and the filter by target.

use super::{
    scrolling::row_id,
    search::{BATCH, Search},
};
use leptos::{
    ev::{self, KeyboardEvent},
    prelude::*,
};
use ptx_explorer_kit::{
    dom::{self, aria},
    widgets::live,
};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

const ID: &str = "search";

/// How far Page Up and Page Down go.
const PAGE: isize = 8;

fn focus_search() {
    dom::focus(ID);
    if let Some(field) = dom::by_id(ID).and_then(|field| field.dyn_into::<HtmlInputElement>().ok())
    {
        field.select();
    }
}

fn step(search: Search, by: isize) {
    let last = search.rows.read_untracked().len().saturating_sub(1);
    let active = search.active.get_untracked().saturating_add_signed(by).min(last);
    search.open.maybe_update(|is_open| !std::mem::replace(is_open, true));
    search.active.set(active);
    search
        .drawn
        .update(|drawn| *drawn = drawn.start.min(active)..drawn.end.max(active + BATCH / 2));
    dom::after_update(move || dom::reveal(&row_id(active)));
}

fn is_at_the_end(event: &KeyboardEvent) -> bool {
    let field: HtmlInputElement = event_target(event);
    field.selection_start() == Ok(Some(field.value().encode_utf16().count() as u32))
}

fn on_key(search: Search, event: &KeyboardEvent) {
    match event.key().as_str() {
        _ if event.is_composing() || event.ctrl_key() || event.meta_key() => return,
        "ArrowDown" => step(search, 1),
        "ArrowUp" => step(search, -1),
        "PageDown" => step(search, PAGE),
        "PageUp" => step(search, -PAGE),
        "ArrowRight" if is_at_the_end(event) && search.flip_fold(search.active.get_untracked()) => {
        }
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

pub fn search_box(search: Search) -> AnyView {
    let Search { page, open, .. } = search;
    window_event_listener(ev::keydown, |event| {
        if event.key() == "/" && !dom::is_typing(&event) && !event.ctrl_key() && !event.meta_key() {
            event.prevent_default();
            focus_search();
        }
    });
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
                    (active < search.rows.read().len()).then(|| row_id(active))
                }
                placeholder="Name, PTX, CUDA or error"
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
    .into_any()
}
