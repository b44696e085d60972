//! The strip of releases, with what each did to the open name, and the way to its history.

use leptos::prelude::*;
use ptx_explorer_catalog::name_index::State;
use ptx_explorer_kit::{
    state::{Fetched, Page},
    views,
    widgets::{button, label, live, paragraph},
};

pub fn releases(page: Page) -> AnyView {
    let strip = move || match &*page.library.names.read() {
        Fetched::NotYet => ().into_any(),
        Fetched::Failed(message) => vec![
            paragraph("problem", message),
            button("Retry").on(move || page.library.fetch_names()),
        ]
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
                let chip = button(format!("{llvm}")).chip(llvm == current).class(class);
                chip.help(format!("LLVM {llvm} {verb} this name."))
                    .on(move || page.pick_release(llvm, None))
            };
            let chips = names.states(&page.name.read()).map(chip).collect_view();
            views![label("LLVM"), chips].into_any()
        }
    };
    let is_open = page.watch(|link| link.history);
    let toggle =
        move || page.pick(|link| (link.history, link.from, link.to) = (!link.history, None, None));
    view! {
        <span role="group" aria-label="Releases with this name">{live(strip)}</span>
        {live(move || button("History").expanded(is_open.get()).on(toggle))}
    }
    .into_any()
}
