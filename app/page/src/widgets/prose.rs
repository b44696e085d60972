//! A sentence in which backticks mark code.

use leptos::prelude::*;

pub fn prose(text: &str) -> AnyView {
    let pieces = text.split('`').enumerate().map(|(index, piece)| {
        view! { <span class={if index % 2 == 1 { "term" } else { "" }}>{piece.to_owned()}</span> }
    });
    pieces.collect_view().into_any()
}
