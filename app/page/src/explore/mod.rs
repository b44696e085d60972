//! The Explore view: one intrinsic, its operands, its IR and PTX, and where it works.

mod asm;
mod attributes;
mod contract;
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
    widgets::{Live, guest, live},
};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::{Answer, Pick, Question},
    asm::is_offered,
};
use ptx_explorer_measured::{PREFIX, is_construct};
use std::sync::Arc;

/// The open intrinsic, as it is picked.
struct Shown {
    pick: Pick,
    question: Question<'static>,
    answer: Answer,
}

#[derive(Clone, Copy)]
struct Detail {
    page: Page,
    /// `None` for a name that the release lacks.
    shown: Memo<Option<Arc<Shown>>>,
    /// For each operand, whether it stays out of the PTX until a flag brings it in.
    optional: Memo<Vec<bool>>,
}

impl Detail {
    fn new(page: Page) -> Self {
        let pick = Memo::new(move |_| page.place.read().link.pick());
        let ask = move |pick: Pick| {
            let release = &page.loaded.get().release;
            let intrinsic = release.intrinsic(&page.name.read())?;
            let question = Question::new(release, intrinsic, page.target.get(), &pick).ok()?;
            Some(Arc::new(Shown { answer: question.answer(), question, pick }))
        };
        let optional = Memo::new(move |_| {
            let plain = ask(Pick::default());
            let operands = plain.iter().flat_map(|plain| &plain.answer.operands);
            operands.map(|operand| operand.unused.is_some()).collect()
        });
        let current = move |_: Option<&_>| {
            // The browser compiles a function when it is first called. Updating the view once after
            // the first paint spares the user's first change that wait.
            page.painted.track();
            ask(pick.get())
        };
        let shown = Memo::new_with_compare(current, |_, _| true);
        Self { page, shown, optional }
    }

    /// A part of the view that follows the pick.
    fn part(self, view: fn(Self, &Shown) -> AnyView) -> Live {
        live(move || self.shown.get().map(|shown| view(self, &shown)))
    }

    /// A part that shows only the intrinsic and what it requires, which few picks change.
    fn steady_part(self, view: fn(Self, &Shown) -> AnyView) -> Live {
        let requires = Memo::new(move |_| {
            self.shown.read().as_ref().map(|shown| shown.answer.requires.clone())
        });
        live(move || {
            self.page.loaded.track();
            self.page.name.track();
            requires.read().as_ref()?;
            self.shown.get_untracked().map(|shown| view(self, &shown))
        })
    }

    /// A text of the answer as it is now, to copy.
    fn text(self, of: fn(&Answer) -> String) -> Callback<(), String> {
        Callback::new(move |()| {
            self.shown.get_untracked().map(|shown| of(&shown.answer)).unwrap_or_default()
        })
    }
}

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
