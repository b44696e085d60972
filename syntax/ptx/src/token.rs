//! Splits PTX text into tokens that concatenate back to it.

use ptx_explorer_source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Space,
    Comment,
    /// An opcode with its modifiers, a symbol or a label.
    Word,
    /// A word that starts with a dot.
    Directive,
    /// A word that starts with `%`, with its `.x` if it has one.
    Register,
    /// With its minus sign, if it has one.
    Number,
    Text,
    Punctuation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

impl Token<'_> {
    /// Whether it is more than white space or a comment.
    pub fn is_code(&self) -> bool {
        !matches!(self.kind, TokenKind::Space | TokenKind::Comment)
    }

    /// Whether a declaration could give it as a name.
    pub fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Register)
    }
}

pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = first_token(text)?;
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(Token { kind, text: token })
    })
}

/// Without white space and comments.
pub fn code_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(Token::is_code)
}

/// The part of `source` from the first of some of its tokens through the last.
pub(crate) fn text_of<'a>(source: &'a str, tokens: &[Token<'_>]) -> &'a str {
    let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return "" };
    &source[Span::of(source, first.text).start..Span::of(source, last.text).end]
}

/// The pieces between the commas that stand outside all brackets. None is empty.
pub(crate) fn comma_separated<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0isize;
    let pieces = tokens.split(move |token| {
        match token.text {
            "[" | "{" | "(" => depth += 1,
            "]" | "}" | ")" => depth -= 1,
            _ => {}
        }
        depth == 0 && token.text == ","
    });
    pieces.filter(|piece| !piece.is_empty())
}

/// The same code with single spaces and no comments.
pub(crate) fn on_one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for token in tokens(text) {
        if token.is_code() {
            line.push_str(token.text);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}

fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    let through = |end: &str, from: usize| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    Some(match first {
        c if c.is_whitespace() => (TokenKind::Space, text.len() - text.trim_start().len()),
        '/' if rest.starts_with('/') => (TokenKind::Comment, text.find('\n').unwrap_or(text.len())),
        '/' if rest.starts_with('*') => (TokenKind::Comment, through("*/", 2)),
        // NVRTC's text ends with a NUL, which is often saved with it.
        '\u{feff}' | '\0' => (TokenKind::Space, first.len_utf8()),
        '#' if is_line_marker(rest) => (TokenKind::Comment, text.find('\n').unwrap_or(text.len())),
        '"' => (TokenKind::Text, through("\"", 1)),
        '%' => (TokenKind::Register, 1 + word_length(rest)),
        '-' | '.' if starts_with_digit(rest) && (first == '-' || is_fraction(rest)) => {
            (TokenKind::Number, 1 + number_length(rest))
        }
        '.' => (TokenKind::Directive, 1 + word_length(rest)),
        '0'..='9' => (TokenKind::Number, number_length(text)),
        'a'..='z' | 'A'..='Z' | '_' | '$' => (TokenKind::Word, word_length(text)),
        c => (TokenKind::Punctuation, c.len_utf8()),
    })
}

fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// What follows the dot of `.5` or `.5e3`, as against a modifier such as `.2d`.
fn is_fraction(rest: &str) -> bool {
    rest.bytes().take(word_length(rest)).all(|byte| matches!(byte, b'0'..=b'9' | b'e' | b'E'))
}

/// What follows the `#` of `#line 3 "a.ptx"` or `# 3 "a.ptx"`. ptxas reads no other line of a
/// preprocessor.
fn is_line_marker(rest: &str) -> bool {
    rest.starts_with("line") || rest.strip_prefix(' ').is_some_and(starts_with_digit)
}

/// The sign of a decimal exponent belongs to the number, as in `1e-3` but not in `0x1e-3`.
fn number_length(text: &str) -> usize {
    let length = word_length(text);
    match text.as_bytes().split_at(length) {
        ([digits @ .., b'e' | b'E'], [b'+' | b'-', ..])
            if !digits.iter().any(u8::is_ascii_alphabetic) =>
        {
            length + 1 + word_length(&text[length + 1..])
        }
        _ => length,
    }
}

/// A single colon ends a label, while two belong to a modifier such as `.shared::cta`.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        match bytes[at..] {
            [b':', b':', ..] => at += 2,
            [b, ..] if b.is_ascii_alphanumeric() || matches!(b, b'_' | b'$' | b'.') => at += 1,
            _ => return at,
        }
    }
}
