//! The run that the debugger shows, and the step of it.

use crate::{desk::Desk, editor::Light};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use ptx_explorer_kit::{asking::Asked, state::Failure};
use ptx_explorer_launch::Place;
use ptx_explorer_present::{
    debugger::position::{Position, total},
    messages::{Purpose, Record, Run, Stop},
};
use ptx_explorer_protocol::link::{Field, View};
use ptx_explorer_sim::debug::{Focus, Snapshot, Trace};
use std::sync::Arc;

/// A run that takes longer says so, and gives way to the next.
const PATIENCE_MS: u32 = 300;

/// One step of a run, with all that is known of it.
#[derive(Clone)]
pub struct Moment {
    pub asked: Arc<Record>,
    pub trace: Arc<Trace>,
    pub position: Position,
    /// `None` at the end, which the trace has.
    stopped: Option<Arc<Option<Snapshot>>>,
}

impl Moment {
    pub fn snapshot(&self) -> &Snapshot {
        self.stopped.as_deref().and_then(Option::as_ref).unwrap_or(&self.trace.last)
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.trace, &other.trace) && self.position == other.position
    }
}

#[derive(Clone, Copy)]
pub struct Session {
    pub desk: Desk,
    pub run: Memo<Option<Run>>,
    /// As the link has it, which is ahead of `moment` when clicks come quickly.
    pub position: Memo<Position>,
    /// The last that was worked out, until the next is. None after a failure.
    pub moment: Memo<Option<Moment>>,
    /// The kernel was started, whatever became of it.
    pub has_run: Memo<bool>,
    /// The lines of `moment` are those in the editor.
    pub is_current: Memo<bool>,
    pub is_slow: RwSignal<bool>,
    recorded: Asked<Record, Trace>,
    stopped: Asked<Stop, Option<Snapshot>>,
}

impl Session {
    pub fn new(desk: Desk, is_hidden: Memo<bool>) -> Self {
        let (page, position) = (desk.page, desk.page.watch(Position::of));
        let run = Memo::new(move |_| {
            let (link, content) = (&page.place.read().link, desk.content.get());
            let (seed, launch) =
                (link.fields.parsed(Field::Seed).unwrap_or(0), content.launch.clone()?);
            let run = Run {
                llvm: link.llvm,
                sm: link.sm,
                ptx: link.ptx,
                seed,
                ir: content.ir.clone(),
                launch,
            };
            (link.view == View::Lab && !is_hidden.get()).then_some(run)
        });
        let focus = Memo::new(move |_| position.get().focus);
        let question = move || Some(Record { run: run.get()?, focus: focus.get() });
        let recorded: Asked<_, Trace> =
            Asked::new(question, move |question| page.library.ask_simulator(question));
        let question = move || {
            let (trace, Record { run, focus }) =
                (recorded.current()?.ok()?, Record::clone(&*recorded.question()?));
            Some(Stop {
                run,
                focus,
                step: position.get().step.filter(|&step| step < total(&trace))?,
            })
        };
        let stopped = Asked::new(question, move |question| page.library.ask_simulator(question));
        let moment = Memo::new(move |old: Option<&Option<Moment>>| {
            let (Some(trace), false) = (recorded.current(), stopped.is_waiting()) else {
                return old.cloned().flatten();
            };
            let stopped = stopped.current().transpose().ok()?;
            Some(Moment {
                asked: recorded.question()?,
                trace: trace.ok()?,
                position: position.get(),
                stopped,
            })
        });
        let has_run = Memo::new(move |_| {
            moment.read().as_ref().is_some_and(|moment| moment.trace.result.steps.is_some())
        });
        let is_current = Memo::new(move |_| {
            let is_same = |moment: &Moment| moment.asked.run.ir == desk.content.read().ir;
            !desk.is_typing.get() && moment.read().as_ref().is_none_or(is_same)
        });
        let session = Self {
            has_run,
            is_current,
            desk,
            run,
            position,
            moment,
            is_slow: RwSignal::new(false),
            recorded,
            stopped,
        };
        session.give_way();
        session.light_lines();
        session
    }

    fn give_way(self) {
        let simulator = self.desk.page.library.simulator;
        // The effect keeps its timer until its next run, and dropping a timer cancels it.
        Effect::new(move |_: Option<Option<Timeout>>| {
            self.recorded.last();
            self.stopped.last();
            self.is_slow.set(false);
            self.is_waiting()
                .then(|| Timeout::new(PATIENCE_MS, move || _ = self.is_slow.try_set(true)))
        });
        Effect::new(move || {
            if !self.is_slow.get() {
                return;
            }
            if self.recorded.is_overtaken() {
                simulator.abandon(Purpose::Record);
            }
            if self.stopped.is_overtaken() && self.recorded.is_waiting() {
                simulator.abandon(Purpose::Stop);
            }
        });
        on_cleanup(move || simulator.stop());
    }

    fn light_lines(self) {
        let editor = self.desk.editor;
        Effect::new(move || {
            let lit = self
                .moment
                .get()
                .map(|moment| moment.position.lit(&moment.trace, moment.snapshot()))
                .unwrap_or_default();
            editor.light(Light::Chosen, &lit.own);
            editor.light(Light::Lit, &lit.others);
            lit.others.iter().chain(&lit.own).take(1).for_each(|&line| editor.reveal(line));
        });
    }

    pub fn is_waiting(self) -> bool {
        self.recorded.is_waiting() || self.stopped.is_waiting()
    }

    /// A run that was stopped, or failed, is not started again unasked.
    pub fn failure(self) -> Option<Failure> {
        self.recorded.current()?.err().or_else(|| self.stopped.current()?.err())
    }

    pub fn retry(self) {
        self.recorded.retry();
        self.stopped.retry();
    }

    pub fn go(self, to: impl FnOnce(Position, &Trace) -> Position) {
        if let Some(moment) = self.moment.get_untracked() {
            let position = to(self.position.get_untracked(), &moment.trace);
            self.desk.page.type_in(|link| position.write(link));
        }
    }

    pub fn visit(self, &Place { step, block, thread, line, column, .. }: &Place) {
        self.go(|_, _| Position { focus: Focus { block, thread }, step: Some(step) });
        self.desk.editor.go_to(line, column);
    }
}
