//! What starts with a dot: declarations of registers, variables and parameters, and directives.

use crate::{
    ScalarType, StateSpace, literal,
    token::{Token, TokenKind, comma_separated, text_of},
    vector_length,
};

/// Such as `.reg .b32 %r<4>, t` or `.extern .shared .align 16 .b8 tile[]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Declaration<'a> {
    /// Without its semicolon.
    pub text: &'a str,
    pub space: StateSpace,
    /// Its own `.align`, and not that of what a `.ptr` points to.
    pub alignment: Option<u64>,
    /// Whether it is a kernel's parameter with `.ptr`.
    pub is_pointer: bool,
    pub vector_length: Option<usize>,
    /// `None` for a type that has no width, such as `.texref`.
    pub ty: Option<ScalarType>,
    pub variables: Vec<Variable<'a>>,
}

/// A size that is left out, or is no number, counts as 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variable<'a> {
    pub name: &'a str,
    /// 4 for `%r<4>`, which declares `%r0` to `%r3`.
    pub count: Option<u64>,
    /// The elements of an array, in all its dimensions.
    pub length: Option<u64>,
}

/// Such as `.loc 1 20 3`, `.pragma "nounroll"` or `.reqntid 32, 4`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Directive<'a> {
    pub text: &'a str,
    /// With its dot.
    pub name: &'a str,
    /// The tokens after the name, without punctuation.
    pub arguments: Vec<&'a str>,
}

pub(crate) fn is_linkage(word: &str) -> bool {
    matches!(word, "visible" | "extern" | "weak" | "common")
}

impl<'a> Declaration<'a> {
    pub(crate) fn parse(source: &'a str, tokens: &[Token<'a>]) -> Option<Self> {
        let first_name = tokens.iter().position(Token::is_name).unwrap_or(tokens.len());
        let (qualifiers, names) = tokens.split_at(first_name);
        // They may be written with no space between them, as in `.param.u64`.
        let mut words = qualifiers
            .iter()
            .filter(|token| token.kind == TokenKind::Directive)
            .flat_map(|token| token.text.split('.').skip(1));
        let space = StateSpace::parse(words.find(|&word| !is_linkage(word) && word != "align")?)?;
        let says = |token: &Token<'_>, word| token.text.split('.').any(|part| part == word);
        let own = qualifiers.iter().take_while(|token| !says(token, "ptr"));
        let alignment = own.skip_while(|token| !says(token, "align")).nth(1);
        Some(Self {
            text: text_of(source, tokens),
            space,
            alignment: alignment.and_then(|token| literal::integer(token.text)),
            is_pointer: words.clone().any(|word| word == "ptr"),
            vector_length: words.clone().find_map(vector_length),
            ty: words.find_map(ScalarType::parse),
            variables: comma_separated(names).filter_map(Variable::parse).collect(),
        })
    }

    /// Those between the parentheses of a function's heading.
    pub(crate) fn parse_all(source: &'a str, tokens: &[Token<'a>]) -> Vec<Self> {
        comma_separated(tokens).filter_map(|one| Self::parse(source, one)).collect()
    }

    /// Of its first variable, which is a parameter's only one.
    pub fn length(&self) -> Option<u64> {
        self.variables.first()?.length
    }

    /// Likewise.
    pub fn bytes(&self) -> Option<u64> {
        Some(u64::from(self.ty?.bits() / 8).saturating_mul(self.length().unwrap_or(1)))
    }
}

impl<'a> Variable<'a> {
    fn parse(tokens: &[Token<'a>]) -> Option<Self> {
        let name = tokens.first().filter(|token| token.is_name())?.text;
        let mut variable = Self { name, count: None, length: None };
        for pair in tokens.windows(2) {
            let size = literal::integer(pair[1].text).unwrap_or(0);
            match pair[0].text {
                "<" => variable.count = Some(size),
                "[" => variable.length = Some(variable.length.unwrap_or(1).saturating_mul(size)),
                "=" => break,
                _ => {}
            }
        }
        Some(variable)
    }
}

impl<'a> Directive<'a> {
    pub(crate) fn parse(source: &'a str, tokens: &[Token<'a>]) -> Option<Self> {
        let (name, rest) = tokens.split_first()?;
        let arguments = rest.iter().filter(|token| token.kind != TokenKind::Punctuation);
        (name.kind == TokenKind::Directive).then(|| Self {
            text: text_of(source, tokens),
            name: name.text,
            arguments: arguments.map(|token| token.text).collect(),
        })
    }
}
