//! Carries edits from the editor to the work, and from there to storage, the link and the views.

use super::{lessons, sources::Sources, storage};
use crate::editor::{Editor, Happening};
use gloo::{events::EventListener, timers::callback::Timeout};
use leptos::prelude::*;
use ptx_explorer_kit::{
    asking::Tasks,
    dom,
    state::{Page, Readiness},
};
use ptx_explorer_lab::{Form, Heading};
use ptx_explorer_present::server::Obstacle;
use ptx_explorer_protocol::{
    compile::reads_as_cuda,
    link::{Field, Link, View},
};
use ptx_explorer_ptx::is_ptx;
use ptx_explorer_work::{Arrival, Change, Content, Document, Extent, Slot, Wanted, Work, in_bytes};
use std::sync::Arc;

/// Typing takes effect once it has paused for so long.
const PAUSE_MS: u32 = 200;

/// What belongs to the run of one kernel, and is dropped on the way to another.
const OF_A_RUN: [Field; 9] = [
    Field::Step,
    Field::Block,
    Field::Thread,
    Field::Seed,
    Field::Memory,
    Field::MemoryType,
    Field::MemoryColumns,
    Field::MapArgument,
    Field::Counts,
];

/// Why something was not done. It stays until the next edit.
#[derive(Clone)]
pub enum Refusal {
    Sentence(String),
    Bitcode(Obstacle),
}

#[derive(Clone, Copy)]
pub struct Desk {
    pub page: Page,
    pub editor: Editor,
    /// As of the last pause in the typing. It is what is checked, lowered and run.
    pub content: RwSignal<Arc<Content>>,
    /// Whether the module of `content` is PTX, or is CUDA C++. Otherwise it is LLVM IR.
    pub is_ptx: Memo<bool>,
    pub is_cuda: Memo<bool>,
    pub slot: RwSignal<Slot>,
    /// The document is ahead of `content`.
    pub is_typing: RwSignal<bool>,
    /// Counts the times that another document was opened, and the times that a module was pasted or read.
    pub opened: RwSignal<u32>,
    pub pasted: RwSignal<u32>,
    pub refusal: RwSignal<Option<Refusal>>,
    pub sources: Sources,
    pub tasks: Tasks,
    view: View,
    work: StoredValue<Work, LocalStorage>,
    /// Of the document, with every key.
    edits: Trigger,
    timer: StoredValue<Option<Timeout>, LocalStorage>,
    /// The lesson that is to be opened when it has come.
    awaited: StoredValue<Option<&'static Heading>>,
}

impl Desk {
    pub(super) fn new(page: Page, editor: Editor) -> Self {
        let content = RwSignal::<Arc<Content>>::default();
        let desk = Self {
            page,
            editor,
            content,
            is_ptx: Memo::new(move |_| is_ptx(&content.read().ir)),
            is_cuda: Memo::new(move |_| reads_as_cuda(&content.read().ir)),
            slot: RwSignal::new(Slot::Workbench),
            is_typing: RwSignal::new(false),
            opened: RwSignal::new(0),
            pasted: RwSignal::new(0),
            refusal: RwSignal::new(None),
            sources: Sources::default(),
            tasks: Tasks::default(),
            view: page.view.get_untracked(),
            work: storage::work(page),
            edits: Trigger::new(),
            timer: StoredValue::new_local(None),
            awaited: StoredValue::new(None),
        };
        desk.arrive();
        Effect::watch(move || page.arrival.track(), move |_, _, _| desk.arrive(), false);
        editor.listen(move |happening| desk.hear(happening));
        StoredValue::new_local(EventListener::new(&document(), "focusout", move |_| {
            desk.tasks.spawn(async move { desk.settle_typing() });
        }));
        page.sharing.offer(move |link| {
            desk.document(|document| document.write(link, Extent::Whole));
            if desk.is_typing.get() { Readiness::Waiting } else { Readiness::Ready }
        });
        on_cleanup(move || desk.work.write_value().save());
        desk
    }

    /// Follows every key.
    pub fn document<T>(self, read: impl FnOnce(&Document) -> T) -> T {
        self.edits.track();
        read(self.work.read_value().document())
    }

    /// Follows what is stored.
    pub fn work<T>(self, read: impl FnOnce(&Work) -> T) -> T {
        self.content.track();
        read(&self.work.read_value())
    }

    fn is_shown(self) -> bool {
        self.page.view.get_untracked() == self.view && !self.page.is_leaving()
    }

    fn arrive(self) {
        if !self.is_shown() {
            return;
        }
        let (link, from) = (self.page.link(), self.page.arrival.get_untracked());
        let mark = from.mark.and_then(|mark| mark.parse().ok());
        let arrival = Arrival { mark, is_from_page: from.is_from_page };
        let opened = self.work.write_value().open(&link, arrival);
        if let Err(heading) = opened {
            return self.after_fetching(heading, move || self.arrive());
        }
        self.show_document();
        if mark.is_some() && self.work.read_value().document().is_ahead_of(&link) {
            self.settle();
        } else {
            self.publish(|_| {});
        }
        let named = link.fields.get(Field::Lesson);
        if let Some(id) = named.filter(|id| Wanted::named(id, Form::Ir).is_none()) {
            let id: String = id.chars().take(60).collect();
            self.refusal.set(Some(Refusal::Sentence(format!("There is no lesson `{id}`."))));
        } else if named.is_none() && !link.is_designer() {
            self.use_lessons_target();
        }
        if from.is_from_page && !dom::is_touch_screen() {
            dom::after_update(move || self.editor.focus());
        }
    }

