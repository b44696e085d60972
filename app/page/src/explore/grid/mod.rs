//! The support grid of sm by PTX version, newest first. A click or Enter goes to a cell's target.

mod drawing;

pub use drawing::OF_INSTRUCTION;

use super::detail::Detail;
use drawing::{Legend, Spot};
use leptos::{
    ev::{KeyboardEvent, MouseEvent},
    prelude::*,
};
use ptx_explorer_catalog::{
    answer::{Grid, GridCell},
    target::PtxChoice,
};
use ptx_explorer_kit::{
    dom,
    state::Page,
    widgets::{Provenance, lagging, live, tag},
};
use ptx_explorer_ptx::{PtxVersion, Sm};

fn newest_first(mut grid: Grid) -> Grid {
    grid.versions.reverse();
    grid.rows.reverse();
    grid.rows.iter_mut().for_each(|row| row.cells.reverse());
    grid
}

fn cell(grid: &Grid, (row, column): Spot) -> Option<(Sm, PtxVersion, GridCell)> {
    let row = grid.rows.get(row)?;
    Some((row.sm, *grid.versions.get(column)?, *row.cells.get(column)?))
}

fn spot_under(grid: &Grid, event: &MouseEvent) -> Option<Spot> {
    let rect = dom::closest_with(event, "viewBox")?.get_bounding_client_rect();
    let scale = drawing::size(grid).0 as f64 / rect.width();
    let x = (f64::from(event.client_x()) - rect.left()) * scale;
    let y = (f64::from(event.client_y()) - rect.top()) * scale;
    drawing::spot_at(x as usize, y as usize).filter(|&spot| cell(grid, spot).is_some())
}

fn moved(grid: &Grid, (row, column): Spot, key: &str) -> Option<Spot> {
    let (last_row, last_column) =
        (grid.rows.len().checked_sub(1)?, grid.versions.len().checked_sub(1)?);
    let (row, column) = match key {
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, column + 1),
        "Home" => (row, 0),
        "End" => (row, last_column),
        _ => return None,
    };
    Some((row.min(last_row), column.min(last_column)))
}

pub fn support_grid(detail: Detail) -> AnyView {
    let changed = lagging(move || detail.shown.track());
    let grid = move || {
        changed.track();
        Some(detail.shown.get_untracked()?.question.grid())
    };
    grid_panel(detail.page, drawing::OF_INTRINSIC, Box::new(grid))
}

pub fn grid_panel(
    page: Page,
    kinds: Legend,
    grid: Box<dyn Fn() -> Option<Grid> + Send + Sync>,
) -> AnyView {
    let grid = Memo::new(move |_| newest_first(grid().unwrap_or_default()));
    let here = Memo::new(move |_| {
        let (grid, target) = (grid.read(), page.target.get());
        let ptx = target.ptx.version().or(target.written)?;
        let row = grid.rows.iter().position(|row| row.sm == target.sm)?;
        Some((row, grid.versions.iter().position(|&other| other == ptx)?))
    });
    let cursor = RwSignal::new(None::<Spot>);
    let spot = move || cursor.get().or(here.get());

    let go = move |spot: Option<Spot>| {
        let found = spot.and_then(|spot| cell(&grid.read_untracked(), spot));
        if let Some((sm, ptx, _)) = found.filter(|(.., cell)| *cell != GridCell::NoSuchTarget) {
            page.pick_target(sm, PtxChoice::Version(ptx));
        }
    };
    let under = move |event| spot_under(&grid.read_untracked(), &event);
    let on_key = move |event: KeyboardEvent| {
        let (key, from) = (event.key(), untrack(spot));
        let to = moved(&grid.read_untracked(), from.unwrap_or_default(), &key);
        match (to, key.as_str()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            (Some(to), _) => {
                cursor.set(Some(to));
                dom::after_update(reveal_cursor);
            }
            (None, "Enter" | " ") => go(from),
            _ => return,
        }
        event.prevent_default();
    };
    let readout = move || {
        let (sm, ptx, cell) = cell(&grid.read(), spot()?)?;
        Some(format!("{sm}, PTX {ptx}: {}", drawing::meaning(kinds, cell)))
    };
    let size = Memo::new(move |_| drawing::size(&grid.read()));
    let axes = Memo::new(move |_| {
        grid.with(|grid| {
            (grid.versions.clone(), Vec::from_iter(grid.rows.iter().map(|row| row.sm)))
        })
    });
    let labels = move || {
        axes.track();
        drawing::labels(&grid.read_untracked())
    };
    view! {
        <section class="panel support" aria-labelledby="support-title">
            <div class="bar">
                <h2 id="support-title">"Support"</h2>
                {tag(Provenance::Measured)}
                <span id="readout" role="status">{live(readout)}</span>
            </div>
            {drawing::legend(kinds)}
            <div
                id="grid"
                role="application"
                tabindex="0"
                aria-label="Support by sm and PTX version. Arrow keys move, and Enter goes there."
                aria-describedby="readout"
                on:keydown=on_key
                on:blur=move |_| _ = cursor.try_set(None)
                on:mouseleave=move |_| cursor.set(None)
                on:mousemove=move |event| cursor.set(under(event))
                on:click=move |event| go(under(event))
            >
                <svg
                    aria-hidden="true"
                    width=move || size.get().0
                    viewBox=move || format!("0 0 {} {}", size.get().0, size.get().1)
                >
                    {live(move || drawing::bands(spot()))}
                    {live(labels)}
                    {live(move || drawing::marks(kinds, &grid.read()))}
                    {live(move || drawing::frame("here", here.get()))}
                    <g id="grid-cursor">{live(move || drawing::frame("cursor", cursor.get()))}</g>
                </svg>
            </div>
        </section>
    }
    .into_any()
}

fn reveal_cursor() {
    dom::reveal("grid-cursor");
}
