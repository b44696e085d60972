//! Labels and registers that inline asm defines twice in one function.

use super::{
    call::Asm,
    judged::Judged,
    names::{Names, reads_unset},
};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use ptx_explorer_ptx::{
    StatementKind,
    asm::{Reference, as_written, references},
};
use ptx_explorer_source::{Code, Edit};

/// A label or a register outside braces belongs to the whole function, which can have only one.
pub fn check<'a>(cx: &mut Context<'a, '_>, asm: &Asm<'_, 'a>, judged: &mut Judged) {
    let (text, mut depth) = (asm.spelt.template, 0);
    let outside = asm.lines.iter().filter(|line| {
        depth += i32::from(line.kind == StatementKind::Open)
            - i32::from(line.kind == StatementKind::Close);
        depth == 0 && (line.is_label() || line.declares_registers())
    });
    let mut outside = outside.map(|line| as_written(&line.to_string()));
    let is_repeated =
        |line: &String| asm.site.is_reachable() && !judged.defined.insert(line.clone());
    let Some(line) = outside.find(is_repeated) else { return };
    if references(text).any(|(_, reference)| reference == Reference::UniqueId) {
        return;
    }
    // Braces may be opened by one asm and closed by another.
    let is_scoped_elsewhere = *judged.opens_braces.get_or_insert_with(|| {
        let mut all = asm.site.body.function.instructions().filter_map(|it| it.asm());
        all.any(|one| one.template.matches('{').count() > one.template.matches('}').count())
    });
    if is_scoped_elsewhere {
        return;
    }
    let (names, span) = (Names::of(asm.lines), cx.span(text));
    let is_shared = judged.shared(cx.module).looks_into(&names.outermost)
        || reads_unset(asm.lines, &names.outermost);
    let kind = SafeFix::AsmBraces.only_if(names.is_balanced && !is_shared);
    let edits = vec![Edit::insert(span.start, "{ "), Edit::insert(span.end, "\\0A}")];
    let help = "This asm shares a name with another, and braces would make two of it.";
    let finding =
        Finding::late_error(Code::AsmText, format!("`{line}` stands twice in this function"))
            .help(is_shared.then(|| help.to_owned()));
    let repair = Repair::new(kind, "Put braces round the asm", edits);
    cx.report_at(asm.site, finding.at(span).repair(repair));
}
