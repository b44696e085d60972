//! The tensor-map designer: a map's fields, the rules that it breaks, its pictures and its exports.

mod board;
mod pictures;
mod report;

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    state::{Page, Readiness},
    views,
    widgets::{button, field, group, label, live, paragraph, region},
};
use ptx_explorer_present::{
    designer::{DesignField, EXAMPLES, Subject},
    forms::Entries,
};
use ptx_explorer_protocol::link::Field;
use report::Designed;
use std::sync::Arc;

fn examples(page: Page, entries: RwSignal<Entries>) -> AnyView {
    let example = |(name, map, corner): (&str, &'static str, Option<&'static str>)| {
        button(name).link().on(move || {
            entries.set(Entries::default());
            page.pick(|link| {
                link.fields.set(Field::Map, Some(map.into()));
                link.fields.set(Field::MapCorner, corner.map(Into::into));
                link.fields.set(Field::MapOffsets, None);
            });
        })
    };
    group("row examples", [label("Try")].into_iter().chain(EXAMPLES.map(example)).collect())
}

fn enter(page: Page, entries: RwSignal<Entries>, which: DesignField, text: String) {
    let Ok(mut subject) = Subject::of(&page.link()) else { return };
    let problem = which.write(&mut subject, &text).err();
    page.type_in(|link| subject.write(link));
    entries.write().enter(which.control(&subject), text, problem);
}

pub fn designer(desk: Desk) -> AnyView {
    let (page, entries) = (desk.page, RwSignal::new(Entries::default()));
    let subject = page.watch(Subject::of);
    let controls = Memo::new(move |_| {
        let Ok(subject) = subject.get() else { return Vec::new() };
        subject
            .fields()
            .into_iter()
            .map(|which| (which, entries.read().show(which.control(&subject))))
            .collect()
    });
    let unread = Memo::new(move |_| {
        controls
            .read()
            .iter()
            .find(|(_, control)| control.problem.is_some())
            .map(|(_, control)| control.label.clone())
    });
    // While a field cannot be read, there is no map to speak of.
    let designed = Memo::new(move |_| {
        let subject = subject.get().ok().filter(|_| unread.read().is_none())?;
        Some(Designed { design: Arc::new(subject.design()), subject })
    });
    page.sharing.offer(move |link| {
        subject.read().iter().for_each(|subject| subject.write(link));
        Readiness::Ready
    });

    let form = move || {
        let problems = designed
            .get()
            .map(|designed| designed.design.verdict.problems.clone())
            .unwrap_or_default();
        let fields = controls.get().into_iter().map(|(which, control)| {
            let is_faulty = problems.iter().any(|problem| problem.field == control.label);
            field(control, is_faulty, Box::new(move |text| enter(page, entries, which, text)))
        });
        group("fields", fields.collect())
    };
    let verdict = move || match (designed.get(), unread.get(), subject.get()) {
        (Some(designed), ..) => report::verdict(&designed.design),
        (_, _, Err(cause)) => {
            paragraph("callout bad", &format!("The map in this link cannot be read: {cause}."))
        }
        (_, field, _) => paragraph(
            "callout warn",
            &format!("There is no verdict while `{}` cannot be read.", field.unwrap_or_default()),
        ),
    };
    let map = views![
        examples(page, entries),
        live(form),
        region("rules", views![live(verdict)]),
        live(move || report::figures(desk, &designed.get()?))
    ];
    view! {
        <div class="designer">
            <section class="panel map" aria-label="Tensor map">{map}</section>
            {group("drawn", vec![pictures::pictures(page, designed), report::exports(page, designed)])}
        </div>
    }
    .into_any()
}
