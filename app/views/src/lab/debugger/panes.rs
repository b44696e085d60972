//! The two texts in which a run is shown: the editor's, and one beside it.
//!
//! Beside CUDA C++ is its PTX. Beside PTX or IR is a source file that the user has opened.

use super::session::Session;
use crate::{
    desk,
    editor::{Editor, Editors, Options},
};
use leptos::prelude::*;
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_kit::{
    dom::aria,
    views,
    widgets::{button, copy_button, label, live},
};
use ptx_explorer_launch::Place;
use ptx_explorer_present::{
    debugger::{
        origins::{Origins, Spot, Text},
        position::{Grain, Position},
    },
    workbench::panes::function_line,
};
use ptx_explorer_protocol::{
    compile::SOURCE_NAME,
    link::{Field, Link},
};
use ptx_explorer_sim::debug::Focus;
use ptx_explorer_source::base_name;
use std::sync::Arc;

const CPP_ENDINGS: [&str; 7] = [".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp"];

type Shown = (Text, Arc<str>);

#[derive(Clone, Copy)]
pub struct Panes {
    pub session: Session,
    /// Whether the user wants the PTX beside CUDA C++.
    pub wants_ptx: Memo<bool>,
    pub beside: Editor,
    /// What `beside` holds.
    shown: RwSignal<Option<Shown>>,
}

/// Stepping by instruction shows the instructions, unless the link says otherwise.
fn wants_ptx(link: &Link) -> bool {
    match link.fields.get(Field::PtxPane) {
        Some(value) => value == "1",
        None => Grain::of(link) == Some(Grain::Instruction),
    }
}

fn language(text: &Text) -> (Language, &str) {
    match text {
        Text::Module => (Language::Ptx, "Compiled PTX"),
        Text::Source(file) if CPP_ENDINGS.iter().any(|ending| file.ends_with(ending)) => {
            (Language::Cuda, base_name(file))
        }
        Text::Source(file) => (Language::Plain, base_name(file)),
    }
}

impl Panes {
    pub fn new(session: Session, editors: Editors) -> Self {
        let options =
            Options { label: "Source", language: Language::Cuda, placeholder: None, wraps: false };
        let panes = Self {
            session,
            wants_ptx: session.desk.page.watch(wants_ptx),
            beside: editors.create(&options),
            shown: RwSignal::new(None),
        };
        Effect::new(move || panes.show(panes.to_show()));
        desk::accept_drops(session.desk, panes.beside);
        panes
    }

    fn to_show(self) -> Option<Shown> {
        if self.session.desk.is_cuda.get() {
            let origins = self.session.origins.get();
            let ptx = origins.compiled.as_ref().map_or("", |ptx| &ptx.text);
            return self.wants_ptx.get().then(|| (Text::Module, ptx.into()));
        }
        let (sources, old) = (self.session.sources.get(), self.shown.get_untracked());
        let all = sources.into_iter().map(|(file, text)| (Text::Source(file), text));
        let all = all.filter(|_| self.session.origins.read().compiled.is_none());
        all.min_by_key(|(text, _)| old.as_ref().is_none_or(|(old, _)| old != text))
    }

    fn show(self, new: Option<Shown>) {
        let old = self.shown.get_untracked();
        if old == new {
            return;
        }
        match &new {
            Some((text, content))
                if old.as_ref().is_some_and(|(old, had)| old == text && !had.is_empty()) =>
            {
                self.beside.change(content, false)
            }
            Some((text, content)) => {
                let (language, title) = language(text);
                self.beside.set_language(language, title);
                self.beside.open(content);
                if *text == Text::Module {
                    self.beside.scroll_to(function_line(language, content));
                }
            }
            None => {}
        }
        self.shown.set(new);
    }

