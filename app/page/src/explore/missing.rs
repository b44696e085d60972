//! For a name that the release lacks: where it does exist, and what to write here instead.

use crate::{
    finder,
    state::{Fetched, Page},
    widgets::{Report, live},
};
use leptos::prelude::*;
use ptx_explorer_measured::is_construct;

#[component]
pub fn Missing(page: Page) -> impl IntoView {
    let llvm = move || page.loaded.get().release.id;
    let search = move |_| {
        page.pick(|link| link.query = link.name.clone().unwrap_or_default());
        finder::focus_search();
    };
    let elsewhere = move || {
        let Fetched::Ready(names) = &*page.library.names.read() else { return None };
        let there = names.nearest(&page.name.read(), llvm())?;
        Some(view! {
            <button class="primary" on:click=move |_| page.pick_release(there, None)>
                {format!("Open in LLVM {there}")}
            </button>
        })
    };
    let title = move || match is_construct(&page.name.read()) {
        true => format!("This was not surveyed on LLVM {}", llvm()),
        false => format!("LLVM {} has no intrinsic of this name", llvm()),
    };
    // An open history says all of it already.
    let is_told = Memo::new(move |_| page.place.read().link.history);
    let advice = move || (!is_told.get()).then(|| untrack(|| Report::new(page).view()));
    view! {
        <section id="missing">
            <div class="callout warn">
                <h2>{live(title)}</h2>
                <div>
                    {live(elsewhere)}
                    <button on:click=search>"Search for similar names"</button>
                </div>
            </div>
            {live(advice)}
            {super::asm::as_inline_asm(page)}
        </section>
    }
}
