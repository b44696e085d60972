//! The open name through every release, with any two side by side.

use crate::{
    state::Page,
    widgets::{Provenance, Report, live, range_picker, tag},
};
use leptos::prelude::*;

fn panel(page: Page) -> AnyView {
    let report = Report::new(page);
    view! {
        <section id="history" class="panel" aria-labelledby="history-title">
            <div class="bar controls">
                <h2 id="history-title">"Side by side"</h2>
                {range_picker(page)}
                {tag(Provenance::Measured)}
                {report.copy_buttons()}
            </div>
            {report.view()}
        </section>
    }
    .into_any()
}

#[component]
pub fn History(page: Page) -> impl IntoView {
    let is_open = Memo::new(move |_| page.place.read().link.history);
    live(move || is_open.get().then(|| untrack(|| panel(page))))
}
