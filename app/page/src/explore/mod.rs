//! The Explore view: one intrinsic or PTX instruction, its operands, its code, and where it works.

mod attributes;
mod contract;
mod detail;
mod grid;
mod heading;
mod instruction;
mod lighting;
mod lower;
mod offers;
mod operands;
mod overloads;
mod panes;
mod parts;
mod picture;
mod releases;
mod sass;
mod verdict;
mod welcome;

use crate::parts::view_on_demand;
use detail::Detail;
use leptos::prelude::*;
use ptx_explorer_catalog::{
    asm::is_offered, highlight::explained_line, instruction::is_instruction,
};
use ptx_explorer_kit::{
    state::Page,
    views,
    widgets::{dotted, group, live, region},
};
use ptx_explorer_measured::{PREFIX, is_construct};

view_on_demand!(explore: fn strip = releases::releases);
view_on_demand!(explore: fn drawn = |_| picture::picture(expect_context()));
view_on_demand!(explore: fn overlays = |_| contract::overlays(expect_context()));
view_on_demand!(explore: fn tools = |_| tool_panels(expect_context()));
view_on_demand!(explore: fn reference = |_| reference_panels(expect_context()));
view_on_demand!(views: fn history = ptx_explorer_views::history);
view_on_demand!(views: fn missing = |page| vec![ptx_explorer_views::missing(page), offers::as_inline_asm(page)].into_any());
view_on_demand!(views: fn asm_entry = ptx_explorer_views::inline_asm);
view_on_demand!(views: fn instruction_entry = instruction::instruction);

pub fn explore(page: Page) -> AnyView {
    let is_ptx = Memo::new(move |_| is_instruction(&page.name.read()));
    let is_asm = Memo::new(move |_| is_offered(&page.name.read()));
    let title = move || {
        let name = page.name.read();
        let prefix = (!is_construct(&name) && !is_offered(&name)).then_some(PREFIX);
        view! { <h1><span class="prefix">{prefix}</span><wbr />{dotted(&name)}</h1> }
    };
    live(move || match is_asm.get() {
        _ if is_ptx.get() => untrack(|| vec![instruction_entry(page)]),
        true => untrack(|| views![group("title", views![live(title)]), asm_entry(page)]),
        false => untrack(|| intrinsic(page, live(title).into_any())),
    })
    .into_any()
}

fn intrinsic(page: Page, title: AnyView) -> Vec<AnyView> {
    let detail = Detail::new(page);
    provide_context(detail);
    let (exists, has_history) =
        (Memo::new(move |_| detail.shown.read().is_some()), page.watch(|link| link.history));
    views![
        live(move || page.welcome.get().then(welcome::welcome)),
        group("title", vec![title, group("releases", vec![strip(page)])]),
        live(move || has_history.get().then(|| untrack(|| history(page)))),
        live(move || if exists.get() {
            untrack(|| body(detail))
        } else {
            untrack(|| missing(page))
        }),
    ]
}

fn body(detail: Detail) -> AnyView {
    let (page, lighting) = (detail.page, lighting::Lighting::new());
    let output = views![
        region("verdict", views![detail.part(verdict::verdict)]),
        overlays(page),
        panes::panes(detail),
        tools(page)
    ];
    view! {
        {detail.steady_part(heading::heading)}
        {vec![parts::parts(page), drawn(page)]}
        <div
            class="call"
            on:mouseover=move |event| lighting.point(&event)
            on:mouseleave=move |_| lighting.leave()
            on:focusin=move |event| lighting.focus(&event)
            on:focusout=move |_| lighting.blur()
        >
            {operands::operand_form(detail, lighting.lit)}
            {group("output", output)}
        </div>
        {reference(page)}
    }
    .into_any()
}

fn tool_panels(detail: Detail) -> AnyView {
    detail.explain.set(Some(explained_line));
    vec![
        sass::instructions(detail),
        lower::lower(detail),
        offers::run(detail),
        offers::as_inline_asm(detail.page),
    ]
    .into_any()
}

fn reference_panels(detail: Detail) -> AnyView {
    let promises =
        views![detail.steady_part(contract::contract), detail.steady_part(attributes::attributes)];
    group("reference", vec![grid::support_grid(detail), group("promises", promises)])
}
