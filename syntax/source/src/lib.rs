//! Source text of any language: spans, lines, edits and diagnostics.

mod diagnostic;
mod edit;
mod lines;
mod span;
pub mod utf8;

pub use diagnostic::Severity;
pub use edit::{Edit, apply_edits, line_break, newline};
pub use lines::Lines;
pub use span::Span;
