//! The answer about the open instruction, which every part of its entry follows.

use leptos::prelude::*;
use ptx_explorer_catalog::{answer::Grid, instruction::InstructionAnswer};
use ptx_explorer_kit::{
    asking::Asked,
    state::Page,
    widgets::{Live, live},
};
use ptx_explorer_present::messages::Describe;

#[derive(Clone, Copy)]
pub struct Entry {
    pub page: Page,
    pub asked: Asked<Describe, Option<(InstructionAnswer, Grid)>>,
}

impl Entry {
    pub fn new(page: Page) -> Self {
        let question = move || {
            let place = page.place.read();
            Some(Describe {
                name: place.link.instruction()?.into(),
                args: place.link.args.clone(),
                target: place.target,
                major: place.loaded.release.major(),
            })
        };
        let entry =
            Self { page, asked: Asked::new(question, move |asked| page.library.ask(asked)) };
        // A link must not depend on a default, so it gets the modifiers that the answer chose.
        Effect::new(move || {
            let whole = entry.current().filter(|answer| answer.problems.is_empty());
            let name = whole.map(|answer| answer.name).filter(|name| *name != *page.name.read());
            if name.is_some() && page.waiting.read().is_none() {
                page.type_in(|link| link.name = name);
            }
        });
        entry
    }

    /// The last that came, which stays in sight until the next has.
    pub fn answer(self) -> Option<InstructionAnswer> {
        Some(self.asked.last()?.1.ok()?.as_ref().as_ref()?.0.clone())
    }

    /// To the pick as it is now, to copy.
    pub fn current(self) -> Option<InstructionAnswer> {
        self.asked.current().and_then(|_| self.answer())
    }

    pub fn grid(self) -> Option<Grid> {
        Some(self.asked.last()?.1.ok()?.as_ref().as_ref()?.1.clone())
    }

    pub fn part(self, view: impl Fn(&InstructionAnswer) -> AnyView + Send + 'static) -> Live {
        live(move || self.answer().map(|answer| view(&answer)))
    }
}
