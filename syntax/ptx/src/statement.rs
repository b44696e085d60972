//! The statements of a function body, and the structure of an instruction.

use crate::token::{Token, TokenKind, tokens};
use std::fmt;

/// Brackets nested deeper than this are kept as plain text.
const MAX_NESTING: usize = 8;

/// One instruction, declaration, label or brace, on one line, with single spaces and no comments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Statement(String);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instruction<'a> {
    /// The predicate after `@`, and whether `!` negates it.
    pub guard: Option<(&'a str, bool)>,
    /// With its modifiers: `ld.param.b32`.
    pub opcode: &'a str,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operand<'a> {
    Register(&'a str),
    Number(&'a str),
    Symbol(&'a str),
    /// `[a]`, `[a+4]`, `[map, {x, y}]`
    Address(Vec<Operand<'a>>),
    /// `{a, b}`
    Vector(Vec<Operand<'a>>),
    /// Anything else, such as `a+4`, `a|p` or `!p`.
    Compound(Vec<Token<'a>>),
}

impl Statement {
    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        tokens(&self.0)
    }

    /// `None` for a declaration, a label or a brace.
    pub fn instruction(&self) -> Option<Instruction<'_>> {
        let all: Vec<_> = self.tokens().filter(|t| t.kind != TokenKind::Space).collect();
        let all = match &all[..] {
            [.., last] if last.text == ":" => return None,
            [rest @ .., last] if last.text == ";" => rest,
            all => all,
        };
        let (guard, rest) = match all {
            [at, not, p, rest @ ..] if at.text == "@" && not.text == "!" => {
                (Some((p.text, true)), rest)
            }
            [at, p, rest @ ..] if at.text == "@" => (Some((p.text, false)), rest),
            rest => (None, rest),
        };
        let (opcode, rest) = rest.split_first().filter(|(op, _)| op.kind == TokenKind::Word)?;
        Some(Instruction { guard, opcode: opcode.text, operands: operands(rest, 0) })
    }

    /// The same statement with each register for which `rename` has an answer replaced.
    pub fn with_registers(&self, mut rename: impl FnMut(&str) -> Option<String>) -> Self {
        let mut text = String::with_capacity(self.0.len());
        for token in self.tokens() {
            let renamed = (token.kind == TokenKind::Register).then(|| rename(token.text));
            text.push_str(renamed.flatten().as_deref().unwrap_or(token.text));
        }
        Self(text)
    }
}

/// For text that [`statements`] has already put on one line.
impl From<String> for Statement {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn operands<'a>(tokens: &[Token<'a>], nesting: usize) -> Vec<Operand<'a>> {
    let mut depth = 0i32;
    let pieces = tokens.split(|token| {
        match token.text {
            "[" | "{" | "(" => depth += 1,
            "]" | "}" | ")" => depth -= 1,
            _ => {}
        }
        depth == 0 && token.text == ","
    });
    pieces.filter(|piece| !piece.is_empty()).map(|piece| operand(piece, nesting)).collect()
}

fn operand<'a>(tokens: &[Token<'a>], nesting: usize) -> Operand<'a> {
    match tokens {
        [one] if one.kind == TokenKind::Register => Operand::Register(one.text),
        [one] if one.kind == TokenKind::Number => Operand::Number(one.text),
        [one] if one.kind == TokenKind::Word => Operand::Symbol(one.text),
        [open, inner @ .., close] if nesting < MAX_NESTING => match (open.text, close.text) {
            ("[", "]") => Operand::Address(operands(inner, nesting + 1)),
            ("{", "}") => Operand::Vector(operands(inner, nesting + 1)),
            _ => Operand::Compound(tokens.to_vec()),
        },
        _ => Operand::Compound(tokens.to_vec()),
    }
}

/// The statements of a function body, or of a few pasted lines.
pub fn statements(body: &str) -> Vec<Statement> {
    let mut all = Vec::new();
    let mut line = String::new();
    let mut open_vectors = 0usize;
    let mut finish = |line: &mut String| {
        if !line.is_empty() {
            all.push(Statement(line.trim_end().to_owned()));
            line.clear();
        }
    };
    for token in tokens(body) {
        match (token.kind, token.text) {
            // Line information is the one statement that ends without a semicolon.
            (TokenKind::Space, space) if line.starts_with(".loc ") && space.contains('\n') => {
                finish(&mut line);
            }
            (TokenKind::Space | TokenKind::Comment, _) => {
                if !line.is_empty() && !line.ends_with(' ') {
                    line.push(' ');
                }
            }
            (_, "{") if !line.is_empty() => {
                open_vectors += 1;
                line.push('{');
            }
            (_, "}") if open_vectors > 0 => {
                open_vectors -= 1;
                line.push('}');
            }
            (_, brace @ ("{" | "}")) => {
                finish(&mut line);
                finish(&mut brace.to_owned());
            }
            (_, end @ (";" | ":")) => {
                line.push_str(end);
                open_vectors = 0;
                finish(&mut line);
            }
            (_, text) => line.push_str(text),
        }
    }
    finish(&mut line);
    all
}
