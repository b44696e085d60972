//! Inline asm in Explore: for the open intrinsic, or for an `asm.` entry with its own form.

use crate::picture::picture;
use leptos::prelude::*;
use ptx_explorer_catalog::asm::{Effects, Field as AsmField, Offer};
use ptx_explorer_check::Diagnostic;
use ptx_explorer_kit::{
    asking::Asked,
    dom,
    state::Page,
    views,
    widgets::{
        button, callout, copy_button, group, label, live, panel, paragraph, plain_code, region,
        remark_tag, select, term, text_area,
    },
};
use ptx_explorer_present::{
    Tone,
    messages::{BuildAsm, BuiltAsm},
    picture::Subject,
    workbench::problems::Remedy,
};
use ptx_explorer_protocol::link::{Link, View};
use ptx_explorer_ptx::OwnedStatement;
use ptx_explorer_source::Severity;

fn hint(field: &str) -> &'static str {
    match field {
        "ptx" => "Name each operand as `%name`, and one register of a vector as `%name_0`.",
        _ => "`a: i32` is an input, `=d: float` a result, and `+acc: <4 x float>` is both.",
    }
}

fn offer(link: &Link) -> Option<Offer> {
    Offer::new(link.name.as_deref()?, &link.args)
}

fn control(page: Page, AsmField { name, options, value }: AsmField) -> AnyView {
    let set = move |link: &mut Link, text| {
        link.set_arg(name, Some(text));
        link.args = offer(link).map(|offer| offer.shown_args(&link.args)).unwrap_or_default();
    };
    let (class, input) = if options.is_empty() {
        let area =
            text_area(name, "", value, Box::new(move |text| page.type_in(|link| set(link, text))));
        ("free", vec![area, label(hint(name))])
    } else {
        let options = options.into_iter().map(|one| (one.clone(), one)).collect();
        (
            "",
            vec![select(
                name,
                options,
                &value,
                Box::new(move |text| page.pick(|link| set(link, text))),
            )],
        )
    };
    view! { <label class=class>{term(name)}{input}</label> }.into_any()
}

fn fault(page: Page, Diagnostic { severity, message, detail, .. }: &Diagnostic) -> AnyView {
    let way_out = detail.target.map(|target| {
        let label = Remedy::Retarget { target, short_ptr: None }.label();
        button(label).on(move || page.pick_target(target.sm, target.ptx))
    });
    callout(
        if *severity == Severity::Error { Tone::Bad } else { Tone::Warn },
        views![paragraph("", message), way_out],
    )
}

pub fn effect_tags(Effects { side_effect, memory, convergent }: Effects) -> AnyView {
    let all = [
        (side_effect, "sideeffect", "LLVM may neither delete the call nor merge two."),
        (memory, "~{memory}", "Loads and stores stay on their side of the call."),
        (convergent, "convergent nomerge", "The call stays in the branch where it was written."),
    ];
    all.into_iter()
        .filter(|(has, ..)| *has)
        .map(|(_, word, help)| remark_tag("written", word, help))
        .collect_view()
        .into_any()
}

pub fn inline_asm(page: Page) -> AnyView {
    let question = move || {
        let link =
            Link { query: String::new(), fields: Default::default(), ..page.place.get().link };
        (link.view == View::Explore).then_some(BuildAsm { link })
    };
    let asked: Asked<_, BuiltAsm> =
        Asked::new(question, move |question| page.library.ask(question));
    let ir = move || Some(asked.current()?.ok()?.asm.as_ref()?.0.clone());
    let built = move || asked.last()?.1.ok();
    let form = move || {
        let Offer { description, fields, .. } = offer(&page.place.read().link)?;
        Some(vec![
            paragraph("", description),
            group("panel choices", fields.into_iter().map(|one| control(page, one)).collect()),
        ])
    };
    let said = move || match asked.last().map(|(_, answer)| answer) {
        None => vec![paragraph("empty", "Loading the releases…")],
        Some(Err(failure)) => vec![callout(
            Tone::Bad,
            vec![
                paragraph("", &failure.to_string()),
                button("Try again").on(move || asked.retry()),
            ],
        )],
        Some(Ok(built)) => {
            let faults = built
                .diagnostics
                .iter()
                .filter(|one| one.severity != Severity::Note)
                .map(|one| fault(page, one));
            built
                .problems
                .iter()
                .map(|problem| paragraph("callout bad", problem))
                .chain(faults)
                .collect()
        }
    };
    let about = move || {
        let built = built()?;
        let borrowed = built.taken_from.filter(|&holder| holder != page.target.get().llvm);
        let line = built.ptx.as_deref().map(OwnedStatement::new);
        let opcode = line.as_ref().and_then(OwnedStatement::instruction_name);
        Some(views![
            opcode.map(|opcode| view! { <a href=Link::to_instruction(opcode.text).plain()>"Open the instruction"</a> }),
            borrowed.map(|holder| label(&format!("the PTX of LLVM {holder}"))),
            effect_tags(built.asm.as_ref()?.1)
        ])
    };
    let code = move || {
        let built = built()?;
        Some(views![
            built.ptx.as_ref().map(|ptx| group("code line", views![ptx.clone()])),
            plain_code(Some("asm-ir"), &built.asm.as_ref()?.0)
        ])
    };
    let to_workbench = move || {
        if let Some(ir) = untrack(ir) {
            page.open_module(View::Workbench, ir, None);
        }
    };
    let has_asm = Memo::new(move |_| built().is_some_and(|built| built.asm.is_some()));
    let result = move || {
        let open = live(move || {
            button("Open in Workbench").quiet().enabled(ir().is_some()).on(to_workbench)
        });
        if page.link().as_asm {
            dom::after_update(|| dom::reveal("asm"));
        }
        panel(
            "asm",
            "Inline asm",
            views![live(about), open, copy_button("the inline asm", ir)],
            views![live(code)],
        )
    };
    group(
        "asm",
        views![
            live(form),
            region("asm-faults", views![live(said)]),
            picture(page, Box::new(move || Subject::find(&offer(&page.place.read().link)?.ptx))),
            live(move || has_asm.get().then(|| untrack(result)))
        ],
    )
}
