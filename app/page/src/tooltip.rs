//! Shows the `aria-description` of whatever is pointed at, tapped or focused.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::{ev, prelude::*};
use ptx_explorer_kit::{
    dom,
    state::Page,
    widgets::{live, prose},
};
use web_sys::{Element, Event};

const ATTRIBUTE: &str = "aria-description";

/// The tooltip's greatest width in the style sheet, and a margin.
const WIDTH: f64 = 340.0;

/// With less room than this below its anchor, it goes above.
const HEIGHT: f64 = 120.0;

pub fn tooltip(page: Page) -> AnyView {
    let anchor = RwSignal::new_local(None::<Element>);
    let point_at = move |element: Option<Element>| {
        if *anchor.read_untracked() != element {
            anchor.set(element);
        }
    };
    let follow = move |event: &Event| point_at(dom::closest_with(event, ATTRIBUTE));
    // `mouseover` also comes when the page changes under a resting mouse, as a tap makes it do.
    for name in ["mousemove", "focusin", "click"] {
        EventListener::new(&document(), name, follow).forget();
    }
    window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            point_at(None);
        }
    });
    let capture = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(&document(), "scroll", capture, move |_| anchor.notify())
        .forget();
    // Elements are patched in place, so the anchor may now stand for something else.
    Effect::new(move || {
        page.place.track();
        point_at(None);
    });

    live(move || {
        let anchor = anchor.get()?;
        let (rect, screen) = (anchor.get_bounding_client_rect(), document().document_element()?);
        let left = rect.left().min(f64::from(screen.client_width()) - WIDTH).max(8.0);
        let is_above = rect.bottom() + HEIGHT > f64::from(screen.client_height());
        let top = if is_above { rect.top() } else { rect.bottom() };
        Some(view! {
            <div
                role="tooltip"
                class={if is_above { "tooltip above" } else { "tooltip" }}
                style:left=format!("{}px", left as i32)
                style:top=format!("{}px", top as i32)
            >
                <b>{anchor.text_content()}</b>
                {prose(&anchor.get_attribute(ATTRIBUTE)?)}
            </div>
        })
    })
    .into_any()
}
