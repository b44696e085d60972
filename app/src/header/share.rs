//! Copies the link, and offers the command that gives the same answer.

use crate::{
    state::{Page, history},
    widgets::{CopyButton, Copying, live},
};
use leptos::prelude::*;

#[component]
pub fn Share(page: Page) -> impl IntoView {
    let (address, command) = (RwSignal::<String>::default(), RwSignal::<String>::default());
    let copying = Copying::default();
    let share = move |_| {
        let link = page.place.get_untracked().link;
        address.set(history::address_with(&link.to_string()));
        command.set(link.show_command().unwrap_or_default());
        copying.copy(&address.read_untracked());
    };
    view! {
        <button popovertarget="share" on:click=share>"Share"</button>
        <div id="share" popover="auto" role="dialog" aria-label="Share">
            <div class="bar">
                <h2>"Link"</h2>
                <CopyButton what="the link" text=move || address.get_untracked() copying />
            </div>
            <code id="share-link">{live(move || address.get())}</code>
            <div class="bar">
                <h2>"The same in a terminal"</h2>
                <CopyButton what="the command" text=move || command.get_untracked() />
            </div>
            <code id="share-command">{live(move || command.get())}</code>
        </div>
    }
}
