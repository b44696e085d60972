//! One diagnostic of `check`. Fields may be added; none may change or go.

use ptx_explorer_catalog::target::Target;
use ptx_explorer_source::SourcePlace;
use serde::{Deserialize, Serialize};

/// One with no line is a fault of the target.
pub type Diagnostic = ptx_explorer_source::Diagnostic<Detail>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// Just past the last character.
    pub end_line: Option<u32>,
    pub end_column: Option<u32>,
    /// Demangled.
    pub function: Option<String>,
    pub source: Option<SourcePlace>,
    /// The author's calls that `source` was inlined through, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<SourcePlace>,
    /// An index into the report's `fixes`.
    pub fix: Option<usize>,
    /// A target on which it works.
    pub target: Option<Target>,
    /// How many more diagnostics say the same, and were folded into this one.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub repeats: usize,
    /// Where each of those is, in the order of the text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repeated_at: Vec<Repeat>,
}

/// What a repeat has of its own. The fields are as in a diagnostic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Repeat {
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub end_line: Option<u32>,
    pub end_column: Option<u32>,
    pub function: Option<String>,
    pub source: Option<SourcePlace>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<SourcePlace>,
    pub help: Option<String>,
    pub fix: Option<usize>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl From<Diagnostic> for Repeat {
    fn from(Diagnostic { line, column, help, detail, .. }: Diagnostic) -> Self {
        let Detail { end_line, end_column, function, source, callers, fix, .. } = detail;
        Self { line, column, end_line, end_column, function, source, callers, help, fix }
    }
}

impl Repeat {
    /// As a diagnostic that says what `first` does.
    pub(super) fn like(self, first: &Diagnostic) -> Diagnostic {
        let Self { line, column, end_line, end_column, function, source, callers, help, fix } =
            self;
        let detail =
            Detail { end_line, end_column, function, source, callers, fix, ..first.detail.clone() };
        Diagnostic { line, column, help, detail, ..first.clone() }
    }
}
