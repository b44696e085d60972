//! Recursive descent over the tokens. This file is the cursor; each other one reads a kind of node.

mod attributes;
mod entities;
mod functions;
mod instructions;
mod metadata;
mod types;
mod values;

use crate::{
    ErrorKind, ParseError, Span, Token, TokenKind, Type,
    lexer::Lexer,
    limits::{MAX_ERRORS, MAX_NESTING, MAX_SOURCE_BYTES},
    tree::{Module, Spelt},
};

/// Boxed, since nearly every result is a success.
type Result<T> = std::result::Result<T, Box<ParseError>>;

/// Reads a module of any LLVM from 15 to 23, with every error of syntax in it.
///
/// Reading goes on at the next instruction or top-level entity after an error, and the tree holds
/// the rest. [`Module::verify`] finds the faults that are not of syntax. A source of over 64 MiB,
/// nesting over 100 deep and more than 100 errors are refused with [`ErrorKind::Limit`].
pub fn parse(source: &str) -> (Module<'_>, Vec<ParseError>) {
    let mut module = Module { source, ..Module::default() };
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("a module is at most {} MiB", MAX_SOURCE_BYTES >> 20);
        return (module, vec![ParseError::new(ErrorKind::Limit, Span::default(), message)]);
    }
    let mut reader = Reader::new(source);
    reader.entities(&mut module);
    module.pointees = reader.pointees;
    (module, reader.errors)
}

impl std::str::FromStr for Type {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let ty = reader.ty().map_err(|error| *error)?.ty;
        if reader.is_at_end() { Ok(ty) } else { Err(*reader.expected("the end of the type")) }
    }
}

struct Reader<'a> {
    source: &'a str,
    lexer: Lexer<'a>,
    /// At the end of the text it is empty.
    token: Token<'a>,
    /// Where the token before it ends.
    taken: usize,
    depth: usize,
    errors: Vec<ParseError>,
    pointees: Vec<Spelt<'a>>,
}

impl<'a> Reader<'a> {
    fn new(source: &'a str) -> Self {
        let token = Token { kind: TokenKind::Invalid, text: &source[..0], starts_line: true };
        let lexer = Lexer::new(source);
        let (errors, pointees) = Default::default();
        let mut reader = Self { source, lexer, token, taken: 0, depth: 0, errors, pointees };
        reader.bump();
        reader
    }

    fn end_token(&self) -> Token<'a> {
        let text = &self.source[self.source.len()..];
        Token { kind: TokenKind::Invalid, text, starts_line: true }
    }

    fn is_at_end(&self) -> bool {
        self.token.text.is_empty()
    }

    /// Takes the token.
    fn bump(&mut self) -> &'a str {
        let text = self.token.text;
        self.taken = self.here() + text.len();
        let next = self.lexer.find(|token| token.kind != TokenKind::Comment);
        self.token = next.unwrap_or_else(|| self.end_token());
        text
    }

    /// The token after this one.
    fn peek(&self) -> Token<'a> {
        let next = self.lexer.clone().find(|token| token.kind != TokenKind::Comment);
        next.unwrap_or_else(|| self.end_token())
    }

    fn here(&self) -> usize {
        self.token.text.as_ptr().addr() - self.source.as_ptr().addr()
    }

    /// All that was taken from `start` on.
    fn since(&self, start: usize) -> &'a str {
        &self.source[start..self.taken.max(start)]
    }

    fn at(&self, text: &str) -> bool {
        self.token.text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.bump();
        }
        found
    }

    fn eat_kind(&mut self, kind: TokenKind) -> Option<&'a str> {
        (self.token.kind == kind).then(|| self.bump())
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Result<&'a str> {
        self.eat_kind(kind).ok_or_else(|| self.expected(what))
    }

    fn number<T: std::str::FromStr>(&mut self, what: &str) -> Result<T> {
        let number = self.token.text.parse().ok().filter(|_| self.token.kind == TokenKind::Integer);
        let number = number.ok_or_else(|| self.expected(what))?;
        self.bump();
        Ok(number)
    }

    /// The contents of a string.
    fn string(&mut self, what: &str) -> Result<&'a str> {
        self.expect_kind(TokenKind::String, what).map(|text| &text[1..text.len() - 1])
    }

    fn error(&self, kind: ErrorKind, part: &str, message: String) -> Box<ParseError> {
        Box::new(ParseError::new(kind, Span::of(self.source, part), message))
    }

    /// What is missing at the end of a line is reported there, and not on the next.
    #[cold]
    fn expected(&self, what: &str) -> Box<ParseError> {
        if self.token.starts_line && self.taken > 0 {
            let ended = if self.is_at_end() { "text" } else { "line" };
            let message = format!("expected {what}, but the {ended} ends");
            return self.error(ErrorKind::Syntax, &self.source[self.taken..self.taken], message);
        }
        self.unexpected(what)
    }

    #[cold]
    fn unexpected(&self, what: &str) -> Box<ParseError> {
        let Token { kind, text, .. } = self.token;
        let message = match (kind, text.chars().next()) {
            (_, None) => format!("expected {what}, but the text ends"),
            (TokenKind::Invalid, _) if text.contains('"') => "this string is never closed".into(),
            (TokenKind::Invalid, _) if text.starts_with("/*") => {
                "this comment is never closed".into()
            }
            (TokenKind::Invalid, Some(first)) if !first.is_ascii_graphic() => {
                format!("U+{:04X} is allowed only in strings and comments", u32::from(first))
            }
            _ => format!("expected {what}, found `{}`", &text[..text.floor_char_boundary(60)]),
        };
        self.error(ErrorKind::Syntax, text, message)
    }

    /// Past the limit, the rest of the text is dropped.
    fn report(&mut self, error: ParseError) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        } else if self.errors.len() == MAX_ERRORS {
            let message = format!("reading stops here, after {MAX_ERRORS} errors");
            self.errors.push(ParseError { kind: ErrorKind::Limit, message, ..error });
            (self.lexer, self.token) = (Lexer::new(""), self.end_token());
        }
    }

    /// Skips to the start of a line at which `resumes` holds, past `start` at least.
    fn recover(&mut self, start: usize, resumes: impl Fn(&Self) -> bool) {
        while !(self.is_at_end() || self.here() > start && self.token.starts_line && resumes(self))
        {
            self.bump();
        }
    }

    fn too_deep(&self) -> Box<ParseError> {
        let message = format!("types, constants and metadata nest at most {MAX_NESTING} deep");
        self.error(ErrorKind::Limit, self.token.text, message)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Items with commas between them, through `close`.
    fn list(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            } else if !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
    }

    /// Takes `...`, which must end its list.
    fn ellipsis(&mut self) -> Result<bool> {
        match self.eat("...") {
            true if !self.at(")") => Err(self.expected("`)` after `...`")),
            found => Ok(found),
        }
    }

    /// Takes a bracket and all through its partner, and gives what is between them.
    fn bracketed(&mut self) -> Result<&'a str> {
        let open = self.bump();
        let close = [("(", ")"), ("[", "]")].into_iter().find(|pair| pair.0 == open);
        let (close, start, mut depth) = (close.map_or("}", |pair| pair.1), self.here(), 1);
        loop {
            let has_run_off = self.token.starts_line && (self.starts_entity() || self.at("}"));
            if self.token.kind == TokenKind::Invalid || has_run_off && !self.at(close) {
                return Err(self.expected(&format!("`{close}`")));
            }
            depth += i32::from(self.at(open)) - i32::from(self.at(close));
            let inside = self.since(start);
            self.bump();
            if depth == 0 {
                return Ok(inside);
            }
        }
    }
}
