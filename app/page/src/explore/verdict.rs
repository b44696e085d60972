//! What LLVM and ptxas say of the call on this target, and the way to one that works.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::answer::{Ptxas, Status};
use ptx_explorer_kit::widgets::{Provenance, prose, tag};

pub fn verdict(Detail { page, .. }: Detail, Shown { answer, .. }: &Shown) -> AnyView {
    let (llvm, sm) = (answer.target.llvm, answer.target.sm);
    let (class, headline) = match (answer.status, answer.ptxas) {
        _ if answer.ignored => ("callout bad loud", format!("LLVM {llvm} ignores it on {sm}")),
        (Status::Lowers, Ptxas::Accepts) => {
            ("callout good", format!("Lowers on {sm}, and ptxas accepts it"))
        }
        (Status::Lowers, Ptxas::Rejects) => {
            ("callout bad loud", "LLVM emits it and ptxas rejects it".to_owned())
        }
        (Status::Lowers, Ptxas::Unknown) => ("callout good", format!("Lowers on {sm}")),
        (Status::Unsupported, _) => ("callout bad", format!("Does not lower on {sm}")),
        (Status::Unknown, _) => ("callout", format!("Whether LLVM {llvm} lowers this")),
    };
    let is_known = answer.status != Status::Unknown;
    let ptxas_is_unknown = answer.status == Status::Lowers && answer.ptxas == Ptxas::Unknown;
    let reason = answer.reason.as_ref().or(answer.ptxas_detail.as_ref());
    let reason = reason.map_or("ptxas was not asked.", String::as_str);
    let offer = answer.suggestion.map(|there| {
        view! {
            <button class="primary" on:click=move |_| page.pick_target(there.sm, there.ptx)>
                {format!("Switch to {}, PTX {}", there.sm, there.ptx)}
            </button>
        }
    });
    let note = |note: &String| view! { <p class="note">{prose(note)}</p> };
    view! {
        <div class=class>
            <h2>{headline}</h2>
            {tag(if is_known { Provenance::Measured } else { Provenance::Unknown })}
            <p>{prose(reason)}{ptxas_is_unknown.then(|| tag(Provenance::Unknown))}</p>
            {offer}
        </div>
        {answer.notes.iter().map(note).collect_view()}
    }
    .into_any()
}