    /// Does nothing more if the user has asked for another document in the meantime.
    fn after_fetching(self, heading: &'static Heading, open: impl FnOnce() + 'static) {
        self.awaited.set_value(Some(heading));
        self.tasks.spawn(async move {
            match lessons::fetch(self.page, heading).await {
                _ if self.awaited.get_value() != Some(heading) || !self.is_shown() => {}
                Ok(()) => open(),
                Err(cause) => {
                    // The link and the list of lessons go back to the document that is open.
                    self.slot.notify();
                    self.publish(|_| {});
                    self.refusal.set(Some(Refusal::Sentence(cause)));
                }
            }
        });
    }

    /// Opens the draft of a lesson, on the lesson's target, or that of the user's own kernel.
    pub fn open_in_lab(self, wanted: Wanted) {
        let slot = self.work.read_value().lessons.slot(wanted);
        match slot {
            Ok(slot) => {
                self.switch(|work| work.open_draft(slot));
                self.use_lessons_target();
            }
            Err(heading) => self.after_fetching(heading, move || self.open_in_lab(wanted)),
        }
    }

    pub fn use_lessons_target(self) {
        if let Some(lesson) = self.slot.get_untracked().lesson() {
            let target = (Some(lesson.llvm), Some(lesson.sm), Some(lesson.ptx));
            self.page.type_in(|link| (link.llvm, link.sm, link.ptx) = target);
        }
    }

    fn show_document(self) {
        let work = self.work.read_value();
        let Document { slot, content, .. } = work.document();
        self.editor.open(&content.ir);
        self.slot.set(*slot);
        self.refusal.set(None);
        self.sources.close();
        self.awaited.set_value(None);
        *self.opened.write() += 1;
        self.edits.notify();
    }

    /// Opens another document, as a step that the back button undoes.
    pub fn switch(self, open: impl FnOnce(&mut Work)) {
        self.settle_typing();
        open(&mut self.work.write_value());
        self.show_document();
        self.page.pick(|link| {
            link.fields.retain(|field| !OF_A_RUN.contains(field));
            self.work.read_value().document().write(link, Extent::Address);
        });
        self.publish(|_| {});
    }

    /// For what is no edit, and leaves the same text open.
    pub fn arrange<T>(self, change: impl FnOnce(&mut Work) -> T) -> T {
        let result = change(&mut self.work.write_value());
        self.edits.notify();
        self.publish(|_| {});
        result
    }

    /// Stores the document, and brings the link and the views up to it.
    fn publish(self, change: impl FnOnce(&mut Link)) {
        self.timer.set_value(None);
        self.work.write_value().save();
        let work = self.work.read_value();
        if self.is_shown() {
            let (old, mut link) = (self.page.link(), self.page.link());
            work.document().write(&mut link, Extent::Address);
            change(&mut link);
            if link != old {
                self.page.type_in(|old| *old = link);
            }
            self.page.set_mark(work.mark().to_string());
        }
        self.content.set(Arc::new(work.document().content.clone()));
        self.is_typing.set(false);
    }

    /// After an edit, which makes another run.
    fn settle(self) {
        self.publish(|link| drop(link.fields.set(Field::Step, None)));
    }

    fn settle_typing(self) {
        if self.is_typing.get_untracked() {
            self.settle();
        }
    }

    fn record(self, change: Change) {
        self.work.write_value().edit(change, js_sys::Date::now() as u64);
        self.refusal.maybe_update(|refusal| refusal.take().is_some());
        self.edits.notify();
    }

    /// A key, in the editor or in a field.
    pub fn typed(self, change: Change) {
        self.record(change);
        self.is_typing.maybe_update(|is_typing| !std::mem::replace(is_typing, true));
        self.timer.set_value(Some(Timeout::new(PAUSE_MS, move || self.settle_typing())));
    }

    /// An edit by a button, which takes effect at once.
    pub fn edit(self, change: Change) {
        self.record(change);
        self.show_change();
    }

    pub fn travel(self, back: bool) {
        self.work.update_value(if back { Work::undo } else { Work::redo });
        self.edits.notify();
        self.show_change();
    }

    fn show_change(self) {
        self.editor.change(&self.work.read_value().document().content.ir, true);
        self.settle();
    }

    fn hear(self, happening: &Happening) {
        let edits =
            |edits: &[_]| in_bytes(&self.work.read_value().document().content.ir, edits.into());
        match happening {
            Happening::Typed(typed) => self.typed(Change::Typed(edits(typed))),
            Happening::Pasted(pasted) => {
                pasted.iter().for_each(|one| self.sources.close_if_module(&one.insert));
                self.record(Change::Pasted(edits(pasted)));
                self.settle();
                *self.pasted.write() += 1;
            }
            Happening::Undo => self.travel(true),
            Happening::Redo => self.travel(false),
            Happening::NoteTyped(at, text) => self.typed(Change::NoteTyped(*at, text.clone())),
            Happening::NoteRemoved(at) => {
                self.edit(Change::NoteRemoved(*at));
                self.editor.focus();
            }
            Happening::Pointed(_) | Happening::Chosen(..) | Happening::Acted(..) => {}
        }
    }
}
