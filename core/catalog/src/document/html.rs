//! A document as HTML. All text goes through [`element`], [`text`] or [`term`], which escape it.

use super::{Block, Document, Language, Span, Tone};
use crate::highlight::{self, HighlightedLine};
use html_escape::{encode_double_quoted_attribute, encode_text};

/// A longer table starts closed, so that the rows after it are in sight.
const MOST_ROWS_OPEN: usize = 3;
const LONGEST_UNBROKEN: usize = 20;

fn element(tag: &str, attribute: Option<(&str, &str)>, html: &str) -> String {
    let attribute = attribute
        .map(|(name, value)| format!(" {name}=\"{}\"", encode_double_quoted_attribute(value)));
    format!("<{tag}{}>{html}</{tag}>", attribute.unwrap_or_default())
}

fn text(tag: &str, class: Option<&str>, text: &str) -> String {
    element(tag, class.map(|class| ("class", class)), &encode_text(text))
}

/// A long name may wrap before a dot.
fn term(code: &str) -> String {
    let html = encode_text(code);
    let html =
        if code.len() > LONGEST_UNBROKEN { html.replace('.', "<wbr>.").into() } else { html };
    element("span", Some(("class", "term")), &html)
}

fn spans(spans: &[Span]) -> String {
    let link = |fragment: &str, html: &str| {
        element("a", Some(("href", &format!("#{}", fragment.trim_start_matches('#')))), html)
    };
    let span = |span: &Span| match span {
        Span::Plain(plain) => encode_text(plain).into_owned(),
        Span::Code(code) => term(code),
        Span::Name { text: name, fragment } => link(fragment, &term(name)),
        Span::Link { text, fragment } => format!(" {}", link(fragment, &encode_text(text))),
        Span::Tag(tone, word) => {
            let class = match tone {
                Tone::Plain => "state",
                Tone::Good => "state good",
                Tone::Warn => "state warn",
                Tone::Bad => "state bad",
            };
            text("span", Some(class), word)
        }
    };
    spans.iter().map(span).collect()
}

fn code(language: Language, lines: &[String]) -> String {
    let highlighted = match language {
        Language::Ir => highlight::ir(&lines.join("\n"), &[]),
        Language::Ptx | Language::Diff | Language::Json | Language::Cuda => {
            highlight::explained(highlight::ptx(&lines.join("\n")))
        }
    };
    let line = |line: &HighlightedLine| {
        let spans = line.iter().map(|span| text("span", Some(span.class.name()), &span.text));
        element("div", None, &spans.collect::<String>())
    };
    element("div", Some(("class", "code")), &highlighted.iter().map(line).collect::<String>())
}

fn is_long(block: &Block) -> bool {
    matches!(block, Block::Table { rows, .. } if rows.len() > MOST_ROWS_OPEN)
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(title) => text("h2", None, title),
        Block::Paragraph(words) => element("p", None, &spans(words)),
        Block::Code(language, lines) => code(*language, lines),
        Block::Table { head, rows, is_outline } => {
            let titles: String = head.iter().map(|title| text("th", None, title)).collect();
            // A narrow page stacks the cells, each under its column's title.
            let row = |row: &Vec<Vec<Block>>| {
                let cells = row.iter().zip(head);
                let cells = cells
                    .map(|(cell, title)| element("td", Some(("data-title", title)), &blocks(cell)));
                element("tr", None, &cells.collect::<String>())
            };
            let head = element("thead", None, &element("tr", None, &titles));
            element(
                "table",
                is_outline.then_some(("class", "outline")),
                &(head + &element("tbody", None, &rows.iter().map(row).collect::<String>())),
            )
        }
        Block::Details { summary, body, open, .. } => {
            let html = element("summary", None, &spans(summary)) + &blocks(body);
            element("details", (*open && !body.iter().any(is_long)).then_some(("open", "")), &html)
        }
    }
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).collect()
}

impl Document {
    pub fn html(&self) -> String {
        blocks(&self.0)
    }
}
