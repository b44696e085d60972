//! The box that takes a list of names or any source. Only the names go into the link, with the
//! numbers of the lines that could not be read.

use crate::{state::Page, widgets::live};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_catalog::limits::PASTED_BYTES;
use ptx_explorer_measured::full_name;

#[component]
pub fn NameBox(page: Page) -> impl IntoView {
    let names = Memo::new(move |_| page.place.read().link.names.clone());
    // What is in the box, and the names that were last picked out of it.
    let (text, picked) = (RwSignal::<String>::default(), StoredValue::<Vec<String>>::default());
    let first_unread = RwSignal::<String>::default();
    Effect::new(move || {
        if *names.read() != *picked.read_value() {
            picked.set_value(names.get());
            first_unread.set(String::new());
            text.set(names.read().iter().map(|name| full_name(name) + "\n").collect());
        }
    });
    let awaited = RwSignal::new(0_u32);
    let pick = move |event| {
        let typed = event_target_value(&event);
        text.set(typed.clone());
        if typed.len() > PASTED_BYTES {
            return page.notices.set(vec![format!(
                "Names are picked out of at most {} MiB of text.",
                PASTED_BYTES >> 20
            )]);
        }
        *awaited.write() += 1;
        spawn_local(async move {
            let answer = page.library.ask(&["names", &typed]).await;
            if let (Ok(found), true) = (answer, text.try_get_untracked() == Some(typed)) {
                let part = |at| found.get(at).as_string().unwrap_or_default();
                let names: Vec<String> = part(0).split_terminator(',').map(str::to_owned).collect();
                let unread: Vec<usize> =
                    part(1).split(',').filter_map(|line| line.parse().ok()).collect();
                picked.set_value(names.clone());
                first_unread.set(part(2));
                page.type_in(|link| (link.names, link.unread) = (names, unread));
            }
            awaited.try_update(|count| *count -= 1);
        });
    };
    let counted = move || match names.read().len() {
        0 if text.read().trim().is_empty() => "Nothing that you paste leaves this browser.".into(),
        0 if awaited.get() > 0 => "Looking for names…".into(),
        0 => "No name was found in it.".into(),
        1 => "1 name".into(),
        count => format!("{count} names"),
    };
    let count = move || -> String {
        match first_unread.read().as_str() {
            "" => counted(),
            first => format!("{} (not read: {first})", counted()),
        }
    };
    view! {
        <div class="names">
            <textarea
                aria-label="Names, or any source"
                placeholder="The names that you use, or any source that has them: IR, C++, Julia…"
                spellcheck="false"
                rows="3"
                prop:value=move || text.get()
                on:input=pick
            ></textarea>
            <span id="name-count" class="label" role="status">{live(count)}</span>
        </div>
    }
}
