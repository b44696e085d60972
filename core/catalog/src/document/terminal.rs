//! A document as plain text. Cells hold lines of code, so a table's row becomes a small record.

use super::{Block, Cell, Document, Span};

const INDENT: &str = "  ";

fn spans(spans: &[Span]) -> String {
    let is_alone = spans.len() == 1;
    let span = |span: &Span| match span {
        Span::Code(text) if !is_alone => format!("`{text}`"),
        Span::Plain(text) | Span::Code(text) | Span::Name { text, .. } => text.clone(),
        Span::Tag(_, word) => format!("[{word}]"),
        Span::Link { .. } => String::new(),
    };
    spans.iter().map(span).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("{INDENT}{line}"))
}

/// The first cell, and under it each other one beside its column's title.
fn record(head: &[String], row: &[Cell]) -> Vec<String> {
    let width = head.iter().skip(1).map(|title| title.chars().count()).max().unwrap_or(0);
    let mut record = row.first().map(|cell| lines(cell)).unwrap_or_default();
    for (title, cell) in head.iter().zip(row).skip(1) {
        let titles = [title.as_str()].into_iter().chain(std::iter::repeat(""));
        let titled = titles.zip(lines(cell)).map(|(title, line)| format!("{title:width$}  {line}"));
        record.extend(indented(titled.collect()));
    }
    record
}

/// Each cell under the one before it, and further in.
fn nested(row: &[Cell]) -> Vec<String> {
    let Some((first, rest)) = row.split_first() else { return Vec::new() };
    lines(first).into_iter().chain(indented(nested(rest))).collect()
}

fn lines(blocks: &[Block]) -> Vec<String> {
    let block = |block: &Block| match block {
        Block::Heading(title) => {
            vec![String::new(), title.clone(), "=".repeat(title.chars().count())]
        }
        Block::Paragraph(text) => vec![spans(text)],
        Block::Code(_, code) => indented(code.clone()).collect(),
        Block::Table { rows, is_outline: true, .. } => {
            rows.iter().flat_map(|row| nested(row)).collect()
        }
        Block::Table { head, rows, .. } => rows.iter().flat_map(|row| record(head, row)).collect(),
        Block::Details { summary, brief, body, open } => {
            let inner = if *open { lines(body) } else { vec![spans(brief)] };
            [String::new(), spans(summary)].into_iter().chain(indented(inner)).collect()
        }
    };
    blocks.iter().flat_map(block).collect()
}

impl Document {
    /// A registry file may come from anyone, so no control character is passed on.
    pub fn terminal(&self) -> String {
        let line = |line: &String| line.trim_end().replace(char::is_control, " ") + "\n";
        lines(&self.0).iter().skip_while(|line| line.is_empty()).map(line).collect()
    }
}
