//! Chooses the LLVM release, the sm and the PTX version.

use leptos::prelude::*;
use ptx_explorer_kit::{
    state::Page,
    widgets::{live, release_options, select},
};

pub fn target_bar(page: Page) -> AnyView {
    let releases = move || {
        let waiting = page.waiting.get().filter(|waiting| waiting.failure.is_none());
        let chosen = waiting.map_or(page.target.get().llvm, |waiting| waiting.llvm);
        let pick = move |llvm: String| {
            llvm.parse().into_iter().for_each(|llvm| page.pick_release(llvm, None))
        };
        select("LLVM release", release_options(page), chosen.as_str(), Box::new(pick))
    };
    let sms = move || {
        let known = page.loaded.get().release.targets.sms.iter().rev();
        let all = known.map(|support| (support.sm.to_string(), support.sm.to_string()));
        let pick = move |sm: String| page.pick(|link| link.sm = sm.parse().ok());
        select("GPU architecture", all.collect(), &page.target.get().sm.to_string(), Box::new(pick))
    };
    let versions = move || {
        let (targets, target) = (&page.loaded.get().release.targets, page.target.get());
        let support = targets.sm(target.sm)?;
        let default = ("default".to_owned(), format!("PTX default ({})", support.default_ptx));
        let all = targets.versions.iter().rev().map(|ptx| {
            let remark = if support.takes.contains(ptx) { "" } else { " (too old)" };
            (ptx.to_string(), format!("PTX {ptx}{remark}"))
        });
        let pick = move |ptx: String| page.pick(|link| link.ptx = ptx.parse().ok());
        Some(select(
            "PTX version",
            [default].into_iter().chain(all).collect(),
            &target.ptx.to_string(),
            Box::new(pick),
        ))
    };
    view! { <div class="target" role="group" aria-label="Target">{live(releases)}{live(sms)}{live(versions)}</div> }.into_any()
}
