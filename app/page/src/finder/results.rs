//! The list of results, which grows as it is scrolled.

use super::{
    elsewhere::Elsewhere,
    search::{BATCH, Search},
};
use crate::{
    dom::{self, aria},
    widgets::{live, prose},
};
use leptos::{html, prelude::*};
use ptx_explorer_catalog::search::Hit;
use ptx_explorer_written as written;

/// More results are added when the end of the list is nearer than so many pixels.
const LOOK_AHEAD: i32 = 120;

/// So many characters of a name fit on a line in any window.
const FIRST_LINE: usize = 28;

/// No window shows more of a description, and the browser would still shape the rest.
const LONGEST_DETAIL: usize = 60;

fn clipped(detail: &str) -> String {
    let mut text = detail.replace('`', "");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_DETAIL) {
        text.replace_range(end.., "…");
    }
    text
}

pub fn option_id(position: usize) -> String {
    format!("result-{position}")
}

/// A long name wraps before a dot.
fn wrapping(name: &'static str) -> impl IntoView {
    let dots = name.match_indices('.').map(|(at, _)| at).chain([name.len()]);
    let first = dots.take_while(|&at| at <= FIRST_LINE).last().unwrap_or(name.len());
    let rest = name[first..].split('.').skip(1);
    (&name[..first], rest.map(|part| view! { <wbr />{format!(".{part}")} }).collect_view())
}

fn rows(search: Search) -> Option<impl IntoView> {
    let (release, current) = (&search.page.loaded.get().release, search.page.name.get());
    let (active, limit, found) = (search.active.get(), search.limit.get(), search.found.read());
    let row = |(position, hit): (usize, &Hit)| {
        let name = release.intrinsics[hit.index].name();
        let detail = hit.via.clone().unwrap_or_else(|| written::describe(name));
        view! {
            <li
                id=option_id(position)
                role="option"
                data-position=position
                aria-selected=aria(position == active)
                aria-current=(name == current).then_some("true")
            >
                <b>{wrapping(name)}</b>
                <span>{clipped(&detail)}</span>
            </li>
        }
    };
    Some(found.as_ref()?.listing.hits.iter().take(limit).enumerate().map(row).collect_view())
}

/// What the search has to say, and what the filters keep from it.
fn remarks(search: Search) -> Option<impl IntoView> {
    let found = search.found.read();
    let found = found.as_ref()?;
    let (is_empty, hidden) = (found.listing.hits.is_empty(), found.listing.hidden);
    let nothing = (is_empty && hidden == 0)
        .then(|| format!("Nothing in LLVM {} matches.", search.page.loaded.get().release.id));
    let text = [nothing, found.note.clone()].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let clear = move |_| search.page.pick(|link| (link.family, link.only_working) = (None, false));
    let filtered = (hidden > 0 && (is_empty || !search.query.read().is_empty())).then(|| {
        view! {
            <p class="remark">
                {format!("The filters hide {hidden}. ")}
                <button class="link" on:click=clear>"Clear filters"</button>
            </p>
        }
    });
    Some(view! {
        {(!text.is_empty()).then(|| view! { <p class="remark">{prose(&text)}</p> })}
        {filtered}
    })
}

#[component]
pub fn ResultList(search: Search) -> impl IntoView {
    let list = NodeRef::<html::Ul>::new();
    let scrolled = StoredValue::new(false);
    let top_up = move || {
        let Some(list) = list.get_untracked().filter(|list| list.client_height() > 0) else {
            return;
        };
        let is_near_end =
            list.scroll_top() + list.client_height() + LOOK_AHEAD > list.scroll_height();
        if is_near_end && untrack(|| search.limit.get() < search.count()) {
            search.limit.update(|limit| *limit += BATCH);
        }
    };
    // New results start at the top. Scrolling forces a layout, so it is done only if need be.
    Effect::new(move || {
        search.found.track();
        search.active.maybe_update(|active| std::mem::take(active) != 0);
        search.limit.maybe_update(|limit| std::mem::replace(limit, BATCH) != BATCH);
        if let Some(list) = list.get_untracked().filter(|_| scrolled.get_value()) {
            list.set_scroll_top(0);
            scrolled.set_value(false);
        }
    });
    // A tall window shows more than one batch.
    Effect::new(move || {
        search.found.track();
        search.limit.track();
        search.open.track();
        dom::after_paint(top_up);
    });
    let on_click = move |event: leptos::ev::MouseEvent| {
        if let Some(Ok(position)) = dom::delegated(&event, "data-position").map(|at| at.parse()) {
            search.open_result(position);
        }
    };
    view! {
        <div id="remarks" role="status">{live(move || remarks(search))}</div>
        <Elsewhere search />
        <ul
            id="results"
            role="listbox"
            aria-label="Intrinsics"
            tabindex="-1"
            node_ref=list
            on:click=on_click
            on:scroll=move |_| {
                scrolled.set_value(true);
                top_up();
            }
        >
            {live(move || rows(search))}
        </ul>
    }
}
