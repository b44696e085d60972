//! The machine at one step: its barriers, its threads and its memory; and the launch.

use super::{
    memory::{NOT_RESIDENT, memory_tab, printed},
    panes::Panes,
    session::Session,
};
use crate::lab::{launch, module::Module};
use leptos::prelude::*;
use ptx_explorer_kit::{
    loading::{Maker, when_loaded},
    on_demand, views,
    widgets::{button, cell, group, live, paragraph, prose, table, term},
};
use ptx_explorer_present::{
    debugger::{
        memory::Space,
        position::{Grain, Position},
    },
    grouped,
};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_sim::debug::{Barrier, FirstBox, Focus};
use ptx_explorer_source::Code;

const SHOWN_BARRIERS: usize = 64;
const SHOWN_FLIGHTS: usize = 4;
const SHOWN_VALUES: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Threads,
    Memory(Space),
    Launch,
}

/// Each with its word in a link, and its label.
const TABS: [(Tab, &str, &str); 5] = [
    (Tab::Threads, "threads", "Threads"),
    (Tab::Memory(Space::Shared), "shared", "Shared memory"),
    (Tab::Memory(Space::Tensor), "tensor", "Tensor memory"),
    (Tab::Memory(Space::Buffers), "buffers", "Buffers"),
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

fn threads(panes: Panes) -> Option<Vec<AnyView>> {
    let session = panes.session;
    let moment = session.moment.get()?;
    let (snapshot, origins) = (moment.snapshot(), &moment.origins);
    if snapshot.threads.is_empty() {
        return Some(vec![paragraph("empty", NOT_RESIDENT)]);
    }
    let line = |line: u32| {
        cell("", (line > 0).then(|| panes.line_button(origins, origins.spot(line))).into_any())
    };
    let stack = |line: u32| {
        let spot = origins.spot(line);
        let call =
            spot.callers().last().map(|call| views![" from ", panes.line_button(origins, call)]);
        cell("", views![(line > 0).then(|| panes.line_button(origins, spot)), call].into_any())
    };
    let companies = match session.grain.get() {
        Grain::Line => origins.joined(&snapshot.threads),
        Grain::Instruction => snapshot.threads.clone(),
    };
    let companies = companies.iter().map(|company| {
        let thread = company.first;
        let follow = move || {
            session.go(|position, _| Position {
                focus: Focus { thread, ..position.focus },
                ..position
            })
        };
        vec![
            cell("", button(&company.who).link().on(follow)),
            stack(company.line),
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

type LaunchForm = fn(Module, Signal<Vec<FirstBox>>) -> AnyView;

fn launch_form(module: Module, boxes: Signal<Vec<FirstBox>>) -> AnyView {
    on_demand!(designer: fn load_launch_form() -> LaunchForm = launch::launch_form);
    when_loaded(Box::new(move || {
        Box::pin(async move {
            let form = load_launch_form().await.ok()?;
            Some(Box::new(move || form(module, boxes)) as Maker)
        })
    }))
}

pub fn inspector(panes: Panes) -> AnyView {
    let session = panes.session;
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
            None => Tab::Memory(Space::Buffers),
        }
    });
    let has_tensor_memory = Memo::new(move |_| {
        session.moment.read().as_ref().is_some_and(|it| it.asked.run.ir.contains("tcgen05"))
    });
    let tabs = move || {
        let is_offered = |&(tab, ..): &(Tab, _, _)| {
            tab != Tab::Memory(Space::Tensor) || tab == open.get() || has_tensor_memory.get()
        };
        let tab = |(tab, word, label): (Tab, &'static str, &str)| {
            button(label).pressed(tab == open.get()).on(move || {
                page.type_in(|link| drop(link.fields.set(Field::Tab, Some(word.into()))))
            })
        };
        group("bar tabs", TABS.into_iter().filter(is_offered).map(tab).collect())
    };
    let boxes = Signal::derive(move || {
        session.moment.get().map(|moment| moment.trace.boxes.clone()).unwrap_or_default()
    });
    let body = move || match open.get() {
        Tab::Launch => untrack(|| launch_form(session.module, boxes)),
        _ if !session.has_run.get() => paragraph("empty", "Nothing has run."),
        Tab::Threads => live(move || threads(panes)).into_any(),
        Tab::Memory(space) => untrack(|| memory_tab(panes, space)),
    };
    view! { <section class="panel" aria-label="The machine">{live(tabs)}<div id="inspector">{live(body)}</div></section> }.into_any()
}
