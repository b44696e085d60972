//! The way to an intrinsic: the search box, its results and the family tree.

mod elsewhere;
mod results;
mod search_box;
mod tree;

pub use search_box::focus_search;

use crate::{dom, state::Page};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    browse::{Filter, Listing},
    search::Results,
};
use results::ResultList;
use search_box::SearchBox;
use tree::FamilyTree;

/// Results are added so many at a time, as the list is scrolled or walked through.
const BATCH: usize = 14;

/// One query of each kind, so that the browser has compiled the search before the first key.
const WARM_UP: [&str; 5] = ["c", "cp.async.b", "__shfl", "ldmatirx t", "mov.u32 %r1, %tid.x;"];

#[derive(Clone, Copy)]
struct Search {
    page: Page,
    query: Memo<String>,
    family: Memo<Option<String>>,
    only_working: Memo<bool>,
    /// `None` until the first intrinsic is painted.
    found: Memo<Option<Found>>,
    /// The position of the result that Enter opens.
    active: RwSignal<usize>,
    /// How many results are in the document.
    limit: RwSignal<usize>,
    /// On a narrow screen, the lists show only while this is set.
    open: RwSignal<bool>,
}

struct Found {
    listing: Listing,
    note: Option<String>,
}

impl Search {
    fn new(page: Page) -> Self {
        let query = Memo::new(move |_| page.place.read().link.query.clone());
        let family = Memo::new(move |_| page.place.read().link.family.clone());
        let only_working = Memo::new(move |_| page.place.read().link.only_working);
        let find = move |_: Option<&_>| {
            page.painted.get().then(|| {
                let (loaded, family) = (page.loaded.get(), family.get());
                let Results { hits, note } = match query.read().trim() {
                    "" => Results { hits: loaded.catalog().all(), note: None },
                    query => loaded.index().search_all(query),
                };
                let works_on = only_working.get().then(|| page.target.get());
                let filter = Filter { family: family.as_deref(), works_on };
                Found { listing: loaded.catalog().list(&loaded.release, hits, filter), note }
            })
        };
        Self {
            page,
            query,
            family,
            only_working,
            found: Memo::new_with_compare(find, |_, _| true),
            active: RwSignal::new(0),
            limit: RwSignal::new(BATCH),
            open: RwSignal::new(false),
        }
    }

    fn count(self) -> usize {
        self.found.read().as_ref().map_or(0, |found| found.listing.hits.len())
    }

    fn open_result(self, position: usize) {
        let release = &self.page.loaded.get_untracked().release;
        let found = self.found.read_untracked();
        let hit = found.as_ref().and_then(|found| found.listing.hits.get(position));
        let Some(name) = hit.map(|hit| release.intrinsics[hit.index].name()) else { return };
        drop(found);
        self.active.set(position);
        self.open.set(false);
        self.page.pick(|link| link.set_name(name));
        if let Some(view) = dom::by_id("view") {
            view.set_scroll_top(0);
        }
    }
}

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
