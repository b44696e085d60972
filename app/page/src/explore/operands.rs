//! The operand form: a row for each operand, with the control that fits it.

use super::{
    detail::{Detail, Shown},
    overloads,
};
use leptos::prelude::*;
use ptx_explorer_catalog::answer::{ChoiceOption, Input, KEYWORD, Operand};
use ptx_explorer_kit::{
    dom::{self, aria},
    widgets::{Provenance, live, live_list, paragraph, prose, tag},
};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

/// What a row's control needs, whichever it is.
struct Control {
    id: String,
    described_by: String,
    invalid: bool,
}

fn text_field(control: Control, text: &str, placeholder: &'static str) -> AnyView {
    view! {
        <input
            type="text"
            id=control.id
            aria-describedby=control.described_by
            aria-invalid=aria(control.invalid)
            placeholder=placeholder
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            prop:value=text.to_owned()
        />
    }
    .into_any()
}

fn choice(control: Control, options: &[ChoiceOption], chosen: &str, is_keyword: bool) -> AnyView {
    let any_lowers = options.iter().any(|option| option.lowers);
    let mut all: Vec<(String, String)> = Vec::new();
    for ChoiceOption { value, label, lowers } in options {
        let name = match label {
            Some(label) if is_keyword => label.clone(),
            Some(label) => format!("{value}: {label}"),
            None => value.to_string(),
        };
        let remark = if *lowers || !any_lowers { "" } else { " (fails here)" };
        all.push((value.to_string(), format!("{name}{remark}")));
    }
    // A link can hold a value that is not one of the choices.
    if all.iter().all(|(value, _)| value != chosen) {
        all.push((chosen.to_owned(), chosen.to_owned()));
    }
    let option = |(value, label): (String, String)| {
        view! { <option prop:selected={value == chosen} value=value.clone()>{label}</option> }
    };
    view! {
        <select
            id=control.id
            aria-describedby=control.described_by
            aria-invalid=aria(control.invalid)
        >
            {all.into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

/// All that a row shows.
#[derive(PartialEq)]
struct Row {
    position: usize,
    operand: Operand,
    typed: String,
    problem: Option<String>,
    is_optional: bool,
}

fn row(&Row { position, ref operand, ref typed, ref problem, is_optional }: &Row) -> AnyView {
    let value = operand.value.as_deref().unwrap_or_default();
    let (id, remark_id) = (format!("operand-{position}"), format!("remark-{position}"));
    let control = Control {
        id: id.clone(),
        described_by: format!("{remark_id} operand-help"),
        invalid: problem.is_some(),
    };
    let is_keyword = operand.ty == KEYWORD;
    let (control, remark) = match &operand.input {
        Input::Ordinary => {
            // The line stays when its flag is ticked, or the flag would move from under the pointer.
            let reaches = is_optional && operand.register.is_some();
            let used = reaches.then(|| "Reaches the PTX.".to_owned());
            (text_field(control, typed, "register"), operand.unused.clone().or(used))
        }
        Input::Number { allowed } => {
            (text_field(control, typed, "constant"), Some(format!("Allowed: {allowed}.")))
        }
        Input::Choice { options } => (choice(control, options, value, is_keyword), None),
        Input::Flag => {
            let Control { id, described_by, .. } = control;
            let on = value != "0";
            let input = view! { <input type="checkbox" id=id aria-describedby=described_by prop:checked=on /> };
            (input.into_any(), None)
        }
        Input::Global => (view! { <output id=control.id>"a global"</output> }.into_any(), None),
    };
    let width = match (&operand.input, &operand.register) {
        (_, Some(register)) => register.as_str(),
        (Input::Ordinary | Input::Global, None) => "",
        (_, None) => "imm",
    };
    let class = match operand.input {
        Input::Choice { .. } => "operand choice",
        _ if operand.unused.is_some() => "operand unused",
        _ => "operand",
    };
    let remark = problem.clone().or(remark).unwrap_or_default();
    view! {
        <div
            class=class
            data-operand=position
            data-name=operand.name.clone()
        >
            <label for=id>{operand.name.clone()}</label>
            <span class="type">{(!is_keyword).then(|| operand.ty.clone())}</span>
            <span class="width">{width.to_owned()}</span>
            {control}
            <p id=remark_id class={if problem.is_some() { "problem" } else { "remark" }}>
                {prose(&remark)}
            </p>
        </div>
    }
    .into_any()
}

fn rows(detail: Detail) -> Vec<Row> {
    let Some(shown) = detail.shown.get() else { return Vec::new() };
    let Shown { answer, pick, .. } = &*shown;
    let row = |(position, (operand, is_optional)): (usize, (&Operand, bool))| {
        let problem = answer.problems.iter().find(|problem| problem.operand == Some(position));
        let typed = pick.args.iter().find(|(name, _)| *name == operand.name);
        Row {
            position,
            operand: operand.clone(),
            typed: typed.map(|(_, text)| text.clone()).unwrap_or_default(),
            problem: problem.map(|problem| problem.message.clone()),
            is_optional,
        }
    };
    answer.operands.iter().zip(detail.optional.get()).enumerate().map(row).collect()
}

fn table(detail: Detail) -> AnyView {
    // Columns of known width let the browser lay out one row without measuring the others.
    let widths = Memo::new(move |_| {
        let operands = &detail.shown.get()?.answer.operands;
        let width = |of: fn(&Operand) -> &str| {
            operands.iter().map(|operand| of(operand).len().max("Name".len())).max()
        };
        width(|operand| &operand.name).zip(width(|operand| &operand.ty))
    });
    live(move || {
        let Some((name, ty)) = widths.get() else { return paragraph("empty", "It takes no operands.") };
        view! {
            <div style=("--name-width", format!("{name}ch")) style=("--type-width", format!("{ty}ch"))>
                <div class="operand head" aria-hidden="true">
                    <span>"Name"</span>
                    <span>"Type"</span>
                    <span>"PTX"</span>
                    <span>"Value"</span>
                </div>
                {live_list(move || rows(detail), row)}
            </div>
        }
        .into_any()
    })
    .into_any()
}

fn on_input(detail: Detail, event: &Event) -> Option<()> {
    let position: usize = dom::delegated(event, "data-operand")?.parse().ok()?;
    let shown = detail.shown.get_untracked()?;
    let Operand { name, input, .. } = shown.answer.operands.get(position)?;
    let (page, text) = (detail.page, event_target_value(event));
    match input {
        Input::Flag => {
            let on = event.target()?.dyn_into::<HtmlInputElement>().ok()?.checked();
            page.pick(|link| link.set_arg(name, Some(u8::from(on).to_string())));
        }
        Input::Choice { .. } => page.pick(|link| link.set_arg(name, Some(text))),
        Input::Ordinary if text.is_empty() => page.type_in(|link| link.set_arg(name, None)),
        _ => page.type_in(|link| link.set_arg(name, Some(text))),
    }
    Some(())
}

fn help(shown: &Shown, lit: Option<usize>) -> Option<AnyView> {
    let operands = &shown.answer.operands;
    Some(match lit.and_then(|at| operands.get(at)) {
        Some(Operand { name, help, .. }) if !help.is_empty() => {
            view! { {prose(&format!("`{name}` {help}"))}{tag(Provenance::Written)} }.into_any()
        }
        _ if operands.iter().any(|operand| operand.input == Input::Ordinary) => prose(
            "Point at an operand to see what it is and where it goes. An empty field is a \
             register; type in it for a constant.",
        ),
        _ => operands.first().map(|_| prose("Point at an operand to see what it is."))?,
    })
}

pub fn operand_form(detail: Detail, lit: Memo<Option<usize>>) -> AnyView {
    let result = move || Some(detail.shown.read().as_ref()?.answer.result.clone());
    view! {
        <section class="panel form" aria-labelledby="operands-title">
            <div class="bar">
                <h2 id="operands-title">"Operands"</h2>
                <span class="result">"returns "<span class="type">{live(result)}</span></span>
            </div>
            <div class="operands" on:input=move |event| _ = on_input(detail, &event)>
                {table(detail)}
            </div>
            {detail.part(overloads::overloads)}
            <p id="operand-help">{live(move || help(&*detail.shown.get()?, lit.get()))}</p>
        </section>
    }
    .into_any()
}
