//! What the optimizer may do to the call, and our overlays where that is too much.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::{
    answer::{Overlay, Term},
    highlight,
};
use ptx_explorer_kit::{
    state::Extent,
    widgets::{Provenance, code, copy_button, live, prose, tag},
};

pub fn overlays(detail: Detail) -> AnyView {
    live(move || detail.shown.get().map(|shown| overlays_of(&shown))).into_any()
}

fn overlays_of(Shown { question, .. }: &Shown) -> AnyView {
    let overlay = |Overlay { reason, remedy, inline_asm, .. }: &Overlay| {
        let asm = inline_asm.clone().map(|asm| {
            let lines = code(highlight::explained(highlight::ir(
                &asm,
                &question.operand_names().collect::<Vec<_>>(),
            )));
            view! {
                <div class="code" tabindex="0">{lines}</div>
                {copy_button("the inline asm", move || Some(asm.clone()))}
            }
        });
        view! {
            <div class="callout warn overlay">
                <h2>"Our overlay: LLVM promises less than the hardware needs"</h2>
                {tag(Provenance::Written)}
                <p>{prose(&format!("{reason} {remedy}"))}</p>
                {asm}
            </div>
        }
    };
    question.overlays().iter().map(overlay).collect_view().into_any()
}

pub fn contract(Detail { page, .. }: Detail, Shown { question, .. }: &Shown) -> AnyView {
    let is_unread = matches!(page.loaded.get().extent, Extent::Slice(_));
    if is_unread || question.call().signature.pattern.is_some() {
        return ().into_any();
    }
    let optimizer = question.contract();
    let terms = optimizer.as_ref().map_or(&[][..], |contract| &contract.terms);
    let list = |verdict: &'static str| {
        let terms: Vec<&Term> = terms.iter().filter(|term| term.verdict() == verdict).collect();
        let items =
            terms.iter().map(|term| view! { <dd>{prose(&term.action)}</dd> }).collect_view();
        (!terms.is_empty()).then(|| view! { <dt>{format!("LLVM {verdict}")}</dt>{items} })
    };
    let method = match &optimizer {
        Some(contract) => format!(
            "Seen with `opt -O2` on `{}`, which has the same attributes.",
            contract.measured_on
        ),
        None => "It was not measured for these attributes.".into(),
    };
    view! {
        <section id="contract" class="panel attributes" aria-labelledby="contract-title">
            <div class="bar">
                <h2 id="contract-title">"With the optimizer"</h2>
                {tag(if terms.is_empty() { Provenance::Unknown } else { Provenance::Measured })}
            </div>
            <dl>{Term::VERDICTS.map(list).collect_view()}</dl>
            <p class="empty">{prose(&method)}</p>
        </section>
    }
    .into_any()
}
