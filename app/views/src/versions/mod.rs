//! What spans releases: the Versions view, a name's history, and advice for a name that a release lacks.

mod history;
mod missing;
mod names;
mod own;
mod pasted;
mod report;
mod targets;

pub use history::history;
pub use missing::missing;
pub use report::Report;

use leptos::prelude::*;
use ptx_explorer_kit::{
    state::Page,
    widgets::{Provenance, button, live, range_picker, select, tag},
};
use ptx_explorer_protocol::link::View;
use ptx_explorer_written as written;

fn family_picker(page: Page) -> AnyView {
    let indent = |family: &written::Family| if family.parent.is_some() { "\u{2003}" } else { "" };
    let families = match page.view.get() {
        View::Targets => &written::instruction_families()[1..],
        _ => written::families(),
    };
    let families =
        families.iter().map(|one| (one.id.clone(), format!("{}{}", indent(one), one.title)));
    let all = [(String::new(), "All families".into())].into_iter().chain(families).collect();
    let choose =
        move |id: String| page.pick(|link| link.within = Some(id).filter(|id| !id.is_empty()));
    select(
        "Family",
        all,
        page.place.read().link.within.as_deref().unwrap_or_default(),
        Box::new(choose),
    )
}

pub fn versions(page: Page) -> AnyView {
    let report = Report::new(page);
    let mode = move |(label, view): (&str, View)| {
        button(label).chip(page.view.get() == view).on(move || page.resume(view))
    };
    let modes = move || {
        [
            ("What changed?", View::Diff),
            ("What do I write?", View::Spell),
            ("What does a target add?", View::Targets),
        ]
        .map(mode)
        .collect_view()
    };
    let is_of_targets = page.watch(|link| link.view == View::Targets);
    let sides = move || {
        if is_of_targets.get() {
            untrack(|| targets::side_picker(page))
        } else {
            untrack(|| range_picker(page))
        }
    };
    let of_releases = move |view: fn(Page) -> AnyView| {
        live(move || (!is_of_targets.get()).then(|| untrack(|| view(page))))
    };
    view! {
        <div class="title">
            <h1>"Versions"</h1>
            <div class="modes" role="group" aria-label="Question">{live(modes)}</div>
        </div>
        <section id="versions" class="panel" aria-label="Across releases">
            <div class="bar controls">
                {live(sides)}
                {live(move || (page.view.get() != View::Spell).then(|| family_picker(page)))}
                {tag(Provenance::Measured)}
                {report.copy_buttons()}
            </div>
            {of_releases(names::name_box)}
            {report.view()}
        </section>
        {of_releases(own::own)}
    }
    .into_any()
}
