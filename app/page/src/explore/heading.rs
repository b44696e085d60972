//! What the intrinsic does, what it needs, and where to read more.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_catalog::{answer::Related, names};
use ptx_explorer_kit::widgets::{Provenance, prose, tag};

fn fact(term: &'static str, value: AnyView) -> impl IntoView {
    view! { <div><dt>{term}</dt><dd>{value}</dd></div> }
}

pub fn heading(Detail { page, .. }: Detail, Shown { answer, .. }: &Shown) -> AnyView {
    let known = answer.requires != "unknown";
    let requires = view! {
        <span id="requires">{known.then(|| answer.requires.clone())}</span>
        {tag(if known { Provenance::Measured } else { Provenance::Unknown })}
    };
    let builtin = answer.builtin.as_ref().map(|name| prose(&format!("`{name}`")));
    let isa = answer.isa.clone().map(|address| {
        view! { <a href=address target="_blank" rel="noreferrer">"PTX ISA"</a> }.into_any()
    });
    let related = answer.related.iter().map(|Related { name, reason }| {
        let short = names::short(name).to_owned();
        let open = move |_| page.pick(|link| link.set_name(&short));
        let link = view! {
            <button class="link" aria-description=reason.replace('`', "") on:click=open>
                {name.clone()}
            </button>
        };
        fact("See also", link.into_any())
    });
    view! {
        <p class="description">{prose(&answer.description)}{tag(Provenance::Written)}</p>
        <dl class="facts">
            {fact("LLVM requires", requires.into_any())}
            {builtin.map(|builtin| fact("Clang builtin", builtin))}
            {related.collect_view()}
            {isa.map(|isa| fact("Read more", isa))}
        </dl>
    }
    .into_any()
}
