//! What the matrix of releases and that of sms have in common: a row of cells, or why there is none.

use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    dom::aria,
    views,
    widgets::{button, live, paragraph},
};

/// `cells` is given the last answer, with its question.
pub fn grid<Q: Clone + PartialEq + Send + Sync, A: Send + Sync>(
    judged: Asked<Q, A>,
    class: &'static str,
    name: &'static str,
    cells: impl Fn(&Q, &A) -> AnyView + Send + 'static,
) -> AnyView {
    let shown = move || {
        let (question, answer) = judged.last()?;
        Some(match answer {
            Ok(answer) => cells(&question, &answer),
            Err(failure) => views![
                paragraph("problem", &failure.to_string()),
                button("Try again").on(move || judged.retry())
            ]
            .into_any(),
        })
    };
    let is_busy = move || aria(judged.is_waiting());
    view! { <div class=class role="group" aria-label=name aria-busy=is_busy>{live(shown)}</div> }
        .into_any()
}
