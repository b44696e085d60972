//! A run's diagnostics, for the renderer that `check` has too.

use crate::result::{Place, RunDiagnostic, RunResult};
use ptx_explorer_check::render::{Entry, Listing, Mark};

fn mark(place: &Place) -> Mark {
    let Place { line, column, .. } = *place;
    Mark { line, column, end: None, label: place.caption(), frames: place.frames() }
}

fn entry(finding: &RunDiagnostic) -> Entry {
    let detail = &finding.detail;
    let mut marks: Vec<_> = detail.places.iter().map(mark).collect();
    if let Some((line, column)) = finding.line.zip(finding.column).filter(|_| marks.is_empty()) {
        let frames = Vec::from_iter(detail.source.clone());
        marks.push(Mark { line, column, end: None, label: String::new(), frames });
    }
    Entry {
        diagnostic: finding.clone().with_detail(Default::default()),
        marks,
        own: detail.own_place(finding.line).map_or(0, |(at, _)| at),
        is_of_text: false,
        function: None,
        repeats: detail.repeats_in_words(),
        fix: None,
    }
}

impl RunResult {
    /// `text` is the module that ran, and `path` the file that it came from.
    pub fn listing<'a>(&self, path: &'a str, text: &'a str) -> Listing<'a> {
        Listing::new(path, text, self.diagnostics.iter().map(entry).collect())
    }
}
