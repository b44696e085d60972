//! Lines and columns of a text.

use crate::{Span, split_mark};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding};

/// Lines and columns count from 1. A column counts characters, and a byte-order mark is none.
pub struct Lines<'a> {
    source: &'a str,
    /// Where the text starts, after any mark.
    start: usize,
    index: LineIndex,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        let (mark, text) = split_mark(source);
        Self { source, start: mark.len(), index: LineIndex::new(text) }
    }

    fn line_col(&self, at: usize) -> LineCol {
        let at = self.source.floor_char_boundary(at).saturating_sub(self.start);
        self.index.line_col(TextSize::new(at as u32))
    }

    pub fn line(&self, at: usize) -> u32 {
        self.line_col(at).line + 1
    }

    /// The line and the column of an offset.
    pub fn position(&self, at: usize) -> (u32, u32) {
        let in_bytes = self.line_col(at);
        let wide = self.index.to_wide(WideEncoding::Utf32, in_bytes);
        (in_bytes.line + 1, wide.map_or(in_bytes.col, |wide| wide.col) + 1)
    }

    /// Of the start of `part`, which is a slice of the text.
    pub fn position_of(&self, part: &str) -> (u32, u32) {
        self.position(Span::of(self.source, part).start)
    }

    /// Without its ending. Empty for a line that the text lacks.
    pub fn text(&self, line: u32) -> &'a str {
        let range = line.checked_sub(1).and_then(|line| self.index.line(line));
        let text = range.map_or("", |range| &self.source[self.start..][range]);
        text.lines().next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::Lines;

    #[test]
    fn a_position_counts_the_characters_before_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let draw = |_| rng.choice(["a", "é", "🦀", "\t", "\n", "\r\n"]).unwrap();
            let text: String = (0..20).map(draw).collect();
            let saved = format!("\u{feff}{text}");
            let (plain, marked) = (Lines::new(&text), Lines::new(&saved));
            for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
                let before: Vec<_> = text[..at].split('\n').collect();
                let column = before[before.len() - 1].chars().count() + 1;
                let wanted = (before.len() as u32, column as u32);
                assert_eq!((plain.position(at), marked.position(at + 3)), (wanted, wanted));
            }
            for (line, wanted) in (1..).zip(text.lines().chain(["", ""])) {
                assert_eq!((plain.text(line), marked.text(line)), (wanted, wanted));
            }
        }
    }
}
