//! The optimised IR, the PTX and the SASS, with their lines linked to the module's.

use super::bench::Bench;
use crate::editor::{Editor, Editors, Happening, Light, Options};
use leptos::prelude::*;
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_kit::{
    dom::aria,
    views,
    widgets::{Copier, Direction, cell, copy_button, live, split, table, term},
};
use ptx_explorer_lowering::{Pane, Resources};
use ptx_explorer_present::workbench::panes::{PANES, function_line, linked, pane};

fn output(bench: Bench, at: usize, editor: Editor) -> AnyView {
    let (language, word, title) = PANES[at];
    let shown = Memo::new(move |_| {
        bench
            .with_shown(|shown| pane(shown, language).cloned())
            .flatten()
            .filter(|_| bench.open_panes.get()[at])
    });
    // It opens at its function, and stays where the user has scrolled while that is the same.
    Effect::new(move |last: Option<Option<(u32, String)>>| {
        let Pane { text, .. } = shown.get()?;
        let line = function_line(language, &text);
        let function = text.lines().nth(line as usize - 1).map(|head| (line, head.to_owned()));
        if last.flatten() == function {
            editor.change(&text, false);
        } else {
            editor.open(&text);
            editor.scroll_to(line);
        }
        function
    });
    let current =
        move |part: fn(Pane) -> String| shown.get().filter(|_| !bench.is_waiting()).map(part);
    // The pane of CUDA C++ leaves out the line information, which a copy should have.
    let whole_text = move || {
        let whole = bench.compiler.ptx().filter(|_| language == Language::Ptx);
        current(|pane| pane.text).map(|text| whole.unwrap_or(text))
    };
    let command = move || shown.read().as_ref().map(|pane| pane.command.clone());
    view! {
        <section id=format!("pane-{word}") class="panel pane" hidden=move || shown.read().is_none()>
            <div class="bar">
                <h2>{title}</h2>
                <code class="command" tabindex="0">{live(command)}</code>
                {Copier::new(move || current(|pane| pane.command)).button("command", true)}
                {copy_button(["the optimised IR", "the PTX", "the SASS"][at], whole_text)}
            </div>
            {editor.view()}
        </section>
    }
    .into_any()
}

/// Pointing at a line lights what it comes from and what it becomes.
fn link_lines(bench: Bench, outputs: [Editor; 3]) {
    let pointed = RwSignal::new(None::<(Option<Language>, u32)>);
    let all = [(None, bench.desk.editor)]
        .into_iter()
        .chain(PANES.map(|(language, ..)| Some(language)).into_iter().zip(outputs));
    for (language, editor) in all.clone() {
        editor.listen(move |happening| {
            if let Happening::Pointed(line) = *happening {
                let now = line.map(|line| (language, line));
                pointed.maybe_update(|old| std::mem::replace(old, now) != now);
            }
        });
    }
    Effect::new(move || {
        let is_current = !bench.is_waiting() && !bench.desk.is_typing.get();
        let from = pointed.get().filter(|_| is_current);
        let lines = from
            .and_then(|(from, line)| match (from, bench.built.get()) {
                (None, Some(built)) => Some(built.inlining.linked(&built.shown, line)),
                _ => bench.with_shown(|shown| linked(shown, from, line)),
            })
            .unwrap_or_default();
        for ((language, editor), lines) in
            all.clone().zip([lines.source].into_iter().chain(lines.panes))
        {
            editor.light(Light::Lit, &lines);
            if let (Some(&first), true) =
                (lines.first(), from.is_some_and(|(from, _)| from != language))
            {
                editor.reveal(first);
            }
        }
    });
}

fn resources(all: &[Resources]) -> Option<AnyView> {
    let row = |one: &Resources| {
        let registers = one.registers.map_or("–".into(), |count| count.to_string());
        let sizes = [one.shared, one.stack, one.spill_stores, one.spill_loads]
            .map(|bytes| format!("{bytes} B"));
        let numbers = [registers].into_iter().chain(sizes).map(|text| cell("", text.into_any()));
        [cell("", term(&one.function))].into_iter().chain(numbers).collect()
    };
    let headings = ["function", "registers", "shared", "stack", "spill stores", "spill loads"];
    (!all.is_empty()).then(|| table("Resources", &headings, all.iter().map(row).collect()))
}

pub fn panes(bench: Bench, editors: Editors) -> AnyView {
    let outputs = PANES.map(|(language, _, label)| {
        editors.create(&Options { label, language, placeholder: None, wraps: false })
    });
    link_lines(bench, outputs);
    let [ir, ptx, sass] = [0, 1, 2].map(|at| output(bench, at, outputs[at]));
    let machine_code = split(bench.page, "ptx", Direction::Down, ptx, sass);
    let used = live(move || bench.with_shown(|shown| resources(&shown.resources)).flatten());
    let body = views![
        split(bench.page, "optimised-ir", Direction::Down, ir, machine_code),
        view! { <div id="resources" class="panel">{used}</div> }
    ];
    view! { <div class="stack panes" aria-busy=move || aria(bench.is_waiting())>{body}</div> }
        .into_any()
}
