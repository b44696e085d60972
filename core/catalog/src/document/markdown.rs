//! A document as GitHub's Markdown.

use super::{Block, Document, Language, Span};

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' | '\r' => " ".to_owned(),
        _ if "\\`*_[]<>&#~".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Longer than any run of backticks in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn inline_code(text: &str) -> String {
    let (fence, pad) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", text.replace(['\n', '\r'], " "))
}

/// The page's address, if links are to be written.
#[derive(Clone, Copy)]
struct Writer<'a>(Option<&'a str>);

impl Writer<'_> {
    fn spans(self, spans: &[Span]) -> String {
        let span = |span: &Span| match (span, self.0) {
            (Span::Plain(text), _) => escaped(text),
            (Span::Code(text), _) | (Span::Name { text, .. }, _) => inline_code(text),
            (Span::Link { text, fragment }, Some(page)) => {
                format!(" [{}](<{page}{fragment}>)", escaped(text))
            }
            (Span::Link { .. }, None) => String::new(),
            (Span::Tag(_, word), _) => format!("**{}**", escaped(word)),
        };
        spans.iter().map(span).collect()
    }

    fn cell(self, cell: &[Block]) -> String {
        let lines = cell.iter().flat_map(|block| match block {
            Block::Code(_, lines) => lines.iter().map(|line| inline_code(line)).collect(),
            other => vec![self.block(other).replace('\n', " ")],
        });
        lines.collect::<Vec<_>>().join("<br>").replace('|', "\\|")
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Heading(title) => format!("### {}", escaped(title)),
            Block::Paragraph(text) => self.spans(text),
            Block::Code(language, lines) => {
                let text = lines.join("\n");
                let language = match language {
                    Language::Ir => "llvm",
                    Language::Ptx => "",
                    Language::Diff => "diff",
                    Language::Json => "json",
                    Language::Cuda => "cuda",
                };
                let fence = fence(&text, 3);
                format!("{fence}{language}\n{text}\n{fence}")
            }
            Block::Table { head, rows, .. } => {
                let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
                let head = [
                    head.iter().map(|title| escaped(title)).collect(),
                    vec!["---".into(); head.len()],
                ];
                let rows = rows.iter().map(|row| row.iter().map(|cell| self.cell(cell)).collect());
                head.into_iter().chain(rows).map(line).collect::<Vec<_>>().join("\n")
            }
            Block::Details { summary, body, open: true, .. } => {
                format!("#### {}\n\n{}", self.spans(summary), self.blocks(body))
            }
            Block::Details { summary, brief, .. } => {
                format!("- {}<br>{}", self.spans(summary), self.spans(brief))
            }
        }
    }

    fn blocks(self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect::<Vec<_>>().join("\n\n")
    }
}

impl Document {
    /// With `page`, the address of the page without a fragment, it has links.
    pub fn markdown(&self, page: Option<&str>) -> String {
        Writer(page).blocks(&self.0) + "\n"
    }
}
