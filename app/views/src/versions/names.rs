//! The box that takes a list of names or any source, typed or dropped. Only the names and the
//! targets go into the link, with the numbers of the lines that have a target or could not be read.

use super::pasted::Pasted;
use gloo::events::EventListenerPhase;
use leptos::{html::Div, prelude::*, task::spawn_local};
use ptx_explorer_catalog::limits::PASTED_BYTES;
use ptx_explorer_kit::{
    asking::Asked,
    files,
    state::Page,
    views,
    widgets::{button, live, paragraph, text_area},
};
use ptx_explorer_measured::full_name;
use ptx_explorer_present::{
    counted,
    messages::{FindNames, FoundNames},
};
use web_sys::File;

impl Pasted {
    /// They go after what is there, which the browser could not undo the loss of.
    async fn add_files(self, page: Page, files: Vec<File>) {
        for file in files {
            match async { files::text(&files::bytes(&file, PASTED_BYTES).await?).await }.await {
                Ok(text) => {
                    let old = self.text.get_untracked();
                    let gap = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
                    self.enter(format!("{old}{gap}{}", text.replace("\r\n", "\n")));
                }
                Err(cause) => {
                    page.notices.write().push(format!("`{}` was not read: {cause}.", file.name()))
                }
            }
        }
    }
}

pub fn name_box(page: Page) -> AnyView {
    let pasted = Pasted::of(page);
    let linked = page.watch(|link| (link.names.clone(), link.uses.clone()));
    let is_shown = move || page.view.get_untracked().is_versions();
    Effect::new(move || {
        if *linked.read() != *pasted.linked.read_value() && is_shown() {
            pasted.linked.set_value(linked.get());
            pasted.uses.set(String::new());
            pasted.is_own.set(false);
            pasted.text.set(linked.read().0.iter().map(|name| full_name(name) + "\n").collect());
        }
    });
    let is_too_long = move || pasted.text.read().len() > PASTED_BYTES;
    let question = move || {
        (pasted.is_own.get() && !is_too_long()).then(|| FindNames { text: pasted.text.get() })
    };
    let found: Asked<_, FoundNames> =
        Asked::new(question, move |question| page.library.ask(question));
    Effect::new(move || {
        if let Some(Ok(found)) = found.current().filter(|_| is_shown()) {
            pasted.linked.set_value((found.names.clone(), found.linked_uses.clone()));
            pasted.uses.set(found.uses.clone());
            page.type_in(|link| {
                (link.names, link.unread) = (found.names.clone(), found.unread.clone());
                link.uses = found.linked_uses.clone();
            });
        }
    });
    let count = move || {
        let said = |text: &str| paragraph("label", text);
        let unread = match found.current() {
            _ if is_too_long() => {
                return paragraph(
                    "problem",
                    &format!("Names are picked out of at most {} MiB of text.", PASTED_BYTES >> 20),
                );
            }
            Some(Err(failure)) => {
                return views![
                    paragraph("problem", &failure.to_string()),
                    button("Try again").on(move || found.retry())
                ]
                .into_any();
            }
            Some(Ok(found)) => {
                found.first_unread.as_ref().map(|first| format!(" (not read: {first})"))
            }
            None => None,
        };
        let targets = found.current().and_then(Result::ok).map_or(0, |found| found.targets);
        match linked.read().0.len() {
            count if targets > 0 => said(&format!(
                "{}, {}{}",
                counted(count as u64, "name"),
                counted(targets as u64, "target"),
                unread.unwrap_or_default()
            )),
            0 if pasted.text.read().trim().is_empty() => {
                said("Nothing that you paste or drop here leaves this browser.")
            }
            0 if found.is_waiting() => said("Looking for names…"),
            0 => said(&format!("No name was found in it.{}", unread.unwrap_or_default())),
            count => said(&(counted(count as u64, "name") + &unread.unwrap_or_default())),
        }
    };
    let place = NodeRef::<Div>::new();
    let accept = move |files| spawn_local(pasted.add_files(page, files));
    Effect::new(move |_: Option<_>| {
        place.get().map(|place| files::accept_drops(&place, EventListenerPhase::Bubble, accept))
    });
    let placeholder = "The names that you use, or any source that has them: IR, C++, Julia…";
    let area = move || {
        text_area(
            "Names, or any source",
            placeholder,
            pasted.text.get(),
            Box::new(move |text| pasted.enter(text)),
        )
    };
    view! { <div class="names" node_ref=place>{live(area)}<div id="name-count" role="status">{live(count)}</div></div> }.into_any()
}
