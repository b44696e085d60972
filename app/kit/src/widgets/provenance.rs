//! The tag that says which kind of fact something is.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Provenance {
    Measured,
    Written,
    Unknown,
}

pub fn tag(provenance: Provenance) -> AnyView {
    let (word, help) = match provenance {
        Provenance::Measured => ("measured", "Recorded from the real LLVM or ptxas by a survey."),
        Provenance::Written => ("written", "Written for this tool by a model, and not measured."),
        Provenance::Unknown => ("unknown", "The survey has no answer for this case."),
    };
    remark_tag(word, word, help)
}

/// In the look of a kind of fact, with words of its own.
pub fn remark_tag(kind: &str, word: &'static str, help: &'static str) -> AnyView {
    view! { <span class=format!("tag {kind}") tabindex="-1" aria-description=help>{word}</span> }
        .into_any()
}
