//! One text that the user can edit, with its history.

use crate::{
    Chosen, Content, Id, Note, Slot,
    content::clean,
    edits::{by_lines, follow},
    history::History,
};
use ptx_explorer_source::{Edit, apply_edits};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Draft,
    Beside(Origin),
}

/// How a text came to be beside the draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Link,
    /// Another view made it, or handed it over.
    View,
    /// Another tab had changed the text that this one was editing.
    Conflict,
    /// It was the draft, until the user made another text that.
    Replaced,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Typed(Vec<Edit>),
    /// Or cut, or dropped: one step of its own.
    Pasted(Vec<Edit>),
    /// The same module, mended. Notes stay on the lines that stay.
    Rewritten(String),
    /// From files. What is `None` stays.
    Opened {
        ir: Option<String>,
        launch: Option<String>,
    },
    Launch(Option<String>),
    TypedLaunch(String),
    /// Back to the slot's original.
    Reset,
    /// On this line.
    NoteAdded(u32),
    /// These two count the notes from 0.
    NoteTyped(usize, String),
    NoteRemoved(usize),
}

pub struct Document {
    pub(crate) id: Id,
    pub slot: Slot,
    pub home: Home,
    pub content: Content,
    /// To choose lines is no edit.
    pub chosen: Option<Chosen>,
    /// What storage held for it when this tab last read or wrote that.
    pub(crate) seen: Option<Content>,
    /// It has edits that storage does not.
    pub(crate) is_dirty: bool,
    pub(crate) history: History,
}

impl Document {
    pub(crate) fn new(id: Id, slot: Slot, home: Home, content: Content) -> Self {
        let history = History::default();
        Self { id, slot, home, content, chosen: None, seen: None, is_dirty: false, history }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// Whether storage holds it. A text from a link is stored once it is edited.
    pub fn is_stored(&self) -> bool {
        self.seen.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Notes and the chosen lines follow their lines, and go with them.
    fn apply(&mut self, edits: &[Edit]) {
        let Content { ir, notes, .. } = &mut self.content;
        let follow = |line| follow(ir, edits, line);
        notes.retain_mut(|note| follow(note.line).map(|line| note.line = line).is_some());
        self.chosen = self.chosen.and_then(|Chosen { first, last }| {
            let (first, last) = (follow(first), follow(last));
            Some(Chosen { first: first.or(last)?, last: last.or(first)? })
        });
        *ir = apply_edits(ir, edits);
    }

    fn replace_text(&mut self, ir: String) {
        (self.content.ir, self.content.notes, self.chosen) = (ir, Vec::new(), None);
    }

    pub(crate) fn edit(&mut self, change: Change, now_ms: u64) {
        let (old, chosen) = (self.content.clone(), self.chosen);
        let is_typed =
            matches!(change, Change::Typed(_) | Change::TypedLaunch(_) | Change::NoteTyped(..));
        let notes = &mut self.content.notes;
        match change {
            Change::Typed(edits) | Change::Pasted(edits) => self.apply(&edits),
            Change::Rewritten(ir) => self.apply(&by_lines(&old.ir, &clean(&ir))),
            Change::Opened { ir, launch } => {
                if let Some(ir) = ir {
                    self.replace_text(clean(&ir));
                }
                if let Some(launch) = launch {
                    self.content.launch = Some(clean(&launch));
                }
            }
            Change::Launch(launch) => self.content.launch = launch,
            Change::TypedLaunch(launch) => self.content.launch = Some(launch),
            Change::Reset => (self.content, self.chosen) = (self.slot.original(), None),
            Change::NoteAdded(line) => notes.push(Note { line, text: String::new() }),
            Change::NoteTyped(at, text) if at < notes.len() => {
                notes[at].text = text.replace(['\r', '\n'], " ");
            }
            Change::NoteRemoved(at) if at < notes.len() => drop(notes.remove(at)),
            Change::NoteTyped(..) | Change::NoteRemoved(_) => {}
        }
        if old != self.content {
            self.history.record(old, chosen, &self.content, is_typed.then_some(now_ms));
            self.is_dirty = true;
        }
    }

    pub(crate) fn travel(&mut self, back: bool) {
        self.is_dirty |= self.history.travel(back, &mut self.content, &mut self.chosen);
    }
}
