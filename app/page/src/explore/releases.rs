//! The strip of releases, with what each did to the open name, and the way to its history.

use crate::{
    dom::aria,
    state::{Fetched, Page},
    widgets::live,
};
use leptos::prelude::*;
use ptx_explorer_catalog::name_index::State;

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
            let current = page.loaded.get().release.id;
            let chip = |(llvm, state)| {
                let (class, verb) = match state {
                    State::Absent => ("chip lesser", "does not have"),
                    State::Added => ("chip added", "added"),
                    State::Present => ("chip", "has"),
                    State::Changed => ("chip changed", "changed"),
                    State::Removed => ("chip lesser removed", "removed"),
                };
                view! {
                    <button
                        class=class
                        aria-pressed=aria(llvm == current)
                        aria-description=format!("LLVM {llvm} {verb} this name.")
                        on:click=move |_| page.pick_release(llvm, None)
                    >
                        {format!("{llvm}")}
                    </button>
                }
            };
            let chips = names.states(&page.name.read()).map(chip).collect_view();
            view! { <span class="label">"LLVM"</span>{chips} }.into_any()
        }
    };
    let is_open = Memo::new(move |_| page.place.read().link.history);
    let toggle =
        move |_| page.pick(|link| (link.history, link.from, link.to) = (!link.history, None, None));
    view! {
        <div class="releases">
            <span role="group" aria-label="Releases with this name">{live(strip)}</span>
            <button aria-expanded=move || aria(is_open.get()) on:click=toggle>"History"</button>
        </div>
    }
}
