//! A lesson's text, its key lines, its switches and its exercise.

use super::module::Module;
use crate::{desk::Desk, editor::Light};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom, views,
    widgets::{button, callout, checkbox, group, label, live, paragraph, region, term},
};
use ptx_explorer_lab::{CONTENTS, Form, Grade, Handout, Lesson, Switch, Variant};
use ptx_explorer_measured::full_name;
use ptx_explorer_present::{
    Tone,
    markup::{Piece, pieces},
    messages::{GradeExercise, Purpose, Run},
};
use ptx_explorer_protocol::link::Link;
use ptx_explorer_work::{Change, Document, Slot, Wanted};

const ONE_AT_A_TIME: &str = "In PTX, one switch is on at a time: each gives what LLVM makes of the \
                             IR with that mistake.";
const EDITED_PTX: &str = "A switch replaces the whole PTX, so it would undo your edit. Reset brings \
                          the switches back.";

const NO_COMPILER: &str = "Your edit cannot be checked until it is compiled, which takes a server with \
                           the compiler. As LLVM IR or PTX, the exercise needs neither.";
const CUDA_ONE_AT_A_TIME: &str = "Until you edit the source, one switch is on at a time: each comes \
                                  with its PTX.";

fn intrinsic(lesson: &Lesson, name: &str, text: &str) -> AnyView {
    let link = Link {
        llvm: Some(lesson.llvm),
        sm: Some(lesson.sm),
        ptx: Some(lesson.ptx),
        name: Some(name.into()),
        ..Link::default()
    };
    view! { <a href=link.plain()>{term(text)}</a> }.into_any()
}

fn marked_up(Handout { lesson, glossary, .. }: &'static Handout, text: &'static str) -> AnyView {
    let piece = |piece| match piece {
        Piece::Plain(text) => text.into_any(),
        Piece::Code(code) => term(code),
        Piece::Intrinsic(name) => intrinsic(lesson, name, &full_name(name)),
        Piece::Control(name) => view! { <b>{name}</b> }.into_any(),
        Piece::Term(word, meaning) => {
            view! { <dfn tabindex="0" aria-description=meaning>{word}</dfn> }.into_any()
        }
    };
    view! { <p>{pieces(text, glossary).into_iter().map(piece).collect_view()}</p> }.into_any()
}

fn key_line(desk: Desk, stands_for: &'static str, line: Option<u32>) -> impl IntoView + use<> {
    let editor = desk.editor;
    let point = move |_| {
        editor.light(Light::Key, line.as_slice());
        line.into_iter().for_each(|line| editor.reveal(line));
    };
    view! {
        <button
            on:mouseenter=point
            on:mouseleave=move |_| editor.light(Light::Key, &[])
            on:click=move |_| line.into_iter().for_each(|line| editor.go_to(line, 1))
        >
            {label(&line.map_or("no line of its own ".into(), |line| format!("line {line} ")))}
            {stands_for}
        </button>
    }
}

fn key_lines(desk: Desk, handout: &'static Handout, form: Form) -> impl IntoView + use<> {
    let lines = handout.key_lines(form, &desk.content.read().ir);
    let meanings = handout.lesson_in(form).lines.iter().zip(lines);
    meanings.map(|(meaning, line)| key_line(desk, &meaning.stands_for, line)).collect_view()
}

fn switches(desk: Desk, handout: &'static Handout, form: Form) -> Vec<AnyView> {
    let text = &desk.content.read().ir;
    let can_flip = |switch| handout.flipped(form, switch, text).is_some();
    let toggle = |(switch, Switch { label, .. }): (usize, &Switch)| {
        let flip = move |_| {
            let flipped = |open: &Document| handout.flipped(form, switch, &open.content.ir);
            if let Some(text) = untrack(|| desk.document(flipped)) {
                desk.edit(Change::Rewritten(text));
            }
        };
        if can_flip(switch) {
            return checkbox(label, handout.is_on(form, switch, text), None, Some(Box::new(flip)));
        }
        let help = "The line that this switch changes has been edited.";
        checkbox(label, false, (form != Form::Ptx).then_some(help), None)
    };
    let mut all: Vec<_> = handout.lesson.switches.iter().enumerate().map(toggle).collect();
    if form == Form::Ptx && !all.is_empty() {
        all.push(paragraph("label", if can_flip(0) { ONE_AT_A_TIME } else { EDITED_PTX }));
    }
    if form == Form::Cuda && handout.variant_of(form, text).is_some_and(|it| it != Variant::Solved)
    {
        all.push(paragraph("label", CUDA_ONE_AT_A_TIME));
    }
    all
}

