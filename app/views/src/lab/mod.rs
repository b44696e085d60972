//! The Lab: a lesson, a kernel and its debugger; or one of the designers.

mod debugger;
mod descriptor;
mod designer;
mod launch;
mod lesson;
mod module;
mod source;

use crate::{
    desk::{self, Desk},
    editor::{Editors, with_editors},
};
use leptos::prelude::*;
use module::Module;
use ptx_explorer_kit::{
    loading::{Maker, when_loaded},
    on_demand,
    state::Page,
    views,
    widgets::{Direction, button, group, group_named, live, select, split},
};
use ptx_explorer_lab::{CONTENTS, Form, Heading};
use ptx_explorer_protocol::link::{Field, Link, Tool};
use ptx_explorer_work::{Slot, Wanted};

fn picker(desk: Desk) -> AnyView {
    let (solved, slot) = (desk.work(|work| work.progress().solved), desk.slot.get());
    let lessons = CONTENTS.iter().zip(1..).map(|(Heading { id, title, .. }, number)| {
        let tick = if solved.iter().any(|one| one == id) { " ✓" } else { "" };
        (id.to_string(), format!("{number}. {title}{tick}"))
    });
    let own = Slot::OwnKernel.lab_id().map(|id| (id.into(), "A kernel of your own".into()));
    let open = move |id: String| {
        Wanted::named(&id, slot.form()).into_iter().for_each(|wanted| desk.open_in_lab(wanted));
    };
    select(
        "Lesson",
        lessons.chain(own).collect(),
        slot.lab_id().unwrap_or_default(),
        Box::new(open),
    )
}

fn forms(desk: Desk) -> Option<AnyView> {
    let Slot::Lesson(handout, shown) = desk.slot.get() else { return None };
    let chip = |(label, form): (&str, Form)| {
        button(label).chip(form == shown).named(format!("Show as {label}")).on(move || {
            if form != shown {
                desk.switch(|work| work.open_form(form, js_sys::Date::now() as u64));
                // A twin comes compiled only for its lesson's sm.
                if form == Form::Cuda {
                    desk.use_lessons_target();
                }
            }
        })
    };
    let has_twin = Heading::named(&handout.lesson.id).is_some_and(|heading| heading.has_twin);
    let forms = [("CUDA C++", Form::Cuda), ("LLVM IR", Form::Ir), ("PTX", Form::Ptx)];
    let chips = forms.into_iter().filter(|&(_, form)| has_twin || form != Form::Cuda).map(chip);
    Some(group_named("picker", "The lesson's language", chips.collect()))
}

fn tabs(desk: Desk, open: Option<Tool>) -> AnyView {
    let tab = |(label, tool): (&str, Option<Tool>)| {
        button(label).pressed(open == tool).on(move || {
            desk.page.pick(|link| {
                link.set_tool(tool);
                link.fields.set(Field::MapArgument, None);
            });
        })
    };
    let tools = [
        ("Kernels", None),
        ("Tensor-map designer", Some(Tool::TensorMap)),
        ("Descriptor designer", Some(Tool::Descriptor)),
    ];
    let of_kernels = open.is_none().then(|| views![picker(desk), forms(desk)]);
    group("row lab-bar", views![group("tabs", tools.map(tab).into()), of_kernels])
}

fn tool_when_loaded(desk: Desk, tool: Tool) -> AnyView {
    on_demand!(designer: fn load_designer() -> fn(Desk) -> AnyView = designer::designer);
    on_demand!(designer: fn load_descriptor() -> fn(Desk) -> AnyView = descriptor::designer);
    when_loaded(Box::new(move || {
        Box::pin(async move {
            let view = match tool {
                Tool::TensorMap => load_designer().await.ok()?,
                Tool::Descriptor => load_descriptor().await.ok()?,
            };
            Some(Box::new(move || view(desk)) as Maker)
        })
    }))
}

fn view(page: Page, editors: Editors) -> AnyView {
    let desk = desk::desk(page, editors, "Paste CUDA C++, LLVM IR or PTX with a kernel.", true);
    let (tool, is_designing) = (page.watch(Link::tool), page.watch(Link::is_designer));
    let module = Module::new(desk);
    let (debugger, beside) = debugger::debugger(module, editors, is_designing);
    let texts = split(page, "kernel-editor", Direction::Down, source::source(desk), beside);
    let reading = split(page, "lesson", Direction::Across, lesson::lesson(module), texts);
    let bench = split(page, "kernel", Direction::Across, reading, debugger);
    let class = move || match (desk.is_cuda.get(), desk.is_ptx.get()) {
        (true, _) => "lab of-cuda",
        (_, true) => "lab of-ptx",
        _ => "lab",
    };
    view! {
        <h1 class="unseen">"Lab"</h1>
        {live(move || tabs(desk, tool.get()))}
        <div class=class hidden=move || is_designing.get()>{desk::notices(desk)}{bench}</div>
        {live(move || tool.get().map(|tool| untrack(|| tool_when_loaded(desk, tool))))}
    }
    .into_any()
}

pub fn lab(page: Page) -> AnyView {
    with_editors(page, |page, editors| desk::with_lesson(page, move || view(page, editors)))
}
