//! Keeps in the document only the rows of the list that are near the screen, and the open one in sight.

use super::search::{BATCH, Search};
use leptos::prelude::*;
use ptx_explorer_kit::dom;

pub const LIST: &str = "results";

/// More rows are added when an end of the list is nearer than so many pixels.
const LOOK_AHEAD: i32 = 120;

pub fn row_id(row: usize) -> String {
    format!("result-{row}")
}

fn draw_from(search: Search, start: usize, active: usize) {
    let drawn = start..active + search.screenful.get_value();
    search.active.maybe_update(|old| std::mem::replace(old, active) != active);
    search.drawn.maybe_update(|old| std::mem::replace(old, drawn.clone()) != drawn);
}

/// Scrolls the list, and never the page.
fn bring_into_sight(row: usize) -> Option<()> {
    let (list, row) = (dom::by_id(LIST)?, dom::by_id(&row_id(row))?);
    let room = list.client_height() - row.offset_height();
    if !(0..=room).contains(&(row.offset_top() - list.scroll_top())) {
        list.set_scroll_top(row.offset_top() - room / 3);
    }
    Some(())
}

/// Finds how many rows fill the list, so that a key in the search box draws no more than that.
fn fill(search: Search) -> Option<()> {
    let list = dom::by_id(LIST).filter(|list| list.client_height() > 0)?;
    let drawn = search.drawn.get_untracked();
    if drawn.start > 0 {
        top_up(search)?;
    } else if list.scroll_height() <= list.client_height()
        && drawn.end < search.rows.read_untracked().len()
    {
        search.screenful.set_value(drawn.end + 1);
        search.drawn.set(0..drawn.end + 1);
    }
    Some(())
}

fn top_up(search: Search) -> Option<()> {
    let list = dom::by_id(LIST).filter(|list| list.client_height() > 0)?;
    let (drawn, height) = (search.drawn.get_untracked(), list.scroll_height());
    if list.scroll_top() + list.client_height() + LOOK_AHEAD > height
        && drawn.end < search.rows.read_untracked().len()
    {
        search.drawn.set(drawn.start..drawn.end + BATCH);
    } else if list.scroll_top() < LOOK_AHEAD && drawn.start > 0 {
        search.drawn.set(drawn.start.saturating_sub(BATCH)..drawn.end);
        // What is in sight stays where it is.
        dom::after_update(move || {
            list.set_scroll_top(list.scroll_top() + list.scroll_height() - height)
        });
    }
    Some(())
}

/// Gives what to call when the list is scrolled.
pub fn follow(search: Search) -> impl Fn() {
    // Scrolling forces a layout, so a key in the search box does it only if need be.
    let is_scrolled = StoredValue::new(false);
    // It keeps the query, once there are results.
    Effect::new(move |last: Option<Option<String>>| {
        let query = search.found.read().as_ref().map(|_| search.query.get())?;
        let is_typed = !query.is_empty() && last.flatten().is_some_and(|last| last != query);
        search.page.name.track();
        match untrack(|| (!is_typed).then(|| search.open_row())).flatten() {
            Some(row) => {
                if !search.drawn.read_untracked().contains(&row) {
                    draw_from(search, row.saturating_sub(BATCH), row);
                }
                search.active.set(row);
                dom::after_update(move || _ = bring_into_sight(row));
            }
            None => {
                draw_from(search, 0, 0);
                if std::mem::take(&mut *is_scrolled.write_value()) {
                    dom::by_id(LIST).inspect(|list| list.set_scroll_top(0));
                }
            }
        }
        Some(query)
    });
    // On a narrow screen the list has no height until it is opened.
    Effect::new(move |_| {
        search
            .open
            .get()
            .then(|| dom::after_update(move || _ = bring_into_sight(search.active.get_untracked())))
    });
    Effect::new(move || {
        search.rows.track();
        search.drawn.track();
        search.open.track();
        dom::after_paint(move || _ = fill(search));
    });
    move || {
        is_scrolled.set_value(true);
        top_up(search);
    }
}
