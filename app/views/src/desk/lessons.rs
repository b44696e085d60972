//! Fetches a lesson when it is first opened.

use super::storage;
use leptos::prelude::*;
use ptx_explorer_kit::{
    loading::{Maker, when_loaded},
    state::{Page, fetch_json},
};
use ptx_explorer_lab::{Handout, Heading};

/// It stays until the page closes, so it is leaked, and views can borrow it.
pub(super) async fn fetch(page: Page, heading: &Heading) -> Result<(), String> {
    let handout: Handout = fetch_json("the lesson", &heading.path()).await?;
    if handout.lesson.id != heading.id {
        return Err(format!("{} holds another lesson.", heading.path()));
    }
    storage::work(page).write_value().lessons.add(Box::leak(Box::new(handout)));
    Ok(())
}

/// Shows a view once the lesson that the link leads to has come, so that its desk is never empty.
pub fn with_lesson(page: Page, view: impl Fn() -> AnyView + Copy + 'static) -> AnyView {
    let lacking = move || storage::work(page).read_value().slot_of(&page.link()).err();
    when_loaded(Box::new(move || {
        Box::pin(async move {
            while let Some(heading) = lacking() {
                fetch(page, heading).await.ok()?;
            }
            Some(Box::new(view) as Maker)
        })
    }))
}
