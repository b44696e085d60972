//! Gets the data that the first link needs, and then shows the page.

use crate::shell::shell;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_kit::{
    state::{Page, keep_entry},
    widgets::{button, live},
};

pub fn boot() -> impl IntoView {
    keep_entry();
    let opened = RwSignal::new(None::<Result<Page, String>>);
    let owner = StoredValue::new(Owner::current().unwrap_or_default());
    let open = move || {
        opened.set(None);
        spawn_local(async move { opened.set(Some(Page::open(owner.get_value()).await)) });
    };
    open();
    live(move || {
        match opened.get() {
        None => view! { <main class="boot"><p role="status">"Loading…"</p></main> }.into_any(),
        Some(Ok(page)) => untrack(|| shell(page)),
        Some(Err(message)) => view! {
            <main class="boot"><p role="alert">{message}</p>{button("Retry").primary().on(open)}</main>
        }
        .into_any(),
    }
    })
}
