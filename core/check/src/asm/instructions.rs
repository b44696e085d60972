//! Holds each instruction of inline asm against the grammar, through the asm's constraints.

use super::{
    call::Asm,
    constraints::{Constraints, width},
    judged::Judged,
    printed::Printed,
};
use crate::{
    context::Context,
    finding::Finding,
    judged::{LASTING, Surroundings, needs},
    limits::DIAGNOSTICS,
    support::Support,
};
use ptx_explorer_grammar::{Binding, FaultKind, Judgement, Kind, judge, shipped};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::{
    Opcode, StateSpace, Statement, StatementKind,
    asm::{as_written, operand_number},
    statements,
};
use ptx_explorer_source::Code;
use std::collections::HashMap;

/// The registers that an asm declares for itself, by name, and those of `r<4>` by `r`. A name that
/// it declares in two ways is unknown.
fn own_registers<'t>(lines: &[Statement<'t>]) -> HashMap<(&'t str, bool), Binding> {
    let mut all = HashMap::new();
    for declaration in lines.iter().filter_map(Statement::declaration) {
        let ty = declaration.ty.filter(|_| declaration.space == StateSpace::Reg);
        let binding =
            ty.map_or(Binding::Unknown, |ty| Binding::register(ty, declaration.vector_length));
        for variable in &declaration.variables {
            let known = all.entry((variable.name, variable.count.is_some())).or_insert(binding);
            if *known != binding {
                *known = Binding::Unknown;
            }
        }
    }
    all
}

/// The register that LLVM declares for a constraint.
fn register_for(letter: &str, has_float_registers: bool) -> Option<Kind> {
    match letter {
        "f" if has_float_registers => Some(Kind::F32),
        "d" if has_float_registers => Some(Kind::F64),
        _ => Kind::of_width(width(letter)?.try_into().ok()?),
    }
}

/// Speaks of operands as the asm does, and of the constraint if that is what is wrong.
fn in_terms_of_asm(
    mut finding: Finding,
    judgement: &Judgement<'_, '_>,
    constraints: &Constraints<'_>,
) -> Finding {
    let fault = judgement.fault.as_ref();
    let at_fault =
        fault.map(|fault| fault.place).or(judgement.narrow.filter(|_| finding.code == Code::Type));
    if let Some(letter) =
        at_fault.and_then(operand_number).and_then(|at| constraints.letters.get(at))
    {
        match fault.map_or(FaultKind::Register, |fault| fault.kind) {
            FaultKind::NotConstant => {
                finding.message += &format!(": its constraint must be `n`, not `{letter}`")
            }
            FaultKind::Register => {
                finding.message += &format!(": its constraint is `{letter}`");
                finding.code = Code::AsmConstraint;
            }
            _ => {}
        }
    }
    if finding.code == Code::Syntax {
        finding.code = Code::AsmText;
    }
    finding.message = as_written(&finding.message);
    finding
}

pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &mut Judged,
) {
    let Some(printed) = Printed::of(asm, constraints).filter(|_| asm.site.is_reachable()) else {
        return;
    };
    let (grammar, setup, lines) = (shipped(), cx.setup, statements(&printed.text));
    let floats = setup.release.feature(FeatureName::FloatRegisterInIntegerArithmetic);
    let (has_float_registers, own) =
        (floats.is_some_and(|one| one.rejection.is_some()), own_registers(&lines));
    let binding = |name: &str| match operand_number(name).and_then(|at| constraints.letters.get(at))
    {
        Some(letter) => {
            register_for(letter, has_float_registers).map_or(Binding::Unknown, Binding::Is)
        }
        None => {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let numbered = || own.get(&(stem, true)).filter(|_| stem != name);
            own.get(&(name, false)).or_else(numbered).copied().unwrap_or(Binding::Unknown)
        }
    };
    for line in &lines {
        if line.kind == StatementKind::Unknown
            && line.text.starts_with(|c: char| c.is_ascii_digit())
        {
            let finding = Finding::late_error(
                Code::AsmText,
                format!("`{}` is no statement of PTX", as_written(line.text)),
            );
            let span = printed.source_of(line.text, asm.spelt.template).map(|place| cx.span(place));
            cx.report_at(asm.site, Finding { span, ..finding });
        }
        // Explaining a fault takes time, and no more than these are shown.
        let Some(instruction) = line.instruction().filter(|_| judged.faults <= DIAGNOSTICS) else {
            continue;
        };
        let mut judgement = judge(grammar, line, &binding, setup.cell);
        if let Some(guess) = judgement.fault.as_mut().and_then(|fault| fault.guess.as_mut()) {
            guess.with = as_written(&guess.with);
        }
        for on in needs(grammar, &judgement).filter(|&on| judged.required.insert(on)) {
            cx.found.require(setup.release, |cell| on.contains(cell) && grammar.judges(cell));
        }
        let finding = Surroundings {
            grammar,
            cell: setup.cell,
            locate: &|slice| Some(cx.span(printed.source_of(slice, asm.spelt.template)?)),
            lacking: &|support: &Support, fault| support.finding(setup, fault),
        }
        .finding(&judgement);
        let Some(mut finding) = finding else { continue };
        let name = instruction.name;
        if matches!(name.opcode, Opcode::Shfl | Opcode::Vote)
            && !name.has("sync")
            && judgement.fault.is_none()
        {
            finding.help = Some(format!(
                "Write `{}.sync`, with the mask of the lanes as its last operand.",
                name.mnemonic()
            ));
        }
        // A PTX version that ptxas does not know may have more instructions and more forms.
        if setup.cell.is_some_and(|cell| grammar.is_later(cell.ptx))
            && finding.is_error()
            && !LASTING.contains(&finding.code)
        {
            finding = finding
                .doubted(&format!("but ptxas {} does not know this PTX version", grammar.ptxas));
        }
        judged.faults += usize::from(judgement.fault.is_some());
        cx.report_at(asm.site, in_terms_of_asm(finding, &judgement, constraints));
    }
}
