//! The module's text, which gives each part of its tree a line and a column.

use crate::{program::Site, stop::Stop};
use ptx_explorer_source::{Lines, Span};

pub struct Source<'a> {
    pub text: &'a str,
    lines: Lines<'a>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lines: Lines::new(text) }
    }

    /// Tells a part of the text from every other, even one that is spelt alike.
    pub fn offset(&self, part: &str) -> usize {
        Span::of(self.text, part).start
    }

    pub fn site(&self, part: &str) -> Site {
        self.lines.position_of(part).into()
    }

    /// Puts a refusal at a part of the text.
    pub fn at(&self, part: &str, mut stop: Stop) -> Stop {
        let (site, finding) = (self.site(part), &mut stop.0.finding);
        (finding.line, finding.column) = (Some(site.line), Some(site.column));
        stop
    }
}
