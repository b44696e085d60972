//! A lesson's text, its key lines, its switches and its exercise.

use crate::{desk::Desk, editor::Light};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom, views,
    widgets::{button, callout, checkbox, group, label, live, paragraph, region, term},
};
use ptx_explorer_lab::{Grade, KeyLine, Lesson, Switch, lessons};
use ptx_explorer_measured::full_name;
use ptx_explorer_present::{
    Tone,
    markup::{Piece, pieces},
    messages::{GradeExercise, Run},
};
use ptx_explorer_protocol::link::Link;
use ptx_explorer_work::{Change, Slot};

pub fn open(desk: Desk, slot: Slot) {
    desk.switch(|work| work.open_draft(slot));
    desk.use_lessons_target();
}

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

fn marked_up(lesson: &Lesson, text: &'static str) -> AnyView {
    let piece = |piece| match piece {
        Piece::Plain(text) => text.into_any(),
        Piece::Code(code) => term(code),
        Piece::Intrinsic(name) => intrinsic(lesson, name, &full_name(name)),
        Piece::Control(name) => view! { <b>{name}</b> }.into_any(),
        Piece::Term(word, meaning) => {
            view! { <dfn tabindex="0" aria-description=meaning>{word}</dfn> }.into_any()
        }
    };
    view! { <p>{pieces(text).into_iter().map(piece).collect_view()}</p> }.into_any()
}

fn key_line(desk: Desk, KeyLine { find, stands_for }: &'static KeyLine) -> impl IntoView + use<> {
    let editor = desk.editor;
    let line = desk
        .content
        .read()
        .ir
        .lines()
        .zip(1..)
        .find(|(text, _)| text.contains(find))
        .map(|(_, line)| line);
    let point = move |_| {
        editor.light(Light::Lit, line.as_slice());
        line.into_iter().for_each(|line| editor.reveal(line));
    };
    view! {
        <button
            on:mouseenter=point
            on:mouseleave=move |_| editor.light(Light::Lit, &[])
            on:click=move |_| line.into_iter().for_each(|line| editor.go_to(line, 1))
        >
            {line.map(|line| label(&format!("line {line} ")))}
            {stands_for.as_str()}
        </button>
    }
}

fn toggle(desk: Desk, switch: &'static Switch) -> AnyView {
    let flip = move |_| {
        if let Some(ir) = untrack(|| desk.document(|open| switch.flipped(&open.content.ir))) {
            desk.edit(Change::Rewritten(ir));
        }
    };
    let ir = &desk.content.read().ir;
    match switch.flipped(ir) {
        Some(_) => checkbox(&switch.label, switch.is_on(ir), None, Some(Box::new(flip))),
        None => checkbox(
            &switch.label,
            false,
            Some("The line that this switch changes has been edited."),
            None,
        ),
    }
}

fn exercise(desk: Desk, lesson: &'static Lesson) -> Vec<AnyView> {
    let (page, wanted) = (desk.page, RwSignal::new(None::<GradeExercise>));
    let present = move || {
        let Link { llvm, sm, ptx, .. } = page.place.read().link;
        let run = Run {
            llvm,
            sm,
            ptx,
            seed: 0,
            ir: desk.content.read().ir.clone(),
            launch: String::new(),
        };
        GradeExercise { lesson: lesson.id.clone(), run }
    };
    let question = move || wanted.get().filter(|wanted| *wanted == present());
    let graded: Asked<_, Grade> =
        Asked::new(question, move |question| page.library.ask_simulator(question));
    Effect::new(move |_| {
        let grade = graded.current()?;
        dom::after_update(|| dom::reveal("grade"));
        grade
            .is_ok_and(|grade| grade.passed)
            .then(|| untrack(|| desk.arrange(|work| work.solve(&lesson.id))))
    });
    let check = move || {
        graded.retry();
        wanted.set(Some(untrack(present)));
    };
    let verdict = move || {
        graded.question()?;
        Some(match graded.current() {
            None => paragraph("empty", "Running your kernel…"),
            Some(Ok(grade)) => paragraph(
                if grade.passed { "callout good" } else { "callout warn" },
                &grade.message,
            ),
            Some(Err(failure)) => paragraph("callout warn", &failure.to_string()),
        })
    };
    let solve = move || desk.edit(Change::Rewritten(lesson.edited(&lesson.exercise.solution)));
    views![
        marked_up(lesson, &lesson.exercise.task),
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
    let differs = (target.llvm, target.sm, target.ptx) != (*llvm, *sm, *ptx);
    (differs && !desk.is_ptx.get()).then(|| {
        let written = format!("Written for LLVM {llvm}, {sm}, PTX {ptx}. ");
        callout(
            Tone::Plain,
            views![written, button("Use that target").on(move || desk.use_lessons_target())],
        )
    })
}

fn pane(desk: Desk, lesson: &'static Lesson) -> AnyView {
    let next = lessons().iter().skip_while(|one| one.id != lesson.id).nth(1);
    let next = next.map(|next| {
        button(format!("Next: {}", next.title))
            .link()
            .on(move || open(desk, Slot::Lesson(&next.id)))
    });
    dom::after_update(|| dom::by_id("lesson").into_iter().for_each(|pane| pane.set_scroll_top(0)));
    view! {
        <section id="lesson" class="panel" aria-label="Lesson" tabindex="0">
            <h2>{lesson.title.as_str()}</h2>
            {live(move || other_target(desk, lesson))}
            {lesson.text.trim().split("\n\n").map(|text| marked_up(lesson, text)).collect_view()}
            <h3>"Break it"</h3>
            <div>{live(move || lesson.switches.iter().map(|switch| toggle(desk, switch)).collect_view())}</div>
            <h3>"Exercise"</h3>
            {exercise(desk, lesson)}
            <h3>"What the key lines stand for"</h3>
            <div class="meanings">{live(move || lesson.lines.iter().map(|line| key_line(desk, line)).collect_view())}</div>
            <details>
                <summary>"Its intrinsics in Explore"</summary>
                {lesson.calls().map(|name| group("called", vec![intrinsic(lesson, name, name)])).collect_view()}
            </details>
            {next}
        </section>
    }
    .into_any()
}

pub fn lesson(desk: Desk) -> AnyView {
    let slot = Memo::new(move |_| desk.slot.get());
    live(move || slot.get().lesson().map(|lesson| untrack(|| pane(desk, lesson)))).into_any()
}
