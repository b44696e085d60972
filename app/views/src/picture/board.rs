//! One board of the picture, in a box that scrolls under its axes.

use super::{operands::focus_under, state::State};
use leptos::{
    ev::{KeyboardEvent, MouseEvent},
    prelude::*,
};
use ptx_explorer_kit::{dom, widgets::prose};
use ptx_explorer_present::picture::{Board, FONT, Focus, Frame, Heading, Kind, Rect};
use std::sync::Arc;
use web_sys::HtmlElement;

/// Labels are made for squares of this size, as those come into sight.
const TILE: usize = 256;
/// A label may lie so far from the corner of its cell.
const OVERHANG: f64 = 160.0;
/// A board's units in an `em`, so that it follows the reader's text size.
const UNITS_PER_EM: f64 = 16.0;
/// So much round a cell is scrolled into sight with it.
const SURROUNDINGS: usize = 56;
/// So many cells make a page.
const PAGE: isize = 8;

pub fn board_id(number: usize) -> String {
    format!("picture-board-{number}")
}

/// A board in the document.
#[derive(Clone, Copy)]
struct Placed {
    number: usize,
    size: [usize; 2],
}

impl Placed {
    fn scroller(self) -> Option<HtmlElement> {
        dom::by_id(&board_id(self.number))
    }

    /// Where the body's corner is in the window, and the pixels to a unit.
    fn origin(self) -> Option<([f64; 2], f64)> {
        let body = self.scroller()?.last_element_child()?.get_bounding_client_rect();
        (body.width() > 0.0)
            .then(|| ([body.left(), body.top()], body.width() / self.size[0] as f64))
    }

    fn point(self, event: &MouseEvent) -> Option<[usize; 2]> {
        // The axes lie over the part that was scrolled away.
        dom::closest_with(event, "data-body")?;
        let ([left, top], scale) = self.origin()?;
        let offsets = [f64::from(event.client_x()) - left, f64::from(event.client_y()) - top];
        Some(offsets.map(|offset| (offset / scale) as usize))
    }

    fn tiles_in_sight(self) -> Option<Vec<Rect>> {
        let (([left, top], scale), frame) =
            (self.origin()?, self.scroller()?.get_bounding_client_rect());
        let span = |from: f64, to: f64, size: usize| {
            let [from, to] = [from / scale - OVERHANG, to / scale].map(|at| at as usize);
            (from / TILE * TILE..to.min(size)).step_by(TILE)
        };
        let columns = span(frame.left() - left, frame.right() - left, self.size[0]);
        let rows = span(frame.top() - top, frame.bottom() - top, self.size[1]);
        let tile = |x, y| Rect { x, y, width: TILE, height: TILE };
        Some(rows.flat_map(|y| columns.clone().map(move |x| tile(x, y))).collect())
    }

    /// Scrolls the box, and not the page, no further than it takes.
    fn reveal(self, rect: Rect, margin: [usize; 2]) -> Option<()> {
        let (scroller, (_, scale)) = (self.scroller()?, self.origin()?);
        let scrolled = |now: i32, room: i32, start: usize, length: usize| {
            let ends = [start.saturating_sub(SURROUNDINGS), start + length + SURROUNDINGS];
            let [start, end] = ends.map(|at| (at as f64 * scale) as i32);
            now.max(end - room).min(start)
        };
        let [width, height] = [rect.width + margin[0], rect.height + margin[1]];
        let left = scrolled(scroller.scroll_left(), scroller.client_width(), rect.x, width);
        let top = scrolled(scroller.scroll_top(), scroller.client_height(), rect.y, height);
        scroller.scroll_to_with_x_and_y(left.into(), top.into());
        Some(())
    }
}

fn steps(key: &str) -> Option<[isize; 2]> {
    Some(match key {
        "ArrowLeft" => [-1, 0],
        "ArrowRight" => [1, 0],
        "ArrowUp" => [0, -1],
        "ArrowDown" => [0, 1],
        "PageUp" => [0, -PAGE],
        "PageDown" => [0, PAGE],
        "Home" => [isize::MIN, 0],
        "End" => [isize::MAX, 0],
        _ => return None,
    })
}

