//! The attributes of the intrinsic, its result and its operands, each with what it promises.

use super::detail::{Detail, Shown};
use leptos::prelude::*;
use ptx_explorer_kit::widgets::{Provenance, prose, tag};
use ptx_explorer_written::explain_attribute;

pub fn attributes(_: Detail, Shown { answer, question, .. }: &Shown) -> AnyView {
    if question.call().signature.pattern.is_some() {
        return ().into_any();
    }
    let result = &question.call().signature.result_attributes;
    let operands = answer.operands.iter().map(|one| (Some(one.name.as_str()), &one.attributes));
    let holders =
        [(None, &answer.attributes), (None, &answer.properties), (Some("the result"), result)];

    let mut all: Vec<(&String, Vec<&str>)> = Vec::new();
    for (holder, attributes) in holders.into_iter().chain(operands) {
        for attribute in attributes {
            match all.iter_mut().find(|(other, _)| *other == attribute) {
                Some((_, holders)) => holders.extend(holder),
                None => all.push((attribute, holder.into_iter().collect())),
            }
        }
    }
    let entry = |(attribute, holders): (&String, Vec<&str>)| {
        let on = (!holders.is_empty()).then(|| format!(" on {}", holders.join(", ")));
        view! {
            <dt><span class="attribute">{attribute.clone()}</span>{on}</dt>
            <dd>{prose(explain_attribute(attribute).unwrap_or("We do not know this one."))}</dd>
        }
    };
    view! {
        <section class="panel attributes" aria-labelledby="attributes-title">
            <div class="bar">
                <h2 id="attributes-title">"Attributes"</h2>
                {tag(Provenance::Measured)}
                <span class="label">"meanings"</span>
                {tag(Provenance::Written)}
            </div>
            {all.is_empty().then(|| view! { <p class="empty">"It has none."</p> })}
            <dl>{all.into_iter().map(entry).collect_view()}</dl>
        </section>
    }
    .into_any()
}
