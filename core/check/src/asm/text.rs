//! `$` and `%` in the text of inline asm.

use super::{Asm, Constraints, Judged, read, scopes};
use crate::{
    Safe,
    context::Cx,
    finding::{Finding, Repair},
};
use llvm_ir_parser::Span;
use ptx_explorer_ptx::{Statement, TokenKind};
use ptx_explorer_source::{Code, Edit, apply_edits};
use ptx_explorer_written::{explain_opcode, explain_special_register};

/// How `$3` stands in what [`as_ptx`] gives.
const OPERAND: &str = "%operand";

enum Dollar {
    Operand(usize),
    /// `$$`, `${:uid}` and their kin.
    Other,
    Bad,
}

/// What the text after a `$` means, and how much of it belongs to that.
fn dollar(rest: &str) -> (Dollar, usize) {
    let digits =
        |text: &str| text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let operand = |text: &str| text.parse().map_or(Dollar::Bad, Dollar::Operand);
    match rest.strip_prefix('{').map(|inner| inner.split_once('}')) {
        Some(Some((inner, _))) if inner.starts_with(':') => (Dollar::Other, inner.len() + 2),
        Some(Some((inner, _))) => (operand(&inner[..digits(inner)]), inner.len() + 2),
        None if rest.starts_with(['$', '(', '|', ')']) => (Dollar::Other, 1),
        _ => (operand(&rest[..digits(rest)]), digits(rest)),
    }
}

/// Each `$…` with its offset and its length.
fn dollars(text: &str) -> impl Iterator<Item = (usize, usize, Dollar)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + text[from..].find('$')?;
        let (meaning, length) = dollar(&text[at + 1..]);
        from = at + 1 + length;
        Some((at, 1 + length, meaning))
    })
}

/// The text as LLVM would print it, with a register for each operand.
pub fn as_ptx(template: &str) -> String {
    let edit = |(start, length, meaning)| {
        let text = match meaning {
            Dollar::Operand(number) => format!("{OPERAND}{number}"),
            Dollar::Other | Dollar::Bad => "$".into(),
        };
        Edit::replace(Span { start, end: start + length }, text)
    };
    apply_edits(template, &dollars(template).map(edit).collect::<Vec<_>>())
}

pub fn operand_number(register: &str) -> Option<usize> {
    register.strip_prefix(OPERAND)?.parse().ok()
}

fn percent_fault(
    cx: &Cx<'_, '_>,
    asm: &Asm<'_, '_>,
    operands: usize,
    judged: &Judged<'_>,
) -> Option<Finding> {
    let (template, base) = (asm.spelt.template, cx.span(asm.spelt.template).start);
    let registers = || {
        asm.lines
            .iter()
            .flat_map(|line| line.tokens())
            .filter(|one| one.kind == TokenKind::Register)
    };
    let each = |pattern: &str, is_wanted: &dyn Fn(&str) -> bool, text: &str| {
        let places = template
            .match_indices(pattern)
            .filter(|(at, _)| is_wanted(&template[at + pattern.len()..]));
        places
            .map(|(at, _)| {
                Edit::replace(Span { start: base + at, end: base + at + pattern.len() }, text)
            })
            .collect::<Vec<_>>()
    };
    // PTX allows a register to be declared as `%0`.
    let is_operand = |digits: &str| {
        digits.parse::<usize>().is_ok_and(|number| number < operands)
            && !judged.shared(cx.module).declares(&format!("%{digits}"))
    };
    let (message, repair) = if registers().any(|one| one.text == "%") && template.contains("%%") {
        // `%%0` and `%0` would become one.
        let is_clear = each("%%", &|rest| rest.starts_with(char::is_numeric), "").is_empty();
        let edits = each("%%", &|_| true, "%");
        let repair = Repair::new(Safe::AsmPercent.only_if(is_clear), "Write one `%`", edits);
        ("`%%` stays `%%` in IR, unlike in CUDA C++".to_owned(), repair)
    } else if let Some(one) = registers().find(|one| is_operand(&one.text[1..])) {
        let ends_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let edits = each("%", &|rest| rest.split(ends_name).next().is_some_and(is_operand), "$");
        let message = format!(
            "`{}` is CUDA's way to name an operand; in IR it is `${}`",
            one.text,
            &one.text[1..]
        );
        // Where both ways stand, they may count differently.
        let is_mixed = dollars(template).any(|one| matches!(one.2, Dollar::Operand(_)));
        (
            message,
            Repair::new(Safe::AsmOperands.only_if(!is_mixed), "Name the operands with `$`", edits),
        )
    } else {
        let is_special = |name: &str| {
            [name, &format!("{name}.x")].iter().any(|one| explain_special_register(one).is_some())
        };
        let mut others =
            registers().filter(|one| one.text.len() > 1 && operand_number(one.text).is_none());
        let declares_registers =
            *judged.declares_registers.get_or_init(|| cx.module.source.contains(".reg"));
        let unknown = others.find(|one| !declares_registers && !is_special(one.text))?;
        let message = format!(
            "`{}` is not an operand, a special register that we know, or declared by `.reg`",
            unknown.text
        );
        return Some(Finding::warning(Code::AsmText, message).at(cx.span(template)));
    };
    let first = repair
        .edits
        .first()
        .map_or(cx.span(template), |edit| Span { start: edit.start, end: edit.end + 1 });
    Some(Finding::late_error(Code::AsmText, message).at(first).repair(repair))
}

