//! What the search box, its results and the family tree share.

use crate::{dom, state::Page};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    browse::{Filter, Listing},
    search::Results,
};

/// Results are added so many at a time, as the list is scrolled or walked through.
pub const BATCH: usize = 14;

#[derive(Clone, Copy)]
pub struct Search {
    pub page: Page,
    pub query: Memo<String>,
    pub family: Memo<Option<String>>,
    pub only_working: Memo<bool>,
    /// `None` until the first intrinsic is painted.
    pub found: Memo<Option<Found>>,
    /// The position of the result that Enter opens.
    pub active: RwSignal<usize>,
    /// How many results are in the document.
    pub limit: RwSignal<usize>,
    /// On a narrow screen, the lists show only while this is set.
    pub open: RwSignal<bool>,
}

pub struct Found {
    pub listing: Listing,
    pub note: Option<String>,
}

impl Search {
    pub fn new(page: Page) -> Self {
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

    pub fn count(self) -> usize {
        self.found.read().as_ref().map_or(0, |found| found.listing.hits.len())
    }

    pub fn open_result(self, position: usize) {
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
