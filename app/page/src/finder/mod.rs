//! The way to an intrinsic: the search box, its results and the family tree.

mod elsewhere;
mod results;
mod scrolling;
mod search;
mod search_box;
mod tree;

use leptos::prelude::*;
use ptx_explorer_kit::{dom, state::Page, views, widgets::group};
use search::Search;

/// One query of each kind, so that the browser has compiled the search before the first key.
const WARM_UP: [&str; 5] = ["c", "cp.async.b", "__shfl", "ldmatirx t", "mov.u32 %r1, %tid.x;"];

pub fn finder(page: Page) -> AnyView {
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
    let lists = views![
        results::remarks(search),
        elsewhere::elsewhere(search),
        results::results(search),
        tree::family_tree(search)
    ];
    vec![search_box::search_box(search), group("lists", lists)].into_any()
}
