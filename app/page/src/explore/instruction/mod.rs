//! The entry of a PTX instruction. The worker holds the grammar, and answers each pick.

mod entry;
mod modifiers;
mod operands;
mod output;

use super::grid::{OF_INSTRUCTION, grid_panel};
use entry::Entry;
use leptos::prelude::*;
use ptx_explorer_catalog::instruction::{InstructionAnswer, PREFIX};
use ptx_explorer_kit::{
    dom::{self, aria},
    state::Page,
    views,
    widgets::{Provenance, button, dotted, group, live, notice, paragraph, prose, tag, titled},
};
use ptx_explorer_present::{Tone, picture::Subject};
use ptx_explorer_views::picture;

fn heading(answer: &InstructionAnswer) -> AnyView {
    view! {
        <p class="description">{prose(&answer.description)}{tag(Provenance::Written)}</p>
    }
    .into_any()
}

fn missing(page: Page) -> AnyView {
    let search = move || {
        let name = page.name.get_untracked();
        let mnemonic = name.trim_start_matches(PREFIX).split('.').next().unwrap_or_default();
        page.pick(|link| link.query = mnemonic.into());
        dom::focus("search");
    };
    let search = group("", vec![button("Search for similar names").on(search)]);
    view! { <section id="missing">{titled(Tone::Warn, "ptxas has no instruction of this name", vec![search])}</section> }
        .into_any()
}

fn body(entry: Entry) -> AnyView {
    let grid = Box::new(move || entry.grid());
    view! {
        <div class="instruction" aria-busy=move || aria(entry.asked.is_waiting())>
            {entry.part(heading)}
            {modifiers::modifiers(entry)}
            {picture(entry.page, Box::new(move || Subject::find(&entry.answer()?.ptx)))}
            {group("call", vec![operands::operands(entry), group("output", output::output(entry))])}
            {group("reference", vec![grid_panel(entry.page, OF_INSTRUCTION, grid)])}
        </div>
    }
    .into_any()
}

pub fn instruction(page: Page) -> AnyView {
    let entry = Entry::new(page);
    let title = move || {
        let name = entry.answer().map_or_else(
            || page.name.read().trim_start_matches(PREFIX).to_owned(),
            |answer| answer.instruction,
        );
        view! { <h1><span class="prefix">"PTX "</span>{dotted(&name)}</h1> }
    };
    let state = Memo::new(move |_| Some(entry.asked.last()?.1.map(|found| found.is_some())));
    let rest = move || match state.get() {
        None => paragraph("empty", "Loading the grammar of PTX…"),
        Some(Err(failure)) => {
            notice(&failure.to_string(), vec![button("Retry").on(move || entry.asked.retry())])
        }
        Some(Ok(false)) => missing(page),
        Some(Ok(true)) => untrack(|| body(entry)),
    };
    views![group("title", views![live(title)]), live(rest)].into_any()
}
