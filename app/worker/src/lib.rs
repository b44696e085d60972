//! The page's Web Worker. It answers what spans releases and runs the simulator, so that neither
//! their data nor this code is in the page, and no answer keeps the page from responding.
//!
//! Internal to PTX Explorer. It first sends an empty message, once it listens. Then it answers each
//! [`Envelope`] in turn with a [`Reply`].

mod answer;
mod fit;
mod releases;
mod runs;

use futures::{StreamExt, channel::mpsc};
use gloo::events::EventListener;
use ptx_explorer_present::messages::{Envelope, Reply};
use releases::Library;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

async fn reply(library: &mut Library, message: &str) -> Reply {
    let Envelope { releases, imported, request } = serde_json::from_str(message)
        .map_err(|_| "The page and its worker are of different versions. Load the page again.")?;
    answer::answer(library.open(&releases, &imported).await?, request)
}

#[wasm_bindgen(start)]
pub fn start() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (sender, mut messages) = mpsc::unbounded();
    EventListener::new(&scope, "message", move |event| {
        let message = event.unchecked_ref::<MessageEvent>().data().as_string();
        sender.unbounded_send(message.unwrap_or_default()).ok();
    })
    .forget();
    wasm_bindgen_futures::spawn_local(async move {
        let mut library = Library::new();
        scope.post_message(&JsValue::NULL).ok();
        while let Some(message) = messages.next().await {
            let reply = serde_json::to_string(&reply(&mut library, &message).await);
            scope.post_message(&reply.unwrap_or_default().into()).ok();
        }
    });
}
