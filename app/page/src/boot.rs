//! Gets the data that the first link needs, and then shows the page.

use crate::{
    shell::Shell,
    state::{Page, history},
    widgets::live,
};
use leptos::{prelude::*, task::spawn_local};

#[component]
pub fn Boot() -> impl IntoView {
    let opened = RwSignal::new(None::<Result<Page, String>>);
    let owner = StoredValue::new(Owner::current().unwrap_or_default());
    let open = move || {
        opened.set(None);
        spawn_local(async move {
            opened.set(Some(Page::open(&history::fragment(), owner.get_value()).await));
        });
    };
    open();
    live(move || match opened.get() {
        None => view! { <main class="boot"><p role="status">"Loading…"</p></main> }.into_any(),
        Some(Ok(page)) => view! { <Shell page /> }.into_any(),
        Some(Err(message)) => view! {
            <main class="boot">
                <p role="alert">{message}</p>
                <button class="primary" on:click=move |_| open()>"Retry"</button>
            </main>
        }
        .into_any(),
    })
}
