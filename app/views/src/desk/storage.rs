//! The tab's one [`Work`], on the browser's local storage.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use ptx_explorer_kit::{dom::storage, state::Page};
use ptx_explorer_work::{Storage, Work};

struct Local;

impl Storage for Local {
    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        storage().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    fn remove(&self, key: &str) {
        storage().map(|storage| storage.remove_item(key));
    }

    fn keys(&self) -> Vec<String> {
        (0..).map_while(|at| storage()?.key(at).ok()?).collect()
    }
}

pub fn work(page: Page) -> StoredValue<Work, LocalStorage> {
    page.lasting(|| {
        let seed = (js_sys::Math::random() * u64::MAX as f64) as u64;
        let work = StoredValue::new_local(Work::new(Box::new(Local), seed));
        EventListener::new(&document(), "visibilitychange", move |_| work.write_value().save())
            .forget();
        EventListener::new(&window(), "pagehide", move |_| work.write_value().save()).forget();
        // The browser then asks whether to leave.
        EventListener::new_with_options(
            &window(),
            "beforeunload",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                work.write_value().save();
                if work.read_value().has_unsaved() {
                    event.prevent_default();
                }
            },
        )
        .forget();
        work
    })
}
