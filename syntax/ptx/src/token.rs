//! Splits PTX text into tokens that concatenate back to it.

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

pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = first_token(text)?;
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(Token { kind, text: token })
    })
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
        '"' => (TokenKind::Text, through("\"", 1)),
        '%' => (TokenKind::Register, 1 + word_length(rest)),
        '.' => (TokenKind::Directive, 1 + word_length(rest)),
        '-' if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            (TokenKind::Number, 1 + word_length(rest))
        }
        '0'..='9' => (TokenKind::Number, word_length(text)),
        'a'..='z' | 'A'..='Z' | '_' | '$' => (TokenKind::Word, word_length(text)),
        c => (TokenKind::Punctuation, c.len_utf8()),
    })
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
