//! The Lab: a lesson, a kernel and its debugger; or the tensor-map designer.

mod debugger;
mod designer;
mod launch;
mod lesson;
mod source;

use crate::{
    desk::{self, Desk},
    editor::{Editors, with_editors},
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    loading::{Maker, when_loaded},
    on_demand,
    state::Page,
    views,
    widgets::{Direction, button, group, live, select, split},
};
use ptx_explorer_lab::lessons;
use ptx_explorer_protocol::link::Field;
use ptx_explorer_work::Slot;

fn picker(desk: Desk) -> AnyView {
    let solved = desk.work(|work| work.progress().solved);
    let lessons = lessons().iter().zip(1..).map(|(lesson, number)| {
        let tick = if solved.contains(&lesson.id) { " ✓" } else { "" };
        (lesson.id.clone(), format!("{number}. {}{tick}", lesson.title))
    });
    let own = Slot::OwnKernel.lab_id().map(|id| (id.into(), "A kernel of your own".into()));
    let open =
        move |id: String| Slot::in_lab(&id).into_iter().for_each(|slot| lesson::open(desk, slot));
    select(
        "Lesson",
        lessons.chain(own).collect(),
        desk.slot.get().lab_id().unwrap_or_default(),
        Box::new(open),
    )
}

fn tabs(desk: Desk, is_designing: bool) -> AnyView {
    let tab = |label, designs: bool| {
        button(label).pressed(is_designing == designs).on(move || {
            desk.page.pick(|link| {
                link.fields.set(Field::Tool, designs.then(|| "designer".into()));
                link.fields.set(Field::MapArgument, None);
            });
        })
    };
    group(
        "row lab-bar",
        views![
            group("tabs", vec![tab("Kernels", false), tab("Tensor-map designer", true)]),
            (!is_designing).then(|| picker(desk))
        ],
    )
}

fn designer_when_loaded(desk: Desk) -> AnyView {
    on_demand!(designer: fn load_designer() -> fn(Desk) -> AnyView = designer::designer);
    when_loaded(Box::new(move || {
        Box::pin(async move {
            let designer = load_designer().await.ok()?;
            Some(Box::new(move || designer(desk)) as Maker)
        })
    }))
}

fn view(page: Page, editors: Editors) -> AnyView {
    let desk = desk::desk(page, editors, "Paste LLVM IR or PTX with a kernel.", true);
    let is_designing = page.watch(|link| link.is_designer());
    let reading =
        split(page, "lesson", Direction::Across, lesson::lesson(desk), source::source(desk));
    let bench =
        split(page, "kernel", Direction::Across, reading, debugger::debugger(desk, is_designing));
    view! {
        <h1 class="unseen">"Lab"</h1>
        {live(move || tabs(desk, is_designing.get()))}
        <div class=move || if desk.is_ptx.get() { "lab of-ptx" } else { "lab" } hidden=move || is_designing.get()>{desk::notices(desk)}{bench}</div>
        {live(move || is_designing.get().then(|| untrack(|| designer_when_loaded(desk))))}
    }
    .into_any()
}

pub fn lab(page: Page) -> AnyView {
    with_editors(page, view)
}
