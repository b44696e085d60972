//! What a function takes and gives, from its heading, its declaration or a `.callprototype`.

use crate::{Declaration, Token, code_tokens, module::starts_function};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature<'a> {
    /// `_` in a prototype.
    pub name: &'a str,
    pub results: Vec<Declaration<'a>>,
    pub parameters: Vec<Declaration<'a>>,
    /// An opening brace follows it.
    pub has_body: bool,
}

/// Takes a pair of parentheses off the front, if there is one, and gives what they hold.
fn parenthesised<'t, 'a>(tokens: &mut &'t [Token<'a>]) -> Option<&'t [Token<'a>]> {
    if tokens.first().is_none_or(|first| first.text != "(") {
        return Some(&[]);
    }
    let mut depth = 0usize;
    let close = tokens.iter().position(|token| {
        depth = depth + usize::from(token.text == "(") - usize::from(token.text == ")");
        depth == 0
    })?;
    Some(&tokens.split_off(..=close)?[1..close])
}

impl<'a> Signature<'a> {
    /// `text` starts with `.func`, `.entry` or `.callprototype`, perhaps after a linkage. A body
    /// is not read.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut tokens = code_tokens(text).peekable();
        let is_keyword =
            |token: Token<'_>| starts_function(&token) || token.text == ".callprototype";
        tokens.by_ref().take(2).find(|&token| is_keyword(token))?;
        let heading: Vec<_> =
            std::iter::from_fn(|| tokens.next_if(|token| token.text != "{")).collect();
        let mut rest = &heading[..];
        if rest.first()?.text == ".attribute" {
            rest = &rest[1..];
            parenthesised(&mut rest)?;
        }
        let results = Declaration::parse_all(text, parenthesised(&mut rest)?);
        let name = rest.split_off_first().filter(|token| token.is_name())?.text;
        let parameters = Declaration::parse_all(text, parenthesised(&mut rest)?);
        Some(Self { name, results, parameters, has_body: tokens.next().is_some() })
    }
}
