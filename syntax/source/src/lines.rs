//! Lines and columns of a text.

/// Finds the line and the column of an offset.
pub struct Lines<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        let later = source.match_indices('\n').map(|(at, _)| at + 1);
        let first = source.len() - source.trim_start_matches('\u{feff}').len();
        Self { source, starts: std::iter::once(first).chain(later).collect() }
    }

    /// From 1.
    pub fn line(&self, at: usize) -> u32 {
        self.starts.partition_point(|&start| start <= at).max(1) as u32
    }

    /// Both from 1. A column counts characters.
    pub fn position(&self, at: usize) -> (u32, u32) {
        let line = self.line(at);
        let before = self.source.get(self.starts[line as usize - 1]..at).unwrap_or_default();
        (line, before.chars().count() as u32 + 1)
    }

    /// Without its ending.
    pub fn text(&self, line: u32) -> &'a str {
        let start = (line as usize).checked_sub(1).and_then(|at| self.starts.get(at));
        start.and_then(|&start| self.source[start..].lines().next()).unwrap_or_default()
    }
}
