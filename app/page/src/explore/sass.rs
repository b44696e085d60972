//! The instructions that the open intrinsic becomes, each with its link and, if asked for, its SASS.

use super::detail::Detail;
use crate::parts::view_on_demand;
use leptos::prelude::*;
use ptx_explorer_catalog::instruction::{InstructionSass, SassRow, opcodes_of};
use ptx_explorer_kit::{
    asking::Asked,
    state::Page,
    views,
    widgets::{Provenance, button, group, label, live, notice, panel, paragraph, prose, tag, term},
};
use ptx_explorer_present::messages::FindSass;
use ptx_explorer_protocol::link::Link;

/// Those of the open intrinsic.
#[derive(Clone, Copy)]
struct Opcodes(Memo<Vec<String>>);

view_on_demand!(views: fn sass_of_call = sass_panel);

/// Its opcodes for each run of sms, under a word on what they are of if that is another name.
pub fn sass_rows(sass: &InstructionSass) -> AnyView {
    let row =
        |row: &SassRow| view! { <dt>{row.sms_in_words()}</dt><dd>{prose(&row.in_words())}</dd> };
    let caveat =
        sass.caveat().map(|caveat| view! { <p>{prose(&caveat)}{tag(Provenance::Unknown)}</p> });
    view! { <div class="sass">{caveat}<dl>{sass.sass.iter().map(row).collect_view()}</dl></div> }
        .into_any()
}

/// What has no rows says itself that it is unknown.
pub fn sass_tag(sass: &InstructionSass) -> AnyView {
    (!sass.sass.is_empty()).then(|| tag(Provenance::Measured)).into_any()
}

fn sass_panel(page: Page) -> AnyView {
    let Opcodes(opcodes) = expect_context();
    let asked: Asked<_, Vec<InstructionSass>> = Asked::new(
        move || Some(FindSass { opcodes: opcodes.get() }),
        move |question| page.library.ask(question),
    );
    let body = move || match asked.current() {
        None => vec![paragraph("empty", "Loading the SASS…")],
        Some(Err(failure)) => {
            vec![notice(&failure.to_string(), vec![button("Retry").on(move || asked.retry())])]
        }
        Some(Ok(all)) => {
            let one = |sass: &InstructionSass| {
                let name = (all.len() > 1).then(|| group("of", vec![term(&sass.instruction)]));
                name.into_iter().chain([sass_rows(sass)])
            };
            all.iter().flat_map(one).collect()
        }
    };
    let basis = label("of each instruction alone, with its operands in registers");
    let tags =
        move || Some(sass_tag(asked.current()?.ok()?.iter().max_by_key(|one| one.sass.len())?));
    panel("sass", "SASS", views![live(tags), basis], views![live(body)])
}

pub fn instructions(Detail { page, shown, .. }: Detail) -> AnyView {
    let opcodes = Memo::new(move |_| {
        shown.read().as_ref().map(|shown| opcodes_of(&shown.answer.template)).unwrap_or_default()
    });
    provide_context(Opcodes(opcodes));
    let is_open = Memo::new(move |_| page.place.read().link.sass && !opcodes.read().is_empty());
    let offer = move || {
        let opcodes = opcodes.read();
        let anchor = |opcode: &String| {
            view! { <a href=Link::to_instruction(opcode).plain()>{term(opcode)}</a> }
        };
        let toggle = move || page.pick(|link| link.sass = !link.sass);
        let noun = if opcodes.len() == 1 { "Instruction" } else { "Instructions" };
        let all = views![
            button("SASS").expanded(is_open.get()).on(toggle),
            label(noun),
            opcodes.iter().map(anchor).collect_view()
        ];
        (!opcodes.is_empty()).then(|| group("offer instructions", all))
    };
    views![live(offer), live(move || is_open.get().then(|| untrack(|| sass_of_call(page))))]
        .into_any()
}