/// Whether the rest of `last`, which ends an asm, may be missing or in the asm that follows.
fn may_go_on(asm: &Asm<'_, '_>, last: &Statement) -> bool {
    let starts_anew = |line: &Statement| {
        let has_known_opcode = line.instruction().is_some_and(|instruction| {
            explain_opcode(instruction.opcode).first().is_some_and(|(_, text)| text.is_some())
        });
        has_known_opcode || line.text().starts_with(['{', '}', '.']) || line.text().ends_with(':')
    };
    let next = asm.site.next().and_then(scopes::template).map(read).unwrap_or_default();
    last.text().ends_with([',', '[', '{', '+', '|'])
        || next.first().is_some_and(|line| !starts_anew(line))
}

/// Says whether the text is sound.
pub fn check<'a>(
    cx: &mut Cx<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &Judged<'_>,
) -> bool {
    let (template, operands) = (asm.spelt.template, constraints.letters.len());
    let whole = cx.span(template);
    let of_dollar = |(at, length, meaning): (usize, usize, Dollar)| {
        let span = Span { start: whole.start + at, end: whole.start + at + length };
        Some(match meaning {
            Dollar::Operand(number) if number >= operands => {
                let message = format!(
                    "there is no operand `${number}`: the constraints give {operands}, counted from `$0`"
                );
                Finding::late_error(Code::AsmText, message).at(span)
            }
            Dollar::Bad => Finding::late_error(
                Code::AsmText,
                "`$` starts an operand's number; a dollar sign is `$$`",
            )
            .at(span)
            .repair(Repair::guess("Write `$$`", vec![Edit::insert(span.start, "$")])),
            _ => return None,
        })
    };
    let unended = || {
        let last = asm.lines.last().filter(|line| !line.text().ends_with(';'))?;
        last.instruction()?;
        let kind = Safe::AsmSemicolon.only_if(!may_go_on(asm, last));
        let repair = (!template.contains("//"))
            .then(|| Repair::new(kind, "Add `;`", vec![Edit::insert(whole.end, ";")]));
        Some(
            Finding::late_error(Code::AsmText, "the last instruction does not end with `;`")
                .at(whole)
                .repair(repair),
        )
    };
    let fault = dollars(template)
        .find_map(of_dollar)
        .or_else(|| percent_fault(cx, asm, operands, judged))
        .or_else(unended);
    let is_sound = fault.as_ref().is_none_or(|finding| !finding.is_error());
    fault.into_iter().for_each(|finding| _ = cx.report_at(asm.site, finding));
    is_sound
}
