//! The machine at one step: its barriers, its threads and its memory; and the launch.

use super::session::{Moment, Session};
use crate::{lab::launch::launch_form, runs::sheet};
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{
        button, cell, group, label, live, number_field, paragraph, plain_code, prose, select,
        table, term,
    },
};
use ptx_explorer_launch::{Element, Launch};
use ptx_explorer_present::{
    debugger::{
        memory::{MOST_COLUMNS, Memory, memory},
        position::Position,
    },
    grouped,
    sheet::Sheet,
};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_sim::debug::{Barrier, Focus};
use ptx_explorer_source::Code;

const SHOWN_BARRIERS: usize = 64;
const SHOWN_FLIGHTS: usize = 4;
const SHOWN_VALUES: usize = 300;
const NOT_RESIDENT: &str = "The block that is followed is not on the GPU at this step.";

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Threads,
    Shared,
    Buffers,
    Launch,
}

/// Each with its word in a link, and its label.
const TABS: [(Tab, &str, &str); 4] = [
    (Tab::Threads, "threads", "Threads"),
    (Tab::Shared, "shared", "Shared memory"),
    (Tab::Buffers, "buffers", "Buffers"),
    (Tab::Launch, "launch", "Launch"),
];

pub fn barriers(session: Session) -> AnyView {
    let state = move || {
        let moment = session.moment.get()?;
        let (snapshot, has_blocks) = (moment.snapshot(), moment.trace.blocks > 1);
        let row = |&Barrier {
                       ref name,
                       block,
                       phase,
                       count,
                       pending,
                       expected_bytes,
                       arrived_bytes,
                   }: &Barrier| {
            vec![
                cell(
                    "",
                    prose(&if has_blocks {
                        format!("`{name}` of block {block}")
                    } else {
                        format!("`{name}`")
                    }),
                ),
                cell("", format!("{phase} (parity {})", phase % 2).into_any()),
                cell("", format!("{} of {}", grouped(pending), grouped(count)).into_any()),
                cell(
                    if expected_bytes == arrived_bytes { "" } else { "short" },
                    format!("{} of {}", grouped(arrived_bytes), grouped(expected_bytes)).into_any(),
                ),
            ]
        };
        let rows: Vec<_> = snapshot.barriers.iter().take(SHOWN_BARRIERS).map(row).collect();
        let flights = &snapshot.in_flight;
        let more = if flights.len() > SHOWN_FLIGHTS { "; …" } else { "" };
        let flights = flights[..flights.len().min(SHOWN_FLIGHTS)].join("; ");
        Some(views![
            (!rows.is_empty()).then(|| table(
                "Barriers",
                &["mbarrier", "in phase", "arrivals pending", "bytes arrived"],
                rows
            )),
            (!flights.is_empty())
                .then(|| paragraph("readout", &format!("In flight: {flights}{more}"))),
        ])
    };
    view! { <div id="barriers">{live(state)}</div> }.into_any()
}

fn printed(moment: &Moment) -> Option<AnyView> {
    let text = &moment.snapshot().printed;
    (!text.is_empty())
        .then(|| views![view! { <h3>"Printed"</h3> }, plain_code(None, text)].into_any())
}

fn threads(session: Session) -> Option<Vec<AnyView>> {
    let moment = session.moment.get()?;
    let snapshot = moment.snapshot();
    if snapshot.threads.is_empty() {
        return Some(vec![paragraph("empty", NOT_RESIDENT)]);
    }
    let line = |line: u32| {
        let go = button(line.to_string()).link().named(format!("Line {line}"));
        cell("", (line > 0).then(|| go.on(move || session.desk.editor.go_to(line, 1))).into_any())
    };
    let companies = snapshot.threads.iter().map(|company| {
        let thread = company.first;
        let follow = move || {
            session.go(|position, _| Position {
                focus: Focus { thread, ..position.focus },
                ..position
            })
        };
        vec![
            cell("", button(&company.who).link().on(follow)),
            line(company.line),
            cell("", prose(&company.doing)),
        ]
    });
    let values = snapshot.values.iter().take(SHOWN_VALUES);
    let values: Vec<_> = values
        .map(|one| vec![cell("", term(&one.name)), line(one.line), cell("", term(&one.value))])
        .collect();
    let thread = format!("thread {}", moment.position.focus.thread);
    Some(views![
        table("Threads", &["who", "at line", "state"], companies.collect()),
        (!values.is_empty()).then(|| table("Values", &[&thread, "from line", "value"], values)),
        printed(&moment),
    ])
}

