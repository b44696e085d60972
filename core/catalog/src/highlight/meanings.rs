//! Adds what is written about instructions, modifiers, special registers and attributes.

use super::span::{Class, HighlightedLine, Span};
use ptx_explorer_written as written;

fn explain(span: Span, line: &mut HighlightedLine) {
    let word = span.text.trim_end();
    let pieces = match span.class {
        Class::Opcode => written::explain_opcode(word),
        Class::Register if span.operand.is_none() => {
            vec![(word.into(), written::explain_special_register(word))]
        }
        Class::Attribute => vec![(word.into(), written::explain_attribute(word))],
        _ => Vec::new(),
    };
    if matches!(pieces[..], [] | [(_, None)]) {
        return line.push(span);
    }
    for (index, (text, help)) in pieces.into_iter().enumerate() {
        line.push(Span {
            text,
            class: if index == 0 { span.class } else { Class::Modifier },
            operand: span.operand,
            help,
        });
    }
    let space = &span.text[word.len()..];
    line.extend(
        (!space.is_empty())
            .then(|| Span { operand: span.operand, ..Span::new(space, Class::Plain) }),
    );
}

/// An opcode becomes its instruction and its modifiers.
pub fn explained_line(spans: HighlightedLine) -> HighlightedLine {
    let mut line = Vec::with_capacity(spans.len());
    spans.into_iter().for_each(|span| explain(span, &mut line));
    line
}

pub fn explained(lines: Vec<HighlightedLine>) -> Vec<HighlightedLine> {
    lines.into_iter().map(explained_line).collect()
}
