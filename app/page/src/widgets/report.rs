//! Shows what the worker says of the present link, and copies it as Markdown or JSON.

use super::{CopyButton, live};
use crate::state::Page;
use js_sys::Array;
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_protocol::link::{Link, View};

/// Positions in the worker's answer, after the two releases.
const HTML: u32 = 2;
const MARKDOWN: u32 = 3;
const JSON: u32 = 4;

#[derive(Clone, Copy)]
pub struct Report {
    page: Page,
    /// The link, without what no report depends on.
    subject: Memo<Link>,
    answer: RwSignal<Option<Result<Array, String>>, LocalStorage>,
    /// What `answer` is about.
    answered: RwSignal<Option<Link>>,
    is_asking: StoredValue<bool>,
}

impl Report {
    pub fn new(page: Page) -> Self {
        let subject = Memo::new(move |_| Link {
            query: String::new(),
            family: None,
            only_working: false,
            ..page.place.get().link
        });
        let report = Self {
            page,
            subject,
            answer: RwSignal::new_local(None),
            answered: RwSignal::new(None),
            is_asking: StoredValue::new(false),
        };
        Effect::new(move || {
            page.library.imports.listed.track();
            report.answered.set(None);
        });
        Effect::new(move || {
            if report.is_stale() && !report.is_asking.get_value() {
                report.is_asking.set_value(true);
                spawn_local(async move { _ = report.ask().await });
            }
        });
        report
    }

    fn is_stale(self) -> bool {
        self.answered.read().as_ref() != Some(&self.subject.read())
    }

    /// One question is out at a time. Its answer is shown, and the latest link is asked about next.
    async fn ask(self) -> Option<()> {
        let (page, mut link) = (self.page, self.subject.try_get_untracked()?);
        let request = ["report", &link.to_string(), &page.server.public_url()];
        let answer = page.library.ask(&request).await;
        let is_current =
            self.subject.try_get_untracked()? == link && page.waiting.read_untracked().is_none();
        // A link must not depend on a default, so it gets the releases that the report chose.
        let end = |at| answer.as_ref().ok()?.get(at).as_string()?.parse().ok();
        let range = (link.from.or(end(0)), link.to.or(end(1)));
        if is_current
            && (link.view != View::Explore || link.history)
            && range != (link.from, link.to)
        {
            (link.from, link.to) = range;
            page.type_in(|link| (link.from, link.to) = range);
        }
        self.is_asking.set_value(false);
        self.answer.set(Some(answer));
        self.answered.set(Some(link));
        Some(())
    }

    fn part(self, at: u32) -> Option<String> {
        self.answer.read().as_ref()?.as_ref().ok()?.get(at).as_string()
    }

    pub fn copy_buttons(self) -> AnyView {
        let button = |(what, at)| {
            let text = move || untrack(|| self.part(at)).unwrap_or_default();
            view! { <span class="export"><CopyButton what text /></span> }
        };
        [("as Markdown", MARKDOWN), ("as JSON", JSON)].map(button).collect_view().into_any()
    }

    pub fn view(self) -> AnyView {
        let body = move || match &*self.answer.read() {
            None => {
                view! { <p class="empty" role="status">"Reading every release…"</p> }.into_any()
            }
            // The worker writes it with every text escaped.
            Some(Ok(_)) => view! { <div inner_html=self.part(HTML)></div> }.into_any(),
            Some(Err(message)) => view! {
                <p class="notice bad" role="alert">
                    <span>{message.clone()}</span>
                    <button on:click=move |_| self.answered.set(None)>"Retry"</button>
                </p>
            }
            .into_any(),
        };
        let is_busy = move || crate::dom::aria(self.is_stale());
        view! { <div class="report" aria-busy=is_busy>{live(body)}</div> }.into_any()
    }
}
