//! Cuts a text into statements, and tells of what kind each is.

use crate::{
    Declaration, Directive, Instruction, StateSpace,
    token::{Token, TokenKind, code_tokens, on_one_line, text_of, tokens},
};
use ptx_explorer_source::Span;
use std::fmt;

/// The directives that have no semicolon. They end with their line, or with their last argument.
const ONE_LINE: [&str; 5] = [".loc", ".file", ".version", ".target", ".address_size"];

/// Is displayed on one line, with single spaces and no comments.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement<'a> {
    /// With its `;` or `:`, if it has one.
    pub text: &'a str,
    pub kind: StatementKind<'a>,
}

/// A scope is the statements between an `Open` and a `Close`. They are not nested in the tree,
/// because one piece of inline asm may open a scope that another closes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StatementKind<'a> {
    Open,
    Close,
    Label(&'a str),
    Declaration(Declaration<'a>),
    Directive(Directive<'a>),
    Instruction(Instruction<'a>),
    Unknown,
}

impl<'a> Statement<'a> {
    /// `text` is one statement.
    pub fn parse(text: &'a str) -> Self {
        let mut tokens: Vec<_> = code_tokens(text).collect();
        let end = tokens.pop_if(|last| matches!(last.text, ";" | ":")).map(|last| last.text);
        let kind = match (text, tokens.first()) {
            ("{", _) => Some(StatementKind::Open),
            ("}", _) => Some(StatementKind::Close),
            _ if end == Some(":") => Some(StatementKind::Label(text_of(text, &tokens))),
            (_, Some(Token { kind: TokenKind::Directive, .. })) => {
                Declaration::parse(text, &tokens)
                    .map(StatementKind::Declaration)
                    .or_else(|| Directive::parse(text, &tokens).map(StatementKind::Directive))
            }
            _ => Instruction::parse(text, &tokens).map(StatementKind::Instruction),
        };
        Self { text, kind: kind.unwrap_or(StatementKind::Unknown) }
    }

    pub fn instruction(&self) -> Option<&Instruction<'a>> {
        match &self.kind {
            StatementKind::Instruction(instruction) => Some(instruction),
            _ => None,
        }
    }

    pub fn declaration(&self) -> Option<&Declaration<'a>> {
        match &self.kind {
            StatementKind::Declaration(declaration) => Some(declaration),
            _ => None,
        }
    }

    pub fn is_label(&self) -> bool {
        matches!(self.kind, StatementKind::Label(_))
    }

    pub fn declares_registers(&self) -> bool {
        self.declaration().is_some_and(|declaration| declaration.space == StateSpace::Reg)
    }

    /// Whether it is an instruction whose `;` is missing.
    pub fn is_unfinished(&self) -> bool {
        self.instruction().is_some() && !self.text.ends_with(';')
    }

    /// Its text with each modifier and each part of a vector joined to what it belongs to, if it is
    /// an instruction in which one stands apart, as in `ld.global .u32 d, [a];`.
    pub fn joined(&self) -> Option<String> {
        let is_apart = |token: Token<'_>| token.kind == TokenKind::Directive;
        self.instruction().filter(|_| tokens(self.text).any(is_apart))?;
        let spaced = |token| [if is_apart(token) { "" } else { " " }, token.text];
        Some(code_tokens(self.text).flat_map(spaced).collect())
    }

    /// Every name with `%` in it, in order.
    pub fn registers(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        tokens(self.text).filter(|token| token.kind == TokenKind::Register).map(|token| token.text)
    }
}

impl fmt::Display for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&on_one_line(self.text))
    }
}

/// Whether a token still belongs to one of the [`ONE_LINE`] directives.
fn continues_directive(previous: &str, token: Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Number | TokenKind::Text)
        || matches!(token.text, "," | "+" | ";")
        || matches!(previous, ".target" | "," | "function_name")
}

/// Where the first statement of `text` lies.
fn first_statement(text: &str) -> Option<Span> {
    let mut rest = tokens(text);
    let first = rest.find(Token::is_code)?.text;
    let mut span = Span::of(text, first);
    if matches!(first, "{" | "}" | ";" | ":") {
        return Some(span);
    }
    // A brace within a statement starts a vector, or a section's data, which has labels of its own.
    let (mut open_braces, is_section) = (0usize, first == ".section");
    let (is_one_line, mut previous, mut has_condition) = (ONE_LINE.contains(&first), first, false);
    for token in rest {
        match token.text {
            space if !token.is_code() => {
                let ends_line = token.kind == TokenKind::Space && space.contains('\n');
                if ends_line && is_one_line {
                    break;
                }
                continue;
            }
            _ if is_one_line && !continues_directive(previous, token) => break,
            "?" => has_condition = true,
            "{" => open_braces += 1,
            "}" if open_braces == 0 => break,
            "}" => open_braces -= 1,
            _ => {}
        }
        (span.end, previous) = (Span::of(text, token.text).end, token.text);
        if previous == ";" || !has_condition && previous == if is_section { "}" } else { ":" } {
            break;
        }
    }
    Some(span)
}

/// The statements of a function's body, of inline asm, or of a few pasted lines.
pub fn statements(mut text: &str) -> Vec<Statement<'_>> {
    let mut all = Vec::new();
    while let Some(span) = first_statement(text) {
        all.push(Statement::parse(&text[span.range()]));
        text = &text[span.end..];
    }
    all
}
