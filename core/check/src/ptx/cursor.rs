//! Reads PTX token by token, as strictly as ptxas does, and words what it did not expect.

use crate::{
    SafeFix,
    finding::{Finding, Repair},
    symbols::RESERVED,
};
use ptx_explorer_ptx::{Constant, Token, TokenKind, code_tokens};
use ptx_explorer_source::{Code, Edit, Span};

/// Of a token that a message quotes.
const QUOTED_CHARACTERS: usize = 60;

/// A fault after which the rest of the statement cannot be read.
pub type Read<T> = Result<T, Box<Finding>>;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub source: &'a str,
    next: Option<Token<'a>>,
    /// What is joined to the next token, as `.u64` is in `.param.u64`.
    joined: &'a str,
    /// The token that was taken last.
    pub last: &'a str,
}

pub fn is_identifier(text: &str) -> bool {
    !text.contains(['.', ':']) && !matches!(text, "$" | "%") && !RESERVED.contains(&text)
}

/// In backquotes, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let start = &line[..line.floor_char_boundary(QUOTED_CHARACTERS)];
    format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut cursor = Self { source, next: None, joined: "", last: &source[..0] };
        cursor.look();
        cursor
    }

    fn look(&mut self) {
        self.next = match self.joined {
            "" => code_tokens(&self.source[self.span(self.last).end..]).next(),
            text => Some(Token { kind: TokenKind::Directive, text }),
        };
        if let Some(Token { kind: TokenKind::Directive, text }) = &mut self.next {
            (*text, self.joined) =
                text.split_at(text[1..].find('.').map_or(text.len(), |at| at + 1));
        }
    }

    pub fn span(&self, part: &str) -> Span {
        Span::of(self.source, part)
    }

    pub fn token(&self) -> Option<Token<'a>> {
        self.next
    }

    /// Empty at the end of the text.
    pub fn peek(&self) -> &'a str {
        self.next.map_or("", |token| token.text)
    }

    /// The token after the next.
    pub fn peek_second(&self) -> &'a str {
        let mut ahead = *self;
        ahead.take();
        ahead.peek()
    }

    pub fn is_at(&self, kind: TokenKind) -> bool {
        self.next.is_some_and(|token| token.kind == kind)
    }

    pub fn is_at_name(&self) -> bool {
        self.next.is_some_and(|token| token.is_name())
    }

    /// Whether another word with a dot follows the next one with no space between them.
    pub fn has_joined(&self) -> bool {
        !self.joined.is_empty()
    }

    pub fn is_on_new_line(&self) -> bool {
        let end = self.next.map_or(self.source.len(), |token| self.span(token.text).start);
        self.source[self.span(self.last).end..end].contains('\n')
    }

    pub fn take(&mut self) -> &'a str {
        let Some(token) = self.next else { return "" };
        self.last = token.text;
        self.look();
        self.last
    }

    pub fn take_if(&mut self, text: &str) -> Option<&'a str> {
        (self.peek() == text).then(|| self.take())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.take_if(text).is_some()
    }

    /// From the start of `first` through the token that was taken last.
    pub fn since(&self, first: &str) -> &'a str {
        self.source.get(self.span(first).start..self.span(self.last).end).unwrap_or_default()
    }

    pub fn error(&self, code: Code, place: &str, message: impl Into<String>) -> Finding {
        Finding::error(code, message).at(self.span(place))
    }

    /// A guess that takes `part` out.
    pub fn removal(&self, part: &str) -> Repair {
        let edit = Edit::remove(self.source, self.span(part));
        Repair::guess(format!("Remove {}", quoted(part)), vec![edit])
    }

    /// At the end of a line, the fault is that of the line and not of the next.
    pub fn expected(&self, what: &str) -> Box<Finding> {
        let (place, message) = match self.peek() {
            "" => (self.last, format!("the text ends where {what} must follow")),
            _ if self.is_on_new_line() && !self.last.is_empty() => {
                (self.last, format!("{what} is missing after {}", quoted(self.last)))
            }
            next => (next, format!("{what} must stand here, not {}", quoted(next))),
        };
        self.error(Code::Syntax, place, message).into()
    }

    pub fn expect(&mut self, text: &str) -> Read<&'a str> {
        self.take_if(text).ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn missing_semicolon(&self) -> Finding {
        let edit = Edit::insert(self.span(self.last).end, ";");
        self.error(Code::Syntax, self.last, format!("`;` is missing after {}", quoted(self.last)))
            .repair(Repair::safe(SafeFix::Slip, "Add `;`", vec![edit]))
    }

    pub fn name(&mut self) -> Read<&'a str> {
        if !self.is_at_name() {
            return Err(self.expected("a name"));
        }
        let name = self.take();
        if is_identifier(name) {
            return Ok(name);
        }
        let message = format!("PTX does not allow the name {}", quoted(name));
        Err(self.error(Code::SymbolName, name, message).into())
    }

    /// One literal with no sign. A size or a count cannot be an expression.
    pub fn integer(&mut self) -> Read<u64> {
        let literal = Some(self.peek()).filter(|text| !text.starts_with('-'));
        let value = literal.and_then(Constant::parse).and_then(Constant::integer);
        let value = value.ok_or_else(|| self.expected("a whole number"))?;
        self.take();
        Ok(value)
    }

    pub fn string(&mut self) -> Read<&'a str> {
        if !self.is_at(TokenKind::Text) {
            return Err(self.expected("a string"));
        }
        Ok(self.take().trim_matches('"'))
    }

    /// One or more, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut all = vec![item(self)?];
        while self.eat(",") {
            all.push(item(self)?);
        }
        Ok(all)
    }
}
