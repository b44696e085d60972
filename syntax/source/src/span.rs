//! A stretch of a text.

use std::ops::Range;

/// Byte offsets into a source.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last.
    pub end: usize,
}

impl Span {
    /// Where `part` lies in `source`. Every `&str` of a syntax tree is a slice of its
    /// source, so this gives the span of any node. A string from elsewhere has the empty span at 0.
    pub fn of(source: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        match start.checked_add(part.len()) {
            Some(end) if end <= source.len() => Self { start, end },
            _ => Self::default(),
        }
    }

    /// For slicing the source.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}
