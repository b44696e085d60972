//! Moves through a run, forwards and backwards, and picks the thread and the schedule.

use super::{
    panes::Panes,
    session::{Moment, Session},
};
use crate::desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Asked,
    views,
    widgets::{button, checkbox, group, group_named, label, live, number_field, prose, region},
};
use ptx_explorer_launch::Outcome;
use ptx_explorer_present::{
    debugger::position::{Grain, Move, Position, total},
    grouped,
    messages::{Purpose, Run, TrySchedules},
};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_sim::debug::Focus;

const SCHEDULES: u64 = 20;
/// A field for numbers holds no greater one exactly.
const GREATEST_SEED: u64 = (1 << 53) - 1;
const MOVES: [(&str, &str, Move); 6] = [
    ("Start", "Start", Move::Start),
    ("‹ Event", "Event back", Move::EventBack),
    ("‹ Step", "Step back", Move::StepBack),
    ("Step ›", "Step forwards", Move::Step),
    ("Event ›", "Event forwards", Move::Event),
    ("End", "End", Move::End),
];

fn set_seed(session: Session, seed: u64) {
    session.desk.page.type_in(|link| {
        link.fields.set(Field::Seed, (seed > 0).then(|| seed.to_string()));
        link.fields.set(Field::Step, None);
    });
}

fn slider(session: Session) -> Option<impl IntoView> {
    let trace = session.moment.get()?.trace;
    let seek = move |event| {
        session.go(|position, moment| {
            position.at(event_target_value(&event).parse().unwrap_or(0), &moment.trace)
        })
    };
    let step = session.position.get().step_in(&trace).to_string();
    Some(
        view! { <input type="range" aria-label="Step" min="0" max=total(&trace).to_string() prop:value=step on:input=seek /> },
    )
}

fn choices(session: Session) -> Option<Vec<AnyView>> {
    let (trace, Focus { block, thread }) =
        (session.moment.get()?.trace, session.position.get().focus);
    let follow = move |focus| session.go(|position, _| Position { focus, ..position });
    let help =
        "0 runs the threads in order. Any other number is a random schedule, the same each time.";
    Some(vec![
        number_field(
            "Follow thread",
            None,
            thread.into(),
            trace.threads.saturating_sub(1),
            Box::new(move |thread| follow(Focus { block, thread: thread as u32 })),
        ),
        number_field(
            "of block",
            None,
            block,
            trace.blocks.saturating_sub(1),
            Box::new(move |block| follow(Focus { block, thread })),
        ),
        number_field(
            "Seed",
            Some(help),
            session.run.read().as_ref()?.seed,
            GREATEST_SEED,
            Box::new(move |seed| set_seed(session, seed)),
        ),
    ])
}

fn schedules(session: Session) -> Vec<AnyView> {
    let (library, wanted) = (session.desk.page.library, RwSignal::new(None::<Run>));
    let question = move || {
        Some(TrySchedules {
            run: wanted.get().filter(|run| session.run.read().as_ref() == Some(run))?,
            count: SCHEDULES,
        })
    };
    let tried: Asked<_, Option<(u64, Outcome)>> =
        Asked::new(question, move |question| library.ask_simulator(question));
    Effect::new(move |_| {
        tried.is_overtaken().then(|| library.simulator.abandon(Purpose::TrySchedules))
    });
    let said = move || {
        tried.question()?;
        Some(match tried.current().map(|answer| answer.map(|odd| *odd)) {
            None => {
                let stop = move || library.simulator.abandon(Purpose::TrySchedules);
                vec![label("Running…"), button("Stop").link().on(stop)]
            }
            Some(Err(failure)) => vec![label(&failure.to_string())],
            Some(Ok(None)) => vec![label("All complete, with the same bytes.")],
            Some(Ok(Some((seed, outcome)))) => {
                let ending = if outcome == Outcome::Completed {
                    " leaves other bytes.".into()
                } else {
                    format!(" ends in {}.", outcome.name())
                };
                vec![
                    button(format!("Seed {seed}")).link().on(move || set_seed(session, seed)),
                    label(&ending),
                ]
            }
        })
    };
    let start = move || {
        tried.retry();
        wanted.set(session.run.get_untracked());
    };
    vec![
        button(format!("Try {SCHEDULES} schedules")).quiet().on(start),
        region("tried", views![live(said)]),
    ]
}

/// For a module that says where in a source its instructions come from.
fn source_choices(panes: Panes) -> Option<AnyView> {
    let Session { desk, origins, grain, .. } = panes.session;
    if origins.read().files.is_empty() {
        return None;
    }
    let chip = |one: Grain| {
        button(one.name()).chip(one == grain.get()).named(format!("Step by {}", one.name())).on(
            move || {
                desk.page.type_in(|link| {
                    link.fields.set(Field::StepBy, Some(one.name().into()));
                    if one == Grain::Instruction {
                        link.fields.set(Field::PtxPane, None);
                    }
                })
            },
        )
    };
    let show_ptx = move |is_on: bool| {
        let value = u8::from(is_on).to_string();
        desk.page.type_in(|link| drop(link.fields.set(Field::PtxPane, Some(value))));
    };
    let ptx = origins.read().compiled.is_some().then(|| {
        let help = "Shows the PTX under the source. Point at a line of either to light the other.";
        checkbox("Show the PTX", panes.wants_ptx.get(), Some(help), Some(Box::new(show_ptx)))
    });
    let mut lacking = panes.session.source_names();
    lacking.retain(|name| desk.sources.opened.read().iter().all(|file| file.name != *name));
    let open = lacking.first().map(|first| desk::source_button(desk, first, lacking.len() - 1));
    let chips = group_named("picker", "Step by", Grain::ALL.map(chip).into());
    Some(group("row", views![label("Step by"), chips, ptx, open]))
}

fn caption(moment: &Moment, grain: Grain) -> Vec<AnyView> {
    let Moment { trace, origins, position, .. } = moment;
    let step = format!("Step {} of {}", grouped(position.step_in(trace)), grouped(total(trace)));
    views![
        view! { <b>{step}</b> },
        prose(&format!(": {}", position.caption(trace, moment.snapshot(), origins, grain))),
        trace.truncated.then(|| label(
            " Only the start of so long a run is traced. The slider reaches the rest."
        )),
    ]
}

pub fn controls(panes: Panes) -> AnyView {
    let session = panes.session;
    let after = move |way| {
        session.go(|position, Moment { trace, origins, .. }| match session.grain.get_untracked() {
            Grain::Line => position.after(way, trace, &origins.trail),
            Grain::Instruction => position.after(way, trace, &trace.trail),
        })
    };
    let moves = MOVES.map(|(label, name, way)| button(label).named(name).on(move || after(way)));
    group(
        "stepper",
        vec![
            group("row moves", views![moves.collect_view(), live(move || slider(session))]),
            live(move || source_choices(panes)).into_any(),
            group("row", views![live(move || choices(session)), schedules(session)]),
            region(
                "position",
                views![live(move || session
                    .moment
                    .read()
                    .as_ref()
                    .map(|moment| caption(moment, session.grain.get())))],
            ),
        ],
    )
}
