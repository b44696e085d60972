//! Picks an instruction's modifiers, part by part.

use super::entry::Entry;
use leptos::prelude::*;
use ptx_explorer_catalog::instruction::{ModifierOption, ModifierPicker, as_entry};
use ptx_explorer_kit::{
    state::Page,
    widgets::{button, group_named, label, select},
};

/// A part with more modifiers than this is a menu.
const MOST_BUTTONS: usize = 20;

fn go(page: Page, option: &ModifierOption) {
    page.pick(|link| {
        link.name = Some(as_entry(&option.leads_to));
        link.args.retain(|_| option.keeps_form);
    });
}

fn word(option: &ModifierOption) -> &str {
    option.modifier.as_deref().unwrap_or("none")
}

fn chip(page: Page, option: &ModifierOption) -> AnyView {
    let chip = button(word(option)).chip(option.chosen);
    let chip = match (option.caveat(), &option.help) {
        (Some(caveat), Some(help)) => chip.caveat(Some(format!("{help}. {caveat}"))),
        (None, Some(help)) => chip.help(help),
        (caveat, None) => chip.caveat(caveat),
    };
    let option = option.clone();
    chip.on(move || go(page, &option))
}

fn menu(page: Page, ModifierPicker { label, options }: &ModifierPicker) -> AnyView {
    let item = |option: &ModifierOption| {
        let remark = match &option.also_changes[..] {
            [] if option.on_target => "",
            [] => " (not on this target)",
            _ => " (changes others)",
        };
        (word(option).to_owned(), format!("{}{remark}", word(option)))
    };
    let (mut sorted, all) = (Vec::from_iter(options), options.clone());
    sorted.sort_by_key(|option| !option.also_changes.is_empty());
    let choose = move |value: String| {
        all.iter().filter(|option| word(option) == value).for_each(|option| go(page, option))
    };
    let chosen = options.iter().find(|option| option.chosen).map_or("", word);
    select(label, sorted.into_iter().map(item).collect(), chosen, Box::new(choose))
}

pub fn modifiers(entry: Entry) -> AnyView {
    let picker = move |picker: &ModifierPicker| {
        let mut views = vec![label(&picker.label)];
        match picker.options.len() > MOST_BUTTONS {
            true => views.push(menu(entry.page, picker)),
            false => views.extend(picker.options.iter().map(|option| chip(entry.page, option))),
        }
        group_named("picker", &picker.label, views)
    };
    view! {
        <div id="parts" class="parts" role="group" aria-label="Pick its modifiers">
            {entry.part(move |answer| answer.parts.iter().map(picker).collect_view().into_any())}
        </div>
    }
    .into_any()
}
