//! The text of inline asm as ptxas will read it, and the way back to the IR.

use super::{call::Asm, constraints::Constraints};
use llvm_ir_parser::unescape;
use ptx_explorer_ptx::asm::{Reference, operand_register, references};
use ptx_explorer_source::{Span, utf8};

/// Each constant is a number, since it may be part of a modifier, as in `x$1`. Each other operand
/// is its [`operand_register`].
pub struct Printed {
    pub text: String,
    /// For each byte of `text`, the bytes of the unescaped template that it comes from.
    origins: Vec<Span>,
}

impl Printed {
    /// `None` if the text depends on something that is not known.
    pub fn of(asm: &Asm<'_, '_>, constraints: &Constraints<'_>) -> Option<Self> {
        let template = utf8::escaped(&unescape(asm.spelt.template));
        let (mut printed, mut end) = (Self { text: String::new(), origins: Vec::new() }, 0);
        for (span, reference) in references(&template) {
            printed.copy(&template, end..span.start);
            let is_in_word =
                printed.text.ends_with(|c: char| c.is_ascii_alphanumeric() || "_.:".contains(c));
            printed.text += &match reference {
                Reference::Operand(number) => match constraints.constants.get(&number) {
                    Some(value) => value.to_string(),
                    None => (!is_in_word).then(|| operand_register(number))?,
                },
                Reference::Dollar => "$".into(),
                Reference::UniqueId => "0".into(),
                Reference::Special | Reference::Dialect | Reference::Malformed => return None,
            };
            printed.origins.resize(printed.text.len(), span);
            end = span.end;
        }
        printed.copy(&template, end..template.len());
        Some(printed)
    }

    fn copy(&mut self, template: &str, range: std::ops::Range<usize>) {
        self.text += &template[range.clone()];
        self.origins.extend(range.map(|start| Span { start, end: start + 1 }));
    }

    /// The part of `template`, which is as the IR has it, that a slice of the text comes from.
    pub fn source_of<'t>(&self, slice: &str, template: &'t str) -> Option<&'t str> {
        let Span { start, end } = Span::of(&self.text, slice);
        let (first, last) = (self.origins.get(start)?, self.origins.get(end.checked_sub(1)?)?);
        let mut at = 0;
        // Where each unescaped byte starts.
        let mut starts = std::iter::from_fn(|| {
            let length = match template.as_bytes().get(at..)? {
                [b'\\', b'\\', ..] => 2,
                [b'\\', a, b, ..] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit() => 3,
                _ => 1,
            };
            at += length;
            Some(at - length)
        });
        template.get(starts.nth(first.start)?..starts.nth(last.end.checked_sub(first.start + 1)?)?)
    }
}
