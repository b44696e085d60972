//! The list of PTX instructions, which is fetched once the first view is painted.

use super::{library::fetch_json, page::Page};
use leptos::{prelude::*, task::spawn_local};
use ptx_explorer_catalog::instruction::InstructionIndex;
use ptx_explorer_protocol::site::INSTRUCTIONS_PATH;

#[derive(Clone, Copy, Default)]
struct Held {
    index: RwSignal<Option<InstructionIndex>>,
    is_on_its_way: StoredValue<bool>,
}

/// It is asked for again with each move of the page, until it has come.
pub fn instruction_index(page: Page) -> RwSignal<Option<InstructionIndex>> {
    let Held { index, is_on_its_way } = page.lasting(Held::default);
    Effect::new(move || {
        if index.read_untracked().is_some() || !page.painted.get() {
            return;
        }
        page.place.track();
        if !std::mem::replace(&mut *is_on_its_way.write_value(), true) {
            spawn_local(async move {
                let fetched = fetch_json("the PTX instructions", INSTRUCTIONS_PATH).await;
                is_on_its_way.set_value(false);
                if fetched.is_ok() {
                    index.set(fetched.ok());
                }
            });
        }
    });
    index
}
