//! Every kind of button.

use super::prose;
use crate::dom::aria;
use leptos::prelude::*;

#[must_use]
#[derive(Default)]
pub struct Button {
    label: String,
    class: &'static str,
    name: Option<String>,
    help: Option<String>,
    is_pressed: Option<bool>,
    is_expanded: Option<bool>,
    is_disabled: bool,
}

/// Backticks in `label` mark code. [`Button::on`] makes the view.
pub fn button(label: impl Into<String>) -> Button {
    Button { label: label.into(), ..Button::default() }
}

impl Button {
    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn primary(self) -> Self {
        self.class("primary")
    }

    /// With no frame, for a panel's bar.
    pub fn quiet(self) -> Self {
        self.class("quiet")
    }

    pub fn link(self) -> Self {
        self.class("link")
    }

    /// One of a few options that stand side by side.
    pub fn chip(self, is_chosen: bool) -> Self {
        self.class("chip").pressed(is_chosen)
    }

    /// Why a chip is a lesser option, if it is. It can still be chosen.
    pub fn caveat(self, caveat: Option<String>) -> Self {
        Self {
            class: if caveat.is_some() { "chip lesser" } else { self.class },
            help: caveat,
            ..self
        }
    }

    pub fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self }
    }

    pub fn expanded(self, is_expanded: bool) -> Self {
        Self { is_expanded: Some(is_expanded), ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_disabled: !is_enabled, ..self }
    }

    /// For a screen reader, where the label is not enough.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Its tooltip.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn on(self, click: impl Fn() + 'static) -> AnyView {
        self.view(Box::new(click))
    }

    fn view(self, click: Box<dyn Fn()>) -> AnyView {
        view! {
            <button
                class=self.class
                aria-label=self.name
                aria-description=self.help
                aria-pressed=self.is_pressed.map(aria)
                aria-expanded=self.is_expanded.map(aria)
                disabled=self.is_disabled
                on:click=move |_| click()
            >
                {if self.label.contains('`') { prose(&self.label) } else { self.label.into_any() }}
            </button>
        }
        .into_any()
    }
}
