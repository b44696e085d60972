//! Copies text to the clipboard, and says whether that worked.

use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use std::time::Duration;
use wasm_bindgen_futures::JsFuture;

const FEEDBACK: Duration = Duration::from_millis(1800);

/// Whether the last copy worked, for a moment after it.
#[derive(Clone, Copy, Default)]
struct Copying(RwSignal<Option<bool>>);

impl Copying {
    fn copy(self, text: &str) {
        // A page that came over plain HTTP from another machine has no clipboard.
        let written =
            window().is_secure_context().then(|| window().navigator().clipboard().write_text(text));
        spawn_local(async move {
            let worked = match written {
                Some(promise) => JsFuture::from(promise).await.is_ok(),
                None => false,
            };
            self.0.try_set(Some(worked));
            sleep(FEEDBACK).await;
            self.0.try_set(None);
        });
    }

    fn label(self) -> &'static str {
        match self.0.get() {
            None => "Copy",
            Some(true) => "Copied",
            Some(false) => "Not allowed: copy it by hand",
        }
    }
}

#[component]
pub fn CopyButton(
    /// Completes the button's name for a screen reader: "Copy the IR".
    what: &'static str,
    #[prop(into)] text: Callback<(), String>,
) -> impl IntoView {
    let copying = Copying::default();
    view! {
        <button class="quiet" aria-live="polite" on:click=move |_| copying.copy(&text.run(()))>
            {super::live(move || copying.label())}
            <span class="unseen">{format!(" {what}")}</span>
        </button>
    }
}
