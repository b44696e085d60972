//! The bar at the top: the target, Share and the theme.

mod share;
mod target;
mod theme;

pub use theme::restore_theme;

use crate::state::Page;
use leptos::prelude::*;
use share::Share;
use target::TargetBar;
use theme::ThemeToggle;

#[component]
pub fn Header(page: Page) -> impl IntoView {
    view! {
        <header class="top">
            <a class="brand" href="#">"PTX Explorer"</a>
            <TargetBar page />
            <Share page />
            <ThemeToggle />
        </header>
    }
}
