//! A `select`, and selects for a pair of releases.

use super::live;
use crate::state::Page;
use leptos::prelude::*;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::link::Link;

/// Each option is a value and its label.
fn options(all: Vec<(String, String)>, chosen: &str) -> AnyView {
    let option = |(value, label): (String, String)| {
        view! { <option prop:selected={value == chosen} value=value.clone()>{label}</option> }
    };
    all.into_iter().map(option).collect_view().into_any()
}

pub fn select(
    name: impl Into<String>,
    all: Vec<(String, String)>,
    chosen: &str,
    set: Box<dyn Fn(String)>,
) -> AnyView {
    let (name, change): (String, _) =
        (name.into(), Box::new(move |event| set(event_target_value(&event))));
    menu(name, options(all, chosen), change)
}

fn menu(name: String, options: AnyView, change: Box<dyn Fn(web_sys::Event)>) -> AnyView {
    view! { <select aria-label=name on:change=change>{options}</select> }.into_any()
}

pub fn release_options(page: Page) -> Vec<(String, String)> {
    let listed = page.library.listed().into_iter().rev();
    listed.map(|one| (one.llvm.to_string(), format!("LLVM {}", one.llvm))).collect()
}

/// Sets the link's `from` and `to`.
pub fn range_picker(page: Page) -> AnyView {
    let end = |(label, field): (&'static str, fn(&mut Link) -> &mut Option<ReleaseId>)| {
        let chosen = Memo::new(move |_| field(&mut page.place.get().link).unwrap_or_default());
        let choose = move |llvm: String| page.pick(|link| *field(link) = llvm.parse().ok());
        let menu = live(move || {
            select(label, release_options(page), chosen.get().as_str(), Box::new(choose))
        });
        view! { <label><span class="label">{label}</span>{menu}</label> }
    };
    let ends: [(_, fn(&mut Link) -> &mut _); 2] =
        [("From", |link| &mut link.from), ("To", |link| &mut link.to)];
    ends.map(end).collect_view().into_any()
}
