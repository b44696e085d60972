//! Splits IR text into tokens. Any text can be split: what IR does not allow is a token too.

use ptx_explorer_source::without_mark;

/// What a [`Token`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// A keyword or a type such as `i32`.
    Word,
    /// `entry:`, `12:`, `"a b":`, or a field of a metadata node.
    Label,
    /// `%name`
    Local,
    /// `@name`
    Global,
    /// `!name` or `!12`
    Metadata,
    /// `#0` or `#dbg_value`
    Hash,
    /// `$name`
    Comdat,
    /// `-12` or `u0xFF`
    Integer,
    /// `1.5`, `0xH3C00`, `f0x3F800000` or `+inf`
    Float,
    /// With its quotes.
    String,
    /// One mark, or `...`.
    Punctuation,
    /// `; …` or `/* … */`
    Comment,
    /// A character that IR has no use for, or a string or comment that is never closed.
    Invalid,
}

/// A piece of IR text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// A slice of the source.
    pub text: &'a str,
    /// Whether it is the first of its line.
    pub starts_line: bool,
}

/// The tokens of `source`, without white space or a byte-order mark.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    Lexer::new(source)
}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    rest: &'a str,
    starts_line: bool,
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_')
}

/// Where the run of bytes that starts at `from` ends.
fn run(bytes: &[u8], from: usize, member: impl Fn(u8) -> bool) -> usize {
    from + bytes.get(from..).unwrap_or_default().iter().take_while(|&&byte| member(byte)).count()
}

fn end_of_line(text: &str) -> usize {
    text.find(['\n', '\r']).unwrap_or(text.len())
}

/// For a string whose opening quote is at `quote`.
fn quoted(text: &str, quote: usize, kind: TokenKind) -> (TokenKind, usize) {
    match text[quote + 1..].find('"') {
        Some(length) => (kind, quote + length + 2),
        None => (TokenKind::Invalid, end_of_line(text)),
    }
}

fn exponent(bytes: &[u8], at: usize, letter: u8) -> usize {
    let digits = at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-')));
    let end = run(bytes, digits, |byte| byte.is_ascii_digit());
    let has_letter = bytes.get(at).is_some_and(|byte| byte.eq_ignore_ascii_case(&letter));
    if has_letter && end > digits { end } else { at }
}

fn number(text: &str) -> Option<(TokenKind, usize)> {
    let bytes = text.as_bytes();
    let start = usize::from(matches!(bytes[0], b'+' | b'-'));
    let hex = |from| run(bytes, from, |byte| byte.is_ascii_hexdigit());
    let decimal = |from| run(bytes, from, |byte| byte.is_ascii_digit());
    Some(match &bytes[start..] {
        [b'0', b'x', b'H' | b'R' | b'K' | b'L' | b'M', ..] | [b'f', b'0', b'x', ..] => {
            (TokenKind::Float, hex(start + 3))
        }
        [b'u' | b's', b'0', b'x', ..] => (TokenKind::Integer, hex(start + 3)),
        [b'0', b'x', ..] => match hex(start + 2) {
            end if bytes.get(end) == Some(&b'.') => {
                (TokenKind::Float, exponent(bytes, hex(end + 1), b'p'))
            }
            end if end == start + 2 || start == 1 => return None,
            end => (TokenKind::Float, end),
        },
        [b'0'..=b'9', ..] => match decimal(start) {
            end if bytes.get(end) == Some(&b'.') => {
                (TokenKind::Float, exponent(bytes, decimal(end + 1), b'e'))
            }
            _ if bytes[0] == b'+' => return None,
            end => (TokenKind::Integer, end),
        },
        [b'i', b'n', b'f', ..] if start == 1 => (TokenKind::Float, 4),
        [b'q', b'n', b'a', b'n', ..] if start == 1 => (TokenKind::Float, 5),
        [b'n', b'a', b'n', b'(', ..] | [b's', b'n', b'a', b'n', b'(', ..] if start == 1 => {
            let close = run(bytes, 5, |byte| byte.is_ascii_alphanumeric() || byte == b'(');
            (bytes.get(close) == Some(&b')')).then_some((TokenKind::Float, close + 1))?
        }
        _ => return None,
    })
}

fn first_token(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let named = |kind| match (bytes.get(1), run(bytes, 1, is_name_byte)) {
        (Some(b'"'), _) => quoted(text, 1, kind),
        (_, 1) => (TokenKind::Invalid, 1),
        (Some(b'0'..=b'9'), _) => (kind, run(bytes, 1, |byte| byte.is_ascii_digit())),
        (_, end) => (kind, end),
    };
    match bytes[0] {
        b'%' => named(TokenKind::Local),
        b'@' => named(TokenKind::Global),
        b'#' => named(TokenKind::Hash),
        b',' | b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'*' | b'|'
        | b':' | b'^' => (TokenKind::Punctuation, 1),
        b'!' => match run(bytes, 1, |byte| is_name_byte(byte) || byte == b'\\') {
            1 => (TokenKind::Punctuation, 1),
            end => (TokenKind::Metadata, end),
        },
        b';' => (TokenKind::Comment, end_of_line(text)),
        b'/' if text.starts_with("/*") => match text[2..].find("*/") {
            Some(length) => (TokenKind::Comment, length + 4),
            None => (TokenKind::Invalid, text.len()),
        },
        b'"' => match quoted(text, 0, TokenKind::String) {
            (TokenKind::String, end) if bytes.get(end) == Some(&b':') => {
                (TokenKind::Label, end + 1)
            }
            other => other,
        },
        first => {
            // Bounded, so that a long run of `1-1-1-…` is not walked again for each number in it.
            let window = &bytes[..bytes.len().min(crate::limits::MAX_LABEL_BYTES)];
            let end = run(window, 0, is_name_byte);
            if end > 0 && bytes.get(end) == Some(&b':') {
                (TokenKind::Label, end + 1)
            } else if let Some(number) = number(text) {
                number
            } else if first.is_ascii_alphabetic() || first == b'_' {
                (TokenKind::Word, run(bytes, 0, |b| b.is_ascii_alphanumeric() || b == b'_'))
            } else if first == b'$' {
                named(TokenKind::Comdat)
            } else if text.starts_with("...") {
                (TokenKind::Punctuation, 3)
            } else {
                (TokenKind::Invalid, text.chars().next().map_or(1, char::len_utf8))
            }
        }
    }
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { rest: without_mark(source), starts_line: true }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut blanks = 0;
        loop {
            match self.rest.as_bytes().get(blanks)? {
                b'\n' | b'\r' => self.starts_line = true,
                b' ' | b'\t' | 0 => {}
                _ => break,
            }
            blanks += 1;
        }
        let (kind, length) = first_token(&self.rest[blanks..]);
        let (text, rest) = self.rest[blanks..].split_at(length);
        let token = Token { kind, text, starts_line: self.starts_line };
        self.rest = rest;
        self.starts_line &= kind == TokenKind::Comment;
        Some(token)
    }
}
