//! For a name that the release lacks: where it does exist.

use crate::{
    finder,
    state::{Fetched, Page},
    widgets::live,
};
use leptos::prelude::*;
use ptx_explorer_core::browse::{nearest_release, releases_in_words};

#[component]
pub fn Missing(page: Page) -> impl IntoView {
    let llvm = move || page.loaded.get().release.major();
    let search = move |_| {
        page.pick(|link| link.query = link.name.clone().unwrap_or_default());
        finder::focus_search();
    };
    let elsewhere = move || {
        let Fetched::Ready(names) = &*page.library.names.read() else { return None };
        let having = names.get(&*page.name.read()).map_or(&[][..], Vec::as_slice);
        Some(match nearest_release(having, llvm()) {
            None => view! { <p>"No other release has it either."</p> }.into_any(),
            Some(there) => view! {
                <p>{format!("It is in LLVM {}.", releases_in_words(having))}</p>
                <button class="primary" on:click=move |_| page.pick_release(there, None)>
                    {format!("Open in LLVM {there}")}
                </button>
            }
            .into_any(),
        })
    };
    view! {
        <section id="missing" class="callout warn">
            <h2>{live(move || format!("LLVM {} has no intrinsic of this name", llvm()))}</h2>
            {live(elsewhere)}
            <button on:click=search>"Search for similar names"</button>
        </section>
    }
}
