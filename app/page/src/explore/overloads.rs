//! The choices that are not operands: overload types, and short pointers.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::answer::{Overload, OverloadOption};
use ptx_explorer_kit::{
    state::Page,
    widgets::{button, group_named, label},
};

fn option(page: Page, slot: usize, overload: &Overload, option: &OverloadOption) -> AnyView {
    let caveat = match (option.lowers, option.lowers_somewhere) {
        (true, _) => None,
        (false, true) => Some("Lowers on other targets, but not on this one.".to_owned()),
        (false, false) => Some("Lowers on no target.".to_owned()),
    };
    let suffix = option.suffix.clone();
    button(&option.ty).chip(suffix == overload.chosen).caveat(caveat).on(move || {
        page.pick(|link| {
            if let Some(chosen) = link.overloads.get_mut(slot) {
                chosen.clone_from(&suffix);
            }
        });
    })
}

pub fn overloads(Detail { page, .. }: Detail, Shown { answer, pick, .. }: &Shown) -> AnyView {
    let slot = |(slot, overload): (usize, &Overload)| {
        let name = format!("Type of {}", overload.of);
        let options = overload.options.iter().map(|one| option(page, slot, overload, one));
        group_named("picker overload", &name, [label(&name)].into_iter().chain(options).collect())
    };
    let some_fail = answer.overloads.iter().flat_map(|slot| &slot.options).any(|one| !one.lowers);
    let short_ptr = (answer.short_ptr_matters || pick.short_ptr).then(|| {
        let set = move |event| page.pick(|link| link.short_ptr = event_target_checked(&event));
        view! {
            <label class="short-ptr">
                <input type="checkbox" prop:checked=pick.short_ptr on:change=set />
                "Short pointers"
                <span class="term">"--nvptx-short-ptr"</span>
            </label>
        }
    });
    view! {
        <div class="options">
            {answer.overloads.iter().enumerate().map(slot).collect_view()}
            {some_fail.then(|| view! { <p class="remark">"A struck-out type does not lower here."</p> })}
            {short_ptr}
        </div>
    }
    .into_any()
}
