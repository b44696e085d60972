//! Highlights PTX.

use super::span::{Class, HighlightedLine, Span, compact};
use crate::answer::Answer;
use ptx_explorer_measured::Slot;
use ptx_explorer_ptx::{TokenKind, tokens};

/// Any PTX, such as a whole module.
pub fn ptx(text: &str) -> Vec<HighlightedLine> {
    text.lines().map(|text| line(text, &register)).collect()
}

/// [`Answer::expected`], with each register and number tied to its operand.
pub fn expected(answer: &Answer) -> Vec<HighlightedLine> {
    let fill = |text: &str| {
        let slot = Slot::parse(text);
        match answer.slots.iter().find(|(other, _)| Some(*other) == slot) {
            Some((slot, text)) => {
                let is_number = matches!(slot, Slot::Hole { .. });
                let class = if is_number { Class::Constant } else { Class::Register };
                Span { operand: slot.position(), ..Span::new(text, class) }
            }
            None => register(text),
        }
    };
    answer.template.0.iter().map(|statement| line(statement.text(), &fill)).collect()
}

/// [`Answer::expected_there`], with each register tied to its operand.
pub fn expected_there(answer: &Answer) -> Vec<HighlightedLine> {
    let position = |name: &str| answer.operands.iter().position(|operand| operand.name == name);
    let tie = |text: &str| {
        let name = text.trim_start_matches('%');
        match position(name).or_else(|| position(name.rsplit_once('_')?.0)) {
            Some(at) => Span { operand: Some(at), ..Span::new(text, Class::Register) },
            None => register(text),
        }
    };
    answer.expected_there.iter().map(|text| line(text, &tie)).collect()
}

fn register(text: &str) -> Span {
    Span::new(text, Class::Register)
}

fn line(text: &str, register: &dyn Fn(&str) -> Span) -> HighlightedLine {
    let mut spans = Vec::new();
    let is_label = text.trim_end().ends_with(':');
    let mut opcode_is_next = true;
    let mut in_guard = false;
    for token in tokens(text) {
        match token.kind {
            TokenKind::Word if opcode_is_next && !in_guard && !is_label => {
                spans.push(Span::new(token.text, Class::Opcode));
            }
            TokenKind::Register => spans.push(register(token.text)),
            kind => spans.push(Span::new(token.text, class(kind, token.text))),
        }
        match (token.kind, token.text) {
            (_, "@") => in_guard = true,
            (_, ";") => opcode_is_next = true,
            (TokenKind::Word | TokenKind::Register, _) if in_guard => in_guard = false,
            (TokenKind::Space | TokenKind::Comment | TokenKind::Punctuation, _) => {}
            _ => opcode_is_next = false,
        }
    }
    compact(spans)
}

fn class(kind: TokenKind, text: &str) -> Class {
    match kind {
        TokenKind::Comment => Class::Comment,
        TokenKind::Directive => Class::Keyword,
        TokenKind::Word => Class::Symbol,
        TokenKind::Register => Class::Register,
        TokenKind::Number | TokenKind::Text => Class::Constant,
        TokenKind::Punctuation if text == "," => Class::Separator,
        TokenKind::Space | TokenKind::Punctuation => Class::Plain,
    }
}
