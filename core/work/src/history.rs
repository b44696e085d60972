//! Undo and redo for one document.

use crate::{Chosen, Content, Note, edits::difference, limits::UNDO_STEPS};
use ptx_explorer_source::Edit;

/// Keys that come closer together than this are undone together.
const BURST_MS: u64 = 600;

/// What makes one state of a document of another.
struct Step {
    ir: Edit,
    /// For each, `None` if it stays.
    launch: Option<Option<String>>,
    notes: Option<Vec<Note>>,
    chosen: Option<Chosen>,
}

#[derive(Default)]
pub struct History {
    /// Each group is taken back at once, its last step first.
    undo: Vec<Vec<Step>>,
    redo: Vec<Vec<Step>>,
    /// When the last step was typed, if it was.
    typed_at: Option<u64>,
}

impl Step {
    /// Gives the step that takes it back.
    fn take(self, content: &mut Content, chosen: &mut Option<Chosen>) -> Self {
        let Edit { start, end, text } = self.ir;
        let ir = Edit { start, end: start + text.len(), text: content.ir[start..end].into() };
        content.ir.replace_range(start..end, &text);
        Self {
            ir,
            launch: self.launch.map(|launch| std::mem::replace(&mut content.launch, launch)),
            notes: self.notes.map(|notes| std::mem::replace(&mut content.notes, notes)),
            chosen: std::mem::replace(chosen, self.chosen),
        }
    }
}

impl History {
    /// `chosen` is as it was with `old`.
    pub fn record(
        &mut self,
        old: Content,
        chosen: Option<Chosen>,
        new: &Content,
        typed_at: Option<u64>,
    ) {
        let step = Step {
            ir: difference(&new.ir, &old.ir),
            launch: (old.launch != new.launch).then_some(old.launch),
            notes: (old.notes != new.notes).then_some(old.notes),
            chosen,
        };
        let pause = typed_at.zip(self.typed_at).map(|(now, last)| now.abs_diff(last));
        match self.undo.last_mut().filter(|_| pause.is_some_and(|pause| pause < BURST_MS)) {
            Some(group) => group.push(step),
            None => self.undo.push(vec![step]),
        }
        if self.undo.len() > UNDO_STEPS {
            self.undo.remove(0);
        }
        self.redo.clear();
        self.typed_at = typed_at;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// False if there is no step that way.
    pub fn travel(
        &mut self,
        back: bool,
        content: &mut Content,
        chosen: &mut Option<Chosen>,
    ) -> bool {
        let Self { undo, redo, typed_at } = self;
        let (from, to) = if back { (undo, redo) } else { (redo, undo) };
        let Some(group) = from.pop() else { return false };
        to.push(group.into_iter().rev().map(|step| step.take(content, chosen)).collect());
        *typed_at = None;
        true
    }
}
