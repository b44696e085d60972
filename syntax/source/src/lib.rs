//! Source text of any language: spans, lines, edits and diagnostics.

mod code;
mod diagnostic;
mod edit;
mod excerpt;
mod library;
mod lines;
mod map;
mod place;
mod span;
pub mod utf8;

pub use code::Code;
pub use diagnostic::{Diagnostic, Severity};
pub use edit::{Edit, apply_edits, line_break, newline};
pub use excerpt::{SHOWN_COLUMNS, excerpt, printable, quotation};
pub use lines::Lines;
pub use map::{FileId, Frame, Location, LocationId, SourceFile, SourceMap, SourceMapBuilder};
pub use place::{SourcePlace, base_name};
pub use span::Span;
pub use utf8::{BYTE_ORDER_MARK, split_mark, without_mark};
