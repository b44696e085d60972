//! Completes a piece of a review into a module, and finds the way back to the piece.

mod marks;
mod missing;

use super::{
    SafeFix,
    finding::{Finding, Repair},
    foreign,
};
use llvm_ir_parser::Span;
use ptx_explorer_source::{Code, Edit, Lines, apply_edits, without_mark};
use std::{collections::HashMap, rc::Rc};

pub const COMPLETE: &str = "Complete the fragment into a module";

pub struct Fragment {
    module: String,
    /// It has more than whole functions, so its blocks are not all there.
    pub has_loose_code: bool,
    /// Each layer is for the text that the one before made.
    layers: Vec<Vec<Edit>>,
}

/// A module, or a fragment after it was completed into one.
pub struct Completed {
    pub module: String,
    /// For each of a completed module's lines, the fragment's.
    lines: Option<Vec<Option<u32>>>,
}

impl Completed {
    pub fn new(source: &str) -> Self {
        let source = without_mark(source);
        let Some(fragment) = Fragment::of(source) else {
            return Self { module: source.into(), lines: None };
        };
        let original = Lines::new(source);
        let line = |line: &str| {
            let start = Span::of(&fragment.module, line.trim_start()).start;
            let (span, is_own) = fragment.original(Span { start, end: start });
            is_own.then(|| original.line(span.start))
        };
        Self { lines: Some(fragment.module.lines().map(line).collect()), module: fragment.module }
    }

    /// The line that the user wrote, for one of the module. Both count from 1.
    pub fn line(&self, line: u32) -> Option<u32> {
        self.lines
            .as_ref()
            .map_or(Some(line), |lines| *lines.get((line as usize).checked_sub(1)?)?)
    }
}

/// Where an offset was before `edits`, and whether they left its place alone.
fn back(edits: &[Edit], at: usize, is_end: bool) -> (usize, bool) {
    let (mut old, mut new) = (0, 0);
    for edit in edits {
        let start = new + edit.start.saturating_sub(old);
        if at < start || is_end && at == start {
            break;
        }
        (old, new) = (edit.end.max(old), start + edit.text.len());
        if at < new {
            return (if is_end { edit.end } else { edit.start }, false);
        }
    }
    (old + at - new, true)
}

impl Fragment {
    pub fn of(source: &str) -> Option<Self> {
        let starts_with = |word| source.lines().any(|line| line.trim_start().starts_with(word));
        let is_whole = starts_with("define") && (starts_with("declare") || starts_with("target"));
        let unmarking = marks::unmarking(source);
        if is_whole && unmarking.is_empty() || foreign::is_foreign(source) {
            return None;
        }
        let is_marked = !unmarking.is_empty();
        if is_marked && llvm_ir_parser::parse(source).1.is_empty() {
            return None;
        }
        let has_loose_code = is_marked || !starts_with("define");
        let mut fragment = Self { module: source.to_owned(), has_loose_code, layers: Vec::new() };
        fragment.add(unmarking);
        if has_loose_code {
            fragment.add(marks::wrapping(&fragment.module));
            fragment.add(missing::locals(&fragment.module));
        }
        fragment.add(missing::globals(&fragment.module));
        (!fragment.layers.is_empty()).then_some(fragment)
    }

    fn add(&mut self, mut edits: Vec<Edit>) {
        if !edits.is_empty() {
            edits.sort_by_key(|edit| (edit.start, edit.end));
            self.module = apply_edits(&self.module, &edits);
            self.layers.push(edits);
        }
    }

    pub fn module(&self) -> &str {
        &self.module
    }

    /// Also says whether the span starts in the user's own text.
    fn original(&self, span: Span) -> (Span, bool) {
        self.layers.iter().rev().fold((span, true), |(span, is_own), edits| {
            let (start, starts_own) = back(edits, span.start, false);
            let (end, _) = back(edits, span.end, true);
            (Span { start, end: end.max(start) }, is_own && starts_own)
        })
    }

    /// A repair keeps only its edits of the user's own text.
    fn repair(&self, repair: &Repair) -> Option<Rc<Repair>> {
        let own = |edit: &Edit| {
            let (span, is_own) = self.original(Span { start: edit.start, end: edit.end });
            is_own.then(|| Edit::replace(span, edit.text.replace(missing::NUMBERED, "%")))
        };
        let edits: Vec<_> = repair.edits.iter().filter_map(own).collect();
        let repair = Repair::new(repair.kind, &repair.title, edits);
        (!repair.edits.is_empty()).then(|| Rc::new(repair))
    }

    pub fn map_back(self, source: &str, findings: &mut Vec<Finding>) {
        let mut repairs = HashMap::new();
        // What a fragment calls is defined in the rest of its module.
        findings.retain(|finding| finding.code != Code::Unlinked);
        for finding in findings.iter_mut() {
            finding.span = finding.span.map(|span| self.original(span).0);
            finding.function.take_if(|name| name.starts_with(marks::FUNCTION));
            finding.repair = finding.repair.take().and_then(|repair| {
                let key = Rc::as_ptr(&repair);
                repairs.entry(key).or_insert_with(|| (self.repair(&repair), repair)).0.clone()
            });
        }
        let whole = Edit::replace(Span { start: 0, end: source.len() }, self.module);
        let message = "this is a fragment: what it uses and does not define is taken as given";
        let repair = Repair::safe(SafeFix::Fragment, COMPLETE, vec![whole]);
        findings.push(Finding::note(Code::Fragment, message).repair(repair));
    }
}
