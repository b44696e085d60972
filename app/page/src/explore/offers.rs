//! What else can be done with the open intrinsic: a run, its lessons, and inline asm.

use super::detail::Detail;
use crate::parts::view_on_demand;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_kit::{
    state::{Page, fetch_json},
    views,
    widgets::{button, group, label, live},
};
use ptx_explorer_protocol::{
    link::Field,
    site::{LAB_INDEX_PATH, LabIndex, Taught},
};

const SHOWN_LESSONS: usize = 3;

view_on_demand!(views: fn run_call = ptx_explorer_views::run_call);
view_on_demand!(views: fn inline_asm = ptx_explorer_views::inline_asm);

/// It is asked for with each intrinsic, until it has come.
fn lab_index(page: Page) -> RwSignal<Option<LabIndex>> {
    let index = page.lasting(|| RwSignal::new(None));
    Effect::new(move || {
        page.name.track();
        if index.read_untracked().is_none() {
            spawn_local(
                async move { index.set(fetch_json("the lessons", LAB_INDEX_PATH).await.ok()) },
            );
        }
    });
    index
}

pub fn run(detail: Detail) -> AnyView {
    let (page, index) = (detail.page, lab_index(detail.page));
    let is_simulated = Memo::new(move |_| {
        index.read().as_ref().is_some_and(|index| index.runs(&page.name.read()))
    });
    let can_run = Memo::new(move |_| {
        is_simulated.get()
            || detail
                .shown
                .read()
                .as_ref()
                .is_some_and(|shown| shown.question.call().has_plain_values())
    });
    let is_open =
        Memo::new(move |_| can_run.get() && page.place.read().link.fields.is_on(Field::Run));
    let toggle = move || page.pick(|link| link.fields.switch(Field::Run, !is_open.get_untracked()));
    let offer = move || {
        let (index, name) = (index.read(), page.name.read());
        let taught = index
            .iter()
            .flat_map(|index| &index.lessons)
            .filter(|lesson| lesson.calls.contains(&name));
        let anchor =
            |lesson: &Taught| view! { <a href=lesson.link().plain()>{lesson.title.clone()}</a> };
        let lessons: Vec<_> = taught.take(SHOWN_LESSONS).map(anchor).collect();
        let run = can_run.get().then(|| button("Run").expanded(is_open.get()).on(toggle));
        group("offer", views![run, (!lessons.is_empty()).then(|| label("Lessons")), lessons])
    };
    views![live(offer), live(move || is_open.get().then(|| untrack(|| run_call(page))))].into_any()
}

pub fn as_inline_asm(page: Page) -> AnyView {
    let is_open = page.watch(|link| link.as_asm);
    let toggle = move || {
        button("As inline asm")
            .expanded(is_open.get())
            .on(move || page.pick(|link| link.as_asm = !link.as_asm))
    };
    view! { <div id="as-asm">{live(toggle)}{live(move || is_open.get().then(|| untrack(|| inline_asm(page))))}</div> }.into_any()
}
