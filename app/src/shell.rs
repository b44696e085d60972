//! What every view shares: the header, the finder, notices, tooltips and the keys.

use crate::{
    dom,
    explore::Explore,
    finder::{self, Finder},
    header::Header,
    state::{Page, Waiting},
    widgets::{Tooltip, live, prose},
};
use leptos::{ev, prelude::*};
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
    Effect::new(move || document().set_title(&format!("{} · PTX Explorer", page.name.read())));
    view! {
        <Header page />
        <div class="columns">
            <Finder page />
            <main id="view" tabindex="-1">
                <Notices page />
                <Explore page />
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
    view! { <div id="notices" role="status">{live(waiting)}{live(notices)}</div> }
}
