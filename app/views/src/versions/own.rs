//! Takes the registry of a user's own LLVM as a file, and lists those that are here.

use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_kit::{
    files,
    state::Page,
    views,
    widgets::{button, group, live, panel, paragraph},
};
use ptx_explorer_protocol::site::Listed;

pub fn own(page: Page) -> AnyView {
    let choose = move |event| spawn_local(page.import(files::chosen(&event)));
    let row = move |Listed { llvm, .. }| {
        button(format!("Remove LLVM {llvm}")).on(move || page.forget(llvm))
    };
    let how = "`ptx-explorer toolchain add PATH` and `ptx-explorer survey` make a registry file from any \
               LLVM. Drop it on this page, and it stands beside the shipped releases.";
    let controls = views![
        view! { <input type="file" aria-label="A registry file" on:change=choose /> },
        live(move || page.library.imports.listed.get().into_iter().map(row).collect_view()),
    ];
    panel("own", "Your own LLVM", Vec::new(), vec![paragraph("", how), group("controls", controls)])
}