    /// Shows the innermost of a spot's files that has been opened.
    pub fn turn_to(self, spot: &Spot) {
        let sources = self.session.sources.get_untracked();
        let found = spot.frames.iter().find_map(|it| sources.iter().find(|one| one.0 == it.file));
        if let (Some((file, text)), None) = (found, &self.session.origins.read_untracked().compiled)
        {
            self.show(Some((Text::Source(file.clone()), text.clone())));
        }
    }

    /// What the page's own editor has.
    pub fn edited(self) -> Text {
        if self.session.desk.is_cuda.get() {
            Text::Source(SOURCE_NAME.into())
        } else {
            Text::Module
        }
    }

    /// Each editor that is in sight, with what it shows. A source comes first.
    pub fn all(self) -> Vec<(Editor, Text)> {
        let own = (self.session.desk.editor, self.edited());
        let beside = self.shown.get().map(|(text, _)| (self.beside, text));
        let mut all: Vec<_> = [own].into_iter().chain(beside).collect();
        all.sort_by_key(|(_, text)| *text == Text::Module);
        all
    }

    /// Puts the cursor there in the source, or else in the module.
    pub fn go_to(self, spot: &Spot) {
        let (origins, page) = (self.session.origins.get_untracked(), self.session.desk.page);
        self.turn_to(spot);
        if origins.position(&untrack(|| self.edited()), spot).is_none() {
            page.type_in(|link| link.fields.switch(Field::PtxPane, true));
            self.show(untrack(|| self.to_show()));
        }
        let mut has_cursor = false;
        for (editor, text) in untrack(|| self.all()) {
            match origins.position(&text, spot) {
                Some((line, _)) if has_cursor => editor.reveal(line),
                Some((line, column)) => editor.go_to(line, column),
                None => continue,
            }
            has_cursor = true;
        }
    }

    /// Goes to a place's step and thread too.
    pub fn visit(self, &Place { step, block, thread, .. }: &Place, spot: &Spot) {
        self.session.go(|_, _| Position { focus: Focus { block, thread }, step: Some(step) });
        self.go_to(spot);
    }

    /// A button to a line of the module, for a column of lines.
    pub fn line_button(self, origins: &Origins, spot: Spot) -> AnyView {
        let number = origins.number(&spot);
        button(&number).link().named(format!("Line {number}")).on(move || self.go_to(&spot))
    }

    fn tools(self) -> Option<Vec<AnyView>> {
        let ((text, content), Session { desk, module, .. }) = (self.shown.get()?, self.session);
        let title = view! { <h2>{language(&text).1.to_owned()}</h2> };
        Some(match text {
            Text::Module => {
                let by = module.compiler.current.get().map(|one| format!("by {}", one.compiler));
                let ptx = move || module.text.get().map(|ptx| ptx.to_string());
                let close = move || {
                    desk.page
                        .type_in(|link| drop(link.fields.set(Field::PtxPane, Some("0".into()))))
                };
                views![
                    title,
                    label(&by.unwrap_or_default()),
                    copy_button("the PTX", ptx),
                    button("Close").quiet().named("Close the PTX").on(close)
                ]
            }
            Text::Source(file) => {
                let origins = self.session.origins.get();
                let last =
                    origins.files.iter().find(|one| one.name == file).map(|one| one.last_line);
                let note = match last.filter(|&last| last as usize > content.lines().count()) {
                    Some(last) => {
                        format!("The module names line {last}, so it comes from another text.")
                    }
                    None => "read only".into(),
                };
                views![
                    title,
                    label(&note),
                    button("Close")
                        .quiet()
                        .named("Close the source")
                        .on(move || desk.sources.close())
                ]
            }
        })
    }

    /// The panel of the text beside the editor's.
    pub fn view(self) -> AnyView {
        let is_stale =
            move || aria(self.session.desk.is_cuda.get() && !self.session.is_current.get());
        view! {
            <section id="beside" class="panel" aria-label="Beside the editor" aria-busy=is_stale hidden=move || self.shown.read().is_none()>
                <div class="bar">{live(move || self.tools())}</div>
                {self.beside.view()}
            </section>
        }
        .into_any()
    }
}
