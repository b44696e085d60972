//! A whole module: its header, its functions, and what stands between them.

use crate::{
    Declaration, Directive, Instruction, Opcode, PtxVersion, Sm, Statement,
    declaration::is_linkage,
    literal, statements,
    token::{Token, TokenKind, code_tokens},
};
use ptx_explorer_source::{Edit, Span, apply_edits};

/// How far into a text its kind is looked for, in lines and in tokens.
const HEADER_LINES: usize = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Header {
    pub version: Option<PtxVersion>,
    pub target: Option<Sm>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Module<'a> {
    pub header: Header,
    /// Those that have a whole body, in order.
    pub functions: Vec<Function<'a>>,
    /// All else, in order: directives, variables, and functions that are only declared.
    pub statements: Vec<Statement<'a>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Function<'a> {
    /// From `.func` or `.entry` through the closing brace.
    pub text: &'a str,
    /// What stands before that, such as `.visible`.
    pub linkage: Option<&'a str>,
    pub is_kernel: bool,
    pub name: &'a str,
    pub parameters: Vec<Declaration<'a>>,
    /// Those between the parameters and the body, such as `.maxntid 256`.
    pub directives: Vec<Directive<'a>>,
    pub body: Vec<Statement<'a>>,
}

/// A linkage may be joined to the keyword, as in `.visible.entry`.
pub(crate) fn starts_function(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Directive
        && (token.text.ends_with(".func") || token.text.ends_with(".entry"))
}

/// Whether a text is PTX, as against LLVM IR, where nothing at the top starts with a dot.
pub fn is_ptx(text: &str) -> bool {
    code_tokens(text).next().is_some_and(|first| first.kind == TokenKind::Directive)
}

/// Whether a text has a header or a function, as against loose statements. What stands before
/// those may be wrong.
pub fn is_ptx_module(text: &str) -> bool {
    let mut tokens = code_tokens(text);
    tokens.any(|token| starts_function(&token) || matches!(token.text, ".version" | ".target"))
}

/// Whether a text is meant as PTX: what [`is_ptx`] takes, a few pasted instructions, or a module
/// with something else on its first lines.
pub fn reads_as_ptx(text: &str) -> bool {
    let is_header = |line: &str| line.starts_with(".version ") || line.starts_with(".target ");
    is_ptx(text) || starts_with_instruction(text) || text.lines().take(HEADER_LINES).any(is_header)
}

/// No line of IR starts with a word that has a dot, unless that is a label or an intrinsic's name.
fn starts_with_instruction(text: &str) -> bool {
    let tokens: Vec<_> = code_tokens(text).take(HEADER_LINES).collect();
    let mut rest = &tokens[..];
    loop {
        rest = match rest {
            [open, rest @ ..] if open.text == "{" => rest,
            [_, colon, rest @ ..] if colon.text == ":" => rest,
            [first, ..] if first.text == ".reg" => return true,
            _ => break,
        };
    }
    let mut rest = rest.iter().copied();
    let Some((guard, name)) = Instruction::parse_start(&mut rest) else { return false };
    let has_register = rest.next().is_some_and(|next| next.kind == TokenKind::Register);
    match (name.opcode, name.modifiers().next()) {
        (Opcode::Unknown, modifier) => modifier.is_some() && has_register,
        (opcode, modifier) => modifier.is_some() || guard.is_some() || opcode == Opcode::Bra,
    }
}

/// The words after `.version` and `.target`. It reads no further than it must, so that a module's
/// size does not matter.
fn header_words(text: &str) -> (Option<&str>, Option<&str>) {
    let (mut version, mut target, mut previous) = (None, None, "");
    for token in code_tokens(text).take_while(|token| !starts_function(token)) {
        match previous {
            ".version" if token.kind == TokenKind::Number => version = Some(token.text),
            ".target" if token.kind == TokenKind::Word => target = Some(token.text),
            _ => {}
        }
        if version.is_some() && target.is_some() {
            break;
        }
        previous = token.text;
    }
    (version, target)
}

/// What makes a module's header name another sm or version, in the order of the text. Every line
/// keeps its number.
pub fn header_edits(text: &str, sm: Option<Sm>, ptx: Option<PtxVersion>) -> Vec<Edit> {
    let (version, target) = header_words(text);
    let pairs =
        [version.zip(ptx.map(|ptx| ptx.to_string())), target.zip(sm.map(|sm| sm.to_string()))];
    let changed = pairs.into_iter().flatten().filter(|(old, new)| old != new);
    let mut edits: Vec<_> =
        changed.map(|(old, new)| Edit::replace(Span::of(text, old), new)).collect();
    edits.sort_by_key(|edit| edit.start);
    edits
}

/// The module with [`header_edits`] applied.
pub fn retargeted(text: &str, sm: Option<Sm>, ptx: Option<PtxVersion>) -> String {
    apply_edits(text, &header_edits(text, sm, ptx))
}

impl Header {
    pub fn parse(text: &str) -> Self {
        let (version, target) = header_words(text);
        Self {
            version: version.and_then(|word| word.parse().ok()),
            target: target.and_then(|word| word.trim_start_matches("compute_").parse().ok()),
        }
    }
}

impl<'a> Module<'a> {
    pub fn parse(source: &'a str) -> Self {
        let mut module = Self { header: Header::parse(source), ..Self::default() };
        let (mut tokens, mut linkage, mut read) = (code_tokens(source), None, 0);
        while let Some(token) = tokens.next() {
            if starts_function(&token)
                && let Some(function) = Function::parse(source, linkage, token.text, &mut tokens)
            {
                let start = Span::of(source, linkage.unwrap_or(function.text)).start;
                module.statements.extend(statements(&source[read..start]));
                read = Span::of(source, function.text).end;
                module.functions.push(function);
            }
            linkage = token.text.strip_prefix('.').is_some_and(is_linkage).then_some(token.text);
        }
        module.statements.extend(statements(&source[read..]));
        module
    }
}

/// Takes the tokens after an opening brace through its partner, and gives that.
fn closing_brace<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<Token<'a>> {
    let mut depth = 1usize;
    tokens.find(|token| {
        depth = depth + usize::from(token.text == "{") - usize::from(token.text == "}");
        depth == 0
    })
}

