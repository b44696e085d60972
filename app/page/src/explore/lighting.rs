//! Lights the operand that is pointed at or focused, wherever it shows.
//!
//! One style rule, swapped at run time, does it. No view has to be rebuilt, and one that is stays
//! lit.

use leptos::prelude::*;
use ptx_explorer_kit::dom;
use wasm_bindgen::JsCast;
use web_sys::{CssStyleRule, CssStyleSheet, Event};

#[derive(Clone, Copy)]
pub struct Lighting {
    pointed: RwSignal<Option<usize>>,
    focused: RwSignal<Option<usize>>,
    /// An operand's position.
    pub lit: Memo<Option<usize>>,
}

/// The one rule of `lighting.css`.
fn rule() -> Option<CssStyleRule> {
    let link: web_sys::HtmlLinkElement = dom::by_id("lighting")?.dyn_into().ok()?;
    let sheet: CssStyleSheet = link.sheet()?.dyn_into().ok()?;
    sheet.css_rules().ok()?.item(0)?.dyn_into().ok()
}

fn operand(event: &Event) -> Option<usize> {
    dom::delegated(event, "data-operand")?.parse().ok()
}

impl Lighting {
    pub fn new() -> Self {
        let (pointed, focused) = (RwSignal::new(None), RwSignal::new(None));
        let lit = Memo::new(move |_| pointed.get().or(focused.get()));
        Effect::new(move || {
            let position = lit.get().map_or("none".to_owned(), |at: usize| at.to_string());
            if let Some(rule) = rule() {
                rule.set_selector_text(&format!("[data-operand=\"{position}\"]"));
            }
        });
        Self { pointed, focused, lit }
    }

    pub fn point(self, event: &Event) {
        self.pointed.set(operand(event));
    }

    pub fn leave(self) {
        self.pointed.set(None);
    }

    /// The keyboard takes over from a pointer that was left somewhere.
    pub fn focus(self, event: &Event) {
        self.pointed.set(None);
        self.focused.set(operand(event));
    }

    /// Also comes while the view is being removed.
    pub fn blur(self) {
        self.focused.try_set(None);
    }
}
