//! The open picture, and what is lit in it.

use leptos::prelude::*;
use ptx_explorer_kit::state::Page;
use ptx_explorer_present::picture::{Choices, Focus, Lit, Picture, Scale, Subject};
use ptx_explorer_protocol::link::{Field, Link};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct State {
    pub page: Page,
    pub picture: Memo<Option<Arc<Picture>>>,
    pub scale: Memo<Scale>,
    /// By the pointer, or by the arrow keys.
    pointed: RwSignal<Option<Focus>>,
    /// The operand whose field has the keyboard.
    pub focused: RwSignal<Option<Focus>>,
    /// The link's, if this picture has it.
    pub pinned: Memo<Option<Focus>>,
    /// The first of those three that there is.
    pub lit: Memo<Option<Lit>>,
}

fn choices(link: &Link) -> Choices {
    Choices {
        by: link.fields.parsed(Field::ShuffleBy),
        width: link.fields.parsed(Field::ShuffleWidth),
    }
}

fn scale(link: &Link) -> Scale {
    if link.fields.is_on(Field::Overview) { Scale::Overview } else { Scale::Labelled }
}

impl State {
    pub fn new(page: Page, subject: Memo<Option<Subject>>) -> Self {
        let (choices, scale) = (page.watch(choices), page.watch(scale));
        let draw = move |_: Option<&_>| {
            Picture::new(subject.read().as_ref()?, choices.get(), scale.get()).map(Arc::new)
        };
        let picture = Memo::new_with_compare(draw, |_, _| true);
        let light = move |focus: Option<Focus>| picture.read().as_ref()?.lit(focus?);
        let pin = page.watch(|link| Focus::parse(link.fields.get(Field::Pinned)?));
        let pinned = Memo::new(move |_| Some(light(pin.get())?.focus));
        let (pointed, focused) = (RwSignal::new(None), RwSignal::new(None));
        let lit = Memo::new(move |_| {
            [pointed.get(), focused.get(), pinned.get()].into_iter().find_map(light)
        });
        Self { page, picture, scale, pointed, focused, pinned, lit }
    }

    /// Also comes while the view is being removed.
    pub fn point(self, focus: Option<Focus>) {
        self.pointed.try_maybe_update(|old| (std::mem::replace(old, focus) != focus, ()));
    }

    pub fn focus(self) -> Option<Focus> {
        self.lit.read_untracked().as_ref().map(|lit| lit.focus)
    }

    pub fn pin(self, focus: Option<Focus>) {
        self.point(None);
        if focus != self.pinned.get_untracked() {
            let text = focus.map(|focus| focus.to_string());
            self.page.pick(|link| drop(link.fields.set(Field::Pinned, text)));
        }
    }

    /// Pins it, or unpins it if it is pinned.
    pub fn toggle(self, focus: Option<Focus>) {
        self.pin(focus.filter(|&focus| Some(focus) != self.pinned.get_untracked()));
    }

    /// The link that opens this picture as it is, whatever later versions take for usual.
    pub fn link(self) -> Link {
        let mut link = Link { query: String::new(), family: None, ..self.page.place.get().link };
        let (open, _) = self.picture.get().and_then(|one| one.open_choices()).unwrap_or_default();
        link.fields.set(Field::Pinned, self.pinned.get().map(|focus| focus.to_string()));
        link.fields.set(Field::ShuffleBy, open.by.map(|by| by.to_string()));
        link.fields.set(Field::ShuffleWidth, open.width.map(|width| width.to_string()));
        link
    }
}