/// The name, and what follows it. Results and attributes stand before it, in parentheses.
fn split_at_name<'t, 'a>(heading: &'t [Token<'a>]) -> (&'a str, &'t [Token<'a>]) {
    let mut depth = 0usize;
    for (at, token) in heading.iter().enumerate() {
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            name if depth == 0 && token.kind == TokenKind::Word => {
                return (name, &heading[at + 1..]);
            }
            _ => {}
        }
    }
    ("", &[])
}

impl<'a> Function<'a> {
    /// `tokens` are those after `keyword`. `None` if the body is missing or does not end.
    fn parse(
        source: &'a str,
        linkage: Option<&'a str>,
        keyword: &'a str,
        tokens: &mut impl Iterator<Item = Token<'a>>,
    ) -> Option<Self> {
        let mut heading: Vec<Token<'a>> = Vec::new();
        let open = loop {
            let token = tokens.next()?;
            let ends_pragma = heading.last().is_some_and(|last| last.kind == TokenKind::Text);
            match token.text {
                "{" => break Span::of(source, token.text),
                ";" if !ends_pragma => return None,
                _ => heading.push(token),
            }
        };
        let close = Span::of(source, closing_brace(tokens)?.text);
        let (name, rest) = split_at_name(&heading);
        let (parameters, directives) = match rest.iter().rposition(|token| token.text == ")") {
            Some(end) => (rest.get(1..end).unwrap_or_default(), &rest[end + 1..]),
            None => (&[][..], rest),
        };
        let directives = directives.chunk_by(|_, next| next.kind != TokenKind::Directive);
        Some(Self {
            text: &source[Span::of(source, keyword).start..close.end],
            linkage,
            is_kernel: keyword.ends_with(".entry"),
            name,
            parameters: Declaration::parse_all(source, parameters),
            directives: directives.filter_map(|tokens| Directive::parse(source, tokens)).collect(),
            body: statements(&source[open.end..close.start]),
        })
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<'a>> {
        self.body.iter().filter_map(Statement::instruction)
    }

    /// The numbers of a directive such as `.reqntid`. There are none if it is absent.
    pub fn dimensions(&self, directive: &str) -> Vec<u32> {
        let named = self.directives.iter().filter(|one| one.name == directive);
        let arguments = named.flat_map(|one| &one.arguments);
        arguments.filter_map(|text| literal::integer(text)?.try_into().ok()).collect()
    }
}
