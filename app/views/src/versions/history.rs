//! The open name through every release, with any two side by side.

use super::report::Report;
use leptos::prelude::*;
use ptx_explorer_kit::{
    state::Page,
    widgets::{Provenance, group, panel, range_picker, tag},
};

pub fn history(page: Page) -> AnyView {
    let report = Report::new(page);
    let tools = group(
        "controls",
        vec![range_picker(page), tag(Provenance::Measured), report.copy_buttons()],
    );
    panel("history", "Side by side", vec![tools], vec![report.view()])
}
