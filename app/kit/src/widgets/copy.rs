//! Copies text to the clipboard, and says whether that worked.

use super::{button, live};
use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use std::{sync::Arc, time::Duration};
use wasm_bindgen_futures::JsFuture;

const FEEDBACK: Duration = Duration::from_millis(1800);

/// A text that can be copied. It is `None` while there is none, or only one that is out of date.
#[derive(Clone, Copy)]
pub struct Copier {
    text: StoredValue<Arc<dyn Fn() -> Option<String> + Send + Sync>>,
    /// What was last copied and whether that worked, for a moment after it.
    copied: RwSignal<Option<(String, bool)>>,
}

impl Copier {
    pub fn new(text: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { text: StoredValue::new(Arc::new(text)), copied: RwSignal::new(None) }
    }

    pub fn text(self) -> Option<String> {
        self.text.get_value()().filter(|text| !text.is_empty())
    }

    pub fn copy(self) {
        let Some(text) = untrack(|| self.text()) else { return };
        // A page that came over plain HTTP from another machine has no clipboard.
        let written = window()
            .is_secure_context()
            .then(|| window().navigator().clipboard().write_text(&text));
        spawn_local(async move {
            let worked = match written {
                Some(promise) => JsFuture::from(promise).await.is_ok(),
                None => false,
            };
            self.copied.try_set(Some((text, worked)));
            sleep(FEEDBACK).await;
            self.copied.try_set(None);
        });
    }

    /// `what` completes its name: "the IR". With `is_spelt_out`, its label has that too.
    pub fn button(self, what: &'static str, is_spelt_out: bool) -> AnyView {
        let state = Memo::new(move |_| {
            let text = self.text()?;
            Some(
                self.copied
                    .read()
                    .as_ref()
                    .filter(|(copied, _)| *copied == text)
                    .map(|(_, worked)| *worked),
            )
        });
        live(move || {
            let verb = match state.get().flatten() {
                None => "Copy",
                Some(true) => "Copied",
                Some(false) => "Not allowed to copy",
            };
            let name = format!("{verb} {what}");
            let label = if is_spelt_out { name.clone() } else { verb.into() };
            button(label).quiet().named(name).enabled(state.get().is_some()).on(move || self.copy())
        })
        .into_any()
    }
}

pub fn copy_button(
    what: &'static str,
    text: impl Fn() -> Option<String> + Send + Sync + 'static,
) -> AnyView {
    Copier::new(text).button(what, false)
}
