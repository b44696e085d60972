//! The strip of releases, which shows those that have the open name.

use crate::{
    state::{Fetched, Page},
    widgets::{Chip, chip, live},
};
use leptos::prelude::*;

#[component]
pub fn Releases(page: Page) -> impl IntoView {
    let strip = move || match &*page.library.names.read() {
        Fetched::NotYet => ().into_any(),
        Fetched::Failed(message) => view! {
            <span class="problem">{message.clone()}</span>
            <button on:click=move |_| page.library.fetch_names()>"Retry"</button>
        }
        .into_any(),
        Fetched::Ready(names) => {
            let having = names.get(&*page.name.read());
            let current = page.loaded.get().release.major();
            let chips = page.library.shipped.iter().map(|shipped| {
                let llvm = shipped.llvm;
                let has = having.is_some_and(|having| having.contains(&llvm));
                let caveat = (!has).then(|| format!("LLVM {llvm} does not have this name."));
                let option = Chip { label: llvm.to_string(), chosen: llvm == current, caveat };
                chip(option, move || page.pick_release(llvm, None))
            });
            view! { <span class="label">"LLVM"</span>{chips.collect_view()} }.into_any()
        }
    };
    view! { <div class="releases" role="group" aria-label="Releases with this name">{live(strip)}</div> }
}
