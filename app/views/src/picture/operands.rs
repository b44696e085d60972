//! Joins the picture to the operands round it: their rows, and their registers in the IR and the PTX.
//!
//! Those are in the first load and know nothing of pictures, so they are found in the document, by
//! the names that they show.

use super::state::State;
use gloo::events::EventListener;
use leptos::prelude::*;
use ptx_explorer_kit::dom;
use ptx_explorer_present::picture::{Focus, Lit};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event};

/// A register in code, and the row of an intrinsic's or an instruction's operand.
const CLASSES: [&str; 3] = ["register", "operand", "operand-row"];
const LIT: &str = "data-lit";

fn name_of(element: &Element) -> Option<String> {
    match element.get_attribute("data-name") {
        Some(name) => Some(format!("%{name}")),
        None => Some(element.text_content()?.trim().to_owned()),
    }
}

/// In the IR, an operand's type or constant stands for it too.
fn name_under(target: &Element) -> Option<String> {
    let found = target.closest(".register, [data-name], [data-operand]").ok()??;
    if found.matches(".register, [data-name]") == Ok(true) {
        return name_of(&found);
    }
    let position: usize = found.get_attribute("data-operand")?.parse().ok()?;
    name_of(&dom::first(&format!(".operand[data-operand=\"{position}\"]"))?.into())
}

pub fn focus_under(state: State, event: &Event) -> Option<Focus> {
    let target: Element = event.target()?.dyn_into().ok()?;
    match dom::delegated(event, "data-focus") {
        Some(focus) => Focus::parse(&focus),
        None => state.picture.get_untracked()?.named(&name_under(&target)?),
    }
}

fn mark(lit: Option<&Lit>) -> Option<()> {
    let view = dom::by_id("view")?;
    for class in CLASSES {
        let all = view.get_elements_by_class_name(class);
        // The collection is live, so it would be searched again after each change.
        let all: Vec<_> = (0..all.length()).filter_map(|at| all.item(at)).collect();
        for element in all {
            let is_lit =
                lit.is_some_and(|lit| name_of(&element).is_some_and(|name| lit.has(&name)));
            element.toggle_attribute_with_force(LIT, is_lit).ok();
        }
    }
    Some(())
}

/// For as long as the calling view is there.
pub fn join(state: State) {
    let listen = |name, handle: fn(State, &Event)| {
        EventListener::new(&document(), name, move |event| handle(state, event))
    };
    StoredValue::new_local([
        listen("mouseover", |state, event| {
            if dom::closest_with(event, "data-board").is_none() {
                state.point(focus_under(state, event));
            }
        }),
        listen("focusin", |state, event| _ = state.focused.try_set(focus_under(state, event))),
        listen("focusout", |state, _| _ = state.focused.try_set(None)),
    ]);
    Effect::new(move || {
        // Code is patched in place, so an element may come to show another register.
        state.page.place.track();
        state.picture.track();
        state.lit.track();
        dom::after_update(move || _ = mark(state.lit.try_get_untracked().flatten().as_ref()));
    });
    on_cleanup(|| _ = mark(None));
}
