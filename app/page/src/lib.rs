//! The page: Leptos views over the core's answers.
//!
//! Internal to PTX Explorer. Holds no rule about LLVM or PTX.
//!
//! A part that changes often is one closure that returns plain views, with no closure or component
//! inside them. Leptos then patches its elements in place, which is fast and keeps the focus.

mod boot;
mod dom;
mod explore;
mod finder;
mod header;
mod shell;
mod state;
mod versions;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
pub fn start() {
    header::restore_theme();
    if let Some(placeholder) = dom::by_id("placeholder") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(boot::Boot);
}
