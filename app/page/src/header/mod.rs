//! The bar at the top: the views, the target, Share and the theme.

mod dialog;
mod target;
mod theme;

pub use theme::restore_theme;

use crate::{state::Page, widgets::live};
use dialog::dialog;
use leptos::prelude::*;
use ptx_explorer_protocol::link::View;
use target::TargetBar;
use theme::ThemeToggle;

#[component]
pub fn Header(page: Page) -> impl IntoView {
    let tab = move |(label, view): (&'static str, View)| {
        let is_open =
            page.view.get() == view || (page.view.get(), view) == (View::Spell, View::Diff);
        let open = move |_| page.pick(|link| link.set_view(view));
        view! { <button aria-current=is_open.then_some("page") on:click=open>{label}</button> }
    };
    let tabs = move || {
        [
            ("Explore", View::Explore),
            ("Versions", View::Diff),
            ("Workbench", View::Workbench),
            ("Lab", View::Lab),
        ]
        .map(tab)
        .collect_view()
    };
    view! {
        <header class="top">
            <a class="brand" href="#">"PTX Explorer"</a>
            <nav aria-label="Views">{live(tabs)}</nav>
            <TargetBar page />
            {crate::dom::is_static().then(|| dialog(page, "connect", "Server"))}
            {dialog(page, "share", "Share")}
            <ThemeToggle />
        </header>
    }
}
