//! The list of results, and what the search has to say of them.

use super::{
    scrolling::{self, LIST, row_id},
    search::Search,
};
use leptos::{ev::MouseEvent, prelude::*};
use ptx_explorer_catalog::{browse::Fold, instruction::ListRow};
use ptx_explorer_kit::{
    dom::{self, aria},
    views,
    widgets::{button, dotted, live, live_list, paragraph, region},
};
use ptx_explorer_written as written;

/// No window shows more of a description, and the browser would still shape the rest.
const LONGEST_DETAIL: usize = 60;

fn clipped(detail: &str) -> String {
    let mut text = detail.replace('`', "");
    if let Some((end, _)) = text.char_indices().nth(LONGEST_DETAIL) {
        text.replace_range(end.., "…");
    }
    text
}

/// All that a row shows.
#[derive(PartialEq)]
struct Item {
    position: usize,
    name: String,
    /// Without it, an intrinsic's description is shown.
    via: Option<String>,
    is_instruction: bool,
    /// With whether it is unfolded.
    fold: Option<(Fold, bool)>,
    is_active: bool,
    is_open: bool,
}

fn items(search: Search) -> Vec<Item> {
    let (release, open) = (&search.page.loaded.get().release, search.open_row());
    let (active, drawn, found) = (search.active.get(), search.drawn.get(), search.found.read());
    let item = |(position, &row): (usize, &ListRow)| {
        let (name, via, fold) = match row {
            ListRow::Intrinsic(row) => {
                let hit = &found.as_ref()?.listing.hits[row.hit];
                (release.intrinsics[hit.index].name(), hit.via.clone(), row.fold)
            }
            ListRow::Instruction(hit) => {
                let hit = &found.as_ref()?.instructions.hits[hit];
                (&*hit.opcode, Some(written::describe_instruction(&hit.instruction)), None)
            }
        };
        Some(Item {
            position,
            name: name.into(),
            via,
            is_instruction: matches!(row, ListRow::Instruction(_)),
            fold: fold.map(|fold| (fold, search.unfolded.read().contains(&fold.family))),
            is_active: position == active,
            is_open: Some(position) == open,
        })
    };
    search
        .rows
        .read()
        .iter()
        .enumerate()
        .take(drawn.end)
        .skip(drawn.start)
        .filter_map(item)
        .collect()
}

fn row(
    &Item { position, ref name, ref via, is_instruction, fold, is_active, is_open }: &Item,
) -> AnyView {
    let fold = fold.map(|(Fold { more, .. }, is_unfolded)| {
        let text =
            if is_unfolded { "Fewer variants".into() } else { format!("{more} more variants") };
        view! { <span class="fold" data-fold="">{text}</span> }
    });
    view! {
        <li id=row_id(position) role="option" data-position=position aria-selected=aria(is_active) aria-current=is_open.then_some("true")>
            <b class=is_instruction.then_some("instruction")>{dotted(name)}</b>
            <span>{clipped(&via.clone().unwrap_or_else(|| written::describe(name)))}</span>
            {fold}
        </li>
    }
    .into_any()
}

/// What the search has to say, and what the filters keep from it.
pub fn remarks(search: Search) -> AnyView {
    let said = move || {
        let found = search.found.read();
        let found = found.as_ref()?;
        let (is_empty, hidden) =
            (search.count() == 0, found.listing.hidden + found.instructions.hidden);
        let nothing = (is_empty && hidden == 0)
            .then(|| format!("Nothing in LLVM {} matches.", search.page.loaded.get().release.id));
        let text =
            [nothing, found.note.clone()].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let clear =
            move || search.page.pick(|link| (link.family, link.only_working) = (None, false));
        let filtered = (hidden > 0 && (is_empty || !search.query.read().is_empty())).then(|| {
            view! { <p class="remark">{format!("The filters hide {hidden}. ")}{button("Clear filters").link().on(clear)}</p> }
        });
        Some(views![(!text.is_empty()).then(|| paragraph("remark", &text)), filtered])
    };
    region("remarks", views![live(said)])
}

pub fn results(search: Search) -> AnyView {
    let scrolled = scrolling::follow(search);
    let on_click = move |event: MouseEvent| {
        let Some(Ok(row)) = dom::delegated(&event, "data-position").map(|at| at.parse()) else {
            return;
        };
        if dom::closest_with(&event, "data-fold").is_some() {
            search.flip_fold(row);
        } else {
            search.open_result(row);
        }
    };
    view! {
        <ul id=LIST role="listbox" aria-label="Intrinsics and instructions" tabindex="-1" on:click=on_click on:scroll=move |_| scrolled()>
            {live_list(move || items(search), row)}
        </ul>
    }
    .into_any()
}
