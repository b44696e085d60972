//! The IR to write, and the PTX that it is expected to become.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::{Answer, Status},
    highlight::{self, HighlightedLine},
};
use ptx_explorer_kit::widgets::{
    Live, Provenance, button, code_line, copy_button, live_list, paragraph, tag,
};
use ptx_explorer_protocol::link::View;

/// Most changes of an operand leave most lines alone.
fn lines(detail: Detail, highlight: fn(&Shown) -> Vec<HighlightedLine>, tab_stops: bool) -> Live {
    let items = move || {
        let is_explained = detail.explain.read().is_some();
        let lines = detail.shown.get().map(|shown| highlight(&shown)).unwrap_or_default();
        lines.into_iter().map(|line| (line, is_explained)).collect()
    };
    live_list(items, move |(line, _): &(HighlightedLine, bool)| {
        let explain = detail.explain.get_untracked().unwrap_or(|line| line);
        code_line(explain(line.clone()), tab_stops)
    })
}

fn ir(Shown { answer, question, .. }: &Shown) -> Vec<HighlightedLine> {
    highlight::ir(&answer.ir, &question.operand_names().collect::<Vec<_>>())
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

fn ptx(Shown { answer, .. }: &Shown) -> Vec<HighlightedLine> {
    if answer.expected.is_empty() {
        highlight::expected_there(answer)
    } else {
        highlight::expected(answer)
    }
}

fn no_ptx(_: Detail, Shown { answer, .. }: &Shown) -> AnyView {
    let why = match answer.status {
        Status::Lowers => "No instruction.",
        Status::Unsupported => "None: the call does not lower.",
        Status::Unknown => "Not surveyed. Lower asks the real LLVM.",
    };
    (answer.expected.is_empty() && answer.expected_there.is_empty())
        .then(|| paragraph("empty", why))
        .into_any()
}

pub fn panes(detail: Detail) -> AnyView {
    let ir_text = move || detail.text(|answer| answer.ir.clone());
    let to_workbench = move || {
        if let Some(ir) = untrack(ir_text) {
            detail.page.open_module(View::Workbench, ir, None);
        }
    };
    view! {
        <section class="panel" aria-labelledby="ptx-title">
            <div class="bar">
                <h2 id="ptx-title">"Expected PTX"</h2>
                {detail.part(ptx_caption)}
                {copy_button("the PTX", move || detail.text(ptx_text))}
            </div>
            <div id="ptx" class="code" tabindex="0">{lines(detail, ptx, true)}{detail.part(no_ptx)}</div>
        </section>
        <section class="panel" aria-labelledby="ir-title">
            <div class="bar">
                <h2 id="ir-title">"LLVM IR"</h2>
                {button("Open in Workbench").quiet().on(to_workbench)}
                {copy_button("the IR", ir_text)}
            </div>
            <div id="ir" class="code" tabindex="0">{lines(detail, ir, false)}</div>
        </section>
    }
    .into_any()
}