/// One layer of a board, as an element of its own, so that a change to it repaints no other.
fn layer(class: &'static str, [width, height]: [usize; 2], content: &str) -> String {
    let [across, down] = [width, height].map(|units| units as f64 / UNITS_PER_EM);
    format!(
        "<svg class=\"{class}\" aria-hidden=\"true\" width=\"{across}em\" height=\"{down}em\" \
         viewBox=\"0 0 {width} {height}\"><g {FONT}>{content}</g></svg>"
    )
}

fn caption(state: State, Heading { title, about, registers, whole, .. }: Heading) -> AnyView {
    let name = |name: String| {
        let class = if name.starts_with('%') { "register" } else { "separator" };
        view! { <span class=class>{name}</span>" " }
    };
    let pin = move |event: MouseEvent| {
        if let Some(focus) = focus_under(state, &event) {
            state.toggle(Some(focus));
        }
    };
    view! {
        <figcaption on:click=pin>
            <span data-focus=whole.map(|focus| focus.to_string())>
                <b>{title}</b>" "<span class="label">{prose(&about)}</span>
            </span>
            <span class="registers">{registers.into_iter().map(name).collect_view()}</span>
        </figcaption>
    }
    .into_any()
}

/// `resized` tells when the window has another size.
pub fn board(state: State, number: usize, board: Arc<dyn Board>, resized: Trigger) -> AnyView {
    let (heading, Frame { size, margin, corner, left, top, body }) =
        (board.heading(), board.frame());
    let (placed, board) = (Placed { number, size }, StoredValue::new(board));
    let tiles = RwSignal::new(Vec::new());
    let follow_scrolling = move || {
        let now = placed.tiles_in_sight().unwrap_or_default();
        tiles.try_maybe_update(|old| (std::mem::replace(old, now) != *old, ()));
    };
    let reveal =
        move |focus: Option<Focus>| placed.reveal(board.try_get_value()?.bounds(focus?)?, margin);
    Effect::new(move || {
        state.page.arrival.track();
        let pinned = state.pinned.get_untracked();
        dom::after_update(move || _ = reveal(pinned));
    });
    Effect::new(move || {
        resized.track();
        dom::after_update(follow_scrolling);
    });

    let under = move |event: &MouseEvent| board.read_value().under(placed.point(event)?);
    let on_key = move |event: KeyboardEvent| {
        let (key, from) = (event.key(), state.focus());
        match (steps(&key), key.as_str()) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            (Some(by), _) => {
                let to = Some(board.read_value().moved(from, by));
                state.point(to);
                reveal(to);
            }
            (None, "Enter" | " ") => {
                state.toggle(from);
                state.point(from);
            }
            (None, "Escape") => state.pin(None),
            _ => return,
        }
        event.prevent_default();
    };
    let labels = move |tile| {
        let labels = format!("<g {FONT}>{}</g>", board.read_value().labels(tile));
        view! { <g inner_html=labels></g> }
    };
    let lights = move || {
        let lights = state.lit.read().as_ref().map(|lit| board.read_value().lights(lit));
        layer("lights", size, &lights.unwrap_or_default())
    };
    let name = format!("{}. Arrow keys move, and Enter pins.", heading.title);
    let class = match heading.kind {
        Kind::Warp => "warp",
        Kind::Matrix => "matrix",
        Kind::Addressed => "matrix addressed",
    };
    view! {
        <figure class=class>
            {caption(state, heading)}
            <div
                class="scroller"
                id=board_id(number)
                data-board=""
                role="application"
                tabindex="0"
                aria-label=name
                aria-describedby="picture-readout"
                on:scroll=move |_| follow_scrolling()
                on:keydown=on_key
                on:blur=move |_| state.point(None)
                on:mouseleave=move |_| state.point(None)
                on:mousemove=move |event| state.point(under(&event))
                on:click=move |event| _ = under(&event).map(|focus| state.toggle(Some(focus)))
            >
                <div class="corner" inner_html=layer("axis", margin, &corner)></div>
                <div class="over" inner_html=layer("axis", [size[0], margin[1]], &top)></div>
                <div class="beside" inner_html=layer("axis", [margin[0], size[1]], &left)></div>
                <div class="body" data-body="">
                    <div inner_html=layer("fills", size, &body)></div>
                    <svg class="labels" aria-hidden="true" viewBox=format!("0 0 {} {}", size[0], size[1])>
                        <For each=move || tiles.get() key=|tile| *tile children=labels />
                    </svg>
                    <div inner_html=lights></div>
                </div>
            </div>
        </figure>
    }
    .into_any()
}
