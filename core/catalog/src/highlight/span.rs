//! A highlighted piece of a line.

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
    pub(super) fn new(text: &str, class: Class) -> Self {
        Self { text: text.to_owned(), class, operand: None, help: None }
    }
}

/// Joins white space to the span before it, and plain text to plain text: half as many elements
/// for the page to lay out.
pub(super) fn compact(spans: HighlightedLine) -> HighlightedLine {
    let mut line: HighlightedLine = Vec::with_capacity(spans.len());
    for span in spans {
        let joins = |last: &Span| {
            let is_alike = last.class == Class::Plain || span.text.trim().is_empty();
            span.class == Class::Plain && is_alike && last.operand == span.operand
        };
        match line.last_mut() {
            Some(last) if joins(last) => last.text += &span.text,
            _ => line.push(span),
        }
    }
    line
}
