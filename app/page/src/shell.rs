//! What every view shares: the header, the finder and the notices.

use crate::{explore::explore, header::header, parts::view_on_demand};
use leptos::prelude::*;
use ptx_explorer_kit::{
    dom,
    state::{Page, Waiting},
    views,
    widgets::{button, live, notice, prose, region},
};
use ptx_explorer_protocol::{api::version_mismatch, link::View};

view_on_demand!(explore: fn finder = crate::finder::finder);
view_on_demand!(explore: fn helpers = crate::helpers::helpers);
view_on_demand!(views: fn versions = ptx_explorer_views::versions);
view_on_demand!(workbench: fn workbench = ptx_explorer_views::workbench);
view_on_demand!(lab: fn lab = ptx_explorer_views::lab);

pub fn shell(page: Page) -> AnyView {
    // Its reports are one view.
    let open = Memo::new(move |_| {
        Some(page.view.get()).filter(|view| !view.is_versions()).unwrap_or(View::Diff)
    });
    Effect::new(move || {
        let title = match open.get() {
            View::Explore => page.name.get(),
            View::Diff | View::Spell | View::Targets => "Versions".into(),
            View::Workbench => "Workbench".into(),
            View::Lab => "Lab".into(),
        };
        document().set_title(&format!("{title} · PTX Explorer"));
    });
    Effect::new(move |has_run: Option<()>| {
        if page.arrival.read().is_from_page {
            dom::focus("view");
        }
        has_run.inspect(|()| dom::scroll_to_top());
    });
    let open_view = move || {
        let view = match open.get() {
            View::Explore => explore,
            View::Diff | View::Spell | View::Targets => versions,
            View::Workbench => workbench,
            View::Lab => lab,
        };
        untrack(|| view(page))
    };
    let is_wide = move || matches!(open.get(), View::Workbench | View::Lab);
    view! {
        {header(page)}
        <div class=move || if is_wide() { "columns wide" } else { "columns" }>
            <aside class="finder" aria-label="Find an intrinsic">{finder(page)}</aside>
            <main id="view" tabindex="-1">{notices(page)}{live(open_view)}</main>
        </div>
        {helpers(page)}
    }
    .into_any()
}

fn standing(id: &'static str, text: &str) -> AnyView {
    view! { <p id=id class="notice"><span>{prose(text)}</span></p> }.into_any()
}

fn notices(page: Page) -> AnyView {
    let waiting = move || {
        let Waiting { llvm, failure, .. } = page.waiting.get()?;
        Some(match failure {
            None => notice(&format!("Loading LLVM {llvm}…"), Vec::new()),
            Some(message) => notice(&message, vec![button("Retry").on(move || page.retry())]),
        })
    };
    let dismiss = move || {
        page.notices.set(Vec::new());
        dom::focus("view");
    };
    let notices = move || {
        let notices = page.notices.read();
        (!notices.is_empty())
            .then(|| notice(&notices.join(" "), vec![button("Dismiss").on(dismiss)]))
    };
    let mismatch = move || {
        let release = &page.loaded.get().release;
        let lowers = page.server.toolchain(release.id).map(|toolchain| toolchain.version);
        let lowers = lowers.or_else(|| Some(page.library.listing(release.id)?.version))?;
        Some(standing("mismatch", &version_mismatch(release.id, &lowers, &release.version)?))
    };
    let lent = move || {
        let lent = page.library.imports.lent.read();
        let named = (!lent.is_empty()).then(|| page.place.read().link.releases())?;
        let (llvm, base) = lent.iter().find(|(llvm, _)| named.contains(llvm))?;
        let text = format!(
            "LLVM {llvm} came with a link, which holds the records that it shows. For anything \
             else, LLVM {base} answers in its place."
        );
        Some(standing("lent", &text))
    };
    region("notices", views![live(waiting), live(notices), live(mismatch), live(lent)])
}
