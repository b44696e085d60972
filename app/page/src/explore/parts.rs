//! Picks a sibling in a big family by its parts.

use crate::{
    state::Page,
    widgets::{Chip, chip, live},
};
use leptos::prelude::*;
use ptx_explorer_catalog::browse::{PartOption, PartPicker};

fn option(page: Page, PartOption { value, chosen, leads_to, also_changes }: PartOption) -> AnyView {
    let caveat = (!also_changes.is_empty())
        .then(|| format!("Also changes {}: leads to `{leads_to}`.", also_changes.join(", ")));
    chip(Chip { label: value, chosen, caveat }, move || {
        let (release, target) = (&page.loaded.get_untracked().release, page.target.get_untracked());
        page.pick(|link| link.set_sibling(release, target, &leads_to));
    })
}

#[component]
pub fn Parts(page: Page) -> impl IntoView {
    let picker = move |PartPicker { label, options }| {
        view! {
            <div class="picker" role="group" aria-label=label>
                <span class="label">{label}</span>
                {options.into_iter().map(|one| option(page, one)).collect_view()}
            </div>
        }
    };
    let pickers = move || {
        let loaded = page.loaded.get();
        let pickers = loaded.catalog().pickers(&loaded.release, &page.name.read());
        pickers.into_iter().map(picker).collect_view()
    };
    view! { <div class="parts" role="group" aria-label="Pick by parts">{live(pickers)}</div> }
}
