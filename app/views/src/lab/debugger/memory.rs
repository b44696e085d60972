//! Shared memory, tensor memory or the buffers, at one step.

use super::{
    panes::Panes,
    session::{Moment, Session},
};
use crate::runs::sheet;
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{button, group, label, live, number_field, paragraph, plain_code, select},
};
use ptx_explorer_launch::{Element, Launch};
use ptx_explorer_present::{
    debugger::{
        memory::{MOST_COLUMNS, Memory, Space, memory},
        tensor_memory::{last_use, owners},
    },
    grouped,
    sheet::Sheet,
};
use ptx_explorer_protocol::link::Field;

pub const NOT_RESIDENT: &str = "The block that is followed is not on the GPU at this step.";

pub fn printed(moment: &Moment) -> Option<AnyView> {
    let text = &moment.snapshot().printed;
    (!text.is_empty())
        .then(|| views![view! { <h3>"Printed"</h3> }, plain_code(None, text)].into_any())
}

fn choices(panes: Panes, space: Space, memory: &Memory) -> AnyView {
    let session = panes.session;
    let Memory { names, sheet, is_cut, allocated_at } = memory;
    let choose = move |name: &str, change: Option<(Field, String)>| {
        session.desk.page.type_in(|link| {
            if link.fields.set(Field::Memory, Some(name.into())).as_deref() != Some(name) {
                link.fields
                    .retain(|field| !matches!(field, Field::MemoryType | Field::MemoryColumns));
            }
            change.map(|(field, value)| link.fields.set(field, Some(value)));
        });
    };
    let chip =
        |name: String| button(&name).chip(name == sheet.name).on(move || choose(&name, None));
    let set = |field: Field| {
        let name = sheet.name.clone();
        move |value: String| choose(&name, Some((field.clone(), value)))
    };
    let types = space.types().map(|one| (one.to_string(), one.to_string())).collect();
    let columns = (space != Space::Tensor).then(|| {
        let set = set(Field::MemoryColumns);
        let set = Box::new(move |count: u64| set(count.to_string()));
        number_field("columns", None, sheet.columns as u64, MOST_COLUMNS as u64, set)
    });
    let to_line = |line: u32| {
        let origins = session.origins.get();
        let spot = origins.spot(line);
        button(format!("allocated at {}", origins.name(&spot)))
            .link()
            .on(move || panes.go_to(&spot))
    };
    let element = sheet.element.to_string();
    group(
        "row",
        views![
            group("picker", names.iter().cloned().map(chip).collect()),
            "as",
            select("Element type", types, &element, Box::new(set(Field::MemoryType))),
            columns,
            allocated_at.map(to_line),
            is_cut
                .then(|| label(&format!("its first {} bytes", grouped(sheet.bytes.len() as u64)))),
        ],
    )
}

fn nothing(session: Session, space: Space) -> Option<Vec<AnyView>> {
    let moment = session.moment.get()?;
    let text = match space {
        Space::Buffers => "The launch has no buffer.",
        _ if moment.snapshot().threads.is_empty() => NOT_RESIDENT,
        Space::Shared => "The kernel has no data in shared memory.",
        Space::Tensor => {
            "The block has no tensor memory at this step. Go to a step between its `tcgen05.alloc` and its `tcgen05.dealloc`."
        }
    };
    let step = last_use(&moment.trace, moment.position.focus.block);
    let go = step.filter(|_| space == Space::Tensor).map(|step| {
        let go = move || session.go(|position, moment| position.at(step, &moment.trace));
        group("row", vec![button("Go to its last use").on(go)])
    });
    Some(views![paragraph("empty", text), go])
}

/// They stand beside the heat map, whose rows are lanes.
fn quarters(session: Session) -> Option<AnyView> {
    let quarter = |[lanes, who]: [String; 2]| view! { <li>{lanes}<b>{who}</b></li> };
    let all = owners(session.moment.get()?.trace.threads).map(quarter);
    Some(
        view! { <ul class="quarters" aria-label="Who may load and store which lanes">{all}</ul> }
            .into_any(),
    )
}

pub fn memory_tab(panes: Panes, space: Space) -> AnyView {
    let session = panes.session;
    let shown = Memo::new(move |old: Option<&Option<(Moment, Memory)>>| {
        let moment = session.moment.get()?;
        let launch: Launch = serde_json::from_str(&moment.asked.run.launch).unwrap_or_default();
        let mut memory =
            memory(space, moment.snapshot(), &launch, &session.desk.page.place.read().link)?;
        // What the last move changed stands out until the next.
        let old = old.and_then(Option::as_ref).filter(|(_, old)| {
            old.sheet.name == memory.sheet.name && moment.position.step.is_some()
        });
        memory.sheet.before = old.and_then(|(then, old)| {
            if *then == moment { old.sheet.before.clone() } else { Some(old.sheet.bytes.clone()) }
        });
        Some((moment, memory))
    });
    let choices = move || match &*shown.read() {
        Some((_, memory)) => choices(panes, space, memory),
        None => nothing(session, space).into_any(),
    };
    let has_any = Memo::new(move |_| shown.read().is_some());
    let contents = move || match &*shown.read() {
        Some((_, memory)) => memory.sheet.clone(),
        None => Sheet::new("", &[], Element::U8, 1),
    };
    let picture = move || match space {
        Space::Tensor => {
            group("tensor-memory", views![live(move || quarters(session)), sheet(contents)])
        }
        _ => sheet(contents),
    };
    views![
        live(choices),
        live(move || has_any.get().then(picture)),
        live(move || printed(&session.moment.get().filter(|_| space == Space::Buffers)?)),
    ]
    .into_any()
}
