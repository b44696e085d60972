//! Results that came with a link, and what to say over them.

use super::{paragraph, prose};
use crate::state::Page;
use leptos::prelude::*;
use ptx_explorer_protocol::link::{Field, Recorded};
use serde::de::DeserializeOwned;
use std::sync::Arc;

#[derive(PartialEq)]
pub enum Record<T> {
    Absent,
    Unreadable,
    Read(Arc<Recorded<T>>),
}

impl<T> Record<T> {
    pub fn result(&self) -> Option<&T> {
        if let Self::Read(record) = self { Some(&record.result) } else { None }
    }
}

/// Follows a `rec.` field. The page drops one that an edit outdates.
pub fn record<T: DeserializeOwned + PartialEq + Send + Sync + 'static>(
    page: Page,
    field: Field,
) -> Memo<Record<T>> {
    let text =
        Memo::new(move |_| page.place.read().link.fields.get(field.clone()).map(str::to_owned));
    Memo::new(move |_| match text.read().as_deref().map(serde_json::from_str) {
        None => Record::Absent,
        Some(read) => read.map_or(Record::Unreadable, |record| Record::Read(Arc::new(record))),
    })
}

fn note(class: &'static str, title: &'static str, text: &str) -> AnyView {
    view! { <div class=class><h2>{title}</h2>" "{prose(text)}</div> }.into_any()
}

/// `tools` names what made a result. `what` is compared: `is_same` tells whether a fresh result has
/// the same, and is `None` while there is none. `check` ends a sentence on how to get one.
pub fn record_note<T>(
    record: &Record<T>,
    tools: impl Fn(&T) -> String,
    (what, is_same): (&str, impl Fn(&T) -> Option<bool>),
    check: &str,
) -> Option<AnyView> {
    let Recorded { by, result } = match record {
        Record::Absent => return None,
        Record::Unreadable => {
            return Some(paragraph(
                "callout recorded bad",
                "The result that is recorded in this link cannot be read.",
            ));
        }
        Record::Read(record) => &**record,
    };
    let tools = tools(result);
    Some(match is_same(result) {
        None => note(
            "callout recorded",
            "Recorded in the link",
            &format!(
                "by {tools}, with PTX Explorer {by}. Anyone can write a link: {check} checks it."
            ),
        ),
        Some(true) => note(
            "callout recorded good",
            "As recorded",
            &format!("The link holds the same {what}, by {tools}."),
        ),
        Some(false) => note(
            "callout recorded bad",
            "Not as recorded",
            &format!("The link holds other {what}, by {tools}."),
        ),
    })
}
