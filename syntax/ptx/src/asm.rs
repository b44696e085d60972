//! The `$` references in the text of LLVM's inline asm.

use ptx_explorer_source::Span;

/// How the register starts that stands for an operand in [`expand`]ed text.
const OPERAND: &str = "%$";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reference {
    /// `$3`, `${3}` or `${3:x}`
    Operand(usize),
    /// `$$`
    Dollar,
    /// `${:uid}`, a number that no other copy of the asm has.
    UniqueId,
    /// `${:comment}` and its kin.
    Special,
    /// `$(`, `$|` or `$)`, which set off a text for each dialect.
    Dialect,
    /// LLVM refuses it.
    Malformed,
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// What the text after a `$` means, and how many of its bytes belong to that.
fn reference(rest: &str, has_closing_brace: bool) -> (Reference, usize) {
    let operand =
        |text| leading_digits(text).parse().map_or(Reference::Malformed, Reference::Operand);
    if has_closing_brace
        && let Some((inner, _)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
    {
        let reference = match inner.strip_prefix(':') {
            Some("uid") => Reference::UniqueId,
            Some(_) => Reference::Special,
            None => operand(inner),
        };
        return (reference, inner.len() + "{}".len());
    }
    match rest.bytes().next() {
        Some(b'$') => (Reference::Dollar, 1),
        Some(b'(' | b'|' | b')') => (Reference::Dialect, 1),
        _ => (operand(rest), leading_digits(rest).len()),
    }
}

/// Each reference, with where it lies in `template`.
pub fn references(template: &str) -> impl Iterator<Item = (Span, Reference)> {
    // Found once, or each `${` that is never closed would be read to the end.
    let last_brace = template.rfind('}');
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + template[end..].find('$')?;
        let (reference, length) = reference(&template[start + 1..], Some(start) < last_brace);
        end = start + 1 + length;
        Some((Span { start, end }, reference))
    })
}

/// The text with each reference replaced by what `spell` makes of it and of its own text. `None`
/// if that has no answer for one.
pub fn expand(
    template: &str,
    mut spell: impl FnMut(Reference, &str) -> Option<String>,
) -> Option<String> {
    let (mut text, mut end) = (String::new(), 0);
    for (span, reference) in references(template) {
        text += &template[end..span.start];
        text += &spell(reference, &template[span.range()])?;
        end = span.end;
    }
    Some(text + &template[end..])
}

/// A register to stand for an operand, so that the text can be read as PTX.
pub fn operand_register(number: usize) -> String {
    format!("{OPERAND}{number}")
}

/// The inverse of [`operand_register`].
pub fn operand_number(register: &str) -> Option<usize> {
    register.strip_prefix(OPERAND)?.parse().ok()
}

/// For messages: expanded text with `$3` again for each operand.
pub fn as_written(expanded: &str) -> String {
    expanded.replace(OPERAND, "$")
}
