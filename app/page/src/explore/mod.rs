//! The Explore view: one intrinsic, its operands, its IR and PTX, and where it works.

mod asm;
mod attributes;
mod contract;
mod detail;
mod grid;
mod heading;
mod history;
mod install;
mod lighting;
mod lower;
mod missing;
mod operands;
mod overloads;
mod panes;
mod parts;
mod releases;
mod verdict;
mod welcome;

use crate::{
    state::Page,
    widgets::{guest, live},
};
use detail::Detail;
use leptos::prelude::*;
use ptx_explorer_catalog::asm::is_offered;
use ptx_explorer_measured::{PREFIX, is_construct};

#[component]
pub fn Explore(page: Page) -> impl IntoView {
    let is_asm = Memo::new(move |_| is_offered(&page.name.read()));
    live(move || match is_asm.get() {
        true => view! {
            <div class="title"><h1>{live(move || page.name.get())}</h1></div>
            {guest(page, "asm")}
        }
        .into_any(),
        false => view! { <Intrinsic page /> }.into_any(),
    })
}

#[component]
fn Intrinsic(page: Page) -> impl IntoView {
    let detail = Detail::new(page);
    let exists = Memo::new(move |_| detail.shown.read().is_some());
    let prefix = move || (!is_construct(&page.name.read())).then_some(PREFIX);
    let body = move || match exists.get() {
        true => view! { <Body detail /> }.into_any(),
        false => view! { <missing::Missing page /> }.into_any(),
    };
    view! {
        {live(move || page.welcome.get().then(welcome::welcome))}
        <div class="title">
            <h1><span class="prefix">{live(prefix)}</span>{live(move || page.name.get())}</h1>
            <releases::Releases page />
        </div>
        <history::History page />
        {live(body)}
    }
}

#[component]
fn Body(detail: Detail) -> impl IntoView {
    let (page, lighting) = (detail.page, lighting::Lighting::new());
    view! {
        {detail.steady_part(heading::heading)}
        <parts::Parts page />
        <div
            class="call"
            on:mouseover=move |event| lighting.point(&event)
            on:mouseleave=move |_| lighting.leave()
            on:focusin=move |event| lighting.focus(&event)
            on:focusout=move |_| lighting.blur()
        >
            <operands::OperandForm detail lit=lighting.lit />
            <div class="output">
                <div id="verdict" role="status">{detail.part(verdict::verdict)}</div>
                {detail.part(contract::overlays)}
                <panes::Panes detail />
                <lower::Lower detail />
                {live(move || page.painted.get().then(|| untrack(|| guest(page, "run"))))}
                {asm::as_inline_asm(page)}
            </div>
        </div>
        <div class="reference">
            <grid::SupportGrid detail />
            <div class="promises">
                {detail.steady_part(contract::contract)}
                {detail.steady_part(attributes::attributes)}
            </div>
        </div>
    }
}
