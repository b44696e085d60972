//! Explore's picture of a matrix instruction or a shuffle. Its code is a part of its own, which only
//! an entry with a picture fetches.

mod board;
mod operands;
mod panel;
mod state;

use leptos::prelude::*;
use ptx_explorer_kit::{
    loading::{Maker, style_sheet, when_loaded},
    on_demand,
    state::Page,
    widgets::live,
};
use ptx_explorer_present::picture::Subject;

type Followed = Memo<Option<Subject>>;

on_demand!(picture: fn load_panel() -> fn(Page, Followed) -> AnyView = panel::picture_panel);

fn panel_when_loaded(page: Page, subject: Followed) -> AnyView {
    when_loaded(Box::new(move || {
        Box::pin(async move {
            let (styles, panel) = (style_sheet("picture"), load_panel().await.ok()?);
            styles.await.then(|| Box::new(move || panel(page, subject)) as Maker)
        })
    }))
}

/// Shows nothing while there is no subject.
pub fn picture(page: Page, subject: Box<dyn Fn() -> Option<Subject> + Send + Sync>) -> AnyView {
    let subject = Memo::new(move |_| subject());
    let has_one = Memo::new(move |_| subject.read().is_some());
    live(move || has_one.get().then(|| untrack(|| panel_when_loaded(page, subject)))).into_any()
}
