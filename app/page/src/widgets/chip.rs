//! One of a few options that stand side by side.

use crate::dom::aria;
use leptos::prelude::*;

pub struct Chip {
    pub label: String,
    pub chosen: bool,
    /// Why this option is a lesser one, if it is. It can still be chosen.
    pub caveat: Option<String>,
}

pub fn chip(option: Chip, choose: impl Fn() + 'static) -> AnyView {
    button(option, Box::new(choose))
}

/// Not generic, so that it is compiled once.
fn button(Chip { label, chosen, caveat }: Chip, choose: Box<dyn Fn()>) -> AnyView {
    let class = if caveat.is_some() { "chip lesser" } else { "chip" };
    view! {
        <button
            class=class
            aria-pressed=aria(chosen)
            aria-description=caveat
            on:click=move |_| choose()
        >
            {label}
        </button>
    }
    .into_any()
}
