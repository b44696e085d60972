//! The families with their numbers of results. Choosing one filters the results.

use super::search::Search;
use leptos::prelude::*;
use ptx_explorer_catalog::{browse::Node, instruction::PREFIX};
use ptx_explorer_kit::{
    dom::{self, aria},
    widgets::{lagging, live},
};
use ptx_explorer_written as written;

/// A tree of so few rows is shown whole.
const FEW_ROWS: usize = 12;

struct Row {
    /// Empty for all families.
    id: &'static str,
    title: &'static str,
    class: &'static str,
    count: usize,
    /// For a group.
    expanded: Option<bool>,
}

/// The group that is unfolded is the chosen one, or else that of the open entry.
fn rows(tree: &[Node], chosen: Option<&str>, here: &str) -> Vec<Row> {
    let count = tree.iter().map(|group| group.count).sum();
    let mut rows = vec![Row { id: "", title: "All families", class: "all", count, expanded: None }];
    let row = |node: &Node, class, expanded| Row {
        id: &node.family.id,
        title: &node.family.title,
        class,
        count: node.count,
        expanded,
    };
    let is_small = tree.iter().map(|group| 1 + group.children.len()).sum::<usize>() <= FEW_ROWS;
    for group in tree {
        let mut members = group.children.iter().chain([group]);
        let expanded = is_small || members.any(|node| node.family.id == chosen.unwrap_or(here));
        rows.push(row(group, "group", Some(expanded)));
        rows.extend(group.children.iter().filter(|_| expanded).map(|leaf| row(leaf, "leaf", None)));
    }
    rows
}

pub fn family_tree(search: Search) -> AnyView {
    let page = search.page;
    let changed = lagging(move || search.found.track());
    let buttons = move || {
        changed.track();
        let (found, chosen) = (search.found.read_untracked(), search.family.get());
        let here = match page.name.read().strip_prefix(PREFIX) {
            Some(opcode) => &written::instruction_family(opcode).id,
            None => &written::family(&page.name.read()).id,
        };
        let button = |Row { id, title, class, count, expanded }| {
            view! {
                <button
                    id=format!("family-{id}")
                    class=class
                    data-family=id
                    aria-pressed=aria(chosen.as_deref().unwrap_or_default() == id)
                    aria-expanded=expanded.map(aria)
                >
                    <span>{title}</span>
                    <span class="count">{count}</span>
                </button>
            }
        };
        let found = found.as_ref()?;
        let tree = [&found.listing.tree[..], &found.instructions.tree].concat();
        let rows = rows(&tree, chosen.as_deref(), here);
        Some(rows.into_iter().map(button).collect_view())
    };
    let choose = move |event: leptos::ev::MouseEvent| {
        let Some(id) = dom::delegated(&event, "data-family") else { return };
        // Rows are patched in place as groups fold, so the focus has to follow its family.
        let button = format!("family-{id}");
        dom::after_update(move || dom::focus(&button));
        page.pick(|link| {
            link.family = Some(id).filter(|id| !id.is_empty() && link.family.as_ref() != Some(id));
        });
    };
    view! { <nav class="tree" aria-label="Families" on:click=choose>{live(buttons)}</nav> }
        .into_any()
}
