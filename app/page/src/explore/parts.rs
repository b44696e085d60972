//! Picks a sibling in a big family by its parts.

use leptos::prelude::*;
use ptx_explorer_catalog::browse::{PartOption, PartPicker};
use ptx_explorer_kit::{
    dom,
    state::Page,
    widgets::{button, group_named, label, live},
};
use web_sys::HtmlElement;

fn option(page: Page, PartOption { value, chosen, leads_to, also_changes }: PartOption) -> AnyView {
    let caveat = (!also_changes.is_empty())
        .then(|| format!("Also changes {}: leads to `{leads_to}`.", also_changes.join(", ")));
    button(value).chip(chosen).caveat(caveat).on(move || {
        let (release, target) = (&page.loaded.get_untracked().release, page.target.get_untracked());
        page.pick(|link| link.set_sibling(release, target, &leads_to));
    })
}

/// A sibling's name and description take other room. What is over the buttons makes up for that: the
/// view scrolls, or where it cannot, a gap is left.
fn hold_still() -> Option<()> {
    let parts = dom::by_id("parts")?;
    let top = |parts: &HtmlElement| parts.get_bounding_client_rect().top();
    let before = top(&parts);
    dom::after_update(move || {
        parts.remove_attribute("style").ok();
        dom::scroll_by(top(&parts) - before);
        let gap = (before - top(&parts)).max(0.0) as u32;
        HtmlElement::style(&parts).set_property("--gap", &format!("{gap}px")).ok();
    });
    Some(())
}

pub fn parts(page: Page) -> AnyView {
    let picker = move |PartPicker { label: name, options }| {
        group_named(
            "picker",
            name,
            [label(name)]
                .into_iter()
                .chain(options.into_iter().map(|one| option(page, one)))
                .collect(),
        )
    };
    let pickers = move || {
        let loaded = page.loaded.get();
        loaded
            .catalog()
            .pickers(&loaded.release, &page.name.read())
            .into_iter()
            .map(picker)
            .collect_view()
    };
    view! {
        <div id="parts" class="parts" role="group" aria-label="Pick by parts" on:click:capture=|_| _ = hold_still()>
            {live(pickers)}
        </div>
    }
    .into_any()
}
