//! The descriptor designer: a descriptor's fields, what it reads, and whether a box agrees.

mod form;
mod pictures;
mod report;

use crate::desk::Desk;
use form::Form;
use leptos::prelude::*;
use ptx_explorer_kit::{
    state::Readiness,
    views,
    widgets::{button, group, label, live, region},
};
use ptx_explorer_present::descriptor::{EXAMPLES, Report, Setting, Subject};
use ptx_explorer_protocol::link::{Field, Tool};

fn examples(form: Form) -> AnyView {
    let example = |(name, written, map): (&str, &'static str, &'static str)| {
        button(name).link().on(move || {
            form.pick(|link| {
                link.fields.set(Field::Descriptor, Some(written.into()));
                link.fields.set(Field::Map, Some(map.into()));
            });
        })
    };
    group("row examples", [label("Try")].into_iter().chain(EXAMPLES.map(example)).collect())
}

fn heading(text: &'static str) -> AnyView {
    view! { <h2>{text}</h2> }.into_any()
}

fn settings(form: Form) -> Vec<AnyView> {
    let to_designer = move || {
        form.pick(|link| {
            Subject::of(link).iter().for_each(|subject| subject.write(link));
            link.set_tool(Some(Tool::TensorMap));
        });
    };
    let of_map = views![
        label("The box's first dimension is the major axis."),
        button("Open the map in its designer").link().on(to_designer)
    ];
    vec![
        examples(form),
        heading("What is read"),
        form.fields("fields", |_| Setting::OF_OPERAND.into()),
        heading("Its descriptor"),
        form.fields("value", |_| vec![Setting::Value]),
        form.fields("fields", Setting::of_bits),
        heading("The box that holds it"),
        form.fields("fields", Setting::of_box),
        group("row", of_map),
    ]
}

pub fn designer(desk: Desk) -> AnyView {
    let form = Form::new(desk.page);
    desk.page.sharing.offer(move |link| {
        form.subject.read().iter().for_each(|subject| subject.write(link));
        Readiness::Ready
    });
    let report = Memo::new(move |_| form.sound.read().as_ref().map(Report::new));
    let drawn = views![
        region(
            "descriptor-verdict",
            views![live(move || report::verdict(form, report.read().as_ref()))]
        ),
        live(move || report.read().as_ref().map(|report| report::bits(form, report))),
        pictures::pictures(form.sound),
        live(move || report::steps(form, &report.read().as_ref()?.steps)),
        report::instruction(form),
    ];
    view! {
        <div class="designer descriptor">
            <section class="panel map" aria-label="Descriptor">{settings(form)}</section>
            {group("drawn", drawn)}
        </div>
    }
    .into_any()
}
