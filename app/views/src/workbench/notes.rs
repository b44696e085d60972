//! The chosen lines, and the notes that are pinned to lines: in the editor, and as a list.

use crate::{
    desk::Desk,
    editor::{Happening, Light},
};
use leptos::prelude::*;
use ptx_explorer_kit::{
    views,
    widgets::{button, group, label, live, panel},
};
use ptx_explorer_present::counted;
use ptx_explorer_work::{Change, Chosen, Note};

/// No editor shows more at once.
const MOST_CHOSEN: usize = 10_000;

pub fn add_button(desk: Desk) -> AnyView {
    button("Add note").quiet().help("Pins a note to the line of the cursor.").on(move || {
        desk.edit(Change::NoteAdded(desk.editor.cursor_line()));
        desk.editor.focus_note(desk.content.read_untracked().notes.len() - 1);
    })
}

fn show_in_editor(desk: Desk) {
    let editor = desk.editor;
    Effect::new(move || {
        let (notes, chosen) = desk.document(|open| (open.content.notes.clone(), open.chosen));
        editor.notes(&notes);
        let lines = chosen.into_iter().flat_map(|Chosen { first, last }| first..=last);
        editor.light(Light::Chosen, &lines.take(MOST_CHOSEN).collect::<Vec<_>>());
    });
    // A reader is taken to what the link's author wanted seen.
    Effect::new(move || {
        desk.opened.track();
        let first = |notes: &[Note]| notes.iter().map(|note| note.line).min();
        let line = untrack(|| {
            desk.document(|open| {
                first(&open.content.notes).or(open.chosen.map(|lines| lines.first))
            })
        });
        line.into_iter().for_each(|line| editor.reveal(line + 1));
    });
    editor.listen(move |happening| {
        if let Happening::Chosen(line, extends) = *happening {
            desk.arrange(|work| {
                work.choose(Chosen::after_click(work.document().chosen, line, extends))
            });
        }
    });
}

pub fn notes(desk: Desk) -> AnyView {
    show_in_editor(desk);
    let item = move |Note { line, text }| {
        group(
            "noted",
            views![
                button(format!("line {line}")).link().on(move || desk.editor.go_to(line, 1)),
                text
            ],
        )
    };
    live(move || {
        let mut notes = desk.content.read().notes.clone();
        notes.sort_by_key(|note| note.line);
        let count = label(&counted(notes.len() as u64, "note"));
        (!notes.is_empty())
            .then(|| panel("notes", "Notes", vec![count], notes.into_iter().map(item).collect()))
    })
    .into_any()
}
