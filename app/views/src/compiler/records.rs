//! What links have recorded of the compiler's work.
//!
//! The page drops a link's results at an edit, and on the way to another view. A reader with no
//! server could never get this one back, so it is kept here, and returns with its source.

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::widgets::{Record, record};
use ptx_explorer_protocol::link::{Compilation, CompilationRecord, Field, Recorded};
use ptx_explorer_ptx::Sm;
use std::sync::Arc;

/// Of so many links, for as long as the page is open.
const MOST_KEPT: usize = 16;

type Kept = Arc<Recorded<CompilationRecord>>;

/// The latest is last.
#[derive(Clone, Copy, Default)]
struct Seen(RwSignal<Vec<Kept>>);

#[derive(Clone, Copy)]
pub struct Records {
    subject: Memo<Option<(String, Sm)>>,
    seen: RwSignal<Vec<Kept>>,
    linked: Memo<Record<CompilationRecord>>,
    /// Of the source as it is now, and for its sm if there is one.
    nearest: Memo<Option<Kept>>,
}

impl Records {
    /// `subject` is the source and the sm that are to be compiled.
    pub fn new(desk: Desk, subject: Memo<Option<(String, Sm)>>) -> Self {
        let page = desk.page;
        let Seen(seen) = page.lasting(Seen::default);
        let linked = record(page, Field::RecordedCompilation);
        let read =
            move || if let Record::Read(one) = &*linked.read() { Some(one.clone()) } else { None };
        Effect::new(move || {
            let Some(new) = read() else { return };
            let mut seen = seen.write();
            seen.retain(|old| *old != new);
            seen.push(new);
            if seen.len() > MOST_KEPT {
                seen.remove(0);
            }
        });
        let nearest = Memo::new(move |_| {
            let (source, sm) = subject.get()?;
            let all = seen.get().into_iter().chain(read());
            let of_source = all.filter(|one: &Kept| one.result.is_of_source(&source));
            of_source.max_by_key(|one| one.result.sm == sm)
        });
        let records = Self { subject, seen, linked, nearest };
        // So that the address still has it when the page is loaded again.
        Effect::new(move || {
            let is_dropped = *linked.read() == Record::Absent && !page.is_leaving();
            // The link may have gone on to a text that the desk has yet to open.
            let is_wanted = |kept: &Kept| {
                let link = page.link();
                let mut texts =
                    [Field::Ir, Field::LabIr].into_iter().filter_map(|one| link.fields.get(one));
                is_dropped && texts.any(|text| kept.result.is_of_source(text))
            };
            if let Some(kept) = records.fitting().filter(is_wanted) {
                let text = serde_json::to_string(&*kept).ok();
                page.type_in(|link| drop(link.fields.set(Field::RecordedCompilation, text)));
            }
        });
        records
    }

    fn fitting(self) -> Option<Kept> {
        let sm = self.subject.read().as_ref()?.1;
        self.nearest.get().filter(|one| one.result.sm == sm)
    }

    pub fn compilation(self) -> Option<Arc<Compilation>> {
        let (source, sm) = self.subject.get()?;
        self.nearest.get()?.result.of(&source, sm).map(Arc::new)
    }

    /// The one that [`Self::compilation`] comes from.
    pub fn record(self) -> Record<CompilationRecord> {
        match self.fitting() {
            Some(kept) => Record::Read(kept),
            None if *self.linked.read() == Record::Unreadable => Record::Unreadable,
            None => Record::Absent,
        }
    }

    /// The sm that a link has this source's PTX for, if that is not the page's.
    pub fn other_sm(self) -> Option<Sm> {
        self.nearest.get().filter(|_| self.fitting().is_none()).map(|one| one.result.sm)
    }

    /// A link has brought PTX, but of another source than the editor has.
    pub fn is_outdated(self) -> bool {
        !self.seen.read().is_empty() && self.nearest.read().is_none()
    }
}
