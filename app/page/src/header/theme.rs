//! Light or dark: as the system is, until the user says otherwise.

use leptos::prelude::*;
use ptx_explorer_kit::dom::storage;

const STORAGE_KEY: &str = "ptx-explorer-theme";
const ATTRIBUTE: &str = "data-theme";

pub fn restore_theme() -> Option<()> {
    let theme = storage()?.get_item(STORAGE_KEY).ok()??;
    document().document_element()?.set_attribute(ATTRIBUTE, &theme).ok()
}

/// A switch back to what the system has follows the system again.
fn toggle() -> Option<()> {
    let root = document().document_element()?;
    let system_is_dark = window().match_media("(prefers-color-scheme: dark)").ok()??.matches();
    let other = if system_is_dark { "light" } else { "dark" };
    if root.get_attribute(ATTRIBUTE).as_deref() == Some(other) {
        root.remove_attribute(ATTRIBUTE).ok()?;
        storage()?.remove_item(STORAGE_KEY).ok()
    } else {
        root.set_attribute(ATTRIBUTE, other).ok()?;
        storage()?.set_item(STORAGE_KEY, other).ok()
    }
}

pub fn theme_toggle() -> AnyView {
    let label = "Switch between light and dark";
    view! {
        <button class="theme" aria-label=label title=label on:click=|_| _ = toggle()></button>
    }
    .into_any()
}
