//! The way to an intrinsic: the search box, its results and the family tree.

mod elsewhere;
mod results;
mod search;
mod search_box;
mod tree;

pub use search_box::focus_search;

use crate::{dom, state::Page};
use leptos::prelude::*;
use results::ResultList;
use search::Search;
use search_box::SearchBox;
use tree::FamilyTree;

/// One query of each kind, so that the browser has compiled the search before the first key.
const WARM_UP: [&str; 5] = ["c", "cp.async.b", "__shfl", "ldmatirx t", "mov.u32 %r1, %tid.x;"];

#[component]
pub fn Finder(page: Page) -> impl IntoView {
    let search = Search::new(page);
    // Building the index takes longer than a keystroke may, so it is done ahead of the first.
    Effect::new(move || {
        if page.painted.get() {
            let loaded = page.loaded.get();
            dom::after_paint(move || {
                WARM_UP.iter().for_each(|query| _ = loaded.index().search_all(query))
            });
        }
    });
    view! {
        <aside
            class=move || if search.open.get() { "finder open" } else { "finder" }
            aria-label="Find an intrinsic"
        >
            <SearchBox search />
            <div class="lists">
                <ResultList search />
                <FamilyTree search />
            </div>
        </aside>
    }
}
