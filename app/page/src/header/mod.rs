//! The bar at the top: the views, the target, Share and the theme.

mod dialog;
mod target;
mod theme;

pub use theme::restore_theme;

use crate::parts::view_on_demand;
use dialog::dialog;
use leptos::prelude::*;
use ptx_explorer_kit::{dom, state::Page, widgets::live};
use ptx_explorer_protocol::link::View;

const TABS: [(&str, View); 4] = [
    ("Explore", View::Explore),
    ("Versions", View::Diff),
    ("Workbench", View::Workbench),
    ("Lab", View::Lab),
];

view_on_demand!(views: fn connect = ptx_explorer_views::connect);
view_on_demand!(views: fn share = ptx_explorer_views::share);

pub fn header(page: Page) -> AnyView {
    let tab = move |(label, view): (&'static str, View)| {
        let is_open =
            page.view.get() == view || page.view.get().is_versions() && view == View::Diff;
        let open =
            move |_| page.resume(if view == View::Diff { page.versions_mode() } else { view });
        view! { <button aria-current=is_open.then_some("page") on:click=open>{label}</button> }
    };
    view! {
        <header class="top">
            <a class="brand" href="#">"PTX Explorer"</a>
            <nav aria-label="Views">{live(move || TABS.map(tab).collect_view())}</nav>
            {target::target_bar(page)}
            {dom::is_static().then(|| dialog(page, "connect", "Server", connect))}
            {dialog(page, "share", "Share", share)}
            {theme::theme_toggle()}
        </header>
    }
    .into_any()
}
