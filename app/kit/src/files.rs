//! Files that the user opens, drops and saves.

use crate::{loading::NOT_LOADED, on_demand};
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use ptx_explorer_protocol::text::decode;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DragEvent, Event, EventTarget, File, FileList, HtmlAnchorElement, HtmlInputElement, Url,
};

fn listed(files: Option<FileList>) -> Vec<File> {
    (0..).map_while(|at| files.as_ref()?.get(at)).collect()
}

/// Of a file input's `change`. The same file can then be chosen again.
pub fn chosen(event: &Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = listed(input.files());
    input.set_value("");
    files
}

/// Takes the files that are dropped on `target`. Dragged text is left to the field that it is dropped on.
pub fn accept_drops(
    target: &EventTarget,
    phase: EventListenerPhase,
    take: impl Fn(Vec<File>) + 'static,
) -> [EventListener; 2] {
    let files = |event: &Event| {
        let data = event.unchecked_ref::<DragEvent>().data_transfer()?;
        data.types().includes(&"Files".into(), 0).then_some(())?;
        event.prevent_default();
        event.stop_propagation();
        Some(listed(data.files()))
    };
    let options = EventListenerOptions { phase, passive: false };
    [
        EventListener::new_with_options(target, "dragover", options, move |event| {
            drop(files(event))
        }),
        EventListener::new_with_options(target, "drop", options, move |event| {
            files(event).into_iter().for_each(&take)
        }),
    ]
}

/// An error ends a sentence about the file.
pub async fn bytes(file: &File, most: usize) -> Result<Vec<u8>, String> {
    if file.size() > most as f64 {
        return Err(format!("it is over {} MiB", most >> 20));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| "it cannot be read")?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

on_demand!(encodings: fn decoder() -> fn(&[u8]) -> Result<String, String> = |bytes| {
    decode(bytes).map(Into::into).map_err(|fault| fault.to_string())
});

/// UTF-8, or what a byte-order mark says.
pub async fn text(bytes: &[u8]) -> Result<String, String> {
    decoder().await.map_err(|_| NOT_LOADED.trim_end_matches('.'))?(bytes)
}

pub fn save(name: &str, text: &str) {
    let offer = || {
        let address = Url::create_object_url_with_blob(
            &Blob::new_with_str_sequence(&Array::of1(&text.into())).ok()?,
        )
        .ok()?;
        let link: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        Url::revoke_object_url(&address).ok()
    };
    offer();
}
