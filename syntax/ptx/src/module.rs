//! Finds the header and the function bodies in a PTX module.

use crate::{PtxVersion, Sm, Statement, TokenKind, statements, tokens};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Module<'a> {
    pub version: Option<PtxVersion>,
    pub target: Option<Sm>,
    /// The functions that have a body, in order.
    pub functions: Vec<Function<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Function<'a> {
    pub name: &'a str,
    /// From `.func` or `.entry` through the closing brace.
    pub text: &'a str,
    /// What stands between the braces.
    pub body: &'a str,
}

impl Function<'_> {
    pub fn statements(&self) -> Vec<Statement> {
        statements(self.body)
    }
}

/// A function whose closing brace is still to come.
struct Open<'a> {
    start: usize,
    name: Option<&'a str>,
    body_start: usize,
    parentheses: usize,
    braces: usize,
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut module = Self::default();
        let mut open: Option<Open<'a>> = None;
        let (mut end, mut previous) = (0, "");
        for token in tokens(text) {
            let start = end;
            end += token.text.len();
            if matches!(token.kind, TokenKind::Space | TokenKind::Comment) {
                continue;
            }
            match (&mut open, token.text) {
                (None, ".func" | ".entry") => {
                    open =
                        Some(Open { start, name: None, body_start: 0, parentheses: 0, braces: 0 });
                }
                (None, word) if previous == ".version" => module.version = word.parse().ok(),
                (None, word) if previous == ".target" => module.target = word.parse().ok(),
                (None, _) => {}
                (Some(f), "{") => {
                    if f.braces == 0 {
                        f.body_start = end;
                    }
                    f.braces += 1;
                }
                (Some(f), "}") if f.braces == 1 => {
                    module.functions.push(Function {
                        name: f.name.unwrap_or_default(),
                        text: &text[f.start..end],
                        body: &text[f.body_start..start],
                    });
                    open = None;
                }
                (Some(f), "}") => f.braces = f.braces.saturating_sub(1),
                (Some(f), _) if f.braces > 0 => {}
                (Some(_), ";") => open = None,
                (Some(f), "(") => f.parentheses += 1,
                (Some(f), ")") => f.parentheses = f.parentheses.saturating_sub(1),
                (Some(f), word) if f.parentheses == 0 && token.kind == TokenKind::Word => {
                    f.name.get_or_insert(word);
                }
                (Some(_), _) => {}
            }
            previous = token.text;
        }
        module
    }
}
