//! The text in the box of names. It outlasts the view.

use leptos::prelude::*;
use ptx_explorer_kit::state::Page;
use ptx_explorer_protocol::link::Link;

#[derive(Clone, Copy, Default)]
pub struct Pasted {
    pub text: RwSignal<String>,
    /// The user put it there, and no link did.
    pub is_own: RwSignal<bool>,
    /// The fields `names` and `uses` that the link has of it.
    pub linked: StoredValue<(Vec<String>, String)>,
    /// The field `uses` with the lines of every name, which the address does without.
    pub uses: RwSignal<String>,
}

impl Pasted {
    pub fn of(page: Page) -> Self {
        page.lasting(Self::default)
    }

    pub fn enter(self, text: String) {
        self.text.set(text);
        self.is_own.set(true);
    }

    /// Gives a link that was made of the text the lines of its names.
    pub fn place(self, link: &mut Link) {
        let (uses, (names, linked)) = (self.uses.get(), self.linked.get_value());
        if (&link.names, &link.uses) == (&names, &linked) && !uses.is_empty() {
            link.uses = uses;
        }
    }
}