fn exercise(module: Module, handout: &'static Handout, form: Form) -> Vec<AnyView> {
    let (desk, lesson) = (module.desk, handout.lesson_in(form));
    // The text that the user has asked about.
    let (page, wanted) = (desk.page, RwSignal::new(None::<String>));
    let is_wanted = Memo::new(move |_| wanted.read().as_ref() == Some(&desk.content.read().ir));
    let question = move || {
        let ir = module.text.get().filter(|_| is_wanted.get())?.to_string();
        // PTX hides the page's target, which the solution would be run on.
        let (llvm, sm, ptx) = match page.place.read().link {
            _ if module.is_ptx() => (Some(lesson.llvm), Some(lesson.sm), Some(lesson.ptx)),
            Link { llvm, sm, ptx, .. } => (llvm, sm, ptx),
        };
        let run = Run { llvm, sm, ptx, seed: 0, ir, launch: String::new() };
        Some(GradeExercise { lesson: lesson.id.clone(), run })
    };
    let graded: Asked<_, Grade> =
        Asked::new(question, move |question| page.library.ask_simulator(question));
    Effect::new(move |_| {
        graded.is_overtaken().then(|| page.library.simulator.abandon(Purpose::GradeExercise))
    });
    Effect::new(move |_| {
        let grade = graded.current()?;
        dom::after_update(|| dom::reveal("grade"));
        grade
            .is_ok_and(|grade| grade.passed)
            .then(|| untrack(|| desk.arrange(|work| work.solve(&lesson.id))))
    });
    let check = move || {
        graded.retry();
        wanted.set(Some(desk.content.read_untracked().ir.clone()));
    };
    let verdict = move || {
        is_wanted.get().then(|| match graded.current() {
            None if module.is_coming() => paragraph("empty", "Compiling your kernel…"),
            None if module.compiler.current.get().is_some_and(|one| one.ptx.is_none()) => {
                paragraph("callout warn", "Not yet. Your kernel does not compile.")
            }
            None if module.text.read().is_none() => paragraph("callout warn", NO_COMPILER),
            None => paragraph("empty", "Running your kernel…"),
            Some(Ok(grade)) => paragraph(
                if grade.passed { "callout good" } else { "callout warn" },
                &grade.message,
            ),
            Some(Err(failure)) => paragraph("callout warn", &failure.to_string()),
        })
    };
    let solve = move || desk.edit(Change::Rewritten(handout.text(form, Variant::Solved)));
    views![
        marked_up(handout, &lesson.exercise.task),
        group(
            "row",
            vec![
                button("Check my edit").primary().on(check),
                button("Show a solution").quiet().on(solve)
            ]
        ),
        region("grade", views![live(verdict)]),
    ]
}

fn other_target(desk: Desk, Lesson { llvm, sm, ptx, .. }: &Lesson) -> Option<AnyView> {
    let target = desk.page.target.get();
    let (differs, written) = match desk.is_cuda.get() {
        true => (target.sm != *sm, format!("Written for {sm}. ")),
        false => (
            (target.llvm, target.sm, target.ptx) != (*llvm, *sm, *ptx),
            format!("Written for LLVM {llvm}, {sm}, PTX {ptx}. "),
        ),
    };
    (differs && !desk.is_ptx.get()).then(|| {
        callout(
            Tone::Plain,
            views![written, button("Use that target").on(move || desk.use_lessons_target())],
        )
    })
}

fn origin(lesson: &Lesson) -> AnyView {
    let text = format!(
        "This is the PTX that LLVM {} makes of the lesson. The text uses the names of the IR. Each \
         form keeps its own edits.",
        lesson.llvm
    );
    paragraph("callout", &text)
}

fn pane(module: Module, handout: &'static Handout, form: Form) -> AnyView {
    let (desk, lesson) = (module.desk, handout.lesson_in(form));
    let next = CONTENTS.iter().skip_while(|one| one.id != lesson.id).nth(1);
    let next = next.map(|next| {
        button(format!("Next: {}", next.title))
            .link()
            .on(move || desk.open_in_lab(Wanted::Lesson(next, form)))
    });
    dom::after_update(|| dom::by_id("lesson").into_iter().for_each(|pane| pane.set_scroll_top(0)));
    view! {
        <section id="lesson" class="panel" aria-label="Lesson" tabindex="0">
            <h2>{lesson.title.as_str()}</h2>
            {live(move || other_target(desk, lesson))}
            {(form == Form::Ptx).then(|| origin(lesson))}
            {lesson.text.trim().split("\n\n").map(|text| marked_up(handout, text)).collect_view()}
            <h3>"Break it"</h3>
            <div>{live(move || switches(desk, handout, form))}</div>
            <h3>"Exercise"</h3>
            {exercise(module, handout, form)}
            <h3>"What the key lines stand for"</h3>
            <div class="meanings">{live(move || key_lines(desk, handout, form))}</div>
            <details>
                <summary>"Its intrinsics in Explore"</summary>
                {handout.lesson.calls().map(|name| group("called", vec![intrinsic(lesson, name, name)])).collect_view()}
            </details>
            {next}
        </section>
    }
    .into_any()
}

pub fn lesson(module: Module) -> AnyView {
    let slot = Memo::new(move |_| module.desk.slot.get());
    live(move || {
        let Slot::Lesson(handout, form) = slot.get() else { return None };
        Some(untrack(|| pane(module, handout, form)))
    })
    .into_any()
}
