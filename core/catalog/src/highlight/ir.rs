//! Highlights the module of one call.

use super::span::{Class, HighlightedLine, Span, compact};

const KEYWORDS: &str = "addrspacecast alloca asm atomic atomicrmw bitcast call cmpxchg constant declare \
    define extractelement extractvalue fdiv fence fpext frem global icmp inttoptr load private \
    ptx_kernel ret select sideeffect store target to triple trunc zext";
const TYPES: [&str; 8] =
    ["addrspace", "bfloat", "double", "float", "half", "metadata", "ptr", "void"];
const CONSTANTS: [&str; 6] = ["false", "null", "poison", "true", "undef", "zeroinitializer"];

/// `operands` are the names of the call's operands, which the calling function's parameters have.
pub fn ir(text: &str, operands: &[&str]) -> Vec<HighlightedLine> {
    let line = |mut rest: &str| {
        let mut spans = Vec::new();
        while let Some((class, length)) = first_token(rest) {
            let (text, after) = rest.split_at(length);
            spans.push(Span::new(text, class));
            rest = after;
        }
        mark_operands(&mut spans, operands);
        compact(spans)
    };
    text.lines().map(line).collect()
}

fn first_token(text: &str) -> Option<(Class, usize)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    let through = |end: char| text[1..].find(end).map_or(text.len(), |at| at + 2);
    Some(match first {
        ';' => (Class::Comment, text.len()),
        '"' => (Class::Constant, through('"')),
        '%' => (Class::Register, 1 + word_length(rest)),
        '@' => (Class::Symbol, 1 + word_length(rest)),
        ',' | '(' => (Class::Separator, 1),
        '<' if rest.starts_with(|c: char| c.is_ascii_digit()) => (Class::Type, through('>')),
        '[' => (Class::Type, through(']')),
        '0'..='9' | '-' => (Class::Constant, word_length(text)),
        'a'..='z' | 'A'..='Z' => {
            let (word, after) = text.split_at(word_length(text));
            // `addrspace(3)` and `memory(argmem: read)` are one token each.
            let length = if after.starts_with('(') { through(')') } else { word.len() };
            (word_class(word), length)
        }
        _ => (Class::Plain, first.len_utf8()),
    })
}

fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_alphanumeric() && !"._$-+".contains(c)).unwrap_or(text.len())
}

fn word_class(word: &str) -> Class {
    let is_integer = word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok());
    if is_integer || TYPES.contains(&word) {
        Class::Type
    } else if KEYWORDS.split(' ').any(|keyword| keyword == word) {
        Class::Keyword
    } else if CONSTANTS.contains(&word) || word == "c" {
        Class::Constant
    } else {
        Class::Attribute
    }
}

/// The parameters of a declaration and the arguments of a call are the operands in order. A
/// definition has only those that are in registers, and they are found by name.
fn mark_operands(spans: &mut [Span], names: &[&str]) {
    let is_definition = spans.first().is_some_and(|first| first.text == "define");
    let opens_list = |pair: &[Span]| pair[0].class == Class::Symbol && pair[1].text == "(";
    let Some(symbol) = spans.windows(2).position(opens_list) else { return };
    let mut depth = 0;
    let items = spans[symbol + 2..].split_mut(|span| {
        match span.text.as_str() {
            "(" | "<" | "{" => depth += 1,
            ")" | ">" | "}" => depth -= 1,
            _ => {}
        }
        depth < 0 || (depth == 0 && span.text == ",")
    });
    for (index, item) in items.enumerate() {
        let position = if is_definition {
            let name = item.last().and_then(|last| last.text.strip_prefix('%'));
            names.iter().position(|&other| Some(other) == name)
        } else {
            (index < names.len()).then_some(index)
        };
        let item = item.iter_mut().skip_while(|span| span.text == " ");
        item.for_each(|span| span.operand = position);
    }
}
