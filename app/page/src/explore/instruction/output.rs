//! What ptxas says of an instruction, its SASS, and the ways to write it.

use super::entry::Entry;
use crate::explore::sass::{sass_rows, sass_tag};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::Ptxas,
    highlight::{self, explained},
    instruction::{Asm, InstructionAnswer},
    target::PtxChoice,
};
use ptx_explorer_kit::{
    state::Page,
    views,
    widgets::{
        Provenance, button, code_line, copy_button, label, live, panel, paragraph, plain_code,
        prose, region, tag, titled,
    },
};
use ptx_explorer_present::Tone;
use ptx_explorer_protocol::link::View;
use ptx_explorer_views::{Report, effect_tags};

fn verdict(page: Page, answer: &InstructionAnswer) -> AnyView {
    let (tone, provenance) = match answer.ptxas {
        Ptxas::Accepts => (Tone::Good, Provenance::Measured),
        Ptxas::Rejects => (Tone::Bad, Provenance::Measured),
        Ptxas::Unknown => (Tone::Plain, Provenance::Unknown),
    };
    let offer = answer.suggestion.map(|(sm, ptx)| {
        let switch = move || page.pick_target(sm, PtxChoice::Version(ptx));
        button(format!("Switch to {sm}, PTX {ptx}")).primary().on(switch)
    });
    let requires = paragraph("", &format!("It requires {}.", answer.requires));
    let problem = |problem: &String| paragraph("callout warn", &format!("Left out: {problem}."));
    views![
        answer.problems.iter().map(problem).collect_view(),
        titled(tone, &answer.verdict(), views![tag(provenance), requires, offer])
    ]
    .into_any()
}

fn line(answer: &InstructionAnswer) -> AnyView {
    let lines =
        explained(highlight::ptx(&answer.ptx)).into_iter().map(|line| code_line(line, true));
    view! { <div id="ptx" class="code" tabindex="0">{lines.collect_view()}</div> }.into_any()
}

fn asm_panels(entry: Entry) -> Vec<AnyView> {
    let asm = move || entry.current()?.asm;
    let code = move |id, text: fn(&Asm) -> &String| {
        entry.part(move |answer| {
            answer.asm.as_ref().map(|asm| plain_code(Some(id), text(asm))).into_any()
        })
    };
    let to_workbench = move || {
        if let Some(Asm { ir, .. }) = untrack(asm) {
            entry.page.open_module(View::Workbench, ir, None);
        }
    };
    let effects = |answer: &InstructionAnswer| {
        answer.asm.as_ref().map(|asm| effect_tags(asm.effects)).into_any()
    };
    let tools = views![
        entry.part(effects),
        button("Open in Workbench").quiet().on(to_workbench),
        copy_button("the inline asm", move || Some(asm()?.ir)),
    ];
    let copy = copy_button("the CUDA C++", move || Some(asm()?.cuda));
    vec![
        panel("asm", "Inline asm in LLVM IR", tools, views![code("asm-ir", |asm| &asm.ir)]),
        panel(
            "cuda",
            "Inline asm in CUDA C++",
            vec![copy],
            views![code("asm-cuda", |asm| &asm.cuda)],
        ),
    ]
}

pub fn output(entry: Entry) -> Vec<AnyView> {
    let page = entry.page;
    let has_asm = Memo::new(move |_| entry.answer().is_some_and(|answer| answer.asm.is_some()));
    let notes = |answer: &InstructionAnswer| {
        let start = if answer.asm.is_some() { "" } else { "It has no inline asm. " };
        let note = |note: &String| {
            view! { <div class="callout note"><p>{prose(&format!("{start}{note}"))}{tag(Provenance::Written)}</p></div> }
        };
        answer.notes.iter().map(note).collect_view().into_any()
    };
    let copy = copy_button("the PTX", move || Some(entry.current()?.ptx + "\n"));
    let basis = views![
        entry.part(|answer| sass_tag(&answer.sass)),
        label("with its first list of operands, in registers")
    ];
    views![
        region("verdict", views![entry.part(move |answer| verdict(page, answer))]),
        panel("line", "PTX", vec![copy], views![entry.part(line)]),
        panel("sass", "SASS", basis, views![entry.part(|answer| sass_rows(&answer.sass))]),
        panel(
            "makers",
            "Intrinsics that make it",
            vec![tag(Provenance::Measured)],
            vec![Report::new(page).view()]
        ),
        entry.part(notes),
        live(move || has_asm.get().then(|| untrack(|| asm_panels(entry)))),
    ]
}
