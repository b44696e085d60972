//! What is wrong with a text.

use ptx_explorer_source::Span;
use std::fmt;

/// What kind of fault a [`ParseError`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text does not follow the grammar.
    Syntax,
    /// It is too large, or nested too deep.
    Limit,
    /// A name is used and never defined.
    Undefined,
    /// A name is defined twice, or a number is out of order.
    Redefined,
    /// A value or an operation has the wrong type.
    Type,
    /// Blocks, terminators or `phi`s are malformed, or a definition does not dominate its use.
    Flow,
}

/// A fault, in words for the person who wrote the text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// What kind it is.
    pub kind: ErrorKind,
    /// Where it is.
    pub span: Span,
    /// Its cause.
    pub message: String,
}

impl ParseError {
    pub(crate) fn new(kind: ErrorKind, span: Span, message: String) -> Self {
        Self { kind, span, message }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
