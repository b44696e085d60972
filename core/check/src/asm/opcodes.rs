//! Holds the instructions of inline asm against what ptxas was measured to take.

use super::{Asm, Constraints, operands, text::operand_number};
use crate::{
    context::{Cx, Examination, Setup},
    finding::Finding,
    target::Support,
};
use ptx_explorer_measured::{Cell, Cells, Release};
use ptx_explorer_ptx::{SmKind, TokenKind};
use ptx_explorer_source::Code;
use ptx_explorer_written::{Trait, explain_opcode};
use std::collections::HashMap;

/// Whether `opcode` has the same mnemonic as `measured`, and all its modifiers. Their order counts,
/// but for an access, whose `b32` or `u32` stands for any type too.
fn extends(opcode: &str, measured: &str) -> bool {
    let (mut own, mut theirs) = (opcode.split('.'), measured.split('.'));
    let mnemonic = own.next();
    match theirs.next() {
        other if other != mnemonic => false,
        Some("ld" | "st" | "atom" | "red") => {
            let is_any = |part| ["b32", "u32"].contains(&part) && !measured.contains(".v8");
            theirs.all(|part| is_any(part) || own.clone().any(|other| other == part))
        }
        _ => theirs.all(|part| own.any(|other| other == part)),
    }
}

/// Where an opcode may work: within each inner list, on any member.
fn bounds<'r>(assembler: &'r Release, opcode: &str) -> Vec<Vec<&'r Cells>> {
    let having = |test: &dyn Fn(&str) -> bool| {
        let groups =
            assembler.instructions.iter().filter(|group| group.opcodes.iter().any(|one| test(one)));
        groups.map(|group| &group.on).collect::<Vec<_>>()
    };
    let exact = having(&|measured| measured == opcode);
    if !exact.is_empty() || opcode.starts_with('%') {
        return vec![exact].into_iter().filter(|group| !group.is_empty()).collect();
    }
    // One that was withdrawn, or that only some architectures have, says nothing of its extensions.
    let judged =
        |cell: &Cell| assembler.assembler.as_ref().is_some_and(|one| one.judges.contains(*cell));
    let newest =
        assembler.targets.cells().rfind(|cell| cell.sm.kind == SmKind::Plain && judged(cell));
    let lasting = having(&|measured| extends(opcode, measured))
        .into_iter()
        .filter(|on| newest.is_some_and(|cell| on.contains(cell)));
    let family = Trait::Family.entry(opcode).map(|family| {
        having(&|measured| {
            measured
                .strip_prefix(family)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    });
    lasting.map(|on| vec![on]).chain(family.filter(|all| !all.is_empty())).collect()
}

fn is_judged(assembler: &Release, cell: Cell) -> bool {
    assembler.assembler.as_ref().is_some_and(|ptxas| ptxas.judges.contains(cell))
        && assembler.targets.sm(cell.sm).is_some_and(|one| one.takes.contains(&cell.ptx))
}

fn is_within(bounds: &[Vec<&Cells>], cell: Cell) -> bool {
    bounds.iter().all(|any| any.iter().any(|on| on.contains(cell)))
}

/// False where ptxas was measured to refuse an opcode or a special register. `assembler` is the
/// release that holds those measurements.
pub fn ptxas_takes(assembler: &Release, word: &str, cell: Cell) -> bool {
    !is_judged(assembler, cell) || is_within(&bounds(assembler, word), cell)
}

fn judge(setup: &Setup<'_, '_>, opcode: &str, found: &mut Examination) -> Option<Finding> {
    let assembler = setup.releases.assembler()?;
    let bounds = bounds(assembler, opcode);
    let mnemonic = opcode.split('.').next()?;
    let is_judged = |cell| is_judged(assembler, cell);
    let works = |cell| is_within(&bounds, cell);
    found.require(setup.release, |cell| works(cell) || !is_judged(cell) && bounds.is_empty());
    if setup.cell.is_some_and(|cell| is_judged(cell) && !works(cell)) {
        let support = Support::new(assembler, |cell| {
            works(cell)
                || !is_judged(cell)
                    && cell > setup.cell.unwrap_or(cell)
                    && works_later(assembler, cell, &works, &is_judged)
        });
        let is_unsynced = ["shfl", "vote"].contains(&mnemonic) && !opcode.contains(".sync");
        let help = is_unsynced.then(|| {
            format!("Write `{mnemonic}.sync`, with the mask of the lanes as its last operand.")
        });
        return Some(
            support.finding(setup, &format!("ptxas does not take `{opcode}`"))?.help(help),
        );
    }
    let traits = [
        Trait::Other,
        Trait::Convergent,
        Trait::TouchesMemory,
        Trait::Varies,
        Trait::OrdersMemory,
        Trait::Uniform,
    ];
    let mut measured = assembler.instructions.iter().flat_map(|group| &group.opcodes);
    let is_known = opcode.starts_with('%')
        || traits.iter().any(|one| one.of(opcode))
        || explain_opcode(opcode).first().is_some_and(|(_, text)| text.is_some())
        || measured.any(|one| one.split('.').next() == Some(mnemonic));
    (!is_known).then(|| {
        Finding::warning(
            Code::AsmText,
            format!("`{mnemonic}` is not a PTX instruction that we know"),
        )
    })
}

/// For a target that ptxas cannot judge: as the nearest before it, of the same kind, that it can.
fn works_later(
    assembler: &Release,
    cell: Cell,
    works: &dyn Fn(Cell) -> bool,
    is_judged: &dyn Fn(Cell) -> bool,
) -> bool {
    let is_kin = |other: &Cell| {
        other.sm.kind == cell.sm.kind && other.sm <= cell.sm && other.ptx <= cell.ptx
    };
    assembler.targets.cells().filter(is_kin).rfind(|&other| is_judged(other)).is_some_and(works)
}

pub fn check<'a>(
    cx: &mut Cx<'a, '_>,
    asm: &Asm<'_, 'a>,
    constraints: &Constraints<'_>,
    judged: &mut HashMap<String, Option<Finding>>,
) {
    let template = asm.spelt.template;
    for line in asm.lines.iter().filter(|_| asm.site.is_reachable()) {
        let Some(instruction) = line.instruction() else { continue };
        let registers = line
            .tokens()
            .filter(|one| one.kind == TokenKind::Register && operand_number(one.text).is_none());
        for word in registers.map(|one| one.text).chain([instruction.opcode]) {
            let finding = judged
                .entry(word.into())
                .or_insert_with(|| judge(cx.setup, word, &mut cx.found))
                .clone();
            let finding = finding.or_else(|| {
                operands::fault(cx, &instruction, constraints)
                    .filter(|_| word == instruction.opcode)
            });
            let place = template.find(word).map_or(template, |at| &template[at..at + word.len()]);
            finding
                .into_iter()
                .for_each(|finding| _ = cx.report_at(asm.site, finding.at(cx.span(place))));
        }
    }
}
