//! The page: Explore, the search, and the frame round the other views.
//!
//! Internal to PTX Explorer. Holds no rule about LLVM or PTX.

mod boot;
mod explore;
mod finder;
mod header;
mod helpers;
mod parts;
mod shell;
mod tooltip;

use ptx_explorer_kit::dom;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
pub fn start() {
    header::restore_theme();
    if let Some(placeholder) = dom::by_id("placeholder") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(boot::boot);
}
