//! The run that the debugger shows, and the step of it.

use crate::{desk::Desk, lab::module::Module};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use ptx_explorer_kit::{asking::Asked, state::Failure};
use ptx_explorer_present::{
    debugger::{
        origins::Origins,
        position::{Grain, Position, total},
    },
    messages::{Purpose, Record, Run, Stop},
};
use ptx_explorer_protocol::{
    compile::SOURCE_NAME,
    link::{Field, View},
};
use ptx_explorer_sim::debug::{Snapshot, Trace};
use ptx_explorer_source::base_name;
use std::sync::Arc;

/// A run that takes longer says so, and gives way to the next.
const PATIENCE_MS: u32 = 300;
/// So many of a module's source files can be opened.
const MOST_SOURCES: usize = 64;

/// One step of a run, with all that is known of it.
#[derive(Clone)]
pub struct Moment {
    pub asked: Arc<Record>,
    pub trace: Arc<Trace>,
    pub origins: Arc<Origins>,
    pub position: Position,
    /// The CUDA C++ that was compiled for it.
    source: Option<String>,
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
        Arc::ptr_eq(&self.trace, &other.trace)
            && (self.position, &self.source) == (other.position, &other.source)
    }
}

#[derive(Clone, Copy)]
pub struct Session {
    pub desk: Desk,
    pub module: Module,
    pub run: Memo<Option<Run>>,
    /// As the link has it, which is ahead of `moment` when clicks come quickly.
    pub position: Memo<Position>,
    /// The last that was worked out, until the next is. None after a failure.
    pub moment: Memo<Option<Moment>>,
    /// Those of `moment`.
    pub origins: Memo<Arc<Origins>>,
    /// The texts at hand of the files that it was compiled from, by the module's names for them.
    pub sources: Memo<Vec<(String, Arc<str>)>>,
    pub grain: Memo<Grain>,
    /// The kernel was started, whatever became of it.
    pub has_run: Memo<bool>,
    /// The lines of `moment` are those in the editor.
    pub is_current: Memo<bool>,
    pub is_slow: RwSignal<bool>,
    recorded: Asked<Record, (Arc<Trace>, Arc<Origins>)>,
    stopped: Asked<Stop, Option<Snapshot>>,
}

/// The files of a module that can be told apart by their names without folders.
fn openable(origins: &Origins) -> Vec<&str> {
    let names =
        || origins.files.iter().map(|file| &*file.name).filter(|_| origins.compiled.is_none());
    let is_unique =
        |name: &&str| names().filter(|it| base_name(it) == base_name(name)).count() == 1;
    names().take(MOST_SOURCES).filter(is_unique).collect()
}

fn sources_at_hand(desk: Desk, moment: &Moment) -> Vec<(String, Arc<str>)> {
    let opened = desk.sources.opened.read();
    let with_text = |name: &str| {
        let file = opened.iter().find(|file| file.name == base_name(name))?;
        Some((name.to_owned(), file.text.clone()))
    };
    let edited = moment.source.as_deref().map(|text| (SOURCE_NAME.into(), text.into()));
    edited.into_iter().chain(openable(&moment.origins).into_iter().filter_map(with_text)).collect()
}

