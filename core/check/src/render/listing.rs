//! The diagnostics of one module, from `check` or from a run, in the one shape that is rendered.

use crate::{Fix, Report};
use ptx_explorer_source::{Diagnostic, SourcePlace};
use std::collections::HashMap;

pub struct Listing<'a> {
    /// The file that the user named.
    pub path: &'a str,
    /// The module.
    pub text: &'a str,
    /// The module is no file: it is the PTX that `path` was just compiled to.
    pub is_compiled: bool,
    pub entries: Vec<Entry>,
    /// What was found of each file that a frame names, by that name.
    pub sources: HashMap<String, Source>,
}

pub struct Source {
    /// Where it is, or where it was when it was compiled.
    pub path: String,
    /// `None` if it is not at hand.
    pub text: Option<String>,
}

pub struct Entry {
    pub diagnostic: Diagnostic,
    pub marks: Vec<Mark>,
    /// Which of the marks is the diagnostic's own place.
    pub own: usize,
    /// It is about the module's text, and not about what the kernel does.
    pub is_of_text: bool,
    pub function: Option<String>,
    /// Says how often it was found again.
    pub repeats: Option<String>,
    pub fix: Option<Fix>,
}

/// A place in the module.
pub struct Mark {
    pub line: u32,
    pub column: u32,
    /// The line and the column just past it.
    pub end: Option<(u32, u32)>,
    pub label: String,
    /// The author's, innermost first.
    pub frames: Vec<SourcePlace>,
}

impl<'a> Listing<'a> {
    pub fn new(path: &'a str, text: &'a str, entries: Vec<Entry>) -> Self {
        Self { path, text, is_compiled: false, entries, sources: HashMap::new() }
    }

    pub fn of_check(path: &'a str, text: &'a str, report: &Report) -> Self {
        Self::of_diagnostics(path, text, &report.diagnostics, &report.fixes)
    }

    pub fn of_diagnostics<'d>(
        path: &'a str,
        text: &'a str,
        diagnostics: impl IntoIterator<Item = &'d crate::Diagnostic>,
        fixes: &[Fix],
    ) -> Self {
        let entry = |diagnostic: &crate::Diagnostic| {
            let detail = &diagnostic.detail;
            let mark = diagnostic.line.zip(diagnostic.column).map(|(line, column)| Mark {
                line,
                column,
                end: detail.end_line.zip(detail.end_column),
                label: String::new(),
                frames: detail.source.iter().chain(&detail.callers).cloned().collect(),
            });
            Entry {
                diagnostic: diagnostic.clone().with_detail(Default::default()),
                marks: Vec::from_iter(mark),
                own: 0,
                is_of_text: true,
                function: detail.function.clone(),
                repeats: detail.repeats_in_words(),
                fix: detail.fix.and_then(|at| fixes.get(at)).cloned(),
            }
        };
        Self::new(path, text, diagnostics.into_iter().map(entry).collect())
    }

    pub fn frames(&self) -> impl Iterator<Item = &SourcePlace> {
        self.entries.iter().flat_map(|entry| &entry.marks).flat_map(|mark| &mark.frames)
    }

    /// With the path under which its file was found.
    pub fn located(&self, place: &SourcePlace) -> SourcePlace {
        let found = self.sources.get(&place.file).map_or(&place.file, |source| &source.path);
        SourcePlace { file: found.clone(), ..*place }
    }

    /// A line of the module, as a reader can find it.
    pub(super) fn pointer(&self, line: u32) -> String {
        match self.is_compiled {
            true => format!("line {line} of the PTX"),
            false => format!("{}:{line}", self.path),
        }
    }

    /// Where the source has it, or else the module.
    pub(super) fn place_in_words(&self, mark: &Mark) -> String {
        let in_source = mark.frames.first().map(|place| self.located(place).to_string());
        in_source.unwrap_or_else(|| self.pointer(mark.line))
    }

    /// The place in the source at which a mark is annotated. A fault of the module's own text stays
    /// there, unless the source is at hand.
    pub(super) fn annotated(&self, entry: &Entry, mark: &Mark) -> Option<SourcePlace> {
        let place = mark.frames.first()?;
        let is_at_hand = self.sources.get(&place.file).is_some_and(|source| source.text.is_some());
        (is_at_hand || self.is_compiled || !entry.is_of_text).then(|| self.located(place))
    }

    /// Such as "in `kernel`, from kernel.cu:7:3".
    pub(super) fn context(&self, entry: &Entry, names_source: bool) -> Option<String> {
        let function = entry.function.as_ref().map(|name| format!("in `{name}`"));
        let place = entry.mark().and_then(|mark| mark.frames.first()).filter(|_| names_source);
        let source = place.map(|place| format!("from {}", self.located(place)));
        let parts: Vec<_> = function.into_iter().chain(source).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// All that an annotation says, a line for each thing.
    pub(super) fn whole_message(&self, entry: &Entry) -> String {
        let mut lines = vec![entry.diagnostic.message.clone()];
        let moved = entry.mark().filter(|mark| self.annotated(entry, mark).is_some());
        lines.extend(self.context(entry, moved.is_none()));
        for mark in &entry.marks {
            if entry.marks.len() > 1 {
                lines.push(format!("{}: {}", self.place_in_words(mark), mark.label));
            }
            let callers = mark.frames.iter().skip(1);
            lines.extend(callers.map(|caller| format!("called from {}", self.located(caller))));
        }
        let in_module = moved.filter(|_| entry.is_of_text).map(|mark| self.pointer(mark.line));
        lines.extend(in_module.map(|pointer| format!("compiled to {pointer}")));
        lines.extend(entry.repeats.iter().chain(&entry.diagnostic.help).cloned());
        lines.join("\n")
    }
}

impl Entry {
    pub(super) fn mark(&self) -> Option<&Mark> {
        self.marks.get(self.own)
    }
}
