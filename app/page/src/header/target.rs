//! Chooses the LLVM release, the sm and the PTX version.

use crate::{
    state::Page,
    widgets::{live, options, release_options},
};
use leptos::prelude::*;
use ptx_explorer_catalog::target::PtxChoice;

#[component]
pub fn TargetBar(page: Page) -> impl IntoView {
    let releases = move || {
        let waiting = page.waiting.get().filter(|waiting| waiting.failure.is_none());
        let chosen = waiting.map_or(page.target.get().llvm, |waiting| waiting.llvm);
        release_options(page, Some(chosen))
    };
    let sms = move || {
        let known = page.loaded.get().release.targets.sms.iter().rev();
        let all = known.map(|support| (support.sm.to_string(), support.sm.to_string()));
        options(all.collect(), &page.target.get().sm.to_string())
    };
    let versions = move || {
        let (targets, target) = (&page.loaded.get().release.targets, page.target.get());
        let support = targets.sm(target.sm)?;
        let default = ("default".to_owned(), format!("PTX default ({})", support.default_ptx));
        let all = targets.versions.iter().rev().map(|ptx| {
            let remark = if support.takes.contains(ptx) { "" } else { " (too old)" };
            (ptx.to_string(), format!("PTX {ptx}{remark}"))
        });
        Some(options([default].into_iter().chain(all).collect(), &target.ptx.to_string()))
    };

    let pick_release = move |event| {
        if let Ok(llvm) = event_target_value(&event).parse() {
            page.pick_release(llvm, None);
        }
    };
    let pick_sm = move |event| page.pick(|link| link.sm = event_target_value(&event).parse().ok());
    let pick_ptx = move |event| {
        page.pick(|link| link.ptx = event_target_value(&event).parse::<PtxChoice>().ok());
    };
    view! {
        <div class="target" role="group" aria-label="Target">
            <select aria-label="LLVM release" on:change=pick_release>{live(releases)}</select>
            <select aria-label="GPU architecture" on:change=pick_sm>{live(sms)}</select>
            <select aria-label="PTX version" on:change=pick_ptx>{live(versions)}</select>
        </div>
    }
}
