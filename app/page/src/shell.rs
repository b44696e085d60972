//! What every view shares: the header, the finder, notices, tooltips and the keys.

use crate::{
    dom,
    explore::Explore,
    finder::{self, Finder},
    header::Header,
    state::{Page, Waiting},
    versions::{self, Versions},
    widgets::{Tooltip, guest, live, prose},
};
use leptos::{ev, prelude::*};
use ptx_explorer_protocol::{api::version_mismatch, link::View};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

#[component]
pub fn Shell(page: Page) -> impl IntoView {
    window_event_listener(ev::keydown, move |event| {
        let field = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
        let is_typing = field.is_some_and(|field| field.type_() != "checkbox");
        if event.key() == "/" && !is_typing && !event.ctrl_key() && !event.meta_key() {
            event.prevent_default();
            finder::focus_search();
        }
    });
    versions::accept_drops(page);
    // Its two reports are one view.
    let open = Memo::new(move |_| {
        Some(page.view.get()).filter(|&view| view != View::Spell).unwrap_or(View::Diff)
    });
    Effect::new(move || {
        let title = match open.get() {
            View::Explore => page.name.get(),
            View::Diff | View::Spell => "Versions".into(),
            View::Workbench => "Workbench".into(),
            View::Lab => "Lab".into(),
        };
        document().set_title(&format!("{title} · PTX Explorer"));
    });
    let open_view = move || match open.get() {
        View::Explore => view! { <Explore page /> }.into_any(),
        View::Diff | View::Spell => view! { <Versions page /> }.into_any(),
        View::Workbench => guest(page, "workbench"),
        View::Lab => guest(page, "lab"),
    };
    let is_wide = move || matches!(open.get(), View::Workbench | View::Lab);
    view! {
        <Header page />
        <div class=move || if is_wide() { "columns wide" } else { "columns" }>
            <Finder page />
            <main id="view" tabindex="-1">
                <Notices page />
                {live(open_view)}
            </main>
        </div>
        <Tooltip page />
    }
}

#[component]
fn Notices(page: Page) -> impl IntoView {
    let waiting = move || {
        let Waiting { llvm, failure, .. } = page.waiting.get()?;
        Some(match failure {
            None => view! { <p class="notice">{format!("Loading LLVM {llvm}…")}</p> }.into_any(),
            Some(message) => view! {
                <p class="notice bad">
                    <span>{message}</span>
                    <button on:click=move |_| page.retry()>"Retry"</button>
                </p>
            }
            .into_any(),
        })
    };
    let dismiss = move |_| {
        page.notices.set(Vec::new());
        dom::focus("view");
    };
    let notices = move || {
        let notices = page.notices.read();
        (!notices.is_empty()).then(|| {
            view! {
                <p class="notice">
                    <span>{prose(&notices.join(" "))}</span>
                    <button on:click=dismiss>"Dismiss"</button>
                </p>
            }
        })
    };
    let mismatch = move || {
        let release = &page.loaded.get().release;
        let lowers = page.server.toolchain(release.id).map(|toolchain| toolchain.version);
        let lowers = lowers.or_else(|| Some(page.library.listing(release.id)?.version))?;
        let text = version_mismatch(release.id, &lowers, &release.version)?;
        Some(view! { <p id="mismatch" class="notice"><span>{prose(&text)}</span></p> })
    };
    let lent = move || {
        let lent = page.library.imports.lent.read();
        let named = (!lent.is_empty()).then(|| page.place.read().link.releases())?;
        let (llvm, base) = lent.iter().find(|(llvm, _)| named.contains(llvm))?;
        let text = format!(
            "LLVM {llvm} came with a link, which holds the records that it shows. For anything \
             else, LLVM {base} answers in its place."
        );
        Some(view! { <p id="lent" class="notice"><span>{prose(&text)}</span></p> })
    };
    view! {
        <div id="notices" role="status">{live(waiting)}{live(notices)}{live(mismatch)}{live(lent)}</div>
    }
}
