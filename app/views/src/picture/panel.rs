//! The picture's panel: its tools, its boards, and what is lit in words.

use super::{
    board::{board, board_id},
    operands,
    state::State,
};
use gloo::events::EventListener;
use leptos::prelude::*;
use ptx_explorer_kit::{
    dom, files,
    state::Page,
    views,
    widgets::{
        Copier, button, group, group_named, label, live, number_field, panel, paragraph, prose,
        remark_tag,
    },
};
use ptx_explorer_present::picture::{Choices, Focus, Scale, Subject, WIDTHS};
use ptx_explorer_protocol::link::Field;
use std::sync::Arc;

const SOURCE: &str = "Drawn from the tables by which the simulator moves the data. They follow the \
                      PTX ISA, and are not measured from LLVM or ptxas.";

/// For as long as the page is open.
#[derive(Clone, Copy)]
struct Hidden(RwSignal<bool>);

fn save(state: State) {
    if let Some(picture) = state.picture.get_untracked() {
        let pinned = state.pinned.get_untracked().and_then(|focus| picture.lit(focus));
        files::save(&picture.file_name(), &picture.svg(pinned.as_ref()));
    }
}

fn tools(state: State) -> Vec<AnyView> {
    let page = state.page;
    let is_large = Memo::new(move |_| state.picture.get().is_some_and(|one| one.is_large()));
    let overview = move || {
        let is_on = state.scale.get() == Scale::Overview;
        let toggle = move || page.pick(|link| link.fields.switch(Field::Overview, !is_on));
        is_large.get().then(|| button("Overview").quiet().pressed(is_on).on(toggle))
    };
    let link = Copier::new(move || Some(page.server.public_url() + &state.link().sealed()));
    views![
        live(overview),
        link.button("its link", true),
        button("Save as SVG").quiet().on(move || save(state))
    ]
}

/// For those operands of a shuffle that are registers.
fn choices(page: Page, (Choices { by, width }, name): (Choices, &'static str)) -> AnyView {
    let set = move |field, value: u64| {
        page.pick(|link| drop(link.fields.set(field, Some(value.to_string()))));
    };
    let by = by.map(|by| {
        let set = Box::new(move |by| set(Field::ShuffleBy, by));
        number_field(name, None, (by & 31).into(), 31, set)
    });
    let width = width.map(|chosen| {
        let chip = |width: u32| {
            let choose = move || set(Field::ShuffleWidth, width.into());
            button(width.to_string()).chip(width == chosen).on(choose)
        };
        let chips = [label("Segment width")].into_iter().chain(WIDTHS.map(chip));
        group_named("picker", "Segment width", chips.collect())
    });
    group("drawn-with", views![by, width])
}

fn readout(state: State) -> AnyView {
    let words = move || match &*state.lit.read() {
        Some(lit) => Some(prose(&lit.words)),
        None => {
            let legend = state.picture.get()?.legend();
            Some(prose(&format!("{legend} Point to light the rest, and click to pin.")))
        }
    };
    // These follow the pin alone, so that they stay while the pointer is on its way to them.
    let buttons = move || {
        let pinned = state.picture.get()?.lit(state.pinned.get()?)?;
        let pin =
            |(name, focus): (String, Option<Focus>)| button(name).on(move || state.pin(focus));
        let wholes = pinned.wholes.into_iter().map(|(name, focus)| (name, Some(focus)));
        Some(wholes.chain([("Unpin".into(), None)]).map(pin).collect_view())
    };
    view! {
        <div class="reading">
            <p id="picture-readout" role="status">{live(words)}</p>
            <div class="pins">{live(buttons)}</div>
        </div>
    }
    .into_any()
}

fn drawing(state: State) -> AnyView {
    let resized = Trigger::new();
    StoredValue::new_local(EventListener::new(&window(), "resize", move |_| resized.notify()));
    operands::join(state);
    let open = Memo::new(move |_| state.picture.get()?.open_choices());
    // Each picture has a key of its own, so that no board keeps the scrolling or labels of another.
    let drawn = Memo::new(move |count: Option<&u64>| {
        state.picture.track();
        count.map_or(0, |count| count + 1)
    });
    let boards = move |_| {
        let all = state.picture.get_untracked().map(|one| one.boards.clone()).unwrap_or_default();
        let place = |(number, one): (usize, Arc<_>)| board(state, number, one, resized);
        group("boards", all.into_iter().enumerate().map(place).collect())
    };
    views![
        live(move || open.get().map(|open| choices(state.page, open))),
        view! {
            <div class="drawing">
                <For each=move || [drawn.get()] key=|count| *count children=boards />
                {readout(state)}
            </div>
        }
    ]
    .into_any()
}

fn remarks(state: State) -> AnyView {
    let all = state.picture.get().map(|picture| picture.remarks.clone()).unwrap_or_default();
    group("remarks", all.iter().map(|remark| paragraph("", remark)).collect())
}

pub fn picture_panel(page: Page, subject: Memo<Option<Subject>>) -> AnyView {
    let (state, Hidden(is_hidden)) =
        (State::new(page, subject), page.lasting(|| Hidden(RwSignal::new(false))));
    // A link with a pin leads to the picture.
    Effect::new(move || {
        page.arrival.track();
        let Some((picture, pinned)) = untrack(|| state.picture.get().zip(state.pinned.get()))
        else {
            return;
        };
        let number = picture.boards.iter().position(|board| board.bounds(pinned).is_some());
        is_hidden.set(false);
        dom::after_paint(move || {
            dom::reveal("picture");
            dom::reveal(&board_id(number.unwrap_or(0)));
        });
    });
    let has_boards = Memo::new(move |_| Some(!state.picture.get()?.boards.is_empty()));
    let is_drawn = Memo::new(move |_| has_boards.get() == Some(true) && !is_hidden.get());
    let whole = move || {
        let toggle = move || {
            let (is_shown, toggle) = (!is_hidden.get(), move || is_hidden.update(|is| *is = !*is));
            button(if is_shown { "Hide" } else { "Show" }).quiet().expanded(is_shown).on(toggle)
        };
        let bar = views![
            remark_tag("written", "written", SOURCE),
            live(move || is_drawn.get().then(|| untrack(|| tools(state)))),
            live(toggle)
        ];
        let body = views![
            live(move || is_drawn.get().then(|| untrack(|| drawing(state)))),
            live(move || (!is_hidden.get()).then(|| remarks(state)))
        ];
        panel("picture", "Picture", bar, body)
    };
    let exists = Memo::new(move |_| has_boards.get().is_some());
    live(move || exists.get().then(|| untrack(whole))).into_any()
}
