//! `$` and `%` in the text of inline asm.

use super::{call::Asm, constraints::Constraints, judged::Judged, template::as_ptx};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::Span;
use ptx_explorer_grammar::shipped;
use ptx_explorer_ptx::{
    Statement, StatementKind,
    asm::{Reference, as_written, operand_number, references},
    statements,
};
use ptx_explorer_source::{Code, Edit};

fn percent_fault(
    cx: &Context<'_, '_>,
    asm: &Asm<'_, '_>,
    operands: usize,
    judged: &Judged,
) -> Option<Finding> {
    let template = asm.spelt.template;
    let each = |pattern: &str, is_wanted: &dyn Fn(&str) -> bool, text: &str| -> Vec<_> {
        let all = template.match_indices(pattern);
        let wanted = all.filter(|(at, _)| is_wanted(&template[at + pattern.len()..]));
        wanted.map(|(_, place)| Edit::replace(cx.span(place), text)).collect()
    };
    // PTX allows a register to be declared as `%0`.
    let is_operand = |digits: &str| {
        digits.parse::<usize>().is_ok_and(|number| number < operands)
            && !judged.shared(cx.module).declares(&format!("%{digits}"))
    };
    let (message, repair) = if asm.registers().any(|one| one == "%") && template.contains("%%") {
        // `%%0` and `%0` would become one.
        let is_clear = each("%%", &|rest| rest.starts_with(char::is_numeric), "").is_empty();
        let edits = each("%%", &|_| true, "%");
        let repair = Repair::new(SafeFix::AsmPercent.only_if(is_clear), "Write one `%`", edits);
        ("`%%` stays `%%` in IR, unlike in CUDA C++".to_owned(), repair)
    } else if let Some(one) = asm.registers().find(|one| is_operand(&one[1..])) {
        let ends_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let edits = each("%", &|rest| rest.split(ends_name).next().is_some_and(is_operand), "$");
        let message =
            format!("`{one}` is CUDA's way to name an operand; in IR it is `${}`", &one[1..]);
        // Where both ways stand, they may count differently.
        let is_mixed = references(template).any(|(_, one)| matches!(one, Reference::Operand(_)));
        let kind = SafeFix::AsmOperands.only_if(!is_mixed);
        (message, Repair::new(kind, "Name the operands with `$`", edits))
    } else {
        let mut others =
            asm.registers().filter(|one| one.len() > 1 && operand_number(one).is_none());
        let declares_registers =
            *judged.declares_registers.get_or_init(|| cx.module.source.contains(".reg"));
        let unknown =
            others.find(|one| !declares_registers && shipped().special_register(one).is_none())?;
        let message = format!(
            "`{}` is not an operand, a special register that we know, or declared by `.reg`",
            as_written(unknown)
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
fn may_go_on(asm: &Asm<'_, '_>, last: &Statement<'_>) -> bool {
    let starts_anew = |line: &Statement<'_>| match &line.kind {
        StatementKind::Instruction(instruction) => {
            shipped().entry_of(instruction.name.text).is_some()
        }
        StatementKind::Unknown => false,
        _ => true,
    };
    let next = asm.site.next().and_then(|it| Some(as_ptx(it.asm()?.template))).unwrap_or_default();
    last.text.ends_with([',', '[', '{', '+', '|'])
        || statements(&next).first().is_some_and(|line| !starts_anew(line))
}

/// Says whether the text is sound.
pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &Judged,
) -> bool {
    let (template, operands) = (asm.spelt.template, constraints.letters.len());
    let whole = cx.span(template);
    let of_dollar = |(span, reference): (Span, Reference)| {
        let span = cx.span(&template[span.range()]);
        Some(match reference {
            Reference::Operand(number) if number >= operands => {
                let message = format!(
                    "there is no operand `${number}`: the constraints give {operands}, counted from `$0`"
                );
                Finding::late_error(Code::AsmText, message).at(span)
            }
            Reference::Malformed => {
                let message = "`$` starts an operand's number; a dollar sign is `$$`";
                let repair = Repair::guess("Write `$$`", vec![Edit::insert(span.start, "$")]);
                Finding::late_error(Code::AsmText, message).at(span).repair(repair)
            }
            _ => return None,
        })
    };
    let unended = || {
        let last = asm.lines.last().filter(|line| line.is_unfinished())?;
        let kind = SafeFix::AsmSemicolon.only_if(!may_go_on(asm, last));
        let repair = (!template.contains("//"))
            .then(|| Repair::new(kind, "Add `;`", vec![Edit::insert(whole.end, ";")]));
        let message = "the last instruction does not end with `;`";
        Some(Finding::late_error(Code::AsmText, message).at(whole).repair(repair))
    };
    let fault = references(template)
        .find_map(of_dollar)
        .or_else(|| percent_fault(cx, asm, operands, judged))
        .or_else(unended);
    let is_sound = fault.as_ref().is_none_or(|finding| !finding.is_error());
    if let Some(finding) = fault {
        cx.report_at(asm.site, finding);
    }
    is_sound
}
