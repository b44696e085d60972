//! The options of a `select`, and selects for a pair of releases.

use super::live;
use crate::state::Page;
use leptos::prelude::*;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::Link;

/// Each option is a value and its label.
pub fn options(all: Vec<(String, String)>, chosen: &str) -> AnyView {
    let option = |(value, label): (String, String)| {
        view! { <option prop:selected={value == chosen} value=value.clone()>{label}</option> }
    };
    all.into_iter().map(option).collect_view().into_any()
}

pub fn release_options(page: Page, chosen: Option<ReleaseId>) -> AnyView {
    let listed = page.library.listed().into_iter().rev();
    let all = listed.map(|one| (one.llvm.to_string(), format!("LLVM {}", one.llvm)));
    options(all.collect(), chosen.unwrap_or_default().as_str())
}

/// Sets the link's `from` and `to`.
pub fn range_picker(page: Page) -> AnyView {
    let end = |(label, field): (&'static str, fn(&mut Link) -> &mut Option<ReleaseId>)| {
        let chosen = Memo::new(move |_| *field(&mut page.place.get().link));
        let choose =
            move |event| page.pick(|link| *field(link) = event_target_value(&event).parse().ok());
        view! {
            <label>
                <span class="label">{label}</span>
                <select aria-label=label on:change=choose>
                    {live(move || release_options(page, chosen.get()))}
                </select>
            </label>
        }
    };
    let ends: [(_, fn(&mut Link) -> &mut _); 2] =
        [("From", |link| &mut link.from), ("To", |link| &mut link.to)];
    ends.map(end).collect_view().into_any()
}
