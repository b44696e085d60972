//! Lights where the threads are, and what the line under the pointer becomes or comes from.

use super::panes::Panes;
use crate::editor::{Happening, Light};
use leptos::prelude::*;
use ptx_explorer_kit::dom;
use ptx_explorer_present::debugger::{origins::Text, position::Lit};

/// The text that the pointer is in, and the line there.
type Pointed = RwSignal<Option<(Text, u32)>>;

fn pointed(panes: Panes) -> Pointed {
    let pointed = Pointed::new(None);
    for (editor, is_beside) in [(panes.session.desk.editor, false), (panes.beside, true)] {
        editor.listen(move |happening| {
            let Happening::Pointed(line) = *happening else { return };
            let (edited, all) = untrack(|| (panes.edited(), panes.all()));
            let mut texts = all.into_iter().map(|(_, text)| text);
            let now = texts.find(|text| (*text != edited) == is_beside).zip(line);
            pointed.maybe_update(|old| std::mem::replace(old, now.clone()) != now);
        });
    }
    pointed
}

/// The lines of a text that belong to the line that is pointed at in the other.
fn linked(panes: Panes, pointed: Pointed, to: &Text) -> Vec<u32> {
    let from = pointed.get().filter(|(from, _)| from != to && panes.session.is_current.get());
    let Some((from, line)) = from else { return Vec::new() };
    let origins = panes.session.origins.get();
    origins.lines_in(to, &origins.lines_behind(&from, line))
}

fn light(panes: Panes, pointed: Pointed, lit: &Lit) {
    let origins = panes.session.origins.get();
    for (editor, text) in panes.all() {
        let mut own = origins.lines_in(&text, lit.own_in(&text));
        let mut others = origins.lines_in(&text, &lit.others);
        if text != Text::Module {
            // The calls that led to the thread's line.
            others.extend(own.split_off(own.len().min(1)));
        }
        others.extend(linked(panes, pointed, &text));
        others.retain(|line| !own.contains(line));
        others.sort_unstable();
        others.dedup();
        editor.light(Light::Chosen, &own);
        editor.light(Light::Lit, &others);
    }
}

fn reveal(panes: Panes, lit: &Lit) {
    let origins = panes.session.origins.get();
    for (editor, text) in panes.all() {
        let lines = [&lit.others[..], lit.own_in(&text)].concat();
        if let Some(&line) = origins.lines_in(&text, &lines).first() {
            // Its pane may have been hidden until now.
            dom::after_update(move || editor.reveal(line));
        }
    }
}

pub fn light_lines(panes: Panes) {
    let (session, pointed) = (panes.session, pointed(panes));
    let lit = Memo::new(move |_| {
        let Some(moment) = session.moment.get() else { return Lit::default() };
        moment.position.lit(&moment.trace, moment.snapshot(), &moment.origins)
    });
    Effect::new(move || {
        session.desk.opened.track();
        // After an edit, the editor has moved the lights with their lines.
        if session.is_current.get() {
            light(panes, pointed, &lit.get());
        }
    });
    Effect::new(move || {
        let Lit { others, in_source, .. } = lit.get();
        if let Some(&line) = others.first().or(in_source.first()) {
            panes.turn_to(&session.origins.get().spot(line));
        }
    });
    Effect::new(move || reveal(panes, &lit.get()));
    Effect::new(move || {
        pointed.track();
        for (editor, text) in untrack(|| panes.all()) {
            if let Some(&line) = untrack(|| linked(panes, pointed, &text)).first() {
                editor.reveal(line);
            }
        }
    });
}
