//! Two views with a handle between them, which the user drags or moves with the arrow keys.

use crate::state::Page;
use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    prelude::*,
};
use web_sys::Element;

/// In per cent, for either view.
const LEAST: f64 = 10.0;
const KEY_STEP: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Across,
    Down,
}

/// The first view's share of each split that the user has moved, by its name.
#[derive(Clone, Copy, Default)]
struct Shares(RwSignal<Vec<(&'static str, f64)>>);

impl Shares {
    fn get(self, name: &str) -> Option<f64> {
        self.0.read().iter().find(|(one, _)| *one == name).map(|(_, share)| *share)
    }

    fn set(self, name: &'static str, share: Option<f64>) {
        let mut all = self.0.write();
        all.retain(|(one, _)| *one != name);
        all.extend(share.map(|share| (name, share.clamp(LEAST, 100.0 - LEAST))));
    }
}

/// Of a point of the window, in the split that has `handle`.
fn share_at(handle: &Element, direction: Direction, x: f64, y: f64) -> Option<f64> {
    let whole = handle.parent_element()?.get_bounding_client_rect();
    Some(
        100.0
            * if direction == Direction::Across {
                (x - whole.left()) / whole.width()
            } else {
                (y - whole.top()) / whole.height()
            },
    )
}

/// `name` is what the first view is called, as a class too. The style sheets give each view its
/// usual size, and hide the handle beside a view that shows nothing.
pub fn split(
    page: Page,
    name: &'static str,
    direction: Direction,
    first: AnyView,
    second: AnyView,
) -> AnyView {
    let shares = page.lasting(Shares::default);
    let grab = |event: PointerEvent| {
        event.prevent_default();
        event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).ok();
    };
    let drag = move |event: PointerEvent| {
        let handle: Element = event_target(&event);
        if handle.has_pointer_capture(event.pointer_id()) {
            shares.set(
                name,
                share_at(&handle, direction, event.client_x().into(), event.client_y().into()),
            );
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => -KEY_STEP,
            "ArrowRight" | "ArrowDown" => KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        let handle: Element = event_target(&event);
        let at = handle.get_bounding_client_rect();
        let share = untrack(|| shares.get(name))
            .or_else(|| share_at(&handle, direction, at.left(), at.top()));
        shares.set(name, share.map(|share| share + by));
    };
    let (way, orientation) = if direction == Direction::Across {
        ("across", "vertical")
    } else {
        ("down", "horizontal")
    };
    let share = move || format!("{}", shares.get(name).unwrap_or(50.0) as u32);
    view! {
        <div
            class=move || format!("split {way} {name}{}", if shares.get(name).is_some() { " sized" } else { "" })
            style=("--share", move || format!("{}", (shares.get(name).unwrap_or(50.0) * 10.0) as u32))
        >
            <div class="half">{first}</div>
            <div
                class="handle"
                role="separator"
                tabindex="0"
                aria-label=format!("Resize the {}", name.replace('-', " "))
                aria-orientation=orientation
                aria-valuenow=share
                on:pointerdown=grab
                on:pointermove=drag
                on:keydown=on_key
                on:dblclick=move |_| shares.set(name, None)
            ></div>
            <div class="half">{second}</div>
        </div>
    }
    .into_any()
}
