//! One tab's documents: which is open, and how each is stored.

use crate::{
    Change, Chosen, Content, Document, Home, Id, Lessons, Mark, Origin, Progress, Slot, Storage,
    Wanted, linked,
    mark::Held,
    slot::read_stored_id,
    store::{Store, Unreadable},
};
use ptx_explorer_lab::{CONTENTS, Form, Heading};
use ptx_explorer_protocol::link::{Field, Link, View};

/// How the user came to a link.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Arrival {
    /// Of an entry in the browser's history, or of a view that was left and is come back to.
    pub mark: Option<Mark>,
    /// By a button or a link of the page itself, and not by the address.
    pub is_from_page: bool,
}

/// A text beside the draft, as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kept {
    pub id: Id,
    pub origin: Origin,
    pub title: String,
}

pub struct Work {
    pub lessons: Lessons,
    store: Store,
    /// In the order in which they were last opened. The last is open.
    documents: Vec<Document>,
    ids: fastrand::Rng,
}

impl Work {
    /// `seed` must differ from tab to tab. The Workbench's draft is open at first.
    pub fn new(storage: Box<dyn Storage>, seed: u64) -> Self {
        let ids = fastrand::Rng::with_seed(seed);
        let mut work =
            Self { lessons: Lessons::default(), store: Store(storage), documents: Vec::new(), ids };
        work.bring_draft(Slot::Workbench);
        work
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.documents.len() - 1]
    }

    fn open_document(&mut self) -> &mut Document {
        let last = self.documents.len() - 1;
        &mut self.documents[last]
    }

    /// It is stored by the next [`Self::save`], which every move to another document does.
    pub fn edit(&mut self, change: Change, now_ms: u64) {
        self.open_document().edit(change, now_ms);
    }

    pub fn undo(&mut self) {
        self.open_document().travel(true);
    }

    pub fn redo(&mut self) {
        self.open_document().travel(false);
    }

    pub fn choose(&mut self, lines: Option<Chosen>) {
        let document = self.open_document();
        let end = document.content.ir.split('\n').count() as u32;
        let lines = lines.filter(|lines| lines.first <= end);
        document.chosen = lines.map(|lines| Chosen { last: lines.last.min(end), ..lines });
    }

    /// Stores every edit that can be stored.
    pub fn save(&mut self) {
        for at in 0..self.documents.len() {
            if self.documents[at].is_dirty {
                self.documents[at].is_dirty = !self.write(at);
            }
        }
    }

    /// After a save: storage has refused an edit, which will end with this tab.
    pub fn has_unsaved(&self) -> bool {
        self.documents.iter().any(|document| document.is_dirty)
    }

    pub fn mark(&self) -> Mark {
        let Document { id, home, is_dirty, .. } = *self.document();
        let held = match home {
            _ if is_dirty => Held::InAddress,
            Home::Draft => Held::AsDraft,
            Home::Beside(_) => Held::Beside,
        };
        Mark { id, held }
    }

    /// Where a link to the Workbench or the Lab leads. Fails with the lesson to fetch first.
    pub fn slot_of(&self, link: &Link) -> Result<Slot, &'static Heading> {
        match linked::wanted(link) {
            _ if link.view != View::Lab => Ok(Slot::Workbench),
            Some(wanted) => self.lessons.slot(wanted),
            None => self.last_in_lab(),
        }
    }

    /// Fails as [`Self::slot_of`] does, and then leaves the same document open.
    pub fn open(&mut self, link: &Link, arrival: Arrival) -> Result<(), &'static Heading> {
        self.save();
        let slot = self.slot_of(link)?;
        let is_marked = arrival.mark.is_some_and(|mark| self.bring_marked(slot, mark));
        let is_left_open = link.view == View::Lab && linked::wanted(link).is_none();
        let resumes = is_left_open || arrival.is_from_page;
        if is_marked {
            // The link may be older than the document.
        } else if linked::has_text(link) || !resumes {
            self.bring_linked(slot, link, arrival);
        } else {
            match self.documents.iter().rposition(|one| one.slot == slot) {
                Some(last) => self.bring(last),
                None => self.bring_draft(slot),
            }
        }
        let ir = link.fields.get(Field::Ir).map(crate::content::clean);
        if ir.is_some_and(|ir| ir == self.document().content.ir) {
            self.choose(link.fields.get(Field::Lines).and_then(|lines| lines.parse().ok()));
        }
        self.remember(slot);
        Ok(())
    }

    /// Opens the open lesson's draft in this form. If neither text has edits of the user's own, the
    /// switch or the solution that the one has is put into the other.
    pub fn open_form(&mut self, form: Form, now_ms: u64) {
        let Slot::Lesson(handout, old_form) = self.document().slot else { return };
        let variant = handout.variant_of(old_form, &self.document().content.ir);
        self.open_draft(Slot::Lesson(handout, form));
        if let (Some(variant), Some(_)) =
            (variant, handout.variant_of(form, &self.document().content.ir))
        {
            self.edit(Change::Rewritten(handout.text(form, variant)), now_ms);
        }
    }

    pub fn open_draft(&mut self, slot: Slot) {
        self.save();
        self.bring_draft(slot);
        self.remember(slot);
    }

    /// One of [`Self::kept`].
    pub fn open_kept(&mut self, id: Id) {
        self.save();
        self.bring_marked(self.document().slot, Mark { id, held: Held::Beside });
    }

    /// The open text becomes the draft, and the old draft is kept beside it. False if storage has no
    /// room for that.
    pub fn adopt(&mut self) -> bool {
        self.save();
        let Document { id, slot, home: Home::Beside(_), .. } = *self.document() else {
            return true;
        };
        self.bring_draft(slot);
        let (old, kept_as) = (self.documents.len() - 1, self.new_id());
        let content = self.document().content.clone();
        let is_worth_keeping = content != slot.original();
        self.bring_where(|one| one.id == id);
        let new = self.document().content.clone();
        let is_stored = self.store.draft(slot).is_ok()
            && (!is_worth_keeping
                || self.store.set_beside(slot, kept_as, Origin::Replaced, &content))
            && self.store.set_draft(slot, Some(&new));
        if !is_stored {
            self.store.remove_beside(kept_as);
            return false;
        }
        // Bringing the new draft back to the end moved the old one up.
        let old = &mut self.documents[old - 1];
        (old.id, old.home, old.is_dirty) = (kept_as, Home::Beside(Origin::Replaced), false);
        old.seen = is_worth_keeping.then_some(content);
        self.store.remove_beside(id);
        let document = self.open_document();
        (document.home, document.seen, document.is_dirty) = (Home::Draft, Some(new), false);
        true
    }

    /// Throws the open text away, unless it is the draft, and opens the draft.
    pub fn discard(&mut self) {
        if let Document { id, slot, home: Home::Beside(_), .. } = *self.document() {
            // What another tab has made of it since is not the user's to discard unseen.
            if self.stored(self.documents.len() - 1) == Ok(self.document().seen.clone()) {
                self.store.remove_beside(id);
            }
            self.documents.pop();
            self.bring_draft(slot);
        }
    }

    /// The texts beside the open slot's draft that have edits, and the open one.
    pub fn kept(&self) -> Vec<Kept> {
        let open = self.document();
        let kept = |id, origin, content: &Content| Kept { id, origin, title: content.title() };
        let stored = self.store.all_beside(open.slot);
        let mut all: Vec<_> =
            stored.iter().map(|(id, one)| kept(*id, one.origin, &one.content)).collect();
        for one in self.documents.iter().filter(|one| one.slot == open.slot) {
            if let Home::Beside(origin) = one.home
                && (one.is_dirty || one.id == open.id)
                && all.iter().all(|listed| listed.id != one.id)
            {
                all.push(kept(one.id, origin, &one.content));
            }
        }
        all
    }

    /// Whether the user has work in the open slot's draft.
    pub fn has_draft(&self) -> bool {
        !self.lacks_draft(self.document().slot)
    }

    /// Whether a module in this form is better opened as the user's own kernel: it can be no edit
    /// of the open lesson, and it would replace no work there.
    pub fn is_for_own_kernel(&self, form: Form) -> bool {
        matches!(self.document().slot, Slot::Lesson(_, shown) if shown != form)
            && self.lacks_draft(Slot::OwnKernel)
    }

    pub fn progress(&self) -> Progress {
        self.store.progress().unwrap_or_default()
    }

    pub fn solve(&mut self, lesson: &str) {
        self.store.change_progress(|Progress { solved, .. }| {
            if solved.iter().all(|one| one != lesson) {
                solved.push(lesson.into());
            }
        });
    }

    fn new_id(&mut self) -> Id {
        Id(self.ids.u64(..))
    }

    fn remember(&mut self, slot: Slot) {
        if let Some(id) = slot.stored_id() {
            self.store.change_progress(|progress| progress.last = Some(id));
        }
    }

    fn last_in_lab(&self) -> Result<Slot, &'static Heading> {
        let here = self.documents.iter().map(|one| one.slot).rfind(|slot| slot.view() == View::Lab);
        let stored = self.progress().last.unwrap_or_default();
        let (id, form) = read_stored_id(&stored);
        let wanted = Wanted::named(id, form).unwrap_or(Wanted::Lesson(&CONTENTS[0], Form::Ir));
        here.map_or_else(|| self.lessons.slot(wanted), Ok)
    }

    fn lacks_draft(&self, slot: Slot) -> bool {
        let mut drafts =
            self.documents.iter().filter(|one| one.slot == slot && one.home == Home::Draft);
        self.store.draft(slot) == Ok(None)
            && drafts.all(|draft| !draft.can_undo() && draft.content == slot.original())
    }

    /// What storage holds for a document now.
    fn stored(&self, at: usize) -> Result<Option<Content>, Unreadable> {
        let Document { id, slot, home, .. } = self.documents[at];
        match home {
            Home::Draft => self.store.draft(slot),
            Home::Beside(_) => Ok(self.store.beside(slot, id)?.map(|beside| beside.content)),
        }
    }

    fn write(&mut self, at: usize) -> bool {
        let (stored, fresh_id) = (self.stored(at), self.new_id());
        let Document { slot, home, ref seen, ref content, .. } = self.documents[at];
        let is_overtaken = match &stored {
            Ok(None) => false,
            Ok(Some(other)) => stored != Ok(seen.clone()) && other != content,
            Err(Unreadable) => true,
        };
        let is_first_work = home != Home::Draft && seen.is_none() && self.lacks_draft(slot);
        let (id, home) = match self.documents[at].id {
            _ if is_overtaken => (fresh_id, Home::Beside(Origin::Conflict)),
            id if is_first_work && stored == Ok(None) => (id, Home::Draft),
            id => (id, home),
        };
        let written =
            Some(content).filter(|&content| home != Home::Draft || *content != slot.original());
        let is_written = match home {
            Home::Draft => self.store.set_draft(slot, written),
            Home::Beside(origin) => self.store.set_beside(slot, id, origin, content),
        };
        if is_written {
            let written = written.cloned();
            // The untouched original makes way for the first work.
            for other in
                self.documents.iter_mut().filter(|one| (one.slot, one.home) == (slot, home))
            {
                if home == Home::Draft {
                    other.home = Home::Beside(Origin::Replaced);
                }
            }
            let document = &mut self.documents[at];
            (document.id, document.home, document.seen) = (id, home, written);
        }
        is_written
    }

    /// Opens one of this tab's documents, as another tab may have left it since.
    fn bring(&mut self, at: usize) {
        let stored = self.stored(at);
        let mut document = self.documents.remove(at);
        match stored {
            _ if document.is_dirty => {}
            Ok(Some(newer)) if document.seen.as_ref() != Some(&newer) => {
                document = Document::new(document.id, document.slot, document.home, newer.clone());
                document.seen = Some(newer);
            }
            Ok(None) => document.seen = None,
            _ => {}
        }
        self.documents.push(document);
    }

    fn bring_where(&mut self, is_wanted: impl Fn(&Document) -> bool) -> bool {
        self.documents.iter().rposition(is_wanted).map(|at| self.bring(at)).is_some()
    }

    fn add(&mut self, document: Document, seen: Option<Content>) {
        self.documents.push(Document { seen, ..document });
    }

    fn bring_draft(&mut self, slot: Slot) {
        if !self.bring_where(|one| one.slot == slot && one.home == Home::Draft) {
            let (id, stored) = (self.new_id(), self.store.draft(slot).ok().flatten());
            let content = stored.clone().unwrap_or_else(|| slot.original());
            self.add(Document::new(id, slot, Home::Draft, content), stored);
        }
    }

    fn bring_marked(&mut self, slot: Slot, Mark { id, held }: Mark) -> bool {
        if self.bring_where(|one| one.slot == slot && one.id == id) {
            return true;
        }
        match (held, self.store.beside(slot, id)) {
            (Held::InAddress, _) => return false,
            (_, Ok(Some(kept))) => {
                let document =
                    Document::new(id, slot, Home::Beside(kept.origin), kept.content.clone());
                self.add(document, Some(kept.content));
            }
            (Held::AsDraft, _) if !self.lacks_draft(slot) => self.bring_draft(slot),
            _ => return false,
        }
        true
    }

    /// The link's text is the user's own document if one has just that text, and else a new one.
    fn bring_linked(&mut self, slot: Slot, link: &Link, arrival: Arrival) {
        self.bring_draft(slot);
        let draft = &self.document().content;
        let usual = if slot == Slot::Workbench { draft.clone() } else { slot.original() };
        let content = linked::content(link, usual);
        if content == *draft {
            return;
        }
        let same =
            self.store.all_beside(slot).into_iter().find(|(_, kept)| kept.content == content);
        let is_kept =
            same.is_some_and(|(id, _)| self.bring_marked(slot, Mark { id, held: Held::Beside }));
        if is_kept && self.document().content == content {
            return;
        }
        let is_at_hand = self.bring_where(|one| one.slot == slot && one.content == content);
        if !is_at_hand || self.document().content != content {
            let origin = if arrival.is_from_page { Origin::View } else { Origin::Link };
            let id = self.new_id();
            self.add(Document::new(id, slot, Home::Beside(origin), content), None);
            // An edit that storage refused before the tab was loaded again is still not stored.
            self.open_document().is_dirty =
                arrival.mark.is_some_and(|mark| mark.held == Held::InAddress);
        }
    }
}
