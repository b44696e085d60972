//! `$` and `%` in the text of inline asm.

use super::{Asm, Constraints};
use crate::check::{
    Code, Edit,
    context::Cx,
    finding::{Finding, Repair},
};
use llvm_ir_parser::Span;
use ptx_explorer_ptx::TokenKind;
use ptx_explorer_written::explain_special_register;
use std::collections::HashSet;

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
    crate::check::edit::apply(template, &dollars(template).map(edit).collect::<Vec<_>>())
}

pub fn operand_number(register: &str) -> Option<usize> {
    register.strip_prefix(OPERAND)?.parse().ok()
}

fn percent_fault(
    cx: &Cx<'_, '_>,
    asm: &Asm<'_, '_>,
    operands: usize,
    declares_registers: bool,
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
    let is_operand =
        |register: &str| register[1..].parse::<usize>().is_ok_and(|number| number < operands);
    let (message, repair) = if registers().any(|one| one.text == "%") && template.contains("%%") {
        (
            "`%%` stays `%%` in IR, unlike in CUDA C++".to_owned(),
            Repair::safe("Write one `%`", each("%%", &|_| true, "%")),
        )
    } else if let Some(one) = registers().find(|one| is_operand(one.text)) {
        let edits = each("%", &|rest| rest.starts_with(|c: char| c.is_ascii_digit()), "$");
        let message = format!(
            "`{}` is CUDA's way to name an operand; in IR it is `${}`",
            one.text,
            &one.text[1..]
        );
        (message, Repair::safe("Name the operands with `$`", edits))
    } else {
        let is_special = |name: &str| {
            [name, &format!("{name}.x")].iter().any(|one| explain_special_register(one).is_some())
        };
        let mut others =
            registers().filter(|one| one.text.len() > 1 && operand_number(one.text).is_none());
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

/// Says whether the text is sound.
pub fn check<'a>(
    cx: &mut Cx<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    declares_registers: bool,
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
        let repair = (!template.contains("//"))
            .then(|| Repair::safe("Add `;`", vec![Edit::insert(whole.end, ";")]));
        Some(
            Finding::late_error(Code::AsmText, "the last instruction does not end with `;`")
                .at(whole)
                .repair(repair),
        )
    };
    let fault = dollars(template)
        .find_map(of_dollar)
        .or_else(|| percent_fault(cx, asm, operands, declares_registers))
        .or_else(unended);
    let is_sound = fault.as_ref().is_none_or(|finding| !finding.is_error());
    fault.into_iter().for_each(|finding| _ = cx.report_at(asm.site, finding));
    is_sound
}

/// A label or a register outside braces belongs to the whole function, which can have only one.
pub fn definitions<'a>(cx: &mut Cx<'a, '_>, asm: &Asm<'_, 'a>, defined: &mut HashSet<String>) {
    let (template, mut depth) = (asm.spelt.template, 0);
    let mut outside = asm.lines.iter().map(|line| line.text()).filter(|text| {
        depth += i32::from(*text == "{") - i32::from(*text == "}");
        depth == 0 && (text.ends_with(':') || text.starts_with(".reg"))
    });
    // Braces may be opened by one asm and closed by another.
    let is_scoped_elsewhere = || {
        let mut callees = asm.site.body.function.instructions().filter_map(|it| it.callee.as_ref());
        callees.any(|one| {
            one.text.replace("${", "$").matches('{').count() > one.text.matches('}').count()
        })
    };
    if let Some(text) =
        outside.find(|text| asm.site.is_reachable() && !defined.insert((*text).into()))
        && !template.contains("${:uid}")
        && !is_scoped_elsewhere()
    {
        let span = cx.span(template);
        let edits = vec![Edit::insert(span.start, "{ "), Edit::insert(span.end, "\\0A}")];
        let finding =
            Finding::late_error(Code::AsmText, format!("`{text}` stands twice in this function"));
        cx.report_at(
            asm.site,
            finding.at(span).repair(Repair::safe("Put braces round the asm", edits)),
        );
    }
}
