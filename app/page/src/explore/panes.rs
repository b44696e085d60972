//! The IR to write, and the PTX that it is expected to become.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::{Answer, Status},
    highlight,
};
use ptx_explorer_kit::widgets::{Provenance, button, code, copy_button, tag};
use ptx_explorer_protocol::link::{Field, View};

fn ir(detail: Detail, Shown { answer, question, .. }: &Shown) -> AnyView {
    code(
        detail.explain.get()(highlight::ir(
            &answer.ir,
            &question.operand_names().collect::<Vec<_>>(),
        )),
        false,
    )
}

/// The other target, where the pane shows what the call becomes there and not here.
fn elsewhere(answer: &Answer) -> Option<String> {
    let there = answer.suggestion.filter(|_| !answer.expected_there.is_empty())?;
    Some(format!("not here, but on {}, PTX {}", there.sm, there.ptx))
}

fn ptx_text(answer: &Answer) -> String {
    let lines = answer.expected.iter().chain(&answer.expected_there);
    lines.map(|line| format!("{line}\n")).collect()
}

fn ptx_caption(_: Detail, Shown { answer, .. }: &Shown) -> AnyView {
    let inexact = (!answer.exact).then(|| "with every operand in a register".to_owned());
    let is_known = answer.status != Status::Unknown;
    view! {
        {tag(if is_known { Provenance::Measured } else { Provenance::Unknown })}
        <span id="ptx-caveat" class="caveat">{elsewhere(answer).or(inexact)}</span>
    }
    .into_any()
}

fn ptx(detail: Detail, Shown { answer, .. }: &Shown) -> AnyView {
    let nothing = |text: &'static str| view! { <p class="empty">{text}</p> }.into_any();
    let explain = detail.explain.get();
    match answer.status {
        _ if !answer.expected.is_empty() => code(explain(highlight::expected(answer)), true),
        _ if !answer.expected_there.is_empty() => {
            code(explain(highlight::expected_there(answer)), true)
        }
        Status::Lowers => nothing("No instruction."),
        Status::Unsupported => nothing("None: the call does not lower."),
        Status::Unknown => nothing("Not surveyed. Lower asks the real LLVM."),
    }
}

pub fn panes(detail: Detail) -> AnyView {
    let ir_text = move || detail.text(|answer| answer.ir.clone());
    let to_workbench = move || {
        detail.page.hand_over(|link| {
            link.set_view(View::Workbench);
            link.fields.set(Field::Ir, untrack(ir_text));
        });
    };
    view! {
        <section class="panel" aria-labelledby="ptx-title">
            <div class="bar">
                <h2 id="ptx-title">"Expected PTX"</h2>
                {detail.part(ptx_caption)}
                {copy_button("the PTX", move || detail.text(ptx_text))}
            </div>
            <div id="ptx" class="code" tabindex="0">{detail.part(ptx)}</div>
        </section>
        <section class="panel" aria-labelledby="ir-title">
            <div class="bar">
                <h2 id="ir-title">"LLVM IR"</h2>
                {button("Open in Workbench").quiet().on(to_workbench)}
                {copy_button("the IR", ir_text)}
            </div>
            <div id="ir" class="code" tabindex="0">{detail.part(ir)}</div>
        </section>
    }
    .into_any()
}
