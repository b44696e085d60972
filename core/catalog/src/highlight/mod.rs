//! IR and PTX as lines of spans, each with its class, the operand that it belongs to and what it
//! means. The spans of a line concatenate back to it, whatever the text.

mod ir;
mod ptx;
#[cfg(test)]
mod tests;

pub use ir::ir;
pub use ptx::{expected, expected_there, ptx};

use ptx_explorer_written as written;

/// Each part of one word of `ir` or `ptx` that something is written about, with that.
pub fn explain(language: &str, word: &str) -> Vec<(String, String)> {
    let whole = |text: Option<String>| Vec::from_iter(text.map(|text| (word.to_owned(), text)));
    match (language, word.strip_prefix(ptx_explorer_measured::PREFIX)) {
        ("ir", Some(name)) => whole(Some(written::describe(name)).filter(|text| !text.is_empty())),
        ("ir", None) if word.starts_with("_Z") || word.starts_with("_R") => {
            whole(Some(format!("`{}`", crate::names::demangled(word))))
        }
        ("ir", None) if !word.contains('.') => {
            whole(written::explain_attribute(word).map(str::to_owned))
        }
        ("ir" | "ptx", _) if word.starts_with('%') => {
            whole(written::explain_special_register(word).map(str::to_owned))
        }
        ("ir" | "ptx", _) if written::is_explained(word.trim_matches('"')) => {
            let parts = written::explain_opcode(word.trim_matches('"')).into_iter();
            parts.filter_map(|(part, text)| Some((part, text?.to_owned()))).collect()
        }
        _ => Vec::new(),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Plain,
    /// A comma or an opening parenthesis, after which a line may wrap.
    Separator,
    Comment,
    Keyword,
    Type,
    Attribute,
    Symbol,
    Register,
    Constant,
    Opcode,
    Modifier,
}

impl Class {
    /// Its class in the page's style sheet.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Separator => "separator",
            Self::Comment => "comment",
            Self::Keyword => "keyword",
            Self::Type => "type",
            Self::Attribute => "attribute",
            Self::Symbol => "symbol",
            Self::Register => "register",
            Self::Constant => "constant",
            Self::Opcode => "opcode",
            Self::Modifier => "modifier",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub class: Class,
    /// The position of the call's operand that this is, or is a part of.
    pub operand: Option<usize>,
    /// Written, not measured.
    pub help: Option<&'static str>,
}

pub type HighlightedLine = Vec<Span>;

impl Span {
    fn new(text: &str, class: Class) -> Self {
        Self { text: text.to_owned(), class, operand: None, help: None }
    }
}

/// Joins white space to the span before it, and plain text to plain text: half as many elements
/// for the page to lay out. What has an explanation stays as it is.
fn compact(spans: HighlightedLine) -> HighlightedLine {
    let mut line: HighlightedLine = Vec::with_capacity(spans.len());
    for span in spans {
        let joins = |last: &Span| {
            let is_alike = last.class == Class::Plain || span.text.trim().is_empty();
            span.class == Class::Plain
                && is_alike
                && last.help.is_none()
                && last.operand == span.operand
        };
        match line.last_mut() {
            Some(last) if joins(last) => last.text += &span.text,
            _ => line.push(span),
        }
    }
    line
}