impl Session {
    pub fn new(module: Module, is_hidden: Memo<bool>) -> Self {
        let desk = module.desk;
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
                ir: module.text.get()?.to_string(),
                launch,
            };
            (link.view == View::Lab && !is_hidden.get()).then_some(run)
        });
        let focus = Memo::new(move |_| position.get().focus);
        let question = move || {
            Some(Record { run: run.get()?, focus: focus.get(), is_compiled: desk.is_cuda.get() })
        };
        let recorded = Asked::new(question, move |question: Record| async move {
            let (trace, origins) = page.library.ask_simulator(question).await?;
            Ok::<_, Failure>((Arc::new(trace), Arc::new(origins)))
        });
        let question = move || {
            let (recording, Record { run, focus, .. }) =
                (recorded.current()?.ok()?, Record::clone(&*recorded.question()?));
            Some(Stop {
                run,
                focus,
                step: position.get().step.filter(|&step| step < total(&recording.0))?,
            })
        };
        let stopped = Asked::new(question, move |question| page.library.ask_simulator(question));
        let moment = Memo::new(move |old: Option<&Option<Moment>>| {
            if module.text.read().is_none() && !module.is_coming() {
                return None;
            }
            let (Some(recording), false) = (recorded.current(), stopped.is_waiting()) else {
                return old.cloned().flatten();
            };
            let stopped = stopped.current().transpose().ok()?;
            let (trace, origins) = Arc::unwrap_or_clone(recording.ok()?);
            Some(Moment {
                asked: recorded.question()?,
                trace,
                origins,
                source: desk.is_cuda.get().then(|| desk.content.read().ir.clone()),
                position: position.get(),
                stopped,
            })
        });
        let origins = Memo::new_with_compare(
            move |_| {
                moment.read().as_ref().map(|moment| moment.origins.clone()).unwrap_or_default()
            },
            |old, new| old.map(Arc::as_ptr) != new.map(Arc::as_ptr),
        );
        let sources = Memo::new(move |_| {
            moment.read().as_ref().map(|moment| sources_at_hand(desk, moment)).unwrap_or_default()
        });
        let chosen_grain = page.watch(Grain::of);
        let grain = Memo::new(move |_| match chosen_grain.get() {
            _ if origins.read().files.is_empty() => Grain::Instruction,
            Some(grain) => grain,
            None if sources.read().is_empty() => Grain::Instruction,
            None => Grain::Line,
        });
        let has_run = Memo::new(move |_| {
            moment.read().as_ref().is_some_and(|moment| moment.trace.result.steps.is_some())
        });
        let is_current = Memo::new(move |_| {
            let is_same =
                |moment: &Moment| module.text.read().as_deref() == Some(&*moment.asked.run.ir);
            !desk.is_typing.get() && moment.read().as_ref().is_none_or(is_same)
        });
        let session = Self {
            has_run,
            is_current,
            desk,
            module,
            origins,
            sources,
            grain,
            run,
            position,
            moment,
            is_slow: RwSignal::new(false),
            recorded,
            stopped,
        };
        session.give_way();
        desk.sources.wanted.set_value(Some(Vec::new()));
        Effect::new(move || desk.sources.wanted.set_value(Some(session.source_names())));
        session
    }

    fn give_way(self) {
        let simulator = self.desk.page.library.simulator;
        // The effect keeps its timer until its next run, and dropping a timer cancels it.
        Effect::new(move |_: Option<Option<Timeout>>| {
            self.recorded.last();
            self.stopped.last();
            self.module.is_coming();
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
        // A run that has given way is started again if the user comes back to it.
        Effect::new(move || {
            let was_stopped = matches!(self.recorded.last(), Some((_, Err(Failure::Stopped))));
            if was_stopped && self.recorded.current().is_none() {
                self.recorded.retry();
            }
        });
        on_cleanup(move || simulator.stop());
    }

    /// Without folders: the files that the user may open beside the module.
    pub fn source_names(self) -> Vec<String> {
        openable(&self.origins.read()).into_iter().map(|name| base_name(name).into()).collect()
    }

    pub fn is_waiting(self) -> bool {
        self.module.is_coming() || self.recorded.is_waiting() || self.stopped.is_waiting()
    }

    /// A run that was stopped, or failed, is not started again unasked.
    pub fn failure(self) -> Option<Failure> {
        self.recorded.current()?.err().or_else(|| self.stopped.current()?.err())
    }

    pub fn retry(self) {
        self.recorded.retry();
        self.stopped.retry();
    }

    pub fn go(self, to: impl FnOnce(Position, &Moment) -> Position) {
        if let Some(moment) = self.moment.get_untracked() {
            let position = to(self.position.get_untracked(), &moment);
            self.desk.page.type_in(|link| position.write(link));
        }
    }
}
