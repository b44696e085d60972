//! Offers the names that a search finds only in other releases.

use super::Search;
use crate::{state::Fetched, widgets::live};
use leptos::prelude::*;
use ptx_explorer_core::browse::{elsewhere, nearest_release, releases_in_words};

const MAX_OFFERS: usize = 4;

#[component]
pub fn Elsewhere(search: Search) -> impl IntoView {
    let page = search.page;
    let offers = move || {
        let Fetched::Ready(names) = &*page.library.names.read() else { return None };
        let llvm = page.loaded.get().release.major();
        let found = search.found.read();
        let listing = &found.as_ref()?.listing;
        let none_here = listing.hits.is_empty() && listing.hidden == 0;
        let offer = |(name, releases): (&str, &[u32])| {
            let (there, name) = (nearest_release(releases, llvm)?, name.to_owned());
            Some(view! {
                <p class="remark">
                    <span class="term">{name.clone()}</span>
                    {format!(" is not in LLVM {llvm}, but in {}. ", releases_in_words(releases))}
                    <button
                        class="link"
                        on:click=move |_| {
                            search.open.set(false);
                            page.pick_release(there, Some(name.clone()));
                        }
                    >
                        {format!("Open in LLVM {there}")}
                    </button>
                </p>
            })
        };
        let all = elsewhere(names, llvm, &search.query.read(), none_here);
        Some(all.into_iter().take(MAX_OFFERS).filter_map(offer).collect_view())
    };
    view! { <div id="elsewhere" role="status">{live(offers)}</div> }
}
