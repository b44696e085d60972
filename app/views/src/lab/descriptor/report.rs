//! The verdict, the bits, the steps along K, and the instruction descriptor.

use super::form::Form;
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{
        button, cell, copy_button, group, label, live, panel, paragraph, region, table, term,
        titled,
    },
};
use ptx_explorer_present::descriptor::{
    Operand, Report, Segment, Setting, Step, hexadecimal, spellings,
};

fn sentences<'a>(all: impl Iterator<Item = &'a String>) -> Vec<AnyView> {
    all.map(|text| paragraph("", text)).collect()
}

pub fn verdict(form: Form, report: Option<&Report>) -> AnyView {
    let Some(report) = report else {
        return match (form.subject.get(), form.unread.get().unwrap_or_default()) {
            (Err(cause), _) => {
                paragraph("callout bad", &format!("This link cannot be read: {cause}."))
            }
            (_, field) => paragraph(
                "callout warn",
                &format!("There is no verdict while `{field}` cannot be read."),
            ),
        };
    };
    let mut body =
        sentences(report.sentences.iter().chain(report.faults.iter().map(|one| &one.text)));
    body.extend(report.mended.map(|value| {
        let mend = move || form.change(|subject| subject.value = value);
        button(format!("Use `{}`, which agrees", hexadecimal(value))).on(mend)
    }));
    body.extend(report.landing.map(|landing @ (_, address)| {
        let land = move || form.change(|subject| (subject.step, subject.lands_at) = landing);
        button(format!("Land the box at {address}")).on(land)
    }));
    titled(report.tone, report.title, body)
}

fn ruler(segments: &[Segment], faulty: &[&str]) -> AnyView {
    let segment = |Segment { name, range, digits, meaning }: &Segment| {
        let class = match name {
            Some(name) if faulty.contains(name) => "faulty",
            Some(_) => "",
            None if digits.contains('1') => "unused faulty",
            None => "unused",
        };
        let said = name.map(|name| view! { <span>{name}" "<b>{meaning.clone()}</b></span> });
        view! { <li class=class>{label(range)}<code>{digits.clone()}</code>{said}</li> }
    };
    view! { <ul class="bits">{segments.iter().map(segment).collect_view()}</ul> }.into_any()
}

pub fn bits(form: Form, report: &Report) -> AnyView {
    let faulty: Vec<_> = report.faults.iter().map(|fault| fault.field).collect();
    let spelt = move || Some(spellings(form.sound.read().as_ref()?.value));
    let [hexadecimal, for_llvm] = spelt().unwrap_or_default();
    let tools = vec![
        term(&hexadecimal),
        term(&for_llvm),
        copy_button("the descriptor", move || spelt().map(|[hexadecimal, _]| hexadecimal)),
    ];
    panel("bits", "The 64 bits", tools, vec![ruler(&report.segments, &faulty)])
}

pub fn steps(form: Form, steps: &[Step]) -> Option<AnyView> {
    let shown = form.sound.read().as_ref().map(|subject| (subject.step, subject.value))?;
    let row = |&Step { number, ref ks, value, increment }: &Step| {
        let show = value.map(|value| {
            let show =
                move || form.change(|subject| (subject.step, subject.value) = (number, value));
            button(hexadecimal(value)).chip(shown == (number, value)).on(show)
        });
        vec![
            cell("", number.to_string().into_any()),
            cell("", ks.clone().into_any()),
            cell("", show.unwrap_or_else(|| "none".into_any())),
            cell("", increment.map(|increment| format!("+{increment}")).into_any()),
        ]
    };
    let headings =
        ["step", "k", "descriptor", "from the first: What to add to the 64 bits of step 0."];
    let all = table("Steps along K", &headings, steps.iter().map(row).collect());
    (!steps.is_empty())
        .then(|| panel("steps", "The descriptors that walk the box along K", Vec::new(), vec![all]))
}

fn instruction_verdict(form: Form) -> Option<Vec<AnyView>> {
    let subject = form.subject.get().ok()?;
    if form.has_problem(
        &subject,
        &[vec![Setting::InstructionValue], Setting::of_instruction(&subject)].concat(),
    ) {
        return Some(vec![paragraph(
            "callout warn",
            "There is no verdict while a field cannot be read.",
        )]);
    }
    let verdict = subject.instruction.verdict();
    let draw = |&operand: &Operand| {
        let draw = move || form.change(|subject| subject.operand = operand);
        button(format!("Draw its {:?}", operand.side)).pressed(operand == subject.operand).on(draw)
    };
    let mut body = sentences(verdict.sentences.iter());
    body.extend(verdict.operands.iter().map(draw));
    Some(vec![titled(verdict.tone, verdict.title, body), ruler(&verdict.segments, &[])])
}

pub fn instruction(form: Form) -> AnyView {
    let is_shown =
        Memo::new(move |_| form.subject.read().as_ref().is_ok_and(|it| it.has_instruction()));
    let make = move || {
        let body = views![
            form.fields("fields long", |_| Setting::OF_PRODUCT.into()),
            region("instruction-verdict", views![live(move || instruction_verdict(form))]),
            form.fields("fields", Setting::of_instruction),
        ];
        panel(
            "instruction",
            "The instruction descriptor of tcgen05.mma",
            Vec::new(),
            vec![group("said", body)],
        )
    };
    live(move || is_shown.get().then(|| untrack(make))).into_any()
}
