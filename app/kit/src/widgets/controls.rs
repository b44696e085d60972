//! Fields that the user types in or ticks.

use super::{button, live, prose, select};
use crate::{
    dom::{self, aria},
    state::settings::{Setting, base_url},
};
use leptos::{ev::SubmitEvent, prelude::*};
use ptx_explorer_present::forms::Control;
use web_sys::HtmlInputElement;

/// With no `set`, it cannot be changed.
pub fn checkbox(
    label: &str,
    is_on: bool,
    help: Option<&'static str>,
    set: Option<Box<dyn Fn(bool)>>,
) -> AnyView {
    let is_fixed = set.is_none();
    let change = move |event| set.iter().for_each(|set| set(event_target_checked(&event)));
    view! {
        <label class="switch" aria-description=help>
            <input type="checkbox" prop:checked=is_on disabled=is_fixed on:change=change />
            <span>{prose(label)}</span>
        </label>
    }
    .into_any()
}

/// A text field or a choice, under its label. `is_faulty` marks one whose value breaks a rule.
pub fn field(control: Control, is_faulty: bool, set: Box<dyn Fn(String)>) -> AnyView {
    let Control { label, name, value, placeholder, options, problem } = control;
    let class = if is_faulty || problem.is_some() { "field faulty" } else { "field" };
    let input = if options.is_empty() {
        view! {
            <input
                type="text"
                aria-label=name
                aria-invalid=aria(problem.is_some())
                placeholder=placeholder
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                prop:value=value
                on:input=move |event| set(event_target_value(&event))
            />
        }
        .into_any()
    } else {
        select(name, options.into_iter().map(|one| (one.clone(), one)).collect(), &value, set)
    };
    view! {
        <div class=class>
            <label><span class="label">{label}</span>{input}</label>
            <p class="problem" role="status">{problem.map(|problem| prose(&format!("Not used: {problem}.")))}</p>
        </div>
    }
    .into_any()
}

/// A whole number from 0 to `most`, which takes effect when the field is left.
pub fn number_field(
    label: &'static str,
    help: Option<&'static str>,
    value: u64,
    most: u64,
    set: Box<dyn Fn(u64)>,
) -> AnyView {
    let change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        if input.report_validity() {
            set(input.value().parse().unwrap_or(0));
        }
    };
    view! {
        <label class="number" aria-description=help>
            {label}
            <input type="number" min="0" max=most.to_string() prop:value=value.to_string() on:change=change />
        </label>
    }
    .into_any()
}

pub fn text_area(
    name: &'static str,
    placeholder: &'static str,
    value: String,
    set: Box<dyn Fn(String)>,
) -> AnyView {
    view! {
        <textarea
            aria-label=name
            placeholder=placeholder
            spellcheck="false"
            autocapitalize="off"
            prop:value=value
            on:input=move |event| set(event_target_value(&event))
        ></textarea>
    }
    .into_any()
}

/// For a setting that is a web address. An empty field takes it back.
pub fn setting_form(
    setting: Setting,
    label: &'static str,
    example: &'static str,
    changed: Box<dyn Fn()>,
) -> AnyView {
    let (text, problem) =
        (RwSignal::new(setting.get().unwrap_or_default()), RwSignal::new(String::new()));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let address = base_url(&text.read_untracked());
        if address.is_none() && !text.read_untracked().trim().is_empty() {
            problem.set(format!("Write it as {example}"));
        } else if setting.set(address.as_deref()) {
            text.set(address.unwrap_or_default());
            problem.set(String::new());
            changed();
        } else {
            problem.set("This browser keeps no settings for this page.".into());
        }
    };
    if setting == Setting::Server {
        dom::after_update(|| _ = dom::first(".dialog .setting input").map(|field| field.focus()));
    }
    view! {
        <form class="setting" on:submit=submit>
            <label>
                {label}
                <input
                    type="text"
                    placeholder=example
                    autocomplete="off"
                    spellcheck="false"
                    prop:value=move || text.get()
                    on:input=move |event| text.set(event_target_value(&event))
                />
            </label>
            {button("Set").on(|| {})}
            <p class="problem" role="alert">{live(move || problem.get())}</p>
        </form>
    }
    .into_any()
}
