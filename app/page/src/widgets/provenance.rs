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
    view! { <span class=format!("tag {word}") tabindex="-1" aria-description=help>{word}</span> }
        .into_any()
}
