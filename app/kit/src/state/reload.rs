//! Brings an entry of the browser's history through a reload as it was when the page was left.
//!
//! The address follows an edit after a delay. If it changes while a reload is under way, Chromium
//! loads the older address and drops the entry's mark, and the page would show the older text.

use super::history::{fragment, stored_mark};
use crate::dom::tab_storage;
use gloo::events::EventListener;
use js_sys::Reflect;
use leptos::prelude::window;
use wasm_bindgen::JsValue;

/// In the tab's storage, three lines: the entry's key, its mark and its fragment. The name has the
/// format's version.
const LEFT: &str = "ptx-explorer.left.1";

/// It outlasts a reload, and differs for a link that is opened afresh. Older browsers have none.
fn entry_key() -> Option<String> {
    let field = |object: JsValue, name| Reflect::get(&object, &JsValue::from_str(name)).ok();
    ["navigation", "currentEntry", "key"].into_iter().try_fold(window().into(), field)?.as_string()
}

fn note() -> Option<()> {
    let lines = [entry_key()?, stored_mark().unwrap_or_default(), fragment()];
    tab_storage()?.set_item(LEFT, &lines.join("\n")).ok()
}

fn restore() -> Option<()> {
    let storage = tab_storage()?;
    let left = storage.get_item(LEFT).ok()??;
    storage.remove_item(LEFT).ok()?;
    let (mark, address) = left.strip_prefix(&(entry_key()? + "\n"))?.split_once('\n')?;
    let mark = JsValue::from(Some(mark).filter(|mark| !mark.is_empty()));
    let address = Some(address).filter(|address| !address.is_empty());
    window().history().ok()?.replace_state_with_url(&mark, "", address).ok()
}

/// Call it before the address is read.
pub fn keep_entry() {
    restore();
    EventListener::new(&window(), "pagehide", |_| _ = note()).forget();
    // A page that the browser kept alive goes on, and would outdate its note.
    EventListener::new(&window(), "pageshow", |_| _ = restore()).forget();
}
