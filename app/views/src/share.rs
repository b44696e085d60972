//! The Share dialog: the link, Markdown for a review, the command line, and a short link.

use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom, files,
    state::{
        Page, Readiness,
        server::{self, site},
        settings::{Setting, is_local},
    },
    views,
    widgets::{Copier, button, checkbox, group, label, live, paragraph, region, setting_form},
};
use ptx_explorer_present::{
    grouped,
    messages::{Share, Shared},
    server::Obstacle,
};
use ptx_explorer_protocol::{
    api::{ShortLink, ShortenRequest},
    limits::{ADDRESS_CHARACTERS, COMMENT_CHARACTERS, LINK_UNPACKED_BYTES},
    link::{Field, Link, Tool},
};
use web_sys::Url;

const WAITING: &str = "Waiting for the result that is on its way…";

/// For as long as the page is open.
#[derive(Clone, Copy)]
struct CarriesResults(RwSignal<bool>);

/// A text to pass on, or why there is none yet.
type Offered = Memo<Result<String, String>>;

#[derive(Clone, Copy)]
struct Dialog {
    page: Page,
    carries_results: RwSignal<bool>,
    /// Where links lead.
    public_url: Memo<String>,
    /// With all that the open views add, and whether they have more to come.
    shown: Memo<(Link, Readiness)>,
    shared: Asked<Share, Shared>,
    fragment: Offered,
}

fn section(
    id: &'static str,
    title: &'static str,
    what: &'static str,
    text: Offered,
    remarks: AnyView,
) -> (Copier, AnyView) {
    let copier = Copier::new(move || text.get().ok());
    let class = move || text.read().is_err().then_some("waiting");
    let view = view! {
        <section>
            <div class="bar"><h2>{title}</h2>{copier.button(what, false)}</div>
            <code id=id class=class tabindex="0" role="group" aria-label=title>{live(move || text.get().unwrap_or_else(|why| why))}</code>
            {group("remarks", vec![remarks])}
        </section>
    };
    (copier, view.into_any())
}

impl Dialog {
    fn new(page: Page, setting: Trigger) -> Self {
        let CarriesResults(carries_results) = page.lasting(|| CarriesResults(RwSignal::new(true)));
        let public_url = Memo::new(move |_| {
            setting.track();
            page.server.public_url()
        });
        let shown = Memo::new(move |_| {
            let mut link = page.place.get().link;
            let readiness = page.sharing.complete(&mut link);
            link.fields.set(Field::Exact, Some(page.loaded.get().release.version.clone()));
            (link, readiness)
        });
        let question = move || {
            let (shown, readiness) = shown.get();
            let mut sent = shown.clone();
            sent.fields.retain(|field| carries_results.get() || !field.is_result());
            (readiness == Readiness::Ready || !carries_results.get()).then(|| Share {
                shown,
                sent,
                page: public_url.get(),
            })
        };
        let shared: Asked<_, Shared> =
            Asked::new(question, move |question| page.library.ask(question));
        let fragment = Memo::new(move |_| {
            let sent = &shared.question().ok_or(WAITING)?.sent;
            if sent.fields.iter().map(|(_, text)| text.len()).sum::<usize>()
                > LINK_UNPACKED_BYTES / 10 * 9
            {
                return Err(
                    "This is more than a link can hold. Pass on the files below, with the command."
                        .into(),
                );
            }
            // Only the worker has the records of one's own LLVM, and it may take a moment to start.
            match sent.releases().iter().all(|llvm| llvm.shipped().is_some()) {
                true => Ok(sent.sealed()),
                false => of_worker(shared, |shared| &shared.fragment),
            }
        });
        Self { page, carries_results, public_url, shown, shared, fragment }
    }

    fn link(self) -> AnyView {
        let address = Memo::new(move |_| Ok(self.public_url.get() + &self.fragment.get()?));
        let remarks = move || {
            let has_results = self.shown.with(|(link, readiness)| {
                *readiness == Readiness::Waiting
                    || link.fields.iter().any(|(field, _)| field.is_result())
            });
            let carry = Box::new(move |is_on| self.carries_results.set(is_on));
            let length = address.read().as_ref().map_or(0, String::len);
            let size = |advice| format!("{} characters{advice}", grouped(length as u64));
            views![
                has_results.then(|| checkbox(
                    "Carry the result, for readers with no server",
                    self.carries_results.get(),
                    None,
                    Some(carry)
                )),
                match length {
                    _ if length > ADDRESS_CHARACTERS =>
                        Some(paragraph("problem", &size(": too long for a browser to open"))),
                    _ if length > COMMENT_CHARACTERS =>
                        Some(paragraph("problem", &size(": too long for a comment on GitHub"))),
                    _ => (length > 350).then(|| label(&size(""))),
                },
            ]
        };
        let (copier, view) =
            section("share-link", "Link", "the link", address, live(remarks).into_any());
        Effect::new(move |has_copied: Option<bool>| {
            has_copied == Some(true) || copier.text().map(|_| copier.copy()).is_some()
        });
        view
    }

