//! The Versions view: what changed between two releases, and what to write on a range of them.

mod names;
mod own;

pub use own::accept_drops;

use crate::{
    state::Page,
    widgets::{Chip, Provenance, Report, chip, live, options, range_picker, tag},
};
use leptos::prelude::*;
use ptx_explorer_protocol::link::View;
use ptx_explorer_written as written;

fn family_picker(page: Page) -> AnyView {
    let chosen = Memo::new(move |_| page.place.read().link.within.clone().unwrap_or_default());
    let families = move || {
        let indent =
            |family: &written::Family| if family.parent.is_some() { "\u{2003}" } else { "" };
        let all = written::families()
            .iter()
            .map(|one| (one.id.clone(), format!("{}{}", indent(one), one.title)));
        options(
            [(String::new(), "All families".into())].into_iter().chain(all).collect(),
            &chosen.read(),
        )
    };
    let choose = move |event| {
        page.pick(|link| link.within = Some(event_target_value(&event)).filter(|id| !id.is_empty()))
    };
    view! { <select aria-label="Family" on:change=choose>{live(families)}</select> }.into_any()
}

#[component]
pub fn Versions(page: Page) -> impl IntoView {
    let report = Report::new(page);
    let mode = move |(label, view): (&str, View)| {
        let option = Chip { label: label.into(), chosen: page.view.get() == view, caveat: None };
        chip(option, move || page.pick(|link| link.set_view(view)))
    };
    let modes = move || {
        [("What changed?", View::Diff), ("What do I write?", View::Spell)].map(mode).collect_view()
    };
    view! {
        <div class="title">
            <h1>"Versions"</h1>
            <div class="modes" role="group" aria-label="Question">{live(modes)}</div>
        </div>
        <section id="versions" class="panel" aria-label="Across releases">
            <div class="bar controls">
                {range_picker(page)}
                {live(move || (page.view.get() == View::Diff).then(|| family_picker(page)))}
                {tag(Provenance::Measured)}
                {report.copy_buttons()}
            </div>
            <names::NameBox page />
            {report.view()}
        </section>
        <own::Own page />
    }
}
