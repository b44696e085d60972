//! Offers the names that a search finds only in other releases or as inline asm, and the
//! instruction that it names.

use super::search::Search;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_catalog::{
    asm::offered_for,
    browse::{self, may_be_later, only_later, releases_in_words},
    instruction::ListRow,
    name_index::Names,
};
use ptx_explorer_kit::{
    state::{Fetched, Loaded},
    views,
    widgets::{button, lagging, live, region, term},
};

const MOST_OFFERS: usize = 4;

fn remark(content: Vec<AnyView>) -> AnyView {
    view! { <p class="remark">{content}</p> }.into_any()
}

fn offer(search: Search, names: &Names, name: &str) -> AnyView {
    let llvm = search.page.loaded.get().release.id;
    let there = names.nearest(name, llvm);
    let place = match there {
        Some(_) => {
            format!(" is not in LLVM {llvm}, but in {}. ", releases_in_words(&names.having(name)))
        }
        None => " is an intrinsic of no release. ".into(),
    };
    let open = |label: &str, llvm| {
        let name = name.to_owned();
        button(label).link().on(move || {
            search.open.set(false);
            search.page.pick_release(llvm, Some(name.clone()));
        })
    };
    remark(views![
        term(name),
        place,
        open("What to write here", llvm),
        " ",
        there.map(|there| open(&format!("Open in LLVM {there}"), there))
    ])
}

/// The newest release, while an older one may have no good answer to the query.
fn later_release(search: Search) -> impl Fn() -> Option<&'static Loaded> {
    let (page, newest) = (search.page, RwSignal::new(None));
    let is_wanted = Memo::new(move |_| {
        let is_older =
            page.loaded.get().release.major() < page.library.nearest(None).shipped().unwrap_or(0);
        is_older
            && search
                .found
                .read()
                .as_ref()
                .is_some_and(|found| may_be_later(&search.query.read(), found.is_exact))
    });
    Effect::new(move || {
        if is_wanted.get() && newest.read_untracked().is_none() {
            spawn_local(async move {
                newest.set(page.library.load(page.library.nearest(None), None).await.ok())
            });
        }
    });
    move || newest.get().filter(|_| is_wanted.get())
}

pub fn elsewhere(search: Search) -> AnyView {
    let (page, later) = (search.page, later_release(search));
    let changed = lagging(move || search.found.track());
    let offers = move || {
        changed.track();
        let Fetched::Ready(names) = &*page.library.names.read() else { return None };
        let (release, found, query) = (
            &page.loaded.get().release,
            search.found.read_untracked(),
            search.query.read_untracked(),
        );
        let listing = &found.as_ref()?.listing;
        let mut all = browse::elsewhere(
            names,
            release.id,
            &query,
            listing.hits.is_empty() && listing.hidden == 0,
        );
        let mut heading = None;
        if let Some(later) = later().filter(|_| all.is_empty()) {
            all = only_later(
                (release, page.loaded.get().index()),
                (&later.release, later.index()),
                &query,
            );
            heading = (!all.is_empty())
                .then(|| remark(views!["Only later releases have what you ask for."]));
        }
        Some(
            heading
                .into_iter()
                .chain(all.iter().take(MOST_OFFERS).map(|name| offer(search, names, name)))
                .collect_view(),
        )
    };
    let as_asm = move || {
        let entry = |name: &'static str| {
            let open = move || {
                search.open.set(false);
                page.pick(|link| link.set_name(name));
            };
            views![" ", button(name).class("link term").on(open)]
        };
        let entries: Vec<_> = offered_for(&search.query.read()).flat_map(entry).collect();
        (!entries.is_empty()).then(|| remark(views!["As inline asm:", entries]))
    };
    // Its row may be far down, under the intrinsics.
    let instruction = move || {
        let is_first = matches!(search.rows.read().first(), Some(ListRow::Instruction(_)));
        let found = search.found.read();
        let hit =
            found.as_ref()?.instructions.hits.first().filter(|hit| hit.is_named && !is_first)?;
        let open = button(&hit.opcode).class("link term").on(move || search.open_instruction(0));
        Some(remark(views!["The PTX instruction: ", open]))
    };
    region("elsewhere", views![live(offers), live(instruction), live(as_asm)])
}