    fn markdown(self) -> AnyView {
        let text = Memo::new(move |_| of_worker(self.shared, |shared| &shared.markdown));
        section("share-markdown", "Markdown for a review", "the Markdown", text, ().into_any()).1
    }

    fn command(self) -> AnyView {
        let text = Memo::new(move |_| {
            self.shown.read().0.command().ok_or("Reading every release…".to_owned())
        });
        let files = move || {
            let save = |(name, text): (&'static str, &str)| {
                let text = text.to_owned();
                button(format!("Save {name}")).link().on(move || files::save(name, &text))
            };
            self.shown.read().0.files().into_iter().map(save).collect_view()
        };
        section(
            "share-command",
            "The same in a terminal",
            "the command",
            text,
            live(files).into_any(),
        )
        .1
    }

    fn short_link(self) -> AnyView {
        let wanted = RwSignal::new(None);
        let question = move || {
            Some(ShortenRequest {
                link: wanted.get().filter(|link| self.fragment.read().as_ref() == Ok(link))?,
            })
        };
        let server = self.page.server;
        let made: Asked<_, ShortLink, Obstacle> =
            Asked::new(
                question,
                move |request| async move { server.post("api/links", &request).await },
            );
        let address = Memo::new(move |_| match made.current() {
            Some(Ok(short)) => {
                let own = || {
                    Url::new_with_base(
                        &format!("{}s/{}", server::address(), short.id),
                        &location().href().ok()?,
                    )
                    .ok()
                };
                Ok(short.url.clone().or_else(|| Some(own()?.href())).unwrap_or_default())
            }
            Some(Err(hindrance)) => {
                Err(hindrance.sentence("A short link", &site()).replace('`', ""))
            }
            None => Err(
                "The server keeps the link under a short name, with a title that chat tools show."
                    .into(),
            ),
        });
        let make = move || {
            made.retry();
            wanted.set(self.fragment.get_untracked().ok());
        };
        let remarks = move || match address.get() {
            Ok(address) => is_local(&address).then(|| label("It opens on this machine alone.")),
            Err(_) => {
                Some(button("Make a short link").enabled(self.fragment.read().is_ok()).on(make))
            }
        };
        let (copier, view) = section(
            "share-short",
            "Short link",
            "the short link",
            address,
            live(remarks).into_any(),
        );
        Effect::new(move || {
            if copier.text().is_some() {
                copier.copy();
                dom::focus("share-short");
            }
        });
        view
    }
}

fn of_worker(shared: Asked<Share, Shared>, part: fn(&Shared) -> &String) -> Result<String, String> {
    shared.question().ok_or(WAITING)?;
    let answer = shared.current().ok_or("Reading every release…")?;
    answer.map(|shared| part(&shared).clone()).map_err(|failure| failure.to_string())
}

pub fn share(page: Page) -> AnyView {
    let setting = Trigger::new();
    let dialog = Dialog::new(page, setting);
    let is_unset = Memo::new(move |_| is_local(&dialog.public_url.read()));
    let unset = "No public address is set, so this link opens on your machine alone. A colleague can read the \
                 Markdown, or give the link to `ptx-explorer link open`.";
    let has_server = Memo::new(move |_| page.server.absence().is_none_or(|why| !why.is_absence()));
    dom::after_update(|| dom::focus("share-link"));
    views![
        region(
            "share-warning",
            views![live(move || is_unset.get().then(|| paragraph("callout warn", unset)))]
        ),
        live(move || is_unset.get().then(|| untrack(|| dialog.markdown()))),
        dialog.link(),
        live(move || (!is_unset.get()).then(|| untrack(|| dialog.markdown()))),
        (page.link().tool() != Some(Tool::Descriptor)).then(|| dialog.command()),
        live(move || has_server.get().then(|| untrack(|| dialog.short_link()))),
        setting_form(
            Setting::PublicUrl,
            "Public address of this page",
            "https://ptx.example.org/",
            Box::new(move || setting.notify())
        ),
    ]
    .into_any()
}
