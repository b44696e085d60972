//! An instruction's lists of operands, and what each operand of the chosen one may be.

use super::entry::Entry;
use leptos::prelude::*;
use ptx_explorer_catalog::instruction::{FORM, FormOption, InstructionAnswer, InstructionOperand};
use ptx_explorer_kit::{
    state::Page,
    views,
    widgets::{Provenance, button, group_named, label, panel, paragraph, prose, select, tag, term},
};

fn form(page: Page, FormOption { form, chosen, operands, on_target }: &FormOption) -> AnyView {
    let caveat = (!on_target).then(|| "ptxas takes these only on other targets.".to_owned());
    let (text, form) = (if operands.is_empty() { "none" } else { operands }, form.clone());
    let choose = move || page.pick(|link| link.args = vec![(FORM.into(), form.clone())]);
    button(text).chip(*chosen).caveat(caveat).on(choose)
}

fn value(page: Page, at: usize, operand: &InstructionOperand) -> AnyView {
    let (name, key) = (format!("Operand {at}"), at.to_string());
    if !operand.immediate {
        return term(&operand.text);
    }
    if !operand.options.is_empty() {
        let options = operand.options.iter().map(|one| (one.to_string(), one.to_string()));
        let choose = move |value| page.pick(|link| link.set_arg(&key, Some(value)));
        return select(name, options.collect(), &operand.text, Box::new(choose));
    }
    let typed = page.place.read().link.args.iter().find(|(own, _)| *own == key).cloned();
    let set = move |event| {
        let text = Some(event_target_value(&event)).filter(|text| !text.is_empty());
        page.type_in(|link| link.set_arg(&key, text));
    };
    view! {
        <input
            type="text"
            aria-label=name
            placeholder=operand.text.clone()
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            prop:value=typed.map(|(_, text)| text).unwrap_or_default()
            on:input=set
        />
    }
    .into_any()
}

/// `d` for `{%d_0, %d_1}`, by which the picture finds the operand's row.
fn register_name(operand: &str) -> Option<String> {
    let (_, name) = operand.split_once('%')?;
    Some(name.chars().take_while(char::is_ascii_alphanumeric).collect())
}

fn body(
    page: Page,
    InstructionAnswer { forms, operands, operands_help, .. }: &InstructionAnswer,
) -> AnyView {
    let row = |(at, operand): (usize, &InstructionOperand)| {
        view! {
            <li class="operand-row" data-name=register_name(&operand.text)>
                <div>{value(page, at, operand)}{label(&operand.role)}</div>
                <p>{prose(&operand.takes)}</p>
            </li>
        }
    };
    let choice = (forms.len() > 1).then(|| {
        let chips = forms.iter().map(|one| form(page, one)).collect();
        group_named("picker forms", "Its lists of operands", chips)
    });
    view! {
        {choice}
        {operands.is_empty().then(|| paragraph("empty", "It takes no operands."))}
        <ol>{operands.iter().enumerate().map(row).collect_view()}</ol>
        {operands_help.as_ref().map(|help| view! { <p id="operand-help">{prose(help)}{tag(Provenance::Written)}</p> })}
    }
    .into_any()
}

pub fn operands(entry: Entry) -> AnyView {
    let tags = vec![tag(Provenance::Measured), label("names and roles"), tag(Provenance::Written)];
    let body = entry.part(move |answer| body(entry.page, answer));
    view! { <div class="form">{panel("operands", "Operands", tags, views![body])}</div> }.into_any()
}