fn memory_choices(session: Session, Memory { names, sheet, is_cut }: &Memory) -> AnyView {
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
    let types = Element::ALL.map(|one| (one.to_string(), one.to_string()));
    let columns = set(Field::MemoryColumns);
    group(
        "row",
        views![
            group("picker", names.iter().cloned().map(chip).collect()),
            "as",
            select(
                "Element type",
                types.into(),
                &sheet.element.to_string(),
                Box::new(set(Field::MemoryType))
            ),
            number_field(
                "columns",
                None,
                sheet.columns as u64,
                MOST_COLUMNS as u64,
                Box::new(move |count| columns(count.to_string()))
            ),
            is_cut
                .then(|| label(&format!("its first {} bytes", grouped(sheet.bytes.len() as u64)))),
        ],
    )
}

fn memory_tab(session: Session, is_shared: bool) -> AnyView {
    let shown = Memo::new(move |old: Option<&Option<(Moment, Memory)>>| {
        let moment = session.moment.get()?;
        let launch: Launch = serde_json::from_str(&moment.asked.run.launch).unwrap_or_default();
        let mut memory =
            memory(is_shared, moment.snapshot(), &launch, &session.desk.page.place.read().link)?;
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
        Some((_, memory)) => memory_choices(session, memory),
        None if !is_shared => paragraph("empty", "The launch has no buffer."),
        None if session.moment.get().is_some_and(|moment| moment.snapshot().threads.is_empty()) => {
            paragraph("empty", NOT_RESIDENT)
        }
        None => paragraph("empty", "The kernel has no data in shared memory."),
    };
    let (has_any, contents) = (Memo::new(move |_| shown.read().is_some()), move || {
        shown.read().as_ref().map(|(_, memory)| memory.sheet.clone())
    });
    let nothing = || Sheet::new("", &[], Element::U8, 1);
    views![
        live(choices),
        live(move || has_any.get().then(|| sheet(move || contents().unwrap_or_else(nothing)))),
        live(move || printed(&session.moment.get().filter(|_| !is_shared)?)),
    ]
    .into_any()
}

pub fn inspector(session: Session) -> AnyView {
    let page = session.desk.page;
    let open = Memo::new(move |_| {
        let asked = TABS
            .into_iter()
            .find(|(_, word, _)| page.place.read().link.fields.get(Field::Tab) == Some(word));
        let is_refused = session.moment.get().is_some_and(|moment| {
            moment.trace.result.diagnostics.iter().any(|one| one.code == Code::Launch)
        });
        match asked {
            Some((tab, ..)) => tab,
            None if is_refused => Tab::Launch,
            None if session.position.get().step.is_some() => Tab::Threads,
            None => Tab::Buffers,
        }
    });
    let tabs = move || {
        let tab = |(tab, word, label): (Tab, &'static str, &str)| {
            button(label).pressed(tab == open.get()).on(move || {
                page.type_in(|link| drop(link.fields.set(Field::Tab, Some(word.into()))))
            })
        };
        group("bar tabs", TABS.map(tab).into())
    };
    let boxes = Signal::derive(move || {
        session.moment.get().map(|moment| moment.trace.boxes.clone()).unwrap_or_default()
    });
    let body = move || match open.get() {
        Tab::Launch => untrack(|| launch_form(session.desk, boxes)),
        _ if !session.has_run.get() => paragraph("empty", "Nothing has run."),
        Tab::Threads => live(move || threads(session)).into_any(),
        tab => untrack(|| memory_tab(session, tab == Tab::Shared)),
    };
    view! { <section class="panel" aria-label="The machine">{live(tabs)}<div id="inspector">{live(body)}</div></section> }.into_any()
}
