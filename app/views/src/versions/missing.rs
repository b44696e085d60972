//! For a name that the release lacks: where it does exist, and what to write here instead.

use super::report::Report;
use leptos::prelude::*;
use ptx_explorer_kit::{
    dom,
    state::{Fetched, Page},
    views,
    widgets::{button, group, live, titled},
};
use ptx_explorer_measured::is_construct;
use ptx_explorer_present::Tone;

fn callout(page: Page) -> AnyView {
    let (llvm, name) = (page.loaded.get().release.id, page.name.get());
    let search = move || {
        page.pick(|link| link.query = link.name.clone().unwrap_or_default());
        dom::focus("search");
    };
    let there = if let Fetched::Ready(names) = &*page.library.names.read() {
        names.nearest(&name, llvm)
    } else {
        None
    };
    let open = there.map(|there| {
        button(format!("Open in LLVM {there}")).primary().on(move || page.pick_release(there, None))
    });
    let title = match is_construct(&name) {
        true => format!("This was not surveyed on LLVM {llvm}"),
        false => format!("LLVM {llvm} has no intrinsic of this name"),
    };
    titled(
        Tone::Warn,
        &title,
        vec![group("", views![open, button("Search for similar names").on(search)])],
    )
}

pub fn missing(page: Page) -> AnyView {
    // An open history says all of it already.
    let is_told = page.watch(|link| link.history);
    let advice = move || (!is_told.get()).then(|| untrack(|| Report::new(page).view()));
    view! { <section id="missing">{live(move || callout(page))}{live(advice)}</section> }.into_any()
}
