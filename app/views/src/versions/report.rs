//! Shows what the worker says of the present link, and copies it as Markdown or JSON.

use super::pasted::Pasted;
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom::aria,
    state::Page,
    widgets::{Copier, button, live},
};
use ptx_explorer_present::messages::{WriteReport, WrittenReport};
use ptx_explorer_protocol::{
    link::{Link, View},
    site::Listed,
};

/// The question has the imported releases, since the answer depends on them.
#[derive(Clone, Copy)]
pub struct Report(Asked<(WriteReport, Vec<Listed>), WrittenReport>);

impl Report {
    pub fn new(page: Page) -> Self {
        let pasted = Pasted::of(page);
        let question = move || {
            let mut link = Link {
                query: String::new(),
                family: None,
                only_working: false,
                ..page.place.get().link
            };
            pasted.place(&mut link);
            let is_shown = !matches!(link.view, View::Workbench | View::Lab);
            is_shown.then(|| {
                (
                    WriteReport { link, page: page.server.public_url() },
                    page.library.imports.listed.get(),
                )
            })
        };
        let asked: Asked<_, WrittenReport> =
            Asked::new(question, move |(question, _)| page.library.ask(question));
        // A link must not depend on a default, so it gets the releases that the report chose.
        Effect::new(move || {
            let (Some(Ok(report)), link) = (asked.current(), page.link()) else { return };
            let range = (link.from.or(Some(report.range[0])), link.to.or(Some(report.range[1])));
            let is_history = link.history && link.instruction().is_none();
            if (matches!(link.view, View::Diff | View::Spell)
                || link.view == View::Explore && is_history)
                && range != (link.from, link.to)
                && page.waiting.read().is_none()
            {
                page.type_in(|link| (link.from, link.to) = range);
            }
        });
        Self(asked)
    }

    pub fn copy_buttons(self) -> AnyView {
        let copier = |part: fn(&WrittenReport) -> &String| {
            Copier::new(move || Some(part(&*self.0.current()?.ok()?).clone()))
        };
        vec![
            copier(|report| &report.markdown).button("as Markdown", true),
            copier(|report| &report.json).button("as JSON", true),
        ]
        .into_any()
    }

    pub fn view(self) -> AnyView {
        let html = Memo::new(move |_| Some(self.0.last()?.1.map(|report| report.html.clone())));
        let body = move || match html.get() {
            None => {
                view! { <p class="empty" role="status">"Reading every release…"</p> }.into_any()
            }
            // The worker writes it with every text escaped.
            Some(Ok(html)) => view! { <div inner_html=html></div> }.into_any(),
            Some(Err(failure)) => view! {
                <p class="notice bad" role="alert">
                    <span>{failure.to_string()}</span>
                    {button("Retry").on(move || self.0.retry())}
                </p>
            }
            .into_any(),
        };
        view! { <div class="report" aria-busy=move || aria(self.0.is_waiting())>{live(body)}</div> }
            .into_any()
    }
}
