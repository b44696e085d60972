//! Chooses the two sms, or the two PTX versions, that Versions compares.

use leptos::prelude::*;
use ptx_explorer_catalog::instruction::Side;
use ptx_explorer_kit::{
    state::{Page, instruction_index},
    widgets::{live, select},
};
use ptx_explorer_protocol::{
    link::{Field, Link, View},
    reports::targets::USUAL,
};

const FIELDS: [Field; 2] = [Field::FromTarget, Field::ToTarget];

/// As the link has them, which may be wrong.
fn texts(link: &Link) -> [String; 2] {
    [0, 1]
        .map(|at| link.fields.get(FIELDS[at].clone()).map_or(USUAL[at].to_string(), str::to_owned))
}

fn set(link: &mut Link, texts: [String; 2]) {
    for (field, text) in FIELDS.into_iter().zip(texts) {
        link.fields.set(field, Some(text));
    }
}

pub fn side_picker(page: Page) -> AnyView {
    let (index, chosen) = (instruction_index(page), page.watch(texts));
    // A link must not depend on a default.
    Effect::new(move || {
        let link = page.place.get().link;
        let is_open = FIELDS.into_iter().any(|field| link.fields.get(field).is_none());
        if is_open && link.view == View::Targets && page.waiting.read().is_none() {
            page.type_in(|link| set(link, texts(link)));
        }
    });
    let all = move || Vec::from_iter(index.read().iter().flat_map(|index| index.sides().rev()));
    let choose = move |at: usize, text: String| {
        let (mut texts, Ok(side)) = (chosen.get_untracked(), text.parse::<Side>()) else { return };
        if let Ok(other) = texts[1 - at].parse() {
            texts[1 - at] = side.partner(other, at == 0, &untrack(all)).to_string();
        }
        texts[at] = text;
        page.pick(|link| set(link, texts));
    };
    let end = move |(at, label): (usize, &'static str)| {
        let menu = live(move || {
            let mut sides = all();
            sides.sort_by_key(|side| !side.is_sm());
            let mut options =
                Vec::from_iter(sides.iter().map(|one| (one.to_string(), one.in_words())));
            let text = chosen.read()[at].clone();
            let own = text.parse::<Side>().map_or(text, |side| side.to_string());
            if options.iter().all(|(value, _)| *value != own) {
                options.push((own.clone(), own.clone()));
            }
            select(label, options, &own, Box::new(move |text| choose(at, text)))
        });
        view! { <label><span class="label">{label}</span>{menu}</label> }
    };
    [(0, "From"), (1, "To")].map(end).collect_view().into_any()
}
