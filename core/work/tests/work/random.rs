//! Two tabs do anything, in any order. Nothing typed is lost, and no text crosses between documents.
//!
//! Each edit types a word that is typed nowhere else, so any text tells where it came from.

use crate::browser::{Browser, Tab, handout, link};
use fastrand::Rng;
use ptx_explorer_lab::Form;
use ptx_explorer_source::Edit;
use ptx_explorer_work::{Change, Content, Id, Slot};
use std::collections::{BTreeMap, BTreeSet};

fn slots() -> [Slot; 4] {
    let lesson = |form| Slot::Lesson(handout("threads"), form);
    [Slot::Workbench, Slot::OwnKernel, lesson(Form::Ir), lesson(Form::Ptx)]
}

fn words(content: &Content) -> BTreeSet<u32> {
    let text = format!("{content:?}");
    text.split('«').skip(1).map(|rest| rest.split('»').next().unwrap().parse().unwrap()).collect()
}

fn to_slot(slot: Slot) -> String {
    let form = if slot.form() == Form::Ptx { "&lab.ptx=1" } else { "" };
    slot.lab_id().map_or("view=workbench".into(), |id| format!("view=lab&lab.lesson={id}{form}"))
}

struct Model {
    browser: Browser,
    tabs: [Tab; 2],
    /// The words that were typed, and that no later edit took out.
    live: BTreeSet<u32>,
    /// For each word, the slot that it was typed in and the words that were there.
    typed: BTreeMap<u32, (Slot, BTreeSet<u32>)>,
    /// For each tab, every state of each document.
    states: [Vec<(Id, Content)>; 2],
}

impl Model {
    fn edit(&mut self, at: usize, rng: &mut Rng) {
        let tab = &mut self.tabs[at];
        let (before, document) = (words(tab.content()), tab.work.document());
        let (number, id) = (self.typed.len() as u32, document.id());
        self.typed.insert(number, (document.slot, before.clone()));
        let (word, Content { ir, launch, notes }) = (format!("«{number}»"), tab.content().clone());
        match rng.u8(..12) {
            0..3 => tab.edit(Change::Typed(vec![Edit::insert(0, word + "\n")])),
            3 => tab.edit(Change::Rewritten(ir + &word)),
            4 => tab.edit(Change::TypedLaunch(launch.unwrap_or_default() + &word)),
            5 if document.slot == Slot::Workbench => {
                tab.edit(Change::NoteAdded(1));
                self.states[at].push((id, tab.content().clone()));
                tab.edit(Change::NoteTyped(notes.len(), word));
            }
            5 => tab.edit(Change::Opened { ir: Some(word), launch: None }),
            6 => tab.edit(Change::Reset),
            turn => {
                if turn < 11 {
                    tab.work.undo()
                } else {
                    tab.work.redo()
                }
                let state = (id, tab.content().clone());
                assert!(
                    self.states[at].contains(&state),
                    "undo made a text that the document never had"
                );
            }
        }
        let after = words(tab.content());
        self.live.retain(|word| after.contains(word) || !before.contains(word));
        self.live.extend(after.difference(&before));
    }

    fn navigate(&mut self, at: usize, rng: &mut Rng) {
        let (slot, other) = (rng.choice(slots()).unwrap(), self.tabs[1 - at].address());
        let tab = &mut self.tabs[at];
        let text = if slot == Slot::Workbench { "w.ir" } else { "lab.ir" };
        match rng.u8(..11) {
            0 => tab.go(link(&to_slot(slot)), rng.bool()),
            1 => tab.go(link("view=lab"), rng.bool()),
            2 => {
                tab.go(link(&format!("{}&{text}=theirs{}", to_slot(slot), rng.u8(..2))), rng.bool())
            }
            3 => tab.go(other, false),
            4 | 5 => tab.step(rng.isize(-3..3)),
            // The browser asks before it unloads a page whose work it could not store.
            6 if !self.browser.is_full.get() => tab.reload(),
            7 => tab.switch(|work| work.open_draft(slot)),
            8 => tab.switch(|work| {
                rng.choice(work.kept()).into_iter().for_each(|kept| work.open_kept(kept.id))
            }),
            9 => tab.switch(|work| _ = work.adopt()),
            _ => tab.settle(),
        }
    }

    fn step(&mut self, rng: &mut Rng) {
        let at = rng.usize(..2);
        let texts = |browser: &Browser| -> BTreeSet<_> {
            browser
                .stored
                .borrow()
                .values()
                .flat_map(|text| words(&Content::new(text, None, None)))
                .collect()
        };
        let (stored, had_edits) = (texts(&self.browser), self.tabs[at].work.has_unsaved());
        let id = self.tabs[at].work.document().id();
        match rng.u8(..40) {
            0 => self.browser.is_full.set(true),
            1..4 => self.browser.is_full.set(false),
            4 => {
                let tab = &mut self.tabs[at];
                let discarded = words(tab.content());
                tab.switch(|work| work.discard());
                self.live.retain(|word| !discarded.contains(word));
            }
            5..22 => self.edit(at, rng),
            _ => {
                self.navigate(at, rng);
                assert!(
                    had_edits || stored.is_subset(&texts(&self.browser)),
                    "a move took a text out of storage"
                );
            }
        }
        let document = self.tabs[at].work.document();
        // A conflict or an adoption gives a document another id, and leaves it its history.
        if document.id() != id && document.can_undo() | document.can_redo() {
            let states = &self.states[at];
            let olds: Vec<_> = states
                .iter()
                .filter(|(_, text)| *text == document.content)
                .map(|one| one.0)
                .collect();
            let renamed = states.iter().filter(|(old, _)| {
                olds.contains(old) && states.iter().all(|one| one.0 != document.id())
            });
            let renamed: Vec<_> = renamed.map(|(_, text)| (document.id(), text.clone())).collect();
            self.states[at].extend(renamed);
        }
        self.states[at].push((document.id(), document.content.clone()));
        self.check_unmixed(document.slot, &document.content);
    }

    /// The last word of a text was typed in its slot, into a text that had all its other words.
    fn check_unmixed(&self, slot: Slot, content: &Content) {
        let mut words = words(content);
        if let Some(last) = words.pop_last() {
            let (typed_in, there) = &self.typed[&last];
            assert!(*typed_in == slot && words.is_subset(there), "{last} crossed into {words:?}");
        }
    }
}

#[test]
fn nothing_typed_is_lost_and_no_text_crosses() {
    let mut conflicts = 0;
    for seed in 0..300 {
        let (mut rng, browser) = (Rng::with_seed(seed), Browser::default());
        let tabs = [(); 2].map(|()| browser.tab(link("view=workbench")));
        let states =
            tabs.each_ref().map(|tab| vec![(tab.work.document().id(), tab.content().clone())]);
        let mut model =
            Model { browser, tabs, live: BTreeSet::new(), typed: BTreeMap::new(), states };
        (0..80).for_each(|_| model.step(&mut rng));

        model.browser.is_full.set(false);
        model.tabs.iter_mut().for_each(|tab| tab.work.save());
        let mut kept = BTreeSet::new();
        for slot in slots() {
            for content in model.browser.reachable(slot) {
                model.check_unmixed(slot, &content);
                kept.extend(words(&content));
            }
        }
        let lost: Vec<_> = model.live.difference(&kept).collect();
        assert!(lost.is_empty(), "with seed {seed}, these words are lost: {lost:?}");
        conflicts +=
            model.browser.stored.borrow().values().filter(|text| text.contains("conflict")).count();
    }
    assert!(conflicts > 100, "the tabs met only {conflicts} times");
}
