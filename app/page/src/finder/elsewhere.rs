//! Offers the names that a search finds only in other releases, or only as inline asm.

use super::search::Search;
use crate::{state::Fetched, widgets::live};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    asm::offered_for,
    browse::{elsewhere, releases_in_words},
};

const MAX_OFFERS: usize = 4;

#[component]
pub fn Elsewhere(search: Search) -> impl IntoView {
    let page = search.page;
    let offers = move || {
        let Fetched::Ready(names) = &*page.library.names.read() else { return None };
        let llvm = page.loaded.get().release.id;
        let found = search.found.read();
        let listing = &found.as_ref()?.listing;
        let none_here = listing.hits.is_empty() && listing.hidden == 0;
        let offer = |name: String| {
            let (having, there) = (names.having(&name), names.nearest(&name, llvm));
            let place = match there {
                Some(_) => {
                    format!(" is not in LLVM {llvm}, but in {}. ", releases_in_words(&having))
                }
                None => " is an intrinsic of no release. ".into(),
            };
            let button = |label: String, llvm| {
                let name = name.clone();
                let open = move |_| {
                    search.open.set(false);
                    page.pick_release(llvm, Some(name.clone()));
                };
                view! { <button class="link" on:click=open>{label}</button>" " }
            };
            let there = there.map(|there| (format!("Open in LLVM {there}"), there));
            let buttons = [("What to write here".into(), llvm)].into_iter().chain(there);
            view! {
                <p class="remark">
                    <span class="term">{name.clone()}</span>
                    {place}
                    {buttons.map(|(label, llvm)| button(label, llvm)).collect_view()}
                </p>
            }
        };
        let all = elsewhere(names, llvm, &search.query.read(), none_here);
        Some(all.into_iter().take(MAX_OFFERS).map(offer).collect_view())
    };
    let as_asm = move || {
        let entry = |name: &'static str| {
            let open = move |_| {
                search.open.set(false);
                page.pick(|link| link.set_name(name));
            };
            view! { " " <button class="link term" on:click=open>{name}</button> }
        };
        let entries: Vec<_> = offered_for(&search.query.read()).map(entry).collect();
        (!entries.is_empty()).then(|| view! { <p class="remark">"As inline asm:" {entries}</p> })
    };
    view! { <div id="elsewhere" role="status">{live(offers)}{live(as_asm)}</div> }
}
